//! The routes, called by name as a face calls them.

use std::time::Duration;

use loyd::{Budget, Cancel, Limit, Tables};
use loyd_api::{Context, JSON_LINES, Limits, ROUTES, Route};
use serde_json::{Value, json};

fn context(budget: Budget) -> Context {
    Context::new(budget, Tables::default())
}

fn ask_in(context: &Context, name: &str, body: Value) -> Value {
    let reply = Route::named(name).unwrap().call(body.to_string().as_bytes(), context);
    serde_json::from_slice(&reply.map_or_else(|error| error.to_json(), |reply| reply.body)).unwrap()
}

fn ask(name: &str, body: Value) -> Value {
    ask_in(&context(Budget::new()), name, body)
}

#[test]
fn a_request_can_lower_limits_but_not_raise_them() {
    let caps =
        context(Budget::new().with_threads(4).with_memory_limit(1 << 30).with_time_limit(Duration::from_secs(600)));
    let granted = |wanted: Value| {
        let budget = caps.within(&serde_json::from_value::<Limits>(wanted).unwrap()).budget;
        (budget.threads(), budget.memory_limit() >> 20, budget.time_limit().unwrap().as_secs_f64())
    };
    assert_eq!(granted(json!({"threads": 2, "memory_limit": "512M", "time_limit": "5m"})), (2, 512, 300.0));
    assert_eq!(granted(json!({"memory_limit": 2 << 20, "time_limit": 0.5})), (4, 2, 0.5));
    assert_eq!(granted(json!({"threads": 9, "memory_limit": "4G", "time_limit": "1h"})), (4, 1024, 600.0));
}

#[test]
fn help_names_only_what_the_route_takes() {
    let help = |route, puzzle| ask(route, json!({"puzzle": puzzle}))["error"]["help"].as_str().unwrap().to_owned();
    assert!(help("open", "1 2 3/4 5 5/7 8 0").ends_with(r#"add "kind: jump""#));
    let two_boards = "1 2 3/4 5 6/7 0 8\n1 2 3/4 5 6/0 7 8";
    assert!(two_boards.parse::<loyd::Puzzle>().unwrap_err().help().unwrap().contains("`batch`"));
    let spelled = help("solve", two_boards);
    assert!(spelled.contains(r#""kind""#) && !spelled.contains("batch"), "{spelled}");
}

#[test]
fn wrong_fields_and_contradictions_are_refused() {
    let cases = [
        ("solve", json!({"puzzle": "klondike", "batch": "boards.txt"}), "bad-request"),
        ("solve", json!({"puzzle": "klondike", "threads": 0}), "bad-request"),
        ("solve", json!({"puzzle": "klondike", "rules": {"goal": [1]}}), "bad-request"),
        ("solve", json!({"puzzle": "klondike", "rules": {"colour": "red"}}), "unknown-key"),
        ("solve", json!({"puzzle": "klondike", "all": true, "routes": true}), "bad-value"),
        ("analyze", json!({"puzzle": "klondike", "graph": "states.dot"}), "bad-request"),
        ("generate", json!({"style": "rook", "count": 0}), "bad-request"),
        ("generate", json!({"style": "rook", "rules": {"metric": "steps"}}), "unsupported"),
        ("picture", json!({"puzzle": "klondike", "format": "svg", "range": 1}), "bad-value"),
        ("picture", json!({"puzzle": "klondike", "format": "svg", "solution": true, "crop": "r1c1-r2c2"}), "bad-value"),
    ];
    for (route, body, code) in cases {
        assert_eq!(ask(route, body.clone())["error"]["code"], code, "{body}");
    }
    for route in ROUTES.iter().filter(|route| route.request.is_some()) {
        assert_eq!(ask(route.name, json!({}))["error"]["code"], "bad-request", "{}", route.name);
    }
}

#[test]
fn a_mask_is_the_drawing_itself() {
    let made = ask("generate", json!({"style": "klondike", "mask": "S####\n#####\n##...", "seed": 1}));
    let (_, board) = made["puzzle"].as_str().unwrap().split_once("\n\n").unwrap();
    assert_eq!(board.matches(|mark: char| mark.is_ascii_digit()).count(), 12);
}

#[test]
fn puzzles_made_before_a_limit_are_kept() {
    // A 2x2 board has only eleven positions beside its goal.
    let body = json!({"style": "tiles", "size": 2, "count": 20, "difficulty": ["easy"], "seed": 1}).to_string();
    let reply = Route::named("generate").unwrap().call(body.as_bytes(), &context(Budget::new())).unwrap();
    let mut lines: Vec<Value> =
        str::from_utf8(&reply.body).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((reply.media_type, &lines.pop().unwrap()["error"]["code"]), (JSON_LINES, &json!("limit")));
    assert!(!lines.is_empty() && lines.iter().all(|made| made["puzzle"].is_string()), "{lines:?}");
}

#[test]
fn an_answer_is_written_within_the_memory_limit() {
    let answer = ask_in(&context(Budget::new().with_memory_limit(1000)), "open", json!({"puzzle": "klondike"}));
    assert_eq!(answer["error"]["message"], Limit::Memory.to_string());
}

#[test]
fn a_face_chooses_what_a_cancellation_is_called() {
    let cancel = Cancel::default();
    cancel.cancel();
    let mut context = context(Budget::new().with_cancel(cancel));
    for limit in [Limit::Cancelled, Limit::Time] {
        context.report_cancel_as = limit;
        for (route, pointer) in
            [("solve", "/reason"), ("hint", "/reason"), ("analyze", "/reason"), ("map", "/error/message")]
        {
            let answer = ask_in(&context, route, json!({"puzzle": "climb-12"}));
            assert_eq!(answer.pointer(pointer), Some(&json!(limit.to_string())), "{route}");
        }
    }
}

#[test]
fn a_refusal_says_which_field_to_change() {
    for (body, pointer, wanted) in [
        (json!({"puzzle": "klondike", "time_limit": 0}), "/error/message", "time_limit: give a time above 0"),
        (json!({"puzzle": "klondike", "memory_limit": "x"}), "/error/message", "memory_limit: give a size"),
        (json!({"puzzle": "klondike", "algorithm": "x"}), "/error/message", "unknown algorithm"),
        (json!({"puzzle": "1 2 3 4 2"}), "/error/help", r#"add its "size" in "rules""#),
        (json!({"puzzle": "klondik"}), "/error/help", "did you mean klondike?"),
    ] {
        let answer = ask("solve", body);
        assert!(answer.pointer(pointer).unwrap().as_str().unwrap().contains(wanted), "{answer}");
    }
}

#[test]
fn a_refusal_lists_every_cell_that_shares_the_blame() {
    let cells = |puzzle: &str| ask("open", json!({"puzzle": puzzle}))["error"]["cells"].clone();
    assert_eq!(cells("kind: tiles\n1 7 3/4 7 6/7 1 0"), json!(["r1c1", "r1c2", "r2c2", "r3c1", "r3c2"]));
    assert_eq!(cells("kind: blocks\nAA.A/....\ngoal: A r2c1"), json!(["r1c1", "r1c2", "r1c4"]));
    assert_eq!(cells("kind: tiles\n1 2/9 0"), Value::Null);
}
