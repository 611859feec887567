//! `solve`, `show` and `list`, as a user runs them.

mod common;

use std::process::Stdio;

use common::{json, loyd};
use serde_json::Value;

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loyd"));
    let output = command.args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn text_gives_the_board_the_rules_and_the_proof() {
    let text = loyd(&["solve", "huarong-dao"], 0);
    assert!(text.contains("Huarong Dao") && text.contains("along any path"), "{text}");
    assert!(text.contains("Solved in 81 moves, proved shortest.") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn an_answer_passes_verify() {
    for (metric, length) in [("moves", 81), ("slides", 90), ("steps", 116)] {
        let answer = json(&["solve", "huarong-dao", "--metric", metric], 0);
        assert_eq!((&answer["length"], &answer["optimal"]), (&length.into(), &true.into()));
        loyd(&["verify", "huarong-dao", answer["moves"].as_str().unwrap(), "--metric", metric], 0);
    }
}

#[test]
fn steps_draw_a_board_for_each_move() {
    let text = loyd(&["solve", "0 1 3/4 2 5/7 8 6", "--steps"], 0);
    assert_eq!(
        text.matches('7').count() - text.lines().find(|line| line.contains("Solved")).unwrap().matches('7').count(),
        5,
        "{text}"
    );
}

#[test]
fn an_unsolvable_board_gets_its_reason() {
    let answer = json(&["solve", "fourteen-fifteen"], 1);
    assert_eq!((&answer["status"], &answer["stats"]["expanded"]), (&"unsolvable".into(), &0.into()));
    assert!(answer["reason"].as_str().unwrap().contains("swap"), "{answer}");
}

#[test]
fn an_unsuitable_algorithm_is_a_usage_error() {
    assert_eq!(json(&["solve", "klondike", "--algorithm", "constructive"], 2)["error"]["code"], "unsupported");
}

#[test]
fn a_memory_limit_gives_a_bound_and_other_ways() {
    let arguments = ["solve", "climb-12", "--metric", "steps", "--memory-limit", "2M", "--optimal"];
    let (exit, out, _) = run(&arguments[..6], "");
    assert!(exit == 0 && out.contains("not proved shortest") && out.contains("at least"), "{out}");
    let (exit, out, error) = run(&arguments, "");
    assert_eq!(exit, 3);
    assert!(out.contains("memory limit") && out.contains("at least"), "{out}");
    assert!(error.contains("loyd solve climb-12 --metric=steps\n"), "{error}");
    assert!(error.contains("loyd explore climb-12 --metric=steps --until-goal --work-dir"), "{error}");
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_past_a_bad_line() {
    let lines = "BAAC/BAAC/DEEF/DGHF/I..J\n\n1 2 3/4 5 5/7 8 0\n{\"puzzle\": \"2 1/3 0\"}\n1 2/0 3\n";
    let (exit, out, _) = run(&["solve", "--batch", "-", "--json", "--threads", "3"], lines);
    let statuses: Vec<_> = out.lines().map(|line| line.parse::<Value>().unwrap()["status"].clone()).collect();
    assert_eq!((exit, statuses), (2, ["solved", "error", "unsolvable", "solved"].map(Value::from).to_vec()));
}

#[test]
fn every_listed_puzzle_shows_in_a_form_that_reads_back() {
    let list = loyd(&["list", "--json"], 0);
    assert!(list.lines().count() >= 15);
    for line in list.lines() {
        let shown = loyd(&["show", line.parse::<Value>().unwrap()["name"].as_str().unwrap()], 0);
        assert_eq!(run(&["show", "-"], &shown).1, shown);
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let runs: [(&[&str], i32); 3] = [
        (&["solve", "klondike-1898", "--routes", "--max", "100000"], 0),
        (&["solve", "fourteen-fifteen"], 1),
        (&["verify", "2 1/3 0", "U"], 1),
    ];
    for (arguments, exit) in runs {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_loyd"));
        let output = command.args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(exit), &b""[..]), "{arguments:?}");
    }
}

#[test]
fn solving_goes_on_from_the_moves_played() {
    assert_eq!(common::json(&["solve", "0 1 3/4 2 5/7 8 6", "--after", "RD"], 0)["moves"], "RD");
    // They would be read in the default notation, whatever the flag says.
    common::loyd(&["solve", "0 1 3/4 2 5/7 8 6", "--after", "R", "--notation", "tile"], 2);
    assert_eq!(common::json(&["solve", "-", "--after", "-"], 2)["error"]["code"], "bad-value");
}

#[test]
fn verify_can_require_a_shortest_solution() {
    let checked = |board, moves, more: &[&str], exit| {
        let result = common::json(&[&["verify", board, moves, "--optimal"], more].concat(), exit);
        (result["valid"].as_bool().unwrap(), result["optimal"].as_bool(), result["shortest"].as_u64())
    };
    assert_eq!(checked("1 2/0 3", "R", &[], 0), (true, Some(true), Some(1)));
    assert_eq!(checked("1 2/0 3", "RLR", &[], 1), (true, Some(false), Some(1)));
    assert_eq!(checked("1 2/0 3", "U", &[], 1), (false, Some(false), Some(1)));
    assert_eq!(checked("2 1/3 0", "U", &[], 1), (false, Some(false), None));
    let solved = common::json(&["solve", "climb-12", "--algorithm", "beam", "--memory-limit", "4M"], 0);
    assert_eq!(
        checked("climb-12", solved["moves"].as_str().unwrap(), &["--memory-limit", "1M"], 3),
        (true, None, None)
    );
}

#[test]
fn a_batch_list_that_outgrows_memory_ends_at_a_limit() {
    let batch = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&batch, "klondike-1898\n").unwrap();
    let path = batch.path().to_str().unwrap();
    let result = common::json(&["solve", "--batch", path, "--routes", "--max", "100000000", "--memory-limit", "1M"], 3);
    assert_eq!((&result["status"], &result["complete"]), (&"limit".into(), &false.into()));
    assert!(result["solutions"].as_array().unwrap().len() > 100);
}
