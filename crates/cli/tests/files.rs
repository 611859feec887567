//! No output costs an input, and a write that fails leaves nothing behind.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

const LOYD: &str = env!("CARGO_BIN_EXE_loyd");
const BOARD: &str = "1 2/0 3\n";

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

#[track_caller]
fn assert_ends(output: &Output, code: i32, words: &str) {
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(code) && messages.contains(words), "{}: {messages}", output.status);
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let commands = [
        ("json", "analyze IN --graph OUT"),
        ("svg", "render IN -o OUT"),
        ("pdf", "book klondike IN -o OUT"),
        ("pdf", "book --batch IN -o OUT"),
    ];
    for (ending, command) in commands {
        let folder = tempfile::tempdir().unwrap();
        let [plain, dotted, hard, other] = ["a", "./a", "hard", "other"].map(|name| format!("{name}.{ending}"));
        let path = |name: &str| folder.path().join(name);
        [&plain, &other].iter().for_each(|name| fs::write(path(name), BOARD).unwrap());
        fs::hard_link(path(&plain), path(&hard)).unwrap();
        let aliases = [plain.clone(), dotted, hard].into_iter();
        #[cfg(unix)]
        let aliases = {
            std::os::unix::fs::symlink(&plain, path(&format!("soft.{ending}"))).unwrap();
            aliases.chain([format!("soft.{ending}")])
        };
        let run = |input: &str, output: &str| {
            let arguments = command.replace("IN", input).replace("OUT", output);
            let stdin = File::open(path(if input == "-" { &plain } else { &other })).unwrap();
            Command::new(LOYD).current_dir(&folder).args(arguments.split(' ')).stdin(stdin).output().unwrap()
        };
        for alias in aliases {
            for (input, output) in [(&*alias, &*plain), (&plain, &alias), ("-", &alias)] {
                assert_ends(&run(input, output), 2, "is the same file as");
                assert_eq!(fs::read_to_string(path(output)).unwrap(), BOARD);
            }
        }
        // A file that was not read may be replaced, though it has the same text or is an unused standard input.
        assert_ends(&run(&plain, &other), 0, "");
        assert_ne!(fs::read(path(&other)).unwrap(), BOARD.as_bytes());
        assert!(!names(folder.path()).iter().any(|name| name.starts_with('.')));
    }
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_costs_no_answer_and_leaves_no_scraps() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -f 0; exec \"$0\" \"$@\"", LOYD]).args(arguments);
        shell.current_dir(&folder).env("LOYD_CACHE_DIR", folder.path()).output().unwrap()
    };
    fs::write(folder.path().join("old.png"), "old").unwrap();
    assert_ends(&run(&["render", "klondike", "-o", "old.png"]), 2, "cannot write old.png");
    assert_ends(&run(&["book", "klondike", "-o", "a.pdf"]), 2, "cannot write a.pdf");
    assert_ends(&run(&["tables", "build", "3x3"]), 2, "too large");
    assert_ends(&run(&["explore", BOARD, "--work-dir", "."]), 2, "cannot write");
    let analyzed = run(&["analyze", "huarong-dao", "--graph", "a.dot"]);
    assert_ends(&analyzed, 2, "cannot write a.dot");
    assert!(String::from_utf8_lossy(&analyzed.stdout).contains("25,955"));
    // One of Korf's hardest, for which tables are worth building.
    let solved = run(&["solve", "15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12", "--goal", "blank-first"]);
    assert_ends(&solved, 0, "warning");
    assert!(String::from_utf8_lossy(&solved.stdout).contains("Solved in 66 moves"));
    assert_eq!(names(folder.path()), ["explore.lock", "old.png"]);
    assert_eq!(fs::read(folder.path().join("old.png")).unwrap(), b"old");
}
