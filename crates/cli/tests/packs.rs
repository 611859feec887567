//! What a game needs to load a set of puzzles: geometry, ids, and batches on every command.

mod common;

use common::{json, loyd};
use serde_json::{Value, json};

/// The output of a command whose last argument is a file of `text`.
fn with_file(arguments: &[&str], text: &str, exit: i32) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    loyd(&[arguments, &[file.path().to_str().unwrap()]].concat(), exit)
}

#[test]
fn geometry_replays_to_the_goal_with_no_parser() {
    for puzzle in
        ["huarong-dao", "rush-hour-51", "metric: slides\n8 6 7/2 5 4/3 0 1", "kind: tiles\n0 1/3 3\ngoal:\n? ?/3 1"]
    {
        let answer = json(&["solve", puzzle, "--geometry"], 0);
        let points = |value: &Value| serde_json::from_value::<Vec<[usize; 2]>>(value.clone()).unwrap();
        let mut cells: Vec<_> =
            answer["pieces"].as_array().unwrap().iter().map(|piece| points(&piece["cells"])).collect();
        for step in answer["steps"].as_array().unwrap() {
            let (path, index) = (points(&step["path"]), |value: &Value| value.as_u64().unwrap() as usize);
            assert_eq!(cells[index(&step["piece"])][0], path[0]);
            for piece in step["pushed"].as_array().into_iter().flatten().chain([&step["piece"]]) {
                for cell in &mut cells[index(piece)] {
                    *cell = [0, 1].map(|axis| cell[axis] + path[path.len() - 1][axis] - path[0][axis]);
                }
            }
        }
        let mut pieces = answer["pieces"].as_array().unwrap().iter().zip(cells);
        assert!(pieces.all(|(piece, cells)| piece.get("goal").is_none_or(|goal| points(goal) == cells)), "{puzzle}");
    }
    let maze = json(&["show", "1 2/1 0", "--kind", "jump", "--geometry"], 0);
    assert_eq!((&maze["layout"]["squares"][1]["number"], maze.get("steps")), (&json!(2), None));
    loyd(&["solve", "pennant", "--geometry"], 2);
}

#[test]
fn ids_and_names_come_back_as_written_even_with_an_error() {
    let batch = "{\"id\": 12345678901234567890123, \"name\": \"One\", \"puzzle\": \"pennant\"}\n{\"id\": \"b\", \"puzzle\": \"1 2/2\"}\nklondike\n";
    for command in ["solve", "analyze", "show", "hint"] {
        let output = with_file(&[command, "--json", "--batch"], batch, 2);
        let starts = [r#"{"id":12345678901234567890123,"name":"One","#, r#"{"id":"b","status":"error","#, "{"];
        assert_eq!(output.lines().count(), 3, "{command}");
        assert!(output.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{output}");
    }
}

#[test]
fn a_hint_follows_the_moves_of_its_own_line() {
    let output = with_file(&["hint", "--batch"], r#"{"id": 1, "puzzle": "0 1 3/4 2 5/7 8 6", "after": "RD"}"#, 0);
    assert_eq!(output, "line 1, 1: 2 moves to go, proved shortest. Next: R\n");
}

#[test]
fn a_shown_batch_is_a_batch_again() {
    let shown = with_file(&["show", "--batch"], "klondike\npennant\n0 1 3/4 2 5/7 8 6\n", 0);
    assert_eq!(with_file(&["show", "--batch"], &shown, 0), shown);
}

#[test]
fn an_excluded_batch_is_not_made_again() {
    let request = ["generate", "rush-hour", "--count", "2", "--seed", "1", "--difficulty", "easy"];
    let first = loyd(&request, 0);
    let second = with_file(&[&request[..], &["--exclude"]].concat(), &first, 0);
    assert!(second.split("kind:").skip(1).all(|puzzle| !first.contains(puzzle.trim())) && second.len() > 100);
}

#[test]
fn analysis_names_the_pieces_that_add_nothing() {
    let analysis = json(&["analyze", "kind: blocks\nrails: yes\ngoal: A r1c3\nAAB./..B./..../CC.D"], 0);
    assert_eq!((&analysis["spare_pieces"], &analysis["spare_pieces_complete"]), (&json!(["C", "D"]), &json!(true)));
}
