//! Running the `loyd` command in tests.

/// Runs `loyd` with an empty table cache of its own, checks its exit status, and returns its standard output.
#[track_caller]
pub fn loyd(arguments: &[&str], exit: i32) -> String {
    let cache = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loyd"));
    let output = command.env("LOYD_CACHE_DIR", cache.path()).env("NO_COLOR", "1").args(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(exit), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// As [`loyd`], for a command that prints one JSON object.
#[track_caller]
pub fn json(arguments: &[&str], exit: i32) -> serde_json::Value {
    serde_json::from_str(&loyd(&[arguments, &["--json"]].concat(), exit)).unwrap()
}
