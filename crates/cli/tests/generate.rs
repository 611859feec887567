//! `generate`, through the command line.

mod common;

use common::{json, loyd};

const STYLES: [&str; 7] = ["klondike", "rook", "sum", "klotski", "rush-hour", "blocks", "tiles"];

/// A change to a generator, or to the order in which blocks states are searched, gives seeds other puzzles.
/// If that is meant, run this test with `UPDATE_SNAPSHOTS=1` to write the fixture again.
#[test]
fn seeds_give_the_puzzles_that_they_always_gave() {
    let made = |threads| {
        let batch =
            |style| loyd(&["generate", style, "--seed", "7", "--count", "2", "--threads", threads, "--json"], 0);
        STYLES.map(batch).concat()
    };
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/seed-7.jsonl");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(fixture, made("1")).unwrap();
    }
    for threads in ["1", "3"] {
        assert_eq!(made(threads), std::fs::read_to_string(fixture).unwrap(), "on {threads} threads");
    }
}

#[test]
fn text_and_json_both_feed_a_batch_of_solves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("batch.txt");
    for style in STYLES {
        for form in [&[][..], &["--json"], &["--json", "--geometry"]] {
            let request = ["generate", style, "--seed", "1", "--count", "2", "--min-length", "6", "--max-length", "6"];
            std::fs::write(&path, loyd(&[&request, form].concat(), 0)).unwrap();
            let answers = loyd(&["solve", "--batch", path.to_str().unwrap(), "--json"], 0);
            assert_eq!(answers.matches(r#""length":6,"#).count(), 2, "{style} {form:?}: {answers}");
        }
    }
}

#[test]
fn a_mask_is_read_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mask.txt");
    std::fs::write(&path, "S####\n#####\n##...\n").unwrap();
    let made = json(&["generate", "klondike", "--mask", path.to_str().unwrap(), "--seed", "1"], 0);
    let (keys, board) = made["puzzle"].as_str().unwrap().split_once("\n\n").unwrap();
    assert!(keys.contains("start: r2c2"), "{keys}");
    assert_eq!(board.matches(|mark: char| mark.is_ascii_digit()).count(), 12);
}

#[test]
fn an_unmet_request_prints_no_puzzle() {
    assert_eq!(loyd(&["generate", "rook", "--size", "2x3", "--min-length", "50"], 3), "");
    assert_eq!(json(&["generate", "klotski", "--single-route"], 2)["error"]["code"], "unsupported");
}

#[test]
fn a_list_of_difficulties_shares_the_count_in_order() {
    let made =
        common::loyd(&["generate", "rook", "--count", "5", "--difficulty", "easy,hard", "--seed", "1", "--json"], 0);
    let is_hard = |line: &str| line.parse::<serde_json::Value>().unwrap()["length"].as_u64().unwrap() > 15;
    assert_eq!(made.lines().map(is_hard).collect::<Vec<_>>(), [false, false, false, true, true]);
    common::loyd(&["generate", "rook", "--count", "5", "--difficulty", "easy,easy"], 2);
    common::loyd(&["generate", "rook", "--difficulty", "easy,hard"], 2);
}
