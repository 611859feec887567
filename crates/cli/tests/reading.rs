//! Puzzles on their way in: files, names, flags, errors, and the examples in the manual.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

struct Run {
    exit: Option<i32>,
    stdout: String,
    stderr: String,
}

fn loyd_in(folder: &Path, arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loyd"));
    let command = command.current_dir(folder).env("LOYD_CACHE_DIR", folder).env("NO_COLOR", "1");
    let output = command.args(arguments).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { exit: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn loyd(arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    loyd_in(tempfile::tempdir().unwrap().path(), arguments, stdin)
}

fn refusal(arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Value {
    let run = loyd(&[arguments, &["--json"]].concat(), stdin);
    assert_eq!(run.exit, Some(2), "{arguments:?}: {}", run.stdout);
    assert!(run.stderr.starts_with("error: "));
    serde_json::from_str::<Value>(&run.stdout).unwrap()["error"].take()
}

/// A fence `text canonical` must print as it stands, `text PUZZLE` must be that puzzle, and `console` must happen.
#[test]
fn the_manual_is_true() {
    let manual = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/formats.md")).unwrap();
    let fences = manual.split("```").skip(1).step_by(2).map(|fence| fence.split_once('\n').unwrap());
    let mut checked = 0;
    for (tag, body) in fences.filter(|&(tag, _)| tag != "sh") {
        match tag.strip_prefix("text ") {
            Some("canonical") => assert_eq!(loyd(&["show", "-"], body).stdout, body),
            Some(twin) => {
                let [read, wanted] =
                    ["-", twin].map(|puzzle| loyd(&["show", puzzle, "--as", "json", "--name", ""], body));
                assert_eq!(
                    (read.exit, sorted(&read.stdout)),
                    (Some(0), sorted(&wanted.stdout)),
                    "{body}{}",
                    read.stderr
                );
            }
            None => body.split("$ loyd ").skip(1).for_each(check_session),
        }
        checked += 1;
    }
    assert!(checked >= 20);
}

/// A block list's order follows the labels, which do not matter here.
fn sorted(json: &str) -> Value {
    let mut value: Value = serde_json::from_str(json).unwrap_or_default();
    if let Some(Value::Array(blocks)) = value.get_mut("blocks") {
        blocks[1..].sort_by_key(Value::to_string);
    }
    value
}

fn check_session(session: &str) {
    let (command, wanted) = session.split_once('\n').unwrap();
    let words = |(index, part)| if index % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() };
    let run = loyd(&command.split('\'').enumerate().flat_map(words).collect::<Vec<_>>(), "");
    assert_eq!(run.stdout + &run.stderr, wanted);
}

#[test]
fn a_missing_file_is_never_a_board() {
    for path in [
        "no/such/file.txt",
        "board.csv",
        "puzzles/easy",
        "./hard",
        "/no/where",
        "C:\\puzzles\\one",
        "mine",
        "12/21.txt",
    ] {
        let error = refusal(&["show", path], "");
        assert_eq!(error["code"], "io", "{path}");
        assert!(error["message"].as_str().unwrap().contains(path));
    }
    assert_eq!(refusal(&["show", "baac/baac/deef/dgh/i..j"], "")["code"], "ragged-row");
    assert_eq!(loyd(&["show", "aabb/c..d/c.ee", "--goal", "..../..../..aa"], "").exit, Some(0));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    assert_eq!(refusal(&["show", "klondyke"], "")["help"], "did you mean klondike?");
    assert_eq!(refusal(&["show", "huarong"], "")["help"], "did you mean huarong-dao?");
}

#[test]
fn a_file_wins_over_a_catalogue_name_and_a_flag_over_a_key() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("century"), "sum: 5\n1 1\n1 0\n").unwrap();
    let shown = loyd_in(folder.path(), &["show", "century", "--sum", "-2", "--turns", "Toggle"], "").stdout;
    assert_eq!(shown, "kind: jump\nstart: r1c1\ngoal: r2c2\ndirections: rook\nturns: toggle\nsum: -2\n\n1 1\n1 0\n");
}

