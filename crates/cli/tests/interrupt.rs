//! Ctrl-C.
#![cfg(unix)]

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use signal_hook::consts::SIGINT;

const LOYD: &str = env!("CARGO_BIN_EXE_loyd");

/// Starts loyd with SIGINT at its default, whatever the test runner inherited, or else ignored.
fn start(arguments: &[&str], is_ignored: bool) -> Child {
    // A signal that has a handler here has the default action in a child.
    signal_hook::flag::register_conditional_default(SIGINT, std::sync::Arc::new(true.into())).unwrap();
    let script = format!("{} exec \"$0\" \"$@\"", if is_ignored { "trap '' INT;" } else { "" });
    Command::new("sh").args(["-c", &script, LOYD]).args(arguments).stdout(Stdio::piped()).spawn().unwrap()
}

fn interrupt(child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
}

/// A command that has begun to print one answer, which is far more than a pipe holds.
fn start_long_answer(is_ignored: bool) -> (Child, ChildStdout) {
    let board = Command::new(LOYD).args(["generate", "tiles", "--size", "70x70", "--seed", "1"]).output().unwrap();
    let board = String::from_utf8(board.stdout).unwrap();
    let mut child = start(&["solve", &board, "--algorithm", "constructive", "--json"], is_ignored);
    let mut printed = child.stdout.take().unwrap();
    printed.read_exact(&mut [0]).unwrap();
    (child, printed)
}

#[test]
fn it_prints_what_was_proved_and_then_dies_by_the_signal() {
    let folder = tempfile::tempdir().unwrap();
    let child = start(&["explore", "fifteen", "--json", "--work-dir", folder.path().to_str().unwrap()], false);
    while !folder.path().join("level-0005-00.run").exists() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.signal(), result["reason"].as_str()), (Some(SIGINT), Some("the search was cancelled")));
    assert!(result["depths"].as_array().unwrap().len() >= 5);
}

#[test]
fn it_is_no_failure_if_it_leaves_a_solution() {
    let (child, printed) = start_long_answer(false);
    interrupt(&child);
    assert!(std::io::read_to_string(printed).unwrap().contains(r#""optimal":false"#));
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn it_ends_a_writer_whose_output_is_blocked() {
    let (mut child, _unread) = start_long_answer(false);
    interrupt(&child);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
}

#[test]
fn it_stays_ignored_if_it_was_on_entry() {
    let (mut child, printed) = start_long_answer(true);
    interrupt(&child);
    assert!(std::io::read_to_string(printed).unwrap().ends_with("}\n"));
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
