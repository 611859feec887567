//! The table cache, as the command line uses it.

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::Value;

/// A 3x4 board hard enough that a batch of it wants the strongest tables.
const HARD: &str = "0 3 2 1/8 7 6 5/4 11 10 9";

fn loyd(cache: &Path, arguments: &[&str], input: &str) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loyd"));
    command.env("LOYD_CACHE_DIR", cache).args(arguments).write_stdin(input).output().unwrap()
}

fn json_lines(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn listed(cache: &Path) -> Vec<Value> {
    json_lines(&loyd(cache, &["tables", "list", "--json"], ""))
}

/// Solves the hard board many times, checks each proof, and returns the warnings.
fn solve_batch(cache: &Path) -> String {
    let output = loyd(cache, &["solve", "--batch", "-", "--json"], &format!("{HARD}\n").repeat(200));
    let results = json_lines(&output);
    assert_eq!(results.len(), 200);
    assert!(results.iter().all(|result| result["length"] == 53 && result["optimal"] == true), "{results:?}");
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn tables_are_built_listed_and_cleared_and_other_files_stay() {
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path();
    fs::write(cache.join("notes.txt"), "mine").unwrap();
    assert!(listed(cache).is_empty());

    assert_eq!(json_lines(&loyd(cache, &["tables", "build", "3x4", "--json"], ""))[0]["status"], "done");
    let tables = listed(cache);
    assert!(!tables.is_empty() && tables.iter().all(|table| table["current"] == true));

    assert_eq!(json_lines(&loyd(cache, &["tables", "clear", "--json"], ""))[0]["deleted"], tables.len());
    let left: Vec<_> = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["notes.txt"]);
}

#[test]
fn a_truncated_table_is_reported_and_rebuilt() {
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path();
    assert!(loyd(cache, &["tables", "build", "4x3"], "").status.success());
    let path = cache.join(listed(cache)[0]["name"].as_str().unwrap());
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..100]).unwrap();
    assert_eq!(listed(cache)[0]["current"], false);

    assert!(solve_batch(cache).contains("is damaged"));
    assert!(fs::read(&path).unwrap() == whole);
}

#[test]
fn processes_build_into_one_cache_at_once() {
    let cache = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(solve_batch(cache.path()), ""));
        }
    });
    let tables = listed(cache.path());
    assert!(!tables.is_empty() && tables.iter().all(|table| table["current"] == true));
}

#[test]
fn an_unwritable_cache_warns_a_search_and_fails_a_build() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = file.path().join("cache");
    assert_eq!(solve_batch(&cache).matches("kept in memory only").count(), 1);

    let build = loyd(&cache, &["tables", "build", "3x4"], "");
    assert_eq!(build.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&build.stderr).contains("cannot save tables in"));
}

#[test]
fn bad_sizes_exit_2_and_limits_exit_3() {
    let cache = tempfile::tempdir().unwrap();
    let exit = |arguments: &[&str]| loyd(cache.path(), &[&["tables", "build"], arguments].concat(), "").status.code();
    for size in ["6x6", "1x9", "big"] {
        assert_eq!(exit(&[size]), Some(2), "{size}");
    }
    assert_eq!(exit(&["4x4", "--memory-limit", "64M"]), Some(3));
    // A nanosecond is over before any work begins.
    assert_eq!(exit(&["4x4", "--time-limit", "0.000000001"]), Some(3));
    assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
}
