//! `loyd serve` as a command. The server itself is tested in `crates/web`.

use std::net::TcpListener;
use std::time::Duration;

#[test]
fn a_taken_port_is_an_error_and_not_a_move_away_from_the_saved_games() {
    // If this fails, something else has the port, which serves as well.
    let _holder = TcpListener::bind(("127.0.0.1", 1898));
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loyd"));
    // Only a server that wrongly starts meets this timeout.
    let output = command.args(["serve", "--no-open", "--json"]).timeout(Duration::from_secs(60)).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), answer["error"]["code"].as_str()), (Some(2), Some("io")), "{answer}");
    assert!(answer["error"]["help"].as_str().unwrap().contains("open http://127.0.0.1:1898/"), "{answer}");
}
