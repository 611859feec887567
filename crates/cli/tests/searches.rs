//! Comparing searches, as a student does.

mod common;

use common::{json, loyd};
use serde_json::{Value, json};

const HARD: &str = "8 6 7/2 5 4/3 0 1";

fn solve(puzzle: &str, flags: &str, exit: i32) -> Value {
    json(&["solve", puzzle].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), exit)
}

/// The length, the lower bound, and the stats without the time.
fn figures(answer: &Value) -> Value {
    let stats = ["expanded", "generated", "peak_frontier", "heuristic", "initial_estimate"];
    [&answer["length"], &answer["lower_bound"]]
        .into_iter()
        .chain(stats.map(|name| &answer["stats"][name]))
        .cloned()
        .collect()
}

#[test]
fn counts_are_pinned() {
    for (puzzle, flags, expected) in [
        (HARD, "--algorithm bfs", json!([31, 31, 181_347, 483_564, 25_134, null, null])),
        (HARD, "--algorithm dfs", json!([107_823, 23, 148_344, 406_615, 73_879, null, null])),
        (HARD, "--algorithm greedy", json!([69, 21, 100, 268, 69, "manhattan", 21])),
        (HARD, "--heuristic misplaced", json!([31, 31, 124_268, 333_629, 25_200, "misplaced", 7])),
        (HARD, "--heuristic manhattan", json!([31, 31, 6896, 18_120, 3599, "manhattan", 21])),
        (HARD, "--heuristic linear-conflict", json!([31, 31, 4633, 12_213, 2513, "linear-conflict", 23])),
        (HARD, "--heuristic pdb", json!([31, 31, 115, 322, 92, "pdb", 29])),
        (HARD, "--weight 2", json!([31, 23, 370, 1008, 243, "manhattan", 21])),
        (HARD, "--algorithm idastar --heuristic manhattan", json!([31, 31, 9039, 23_673, 35, "manhattan", 21])),
        ("fifteen", "--algorithm idastar", json!([46, 46, 108_330, null, null, "pdb", 34])),
        ("huarong-dao", "--algorithm bfs", json!([81, 81, 23_691, 86_725, 1099, null, null])),
        ("huarong-dao", "--algorithm greedy", json!([706, 3, 4054, 15_015, 1209, "default", 3])),
        ("klondike", "--algorithm idastar", json!([9, 9, 1484, 8466, 34, "default", 1])),
        ("schoenbrunn-sum", "--algorithm astar", json!([17, 17, 32, 53, 21, "default", 15])),
    ] {
        for threads in [1, 3] {
            let answer = solve(puzzle, &format!("{flags} --threads {threads}"), 0);
            assert_eq!(figures(&answer), expected, "{puzzle} {flags}");
        }
    }
}

#[test]
fn idastar_counts_the_same_whatever_the_cache_the_threads_and_the_batch() {
    let cache = tempfile::tempdir().unwrap();
    let board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3\n";
    let run = |threads: &str, input: String| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loyd"));
        command.env("LOYD_CACHE_DIR", cache.path()).write_stdin(input);
        command.args("solve --batch - --goal blank-first --algorithm idastar --json --threads".split(' ')).arg(threads);
        let output = String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap();
        output.lines().map(|line| figures(&line.parse().unwrap())).collect::<Vec<_>>()
    };
    let cold = run("1", board.into()).remove(0);
    assert_eq!((&cold[0], &cold[5]), (&json!(57), &json!("pdb")));
    assert_eq!(run("4", board.into()), std::slice::from_ref(&cold));
    assert_eq!(run("2", board.repeat(3)), vec![cold; 3]);
}

#[test]
fn a_choice_that_means_nothing_is_refused_with_those_that_do() {
    let large = loyd(&["generate", "tiles", "--size", "17x17", "--seed", "1"], 0);
    for (puzzle, flags, help) in [
        (HARD, "--algorithm bfs --heuristic manhattan", "astar, idastar, greedy"),
        (HARD, "--algorithm greedy --weight 1", "astar, idastar"),
        (HARD, "--heuristic default", "none, misplaced, manhattan, linear-conflict, pdb"),
        (HARD, "--weight 2 --optimal", "--optimal or --weight"),
        (HARD, "--weight 2 --all", "--all or --weight"),
        (HARD, "--algorithm greedy --optimal", "--optimal or --algorithm"),
        ("fourteen-fifteen", "--algorithm dfs --weight 2", "astar, idastar"),
        ("klondike", "--heuristic manhattan", "none, default"),
        (&large, "--heuristic pdb", "manhattan, linear-conflict"),
        (&large, "--algorithm dfs", "auto, idastar, beam, constructive"),
        (&large, "--algorithm idastar --weight 2", "drop --weight"),
    ] {
        let error = &solve(puzzle, flags, 2)["error"];
        assert!(error["code"] == "unsupported" && error["help"].as_str().unwrap().contains(help), "{flags}: {error}");
    }
    for weight in ["0.99", "-2", "nan", "inf", "1e999", "heavy"] {
        loyd(&["solve", HARD, "--weight", weight], 2);
    }
}

#[test]
fn a_search_that_meets_a_limit_keeps_a_true_bound() {
    let shortest = solve("fifteen", "", 0)["length"].as_u64();
    for flags in ["--algorithm bfs", "--algorithm dfs", "--heuristic misplaced", "--heuristic misplaced --weight 1.1"] {
        let answer = solve("fifteen", &format!("{flags} --memory-limit 2M"), 3);
        assert!((Some(10)..=shortest).contains(&answer["lower_bound"].as_u64()), "{flags}: {answer}");
    }
}

#[test]
fn text_gives_the_counts_and_the_best_moves() {
    let text = loyd(&["solve", HARD, "--heuristic", "linear-conflict"], 0);
    assert!(text.contains("Heuristic: linear-conflict, 23 at the start. Generated "), "{text}");
    assert!(loyd(&["hint", "0 3/2 1", "--kind", "tiles"], 0).contains("All best moves: D R\n"));
}

#[test]
fn a_hint_leaves_costly_best_moves_until_they_are_asked_for() {
    assert_eq!(json(&["hint", "climb-12"], 0)["best_moves"], Value::Null);
    let hint = json(&["hint", "climb-12", "--all"], 0);
    assert!(hint["best_moves"].as_array().unwrap().contains(&hint["move"]), "{hint}");
}
