//! `analyze` and `hint`, through the command line.

mod common;

use common::{json, loyd};
use serde_json::{Value, json};

/// East wins, and south ends on a 0.
const FORK: &str = "kind: jump\ngoal: r1c3\n1 1 0/0 0 0";

fn graph_of(puzzle: &str, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    loyd(&["analyze", puzzle, "--graph", path.to_str().unwrap()], 0);
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn huarong_dao_has_its_known_figures() {
    let found = json(&["analyze", "huarong-dao"], 0);
    let figures = ["states", "shortest", "shortest_solutions", "dead_states"].map(|name| found[name].clone());
    assert_eq!(figures, [json!(25955), json!(81), json!("256"), json!(0)]);
    assert_eq!(json(&["solve", found["hardest"]["puzzle"].as_str().unwrap()], 0)["length"], found["hardest"]["length"]);
    assert!(found.get("routes").is_none());
}

#[test]
fn the_flaw_of_1898_is_found_and_repaired() {
    let found = json(&["analyze", "klondike-1898", "--repair"], 0);
    assert!(found["routes"].as_str().unwrap().parse::<u64>().unwrap() > 100);
    assert_eq!((&found["shortest_solutions"], &found["routes_complete"]), (&json!("2"), &json!(false)));
    assert_eq!(found["repairs"], json!([{ "cell": "r17c11", "from": 2, "to": 1 }]));
    assert!(loyd(&["analyze", "klondike", "--repair"], 0).contains("None is needed"));
    assert_eq!(json(&["analyze", "huarong-dao", "--repair"], 2)["error"]["code"], "unsupported");
}

#[test]
fn counts_pass_64_bits() {
    let open = format!("kind: jump\ndirections: e s\n{}", format!("{}\n", "1 ".repeat(41)).repeat(41));
    assert_eq!(json(&["analyze", &open], 0)["shortest_solutions"], "107507208733336176461620");
}

#[test]
fn an_unsolvable_puzzle_is_still_analysed() {
    let found = json(&["analyze", "kind: tiles\n2 1/3 0"], 0);
    let figures = ["states", "dead_states", "shortest", "hardest"].map(|name| found[name].clone());
    assert_eq!(figures, [json!(12), json!(12), Value::Null, Value::Null]);
}

#[test]
fn a_space_too_large_gives_its_first_levels() {
    let six_by_six = (1..36).chain([0]).map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ");
    for puzzle in ["fifteen", &six_by_six] {
        let found = json(&["analyze", puzzle, "--memory-limit", "2M"], 3);
        assert_eq!((&found["complete"], &found["dead_states"]), (&json!(false), &Value::Null));
        assert_eq!(found["depths"].as_array().unwrap()[..4], [1, 2, 4, 10]);
    }
    let text = loyd(&["analyze", "fifteen", "--memory-limit", "2M"], 3);
    assert!(text.contains("Not finished") && !text.contains("unsolvable"), "{text}");
}

#[test]
fn a_tiles_board_too_large_to_map_still_gets_its_length_and_grade() {
    let board = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";
    let found = json(&["analyze", board, "--memory-limit", "1M"], 3);
    assert!(found["depths"].as_array().unwrap().len() < 15);
    assert_eq!((&found["shortest"], &found["lower_bound"]), (&json!(15), &json!(15)));
    assert_eq!((&found["difficulty"]["grade"], &found["shortest_solutions"]), (&json!("easy"), &Value::Null));
}

#[test]
fn the_text_has_a_histogram_and_calls_the_grade_an_estimate() {
    let text = loyd(&["analyze", "schoenbrunn"], 0);
    assert!(text.contains("an estimate") && text.contains("   3  5 █"), "{text}");
}

#[test]
fn each_edge_of_a_written_graph_is_a_move_between_its_positions() {
    let graph: Value = serde_json::from_str(&graph_of("kind: tiles\n0 1/3 2", "states.json")).unwrap();
    let (nodes, edges) = (graph["nodes"].as_array().unwrap(), graph["edges"].as_array().unwrap());
    assert_eq!((nodes.len(), edges.len(), &nodes[0]["distance"]), (12, 24, &json!(2)));
    let position = |id: &Value| -> loyd::Puzzle {
        format!("kind: tiles\n{}", nodes[id.as_u64().unwrap() as usize]["position"].as_str().unwrap()).parse().unwrap()
    };
    for edge in edges {
        assert_eq!(position(&edge["source"]).after(edge["move"].as_str().unwrap()), Ok(position(&edge["target"])));
    }
}

#[test]
fn the_graphs_format_follows_the_files_name() {
    for name in ["fork-v1.dot", "fork-v1.graphml", "fork-v1.json"] {
        let fixture = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(graph_of(FORK, name), std::fs::read_to_string(fixture).unwrap());
    }
    assert_eq!(json(&["analyze", FORK, "--graph", "states.xyz"], 2)["error"]["code"], "bad-value");
}

#[test]
fn following_hints_solves_the_puzzle() {
    let mut played = String::new();
    for remaining in (1..=17).rev() {
        let hint = json(&["hint", "schoenbrunn-sum", "--after", &played], 0);
        assert_eq!((&hint["remaining"], &hint["first_mistake"]), (&json!(remaining), &Value::Null));
        played = format!("{played} {}", hint["move"].as_str().unwrap());
    }
    let done = json(&["hint", "schoenbrunn-sum", "--after", &played], 0);
    assert_eq!((&done["remaining"], &done["move"]), (&json!(0), &Value::Null));
}

#[test]
fn a_hint_names_the_first_detour_and_the_losing_move() {
    let hint = json(&["hint", FORK, "--after", "e w s"], 1);
    assert_eq!(hint["first_mistake"], json!({ "number": 2, "move": "w", "better": "e" }));
    assert_eq!(hint["lost_by"], json!({ "number": 3, "move": "s", "better": "e" }));
    assert!(loyd(&["hint", FORK, "--after", "e w s"], 1).contains("Move 3 (s) lost the puzzle"));
    assert_eq!(json(&["hint", FORK, "--after", "n"], 2)["error"]["code"], "illegal-move");
}
