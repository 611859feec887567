//! The command line and the server, given the same requests.

#[expect(dead_code, reason = "these tests only post")]
#[path = "../../web/tests/client/mod.rs"]
mod client;
mod common;

use client::TestServer;
use common::{json, loyd};
use serde_json::{Value, json};

const TILES: &str = "0 1 3/4 2 5/7 8 6";

/// Each line's object, less the figures that vary from run to run.
fn answers(lines: &str) -> Vec<Value> {
    let mut answers: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    answers.iter_mut().for_each(|answer| drop(answer.as_object_mut().unwrap().remove("stats")));
    answers
}

/// The arguments that say what `body` does.
fn arguments(command: &str, body: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
    let positional = ["style", "puzzle", "moves"];
    let rules = body["rules"].as_object().into_iter().flatten();
    let options =
        body.as_object().unwrap().iter().filter(|(name, _)| *name != "rules" && !positional.contains(&&***name));
    let flags = options.chain(rules).map(|(name, value)| match (name.replace('_', "-"), value) {
        (name, Value::Bool(true)) => format!("--{name}"),
        (name, value) => format!("--{name}={}", text(value)),
    });
    [command.into()]
        .into_iter()
        .chain(positional.iter().filter_map(|name| body.get(name)).map(text))
        .chain(flags)
        .collect()
}

#[test]
fn http_answers_as_the_command_line_does() {
    let requests = [
        ("solve", json!({"puzzle": "huarong-dao", "rules": {"metric": "steps"}, "threads": 1, "time_limit": "1h"}), 0),
        ("solve", json!({"puzzle": "klondike-1898", "routes": true, "max": 3}), 0),
        ("solve", json!({"puzzle": "0 3/2 1", "rules": {"kind": "tiles"}, "all": true, "notation": "tile"}), 0),
        ("solve", json!({"puzzle": TILES, "after": "RD", "algorithm": "BFS", "optimal": true}), 0),
        ("solve", json!({"puzzle": "huarong-dao", "rules": {"rails": true}}), 1),
        ("solve", json!({"puzzle": "climb-12", "memory_limit": "1M", "threads": 1, "optimal": true}), 3),
        ("verify", json!({"puzzle": TILES, "moves": "1 2 5 6", "notation": "numbers"}), 0),
        ("verify", json!({"puzzle": TILES, "moves": "RDRDLR", "optimal": true}), 1),
        ("hint", json!({"puzzle": "schoenbrunn", "after": "w e n", "rules": {"sum": "none"}}), 0),
        ("review", json!({"puzzle": "drink-me", "moves": "n1"}), 1),
        ("review", json!({"puzzle": TILES, "moves": "RDDURD"}), 0),
        ("analyze", json!({"puzzle": "klondike-1898", "repair": true}), 0),
        ("analyze", json!({"puzzle": "1 2 3 4 5 0", "rules": {"size": "2x3"}}), 0),
        ("generate", json!({"style": "rook", "size": "6x9", "min_length": 12, "unique": true, "seed": 3}), 0),
        ("generate", json!({"style": "rook", "size": 5, "count": 3, "difficulty": "easy,hard", "seed": 1}), 0),
        ("generate", json!({"style": "sum", "rules": {"sum": -2}, "max_length": 9, "seed": 1}), 0),
        ("generate", json!({"style": "klotski", "walls": 1, "rules": {"metric": "steps"}, "seed": 1}), 0),
    ];
    let server = TestServer::start();
    for (command, body, exit) in requests {
        let arguments = arguments(command, &body);
        let printed = loyd(&arguments.iter().map(|word| &**word).chain(["--json"]).collect::<Vec<_>>(), exit);
        let reply = server.post(&format!("/api/{command}"), &body);
        assert_eq!((reply.status, answers(str::from_utf8(&reply.body).unwrap())), (200, answers(&printed)), "{body}");
    }
}

#[test]
fn a_picture_is_the_same_file_from_both() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    loyd(&["render", TILES, "--solution", "--range", "2-3", "--cell-size", "30", "-o", path.to_str().unwrap()], 0);
    let request = json!({"puzzle": TILES, "format": "svg", "solution": true, "range": "2-3", "cell_size": 30});
    assert_eq!(TestServer::start().post("/api/picture", &request).body, std::fs::read(path).unwrap());
}

#[test]
fn each_face_spells_options_its_own_way() {
    let cases = [
        ("solve", json!({"puzzle": "1 2 3/4 5 5/7 8 0"}), "/error/help", "--kind jump", r#""rules": {"kind": "jump"}"#),
        ("solve", json!({"puzzle": TILES, "max": 1}), "/error/message", "--max needs --all", r#""max" needs "all""#),
        (
            "verify",
            json!({"puzzle": TILES, "moves": "1 2"}),
            "/reason",
            "--notation numbers",
            r#""notation": "numbers""#,
        ),
        (
            "generate",
            json!({"style": "tiles", "single_route": true}),
            "/error/message",
            "--single-route",
            "single_route",
        ),
        ("generate", json!({"style": "rook", "difficulty": "easy,hard"}), "/error/help", "--count", r#""count""#),
    ];
    let server = TestServer::start();
    for (command, body, pointer, as_flag, as_field) in cases {
        let arguments = arguments(command, &body);
        let exit = if pointer == "/reason" { 1 } else { 2 };
        let printed = json(&arguments.iter().map(|word| &**word).collect::<Vec<_>>(), exit);
        let sent = server.post(&format!("/api/{command}"), &body).json();
        let [printed, sent] = [&printed, &sent].map(|answer| answer.pointer(pointer).unwrap().as_str().unwrap());
        assert!(printed.contains(as_flag) && !printed.contains('`'), "{printed}");
        assert!(sent.contains(as_field) && !sent.contains('`') && !sent.contains("--"), "{sent}");
    }
}

#[test]
fn a_users_backticks_are_not_made_into_a_flag() {
    let error = &json(&["solve", TILES, "--kind", "`mine`"], 2)["error"];
    assert!(error["message"].as_str().unwrap().contains("`mine`"), "{error}");
}