#[test]
fn json_errors_give_line_column_and_cell() {
    let error = refusal(&["show", "-"], "kind: jump\n\n1 1\n1 ?\n");
    assert_eq!((&error["line"], &error["column"], &error["cell"]), (&4.into(), &3.into(), &"r2c2".into()));
}

#[test]
fn the_underline_allows_for_wide_labels() {
    let stderr = loyd(&["show", "-"], "曹曹.\n张张曹\n").stderr;
    assert!(stderr.contains("2 | 张张曹\n  |     ^^\n"), "{stderr}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let runs = [
        loyd(&["show", "-"], "name: \x1b]0;title\x07\u{9b}2J\n1 1\n1 0"),
        loyd(&["show", "-"], "A\x1b\n.\x08"),
        loyd(&["show", "-", "--name", "\x1b[2J\r"], "1 1\n1 0"),
        loyd(&["show", "\x1b[2J.txt"], ""),
        loyd(&["solve", "--batch", "-", "--json"], "{\"puzzle\": \"1 \\u001b/1 0\"}\n\u{9b}\x07"),
    ];
    for Run { stdout, stderr, .. } in runs {
        let text = stdout + &stderr;
        assert!(!text.is_empty() && !text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
    }
}

#[test]
fn input_past_the_limit_is_refused() {
    assert_eq!(refusal(&["show", "-"], vec![b'1'; loyd::MAX_INPUT_BYTES + 9])["code"], "too-large");
}

#[test]
fn a_batch_in_utf16_goes_on_past_a_bad_line() {
    let batch = "\u{feff}1 1/1 0\r\n\r\n1 1/1 ?\r\nschoenbrunn\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let run = loyd(&["solve", "--batch", "-", "--json"], batch.collect::<Vec<_>>());
    let results: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.exit, results.len()), (Some(2), 3));
    assert_eq!(
        (&results[0]["length"], &results[1]["error"]["line"], &results[2]["length"]),
        (&2.into(), &3.into(), &11.into())
    );
}

#[test]
fn a_flag_with_an_optional_value_leaves_the_next_argument_alone() {
    assert!(loyd(&["show", "--rails", "huarong-dao"], "").stdout.contains("rails: yes"));
    assert!(!loyd(&["show", "--rails", "No", "rush-hour-51"], "").stdout.contains("rails"));
    for (arguments, walls) in [(&["--walls", "rush-hour"][..], 1), (&["--walls", "2", "rush-hour"], 2)] {
        let made = loyd(&[&["generate", "--seed", "1", "--max-length", "5"], arguments].concat(), "");
        assert_eq!(made.stdout.matches('#').count(), walls, "{}", made.stderr);
    }
}

#[test]
fn an_unquoted_board_is_shown_with_its_quotes() {
    for typed in ["1 2 3 4 0 6 7 5 8", "1 2 3 4 -1 6 7 5 8", "1 -1 3/4 2 6/7 5 8"] {
        let run = loyd(&format!("solve {typed} --json").split(' ').collect::<Vec<_>>(), "");
        assert!(run.exit == Some(2) && run.stderr.contains(&format!("loyd solve '{typed}'")), "{}", run.stderr);
    }
}

#[test]
fn guesses_are_shown_in_text_and_in_json() {
    let maze = "2 1 2/1 1 2/1 2 0";
    for command in ["solve", "show", "analyze"] {
        let assumed = |puzzle| {
            serde_json::from_str::<Value>(&loyd(&[command, puzzle, "--json"], "").stdout).unwrap()["assumed"].take()
        };
        assert_eq!(
            [assumed(maze), assumed("schoenbrunn")],
            [serde_json::json!({"kind": "jump", "goal": "r3c3"}), Value::Null]
        );
    }
    assert!(loyd(&["solve", maze], "").stdout.contains("\nAssumed: --kind jump --goal r3c3\n"));
}

#[test]
fn a_board_may_begin_with_a_hyphen() {
    assert_eq!(loyd(&["show", "-1 1 2/3 4 5/6 7 8", "--as", "line"], "").stdout, "0 1 2/3 4 5/6 7 8\n");
    assert_eq!(loyd(&["verify", "--B---/--B---/XX----/------/------/------", "X:RRRR"], "").exit, Some(0));
}
