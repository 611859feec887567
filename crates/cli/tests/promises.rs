//! Snapshots of what scripts rely on. `UPDATE_SNAPSHOTS=1` rewrites them; a line may be added, but none lost.

#[expect(dead_code, reason = "some commands here print several objects, so `json` is not used")]
mod common;

use std::collections::BTreeSet;
use std::path::Path;

use common::loyd;
use serde_json::Value;

#[track_caller]
fn assert_snapshot(name: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, actual).unwrap();
    }
    let recorded = std::fs::read_to_string(&path).unwrap();
    let difference = recorded.lines().zip(actual.lines()).find(|(recorded, actual)| recorded != actual);
    assert!(recorded == actual, "{name} has changed, first at {difference:?}");
}

/// Each command's path and help, depth first.
fn helps(path: &[&str]) -> Vec<(String, String)> {
    let help = loyd(&[path, &["--help"]].concat(), 0);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let inner = names.filter(|name| !["", "help"].contains(name)).flat_map(|name| helps(&[path, &[name]].concat()));
    let inner: Vec<_> = inner.collect();
    [([&["loyd"], path].concat().join(" "), help)].into_iter().chain(inner).collect()
}

#[test]
fn every_command_keeps_its_flags_and_has_an_example() {
    let (helps, manual) = (helps(&[]), loyd(&["man"], 0));
    for (command, help) in &helps {
        assert!(help.contains(&format!("  {command}")) && help.contains("Example"), "{command} has no example");
        assert!(manual.contains(&command.to_uppercase()), "{command} is not in the manual page");
    }
    let all: Vec<_> = helps.iter().map(|(command, help)| format!("$ {command} --help\n{help}")).collect();
    assert_snapshot("help.txt", &all.join("\n"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(loyd(&["completions", shell], 0).contains("memory-limit"), "{shell}");
    }
}

/// Adds a line for each field of `value`: its path and its type.
fn add_shape(path: &str, value: &Value, lines: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(name, field)| add_shape(&format!("{path}.{name}"), field, lines));
        }
        Value::Array(items) => return items.iter().for_each(|item| add_shape(&format!("{path}[]"), item, lines)),
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    lines.insert(format!("{path}: {kind}\n"));
}

#[test]
fn every_command_keeps_its_json_fields() {
    let folder = tempfile::tempdir().unwrap();
    let [work, picture, book] = ["work", "a.svg", "a.pdf"].map(|name| folder.path().join(name).display().to_string());
    let runs: &[(&[&str], i32)] = &[
        (&["solve", "klondike"], 0),
        (&["solve", "klondike", "--routes"], 0),
        (&["solve", "fourteen-fifteen"], 1),
        (&["solve", "climb-12", "--memory-limit", "1M", "--optimal"], 3),
        (&["solve", "1 2 3/4 5 5/7 8 0"], 2),
        (&["verify", "1 2/0 3", "R"], 0),
        (&["verify", "1 2/0 3", "L"], 1),
        (&["verify", "1 2/0 3", "RLR", "--optimal"], 1),
        (&["hint", "1 2/0 3", "--after", "U"], 0),
        (&["hint", "fourteen-fifteen"], 1),
        (&["review", "1 2/0 3", "UDR"], 0),
        (&["review", "fourteen-fifteen", "U"], 1),
        (&["analyze", "klondike-1898", "--repair"], 0),
        (&["analyze", "2 1/3 0"], 0),
        (&["generate", "rook", "--seed", "1"], 0),
        (&["render", "schoenbrunn", "-o", &picture], 0),
        (&["book", "schoenbrunn", "-o", &book], 0),
        (&["explore", "1 2/0 3", "--work-dir", &work], 0),
        (&["list"], 0),
        (&["show", "pennant"], 0),
        (&["tables", "build", "3x3"], 0),
        (&["tables", "clear"], 0),
    ];
    let mut lines = BTreeSet::new();
    for &(arguments, exit) in runs {
        for line in loyd(&[arguments, &["--json"]].concat(), exit).lines() {
            add_shape(arguments[0], &line.parse().unwrap(), &mut lines);
        }
    }
    assert_snapshot("json.txt", &lines.into_iter().collect::<String>());
}
