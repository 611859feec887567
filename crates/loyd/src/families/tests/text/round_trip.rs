//! Any puzzle, written in any form that can hold it, reads back the same.

use super::{CLASSIC, assert_none, random, read};
use crate::random::Random;
use crate::{ErrorCode, Form, Kind, Puzzle, catalogue};

type Grid = Vec<Vec<String>>;

/// Ways to write a grid: what opens it, opens a row, parts cells, closes a row, parts rows, and closes it.
const STYLES: [[&str; 6]; 12] = [
    ["", "", " ", "", "\n", ""],
    ["", "   ", "  ", " ", "\n\n", ""],
    ["", "", " ", "", "/", ""],
    ["", "", ",", "", "\n", ""],
    [",,\n", ",", ",", ",,", "\n", "\n,,,"],
    ["", "\"", "\";\"", "\"", "\n", ""],
    ["", "", "\t", "", "\n", ""],
    ["```\n", "", "\u{a0}", "", "\n", "\n```"],
    ["+---+\n", "| ", " | ", " |", "\n+---+\n", "\n+---+"],
    ["┌───┐\n", "│", "│", "│", "\n", "\n└───┘"],
    ["[", "[\"", "\", \"", "\"]", ",\n ", "]"],
    ["// the board\nboard = {\n", "  {'", "', '", "'}", ",\n", "\n};"],
];

/// The key lines, the board, and the goal grid if there is one.
fn parts(puzzle: &Puzzle) -> (String, Vec<Grid>) {
    let canonical = puzzle.to_string();
    let (keys, grids) = canonical.split_once("\n\n").unwrap();
    let cells = |row: &str| match puzzle.kind() {
        Kind::Blocks => row.chars().map(String::from).collect(),
        _ => row.split_whitespace().map(String::from).collect(),
    };
    (keys.into(), grids.split("\ngoal:\n").map(|grid| grid.lines().map(cells).collect()).collect())
}

fn dressed(puzzle: &Puzzle, style: [&str; 6]) -> String {
    let [open, open_row, gap, close_row, row_gap, close] = style;
    let (keys, grids) = parts(puzzle);
    let rows = |grid: &Grid| grid.iter().map(|row| [open_row, &row.join(gap), close_row].concat()).collect::<Vec<_>>();
    let grids: Vec<_> = grids.iter().map(|grid| [open, &rows(grid).join(row_gap), close].concat()).collect();
    format!("{keys}\n{}\n", grids.join("\nGOAL:\n"))
}

fn encoded(text: &str, random: &mut Random) -> Vec<u8> {
    let text = text.replace('\n', random.pick(&["\n", "\r\n", "\r"]));
    let marked = format!("\u{feff}{text}");
    match random.below(4) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into(),
        _ => text.into(),
    }
}

#[test]
fn canonical_text_in_any_style_and_encoding() {
    let (mut random, mut wrong) = (Random::new(1), Vec::new());
    for _ in 0..1000 {
        let puzzle = random::puzzle(&mut random);
        for text in STYLES.map(|style| dressed(&puzzle, style)).into_iter().chain([puzzle.to_string()]) {
            let got = read(encoded(&text, &mut random), "");
            if got.as_ref() != Ok(&puzzle) {
                wrong.push(format!("{text:?}: {:?}", got.map(|got| got.to_string())));
            }
        }
    }
    assert_none(&wrong);
}

#[test]
fn without_its_kind_a_puzzle_is_the_same_or_in_doubt() {
    let (mut random, mut wrong) = (Random::new(4), Vec::new());
    for _ in 0..3000 {
        let puzzle = random::puzzle(&mut random);
        let text = dressed(&puzzle, random.pick(&STYLES));
        let text = text.split_once('\n').unwrap().1;
        let is_column_of_tiles = puzzle.kind() == Kind::Tiles && puzzle.scene().size.columns == 1;
        let is_full = puzzle.kind() == Kind::Blocks && !parts(&puzzle).1[0].concat().contains(&".".into());
        let has_guessed_rails = |read: &Puzzle| read.assumed().iter().any(|(key, _)| key == "rails");
        match read(text, "") {
            Ok(read) if read == puzzle || is_column_of_tiles && read.kind() == Kind::Tiles => {}
            // Without the kind, gates on a full board are its empty cells, and cars on a 6x6 board are on rails.
            Ok(read) if read.scene().pieces == puzzle.scene().pieces && (is_full || has_guessed_rails(&read)) => {}
            Err(error) if error.code() == ErrorCode::Ambiguous => {}
            got => wrong.push(format!("{text:?}: {:?}", got.map(|got| got.to_string()))),
        }
    }
    assert_none(&wrong);
}

/// What tells puzzles apart when labels do not.
fn likeness(puzzle: &Puzzle) -> String {
    let scene = puzzle.scene();
    let mut pieces: Vec<_> = scene.pieces.iter().map(|piece| (&piece.cells, &piece.goal)).collect();
    if puzzle.kind() == Kind::Blocks {
        pieces.sort();
    }
    format!("{:?}", (scene.size, &scene.squares, pieces, &puzzle.rules()[1..]))
}

#[test]
fn every_form_that_holds_a_puzzle() {
    let mut random = Random::new(2);
    let mut puzzles: Vec<_> = (0..500).map(|_| random::puzzle(&mut random)).collect();
    for (name, form) in [("century", Form::Code), ("rush-hour-60", Form::RushHour)] {
        let mut position = catalogue::get(name).unwrap();
        for _ in 0..200 {
            let moves = position.legal_moves();
            position.play(&moves[random.below(moves.len())].text).unwrap();
            assert!(position.write_as(form).is_ok(), "{position}");
            puzzles.push(position.clone());
        }
    }
    for (puzzle, &form) in puzzles.iter().flat_map(|puzzle| Form::ALL.iter().map(move |form| (puzzle, form))) {
        match puzzle.write_as(form) {
            Ok(text) => assert_eq!(likeness(&text.parse().unwrap()), likeness(puzzle), "{text}"),
            Err(_) => assert!(matches!(form, Form::Code | Form::RushHour), "{puzzle}"),
        }
    }
}

#[test]
fn damaged_text_is_refused_or_reads_back() {
    const SPLINTERS: &str =
        "0|1|9|-|.|#|x|_|A|v|^|卒|é|\u{301}| |\t|\n|,|;|/|:|=|\"|'|[|]|(|)|{|\x1b|goal:\n|r2c2|\u{ff11}";
    let splinters: Vec<_> = SPLINTERS.split('|').chain(["|", ""]).collect();
    let mut random = Random::new(3);
    for round in 0..6000 {
        let puzzle = if round % 8 == 0 { CLASSIC.parse().unwrap() } else { random::puzzle(&mut random) };
        let mut text = dressed(&puzzle, random.pick(&STYLES));
        text = text.lines().filter(|line| !line.contains(": ") || random.below(2) == 0).collect::<Vec<_>>().join("\n");
        for _ in 0..random.below(3) {
            let from = text.floor_char_boundary(random.below(text.len()));
            text.replace_range(from..text.ceil_char_boundary(from + random.below(3)), random.pick(&splinters));
        }
        match text.parse::<Puzzle>() {
            Ok(read) => assert_eq!(
                read.to_string().parse::<Puzzle>().map(|again| again.to_string()),
                Ok(read.to_string()),
                "{text:?}"
            ),
            Err(error) => assert!(!format!("{error:?}").contains("\\u{1b}"), "{text:?}"),
        }
    }
}
