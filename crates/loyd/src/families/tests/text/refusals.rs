//! Input that must not be read as a puzzle.

use super::{CLASSIC, EIGHT, assert_none, read};
use crate::{Cell, ErrorCode};

/// Each text, with the flags after ` --`, must be refused with `code`.
#[track_caller]
pub fn all_refused(code: ErrorCode, cases: &[&str]) {
    let wrong = cases.iter().filter_map(|case| {
        let (text, flags) = case.split_once(" --").unwrap_or((case, ""));
        let got = read(text, flags).map(|puzzle| puzzle.to_string());
        let start: String = case.chars().take(80).collect();
        (!got.as_ref().is_err_and(|error| error.code() == code)).then(|| format!("{start:?}: {got:?}"))
    });
    assert_none(&wrong.collect::<Vec<_>>());
}

#[test]
fn nothing_to_read() {
    all_refused(
        ErrorCode::Empty,
        &["", " \n\t\n", ",,\n,,", "# only this", "kind: tiles", "[]", "[[]]", "7", r#"{"id": 1}"#],
    );
    all_refused(
        ErrorCode::NotText,
        &["1 2\0\0\0\0\0\0\0\0\0\0", "PK\x03\x04\x14\0\0\0\x08\0\0\0", "%PDF-1.7\n1 0 obj"],
    );
    assert_eq!(read(b"\xff\xfe1\0\0\xd8", "").unwrap_err().code(), ErrorCode::NotText);
}

#[test]
fn ragged_rows() {
    all_refused(
        ErrorCode::RaggedRow,
        &[
            "1 2 3\n4 5\n7 8 0",
            "1 2 3\n4 5 6\n7 8",
            "1 2 3\n4   6\n7 8 0",
            "1,2,3\n4,5\n7,8,6",
            "[[1,2,3],[4,5],[7,8,0]]",
            "4\n0 1 3\n4 2 5\n7 8 6",
            "1 2 3\n4 x\n7 8 6",
            "2 1 1\n1 2\n2 1 0",
            "0 1 3\n4 2 5\n7 8 6\nby me",
            "BAA\nBAAC\nDEEF\nDGHF\nI..J",
            "BAAC/BAAC/DEEFF/DGHF/I..J",
            "######\n#BAAC#\n#BAC#\n#DEEF#\n#DGHF#\n#I..J#\n######",
            "BAAC\nBAAC\nDEEF\nDGHF\nIJ",
            "2 1 1\n1 2 2\n2 1 0 4",
        ],
    );
}

#[test]
fn wrong_cells() {
    all_refused(
        ErrorCode::DuplicateTile,
        &["1 2 3/4 5 5/7 8 0", "1 2 3/4 0 6/7 8 0", "1 1/2 0 --kind=tiles", "1 2/3 0 --goal=1 1/2 0"],
    );
    all_refused(
        ErrorCode::BadCell,
        &[
            "1 2 o\n4 5 6\n7 8 3",
            "1 2 3/4 55 6/7 8 0",
            "1 2 3/4 5 6/7 8 -2",
            "2 1 1/1 2.5 2/2 1 0",
            "2,1,1/1,,2/2,1,0",
            "2 1 1/1 l 2/2 1 0",
            "1 1/1 0 --start=r3c1",
            "1 1/1 0 --start=1,1",
            "1 1/1 _ --goal=r2c2",
            "_ 1/1 0",
            "1.000;1/1;0 --kind=jump",
            "^11^/v11v/^<2^/v22v/2..2",
            "A\x1b/.. --goal=../A.",
            ".:/A. --goal=../A.",
            "AB/.. --goal=../A.&gates=r1c2",
            r#"{"blocks": [{"shape": [2,2], "position": [0,3]}]}"#,
            r#"{"blocks": [{"shape": [2,2], "position": [0,0]}, {"shape": [1,1], "position": [1,1]}]}"#,
        ],
    );
    all_refused(ErrorCode::SplitPiece, &["BAAC/BAAC/DEEF/DBHF/I..J", "AA./..A --goal=.AA/..."]);
    all_refused(
        ErrorCode::Syntax,
        &[
            "[[1,2],[3,0]",
            "[[1,2],[3,0]]]",
            "[[1,2],3,[4,0]]",
            "[1,2,3,0)",
            r#"{"puzzle": "1 2/3 0""#,
            r#"{"blocks": 3}"#,
        ],
    );
}

#[test]
fn wrong_goals() {
    all_refused(
        ErrorCode::MissingGoal,
        &[
            "AAB/..B/...",
            "AABB/AABB/..../..../....",
            "A./.. --goal=../..",
            "A./..\ngoal:",
            "1 1/1 _",
            "BBooooCCoooooooooooooooooooooooooooo",
        ],
    );
    all_refused(
        ErrorCode::GoalMismatch,
        &[
            "AA/.. --goal=A./A.",
            "AA/.. --goal=../aa",
            "AA/.. --goal=.../AA.",
            "AA/#. --goal=../AA",
            "AA/.. --goal=#./AA",
            "A.A/... --goal=.../.A.",
            "A../... --goal=A../..A",
            "1 2/3 0 --goal=1 2 3/4 5 0",
        ],
    );
}

#[test]
fn wrong_keys() {
    all_refused(
        ErrorCode::UnknownKey,
        &[
            "metrik: steps\nA.",
            "start cell: r1c1\n1 1/1 0",
            "kind: tiles\nrails: no\n1 2/3 0",
            "1 1/1 0 --sum=1&rails=yes",
            "1 2/3 0 --colour=red",
            r#"{"puzzle": "1 1/1 0", "strat": "r1c2"}"#,
        ],
    );
    all_refused(
        ErrorCode::BadValue,
        &[
            "kind: tile\n1 2/3 0",
            "metric:\nA.",
            "1 2/3 0 --goal=snale",
            "1 2/3 0 --size=3x3",
            "1 1/1 0 --sum=many",
            "1 1/1 0 --directions=up",
            "AA/.. --goal=../AA&rails=maybe",
            "AA/.. --goal=../AA&singles=a",
            "FFFFFFFFF",
        ],
    );
}

#[test]
fn two_readings() {
    all_refused(
        ErrorCode::Ambiguous,
        &[
            "2 1 1 3/2 1 1 3/4 5 5 6/4 7 8 6/9 0 0 10",
            "2113/2113/4556/4786/9007",
            "2 2\n1 1\n1 0",
            "1 2 3 4 0 5",
            "2 1 1 1 2 2 2 1 0",
            "21201",
            "2113/2113/4556/4786/9__7",
            "row,a,b\n1,1,1\n2,1,0",
            "0 1 3\n4 2 5\n7 8 6\n1 2 3\n4 5 6\n7 8 0",
            "0 1 3 4 2 5 7 8 6\n1 2 3 4 5 6 7 8 0",
            "1 1/1 0\n2 1/1 0",
            "1 1\n1 0\n\n2 1\n1 0",
            "[[1,1],[1,0]]\n[[2,1],[1,0]]",
            "AA\n..\n\n..\nAA",
            "start r1c2\n1 1\n1 0",
            "metric,steps\nBAAC/BAAC/DEEF/DGHF/I..J",
            "sum: 1\nsum: 2\n1 1/1 0",
            "xxxx/x11x/x11x/xxxx",
            "xxxx/x1Gx/xxxx --start=r2c2",
            "ooooooooooooAAoXXooooooooooooooooooo",
        ],
    );
}

#[test]
fn a_spoilt_first_row_is_no_title_or_comment() {
    for first in ["about 2,1,3", "#N/A,1,3", "#DIV/0!,1,3", "2,1,3,top row", "My maze,2,1,3", "2,1,3 <- start"] {
        let error = read(format!("{first}\n1,2,2\n2,1,0"), "").expect_err(first);
        assert!(error.place().is_some(), "{first}");
    }
    assert!(read("2131 top\n1222\n2113\n3120", "").is_err());
}

#[test]
fn what_would_read_as_another_sound_puzzle() {
    all_refused(
        ErrorCode::Ambiguous,
        &[
            "# 1 3\n4 2 5\n7 8 6",
            "0 1 3   1 2 3\n4 2 5   4 5 6\n7 8 6   7 8 0",
            "0,1,2,3\n2,1,1,1\n1,1,1,0",
            "0/1/2/3",
            "Start at r1c2\n1 1\n1 0",
            "BAAC/BAAC/DEEF/DGHF/I**J",
            "BAAC/BAAC/DEEF/DGHF/I空空J",
            r#"{"board": "1 1/1 0", "board": "2 1/1 0"}"#,
        ],
    );
    all_refused(
        ErrorCode::UnknownKey,
        &[
            r#"{"board": [[1,2],[0,3]], "target": [[0,1],[2,3]]}"#,
            r#"{"board": [[1,2],[0,3]], "goalState": [[0,1],[2,3]]}"#,
            r#"{"board": "1 1/1 0", "rules": {"start": "r1c2"}}"#,
        ],
    );
}

#[test]
fn limits() {
    let rows = |row: &str, count: usize| format!("{row}\n").repeat(count);
    let many_pieces = rows(&"卒".repeat(16), 16);
    let tall_tiles: String =
        (0..2002).map(|tile| format!("{tile}{}", if tile % 2 == 0 { ' ' } else { '\n' })).collect();
    all_refused(
        ErrorCode::TooLarge,
        &[
            &rows("A.", 33),
            &many_pieces,
            &tall_tiles,
            &rows("1 1 1", 2049),
            &rows("1 1 1", 9000),
            &rows(&"1 ".repeat(2200), 2),
            &"[".repeat(100_000),
            "1 1/1 1234567890",
            r#"{"blocks": [{"shape": [1,1], "position": [0,0]}], "boardSize": [99999999999,4]}"#,
        ],
    );
}

#[test]
fn an_error_names_the_place_the_cause_and_the_fix() {
    let error = read("kind: tiles\r\n１ 2 3\r\n4\u{3000}5 ５\r\n7 8 0", "").unwrap_err();
    assert_eq!(error.to_string(), "tile 5 appears twice and 6 is missing");
    let place = error.place().unwrap();
    assert_eq!((place.line, place.column, error.cell()), (3, Some(5), Some(Cell::new(1, 2))));
    assert_eq!(place.excerpt, ["4\u{3000}5 ", "５", ""]);
    assert_eq!(read(format!("metrik: steps\n{CLASSIC}"), "").unwrap_err().help(), Some("did you mean metric?"));
    assert_eq!(read(EIGHT, "goal=snial").unwrap_err().help(), Some("did you mean snail?"));
    let in_json = read("{\n  \"board\": [[1, 2, 3], [4, 5, 5], [7, 8, 0]]\n}", "").unwrap_err();
    assert_eq!(in_json.place().map(|place| (place.line, place.column)), Some((2, Some(31))));
}
