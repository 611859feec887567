//! Texts of many puzzles.

use crate::{BatchEntry, Kind, ReadOptions};

/// The line and the size of each entry, or `?` for one that is refused. `|` stands for a line end.
fn entries(batch: &str, options: &ReadOptions) -> String {
    let describe = |entry: &BatchEntry| {
        format!("{}:{}", entry.line(), entry.read(options).map_or("?".into(), |puzzle| puzzle.size().to_string()))
    };
    BatchEntry::split_for(&batch.replace('|', "\r\n"), options)
        .unwrap()
        .iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_batch_mixes_forms_and_errors_carry_its_lines() {
    let batch = "# boards\nBAAC/BAAC/DEEF/DGHF/I..J\n\nKlondike\r\n1 2 3/4 5 5/7 8 0\n{\"puzzle\": \"kind: tiles\\n\\n1 1\"}\n\
        klondyke\nkind: tiles\n\n1 2\n0 3\n\nkind: jump\n1 ?\n";
    let outcomes = BatchEntry::split(batch).unwrap().into_iter().map(|entry| {
        let place = |error: crate::Error| error.place().map(|place| (place.line, place.column));
        (entry.line(), entry.read(&ReadOptions::new()).map(|puzzle| puzzle.kind()).map_err(place))
    });
    let wanted = [
        (2, Ok(Kind::Blocks)),
        (4, Ok(Kind::Jump)),
        (5, Err(Some((5, Some(11))))),
        (6, Err(Some((6, None)))),
        (7, Err(Some((7, None)))),
        (8, Ok(Kind::Tiles)),
        (13, Err(Some((14, Some(3))))),
    ];
    assert_eq!(outcomes.collect::<Vec<_>>(), wanted);
}

#[test]
fn rows_that_draw_a_board_are_one_entry() {
    for (batch, wanted) in [
        ("3|0 1 3|4 2 5|7 8 6||1 2 3|4 0 5|1 2/0 3", "1:3x3 6:2x3 8:2x2"),
        ("1 2 3 4|5 6 7 8|9 10 11 12|13 14 0 15|1 2 3 0", "1:4x4 5:2x2"),
        ("2 3|1,2,3|4,_,5", "1:2x3"),
        ("1 2 3|4 5 5|7 8 0", "1:?"),
        ("2 1 2|1 1 2|1 2 0||2 1 1 2|1 2 2 1|1 2 1 0", "1:3x3 5:3x4"),
        ("1 2 3 0|2 1 1 2|1 2 2 1|1 2 1 1", "1:4x4"),
        ("2 1 2|1 1|1 2 0", "1:?"),
        ("3|121|211|110|3|212|111|210|-1", "1:3x3 5:3x3"),
        ("3 4|2112|1021|1210|2 3|1 2 1|2 1 0|0 0", "1:3x4 5:2x3"),
        (" xxx|x121x| xxx", "1:3x5"),
        ("AABBCC|...D..|XX.D..|......|......|......|1A9BF0C", "1:6x6 7:5x4"),
        ("5,4,|1,1,1,1,1,|1,0,2,0,1,|1,0,0,3,1,|1,1,1,-1,1,", "1:4x5"),
    ] {
        assert_eq!(entries(batch, &ReadOptions::new()), wanted, "{batch}");
    }
}

#[test]
fn whole_boards_on_lines_stay_apart() {
    for (batch, wanted) in [
        ("1 2 3 0|1 2 0 3|1 0 3 2|0 1 3 2", "1:2x2 2:2x2 3:2x2 4:2x2"),
        ("1 2 3 4 5 6 7 8 0|1 2 3 4 5 5 7 0 8|123456708", "1:3x3 2:? 3:3x3"),
        ("1 2/0 3|1 2/3 0", "1:2x2 2:2x2"),
        ("1ADEF8|1A9BF0|1ADEF8|???|???|???", "1:5x4 2:5x4 3:5x4 4:? 5:? 6:?"),
        ("pennant|century|fifteen", "1:5x4 2:5x4 3:4x4"),
    ] {
        assert_eq!(entries(batch, &ReadOptions::new()), wanted, "{batch}");
    }
    let sized = ReadOptions::new().key("size", "2x3").key("kind", "jump");
    assert_eq!(entries("1 2 1 2 1 0|2 1 1 1 1 0", &sized), "1:2x3 2:2x3");
}

#[test]
fn a_count_is_no_puzzle_if_it_is_right() {
    for (batch, wanted) in [
        ("2||1 2 3 4 x 6 7 5 8||1 2 3 4 5 6 7 x 8", "3:3x3 5:3x3"),
        ("4|1 2 3 0|1 2 0 3|1 0 3 2|0 1 3 2", "2:2x2 3:2x2 4:2x2 5:2x2"),
        ("2|3 3|121|211|110|3 3|212|111|210", "2:3x3 6:3x3"),
        ("2|1 2 3|4 0 6|7 5 8|1 2 3|4 5 6|7 0 8", "2:3x3 5:3x3"),
        ("1|pennant", "2:5x4"),
        ("5|pennant|century", "1:? 2:5x4 3:5x4"),
    ] {
        assert_eq!(entries(batch, &ReadOptions::new()), wanted, "{batch}");
    }
}

#[test]
fn each_of_42s_files_keeps_its_goal() {
    let file = "# This puzzle is solvable\n3\n1 2 3\n8 0 4\n7 6 5\n";
    let entries = BatchEntry::split(&file.repeat(2)).unwrap();
    let solved: Vec<_> = entries.iter().map(|entry| entry.read(&ReadOptions::new()).unwrap().is_solved()).collect();
    assert_eq!(solved, [true, true]);
}

#[test]
fn keys_and_headings_stay_with_their_board() {
    for text in [
        "goal: snail\n1 2 3\n4 5 6\n7 0 8",
        "start: r2c2\n\n2 1 1\n1 1 1\n1 1 0",
        "Start\n1 2 3\n4 5 6\n7 0 8\nGoal\n1 2 3\n4 5 6\n0 7 8",
        "1 2 3\n4 5 6\n7 0 8\n\ngoal:\n1 2 3\n4 5 6\n0 7 8",
        "BAAC/BAAC/DEEF/DGHF/I..J\nmetric: steps",
        "4 4\n1\n..A.\nPPA.K\n....\n....",
        "6 6\nAA...O\nP..Q.O\nPXXQ.O\nP..Q..\nB...CC\nB.RRR.",
        "car,orientation,col,row,length\nA,V,4,2,2\nX,H,1,3,2",
    ] {
        let entries = BatchEntry::split(&format!("pennant\n\n{text}\n\n{text}\n")).unwrap();
        let read: Vec<_> = entries[1..].iter().map(|entry| entry.read(&ReadOptions::new())).collect();
        assert_eq!(read, [text.parse(), text.parse()], "{text}");
    }
}
