//! Solving jump mazes and listing solutions, through the command line.

mod common;

use common::{json, loyd};
use serde_json::json;

/// Every cell leads to every neighbour, so there are 184 routes between the corners, and 20 are shortest.
const OPEN: &str = "kind: jump\ngoal: r4c4\n1 1 1 1/1 1 1 1/1 1 1 1/1 1 1 1";
/// The jumps of 2 go round four cells for ever.
const CYCLE: &str = "kind: jump\ngoal: r2c2\n2 1 2/1 0 1/2 1 2";

#[test]
fn klondike_has_two_ways_out() {
    let answer = json(&["solve", "klondike", "--routes"], 0);
    assert_eq!(answer["solutions"], json!(["sw sw ne ne ne sw sw sw nw", "sw sw ne ne ne sw sw sw se"]));
    assert_eq!((&answer["complete"], &answer["path"][0]), (&json!(true), &json!("r12c12")));
}

#[test]
fn schoenbrunn_has_28_routes_and_4_meet_the_sum() {
    for (name, routes) in [("schoenbrunn", 28), ("schoenbrunn-sum", 4)] {
        assert_eq!(json(&["solve", name, "--routes"], 0)["solutions"].as_array().unwrap().len(), routes);
    }
}

#[test]
fn exact_algorithms_prove_their_answers() {
    for algorithm in ["auto", "bfs", "astar", "idastar"] {
        for (name, length) in [("klondike", 9), ("schoenbrunn", 11), ("schoenbrunn-sum", 17)] {
            let answer = json(&["solve", name, "--algorithm", algorithm], 0);
            assert_eq!((&answer["length"], &answer["optimal"]), (&json!(length), &json!(true)), "{name} {algorithm}");
        }
        assert_eq!(json(&["solve", CYCLE, "--algorithm", algorithm], 1)["status"], "unsolvable");
    }
}

#[test]
fn backtracking_does_not_claim_a_proof() {
    let answer = json(&["solve", OPEN, "--algorithm", "dfs"], 0);
    assert!(answer["length"].as_u64() > Some(6) && answer["optimal"] == false, "{answer}");
    loyd(&["verify", OPEN, answer["moves"].as_str().unwrap()], 0);
}

#[test]
fn a_list_is_complete_only_if_the_cap_left_nothing_out() {
    for (flag, count) in [("--routes", 184), ("--all", 20)] {
        for (most, complete) in [(count, true), (count - 1, false)] {
            let answer = json(&["solve", OPEN, flag, "--max", &most.to_string()], 0);
            assert_eq!((answer["solutions"].as_array().unwrap().len(), &answer["complete"]), (most, &json!(complete)));
        }
    }
    assert!(loyd(&["solve", OPEN, "--all"], 0).ends_with("That is all: 20 shortest solutions.\n"));
    assert!(loyd(&["solve", OPEN, "--all", "--max", "3"], 0).contains("more than 3 shortest solutions"));
}

#[test]
fn an_unsolvable_maze_has_a_complete_empty_list() {
    let answer = json(&["solve", CYCLE, "--routes"], 1);
    assert_eq!((&answer["solutions"], &answer["complete"]), (&json!([]), &json!(true)));
}

#[test]
fn a_limit_that_cuts_a_list_short_is_not_success() {
    let large = format!("kind: jump\n{}", format!("{}\n", "1 ".repeat(200)).repeat(200));
    let answer = json(&["solve", &large, "--routes", "--memory-limit", "1M"], 3);
    assert_eq!((&answer["status"], &answer["complete"]), (&json!("limit"), &json!(false)));
    assert_eq!(answer["length"], 398);
}

#[test]
fn shortest_solutions_are_listed_in_every_family() {
    assert_eq!(json(&["solve", "huarong-dao", "--all"], 0)["solutions"].as_array().unwrap().len(), 256);
    let tiles = json(&["solve", "kind: tiles\n0 3/2 1", "--all", "--notation", "tile"], 0);
    assert_eq!(tiles["solutions"], json!(["ULDRUL", "LURDLU"]));
}

#[test]
fn a_batch_lists_for_each_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("batch.txt");
    std::fs::write(&path, json!({ "puzzle": OPEN }).to_string()).unwrap();
    let answer = json(&["solve", "--batch", path.to_str().unwrap(), "--all"], 0);
    assert_eq!((answer["solutions"].as_array().unwrap().len(), &answer["complete"]), (20, &json!(true)));
}

#[test]
fn requests_that_do_not_suit_are_refused() {
    for arguments in [
        &["solve", "klondike", "--algorithm", "constructive"][..],
        &["solve", "klondike", "--all", "--algorithm", "dfs"],
        &["solve", "huarong-dao", "--routes"],
    ] {
        assert_eq!(json(arguments, 2)["error"]["code"], "unsupported", "{arguments:?}");
    }
    loyd(&["solve", "klondike", "--max", "5"], 2);
}
