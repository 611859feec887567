//! Boards as people bring them.

use super::{CLASSIC, EIGHT, all_read_as, read, unnamed};
use crate::{ErrorCode, Form, Puzzle, catalogue};

#[test]
fn tiles_with_any_blank_or_separator() {
    all_read_as(
        EIGHT,
        "",
        &[
            "_ 1 3\n4 2 5\n7 8 6",
            "X 1 3\n4 2 5\n7 8 6",
            "9 1 3\n4 2 5\n7 8 6",
            "-1 1 3\n4 2 5\n7 8 6",
            "B 1 3\n4 2 5\n7 8 6",
            "3\n0\n1\n3\n4\n2\n5\n7\n8\n6\n",
            "| | **1** | **3** |\n|:-:|:-:|:-:|\n| **4** | `2` | 5 |\n| 7 | 8 | 6 |",
            "- 1 3\n4 2 5\n7 8 6",
            ".13/425/786",
            "  1 3\n4 2 5\n7 8 6",
            " 13\n425\n786",
            ",1,3\n4,2,5\n7,8,6",
            "\t1\t3\n4\t2\t5\n7\t8\t6",
            ",1,3,4,2,5,7,8,6",
            "0;1;3;\n4;2;5;\n7;8;6;",
            "0,1,3,\n4,2,5,\n7,8,6",
            "0 1 3,\n4 2 5,\n7 8 6",
            "0|1|3\n4|2|5\n7|8|6",
            "0\t\t1\t\t3\n4\t\t2\t\t5\n7\t\t8\t\t6",
            "\t0 1 3\n\t4 2 5\n\t7 8 6",
            "0\t1 3\n4 2\t5\n7 8 6",
            "0.0,1.0,3.0\n4.0,2.0,5.0\n7.0,8.0,6.0",
            "0,0;1,0;3,0\n4,0;2,0;5,0\n7,0;8,0;6,0",
            "\"0\",\"1\",\"3\"\n\"4\",\"2\",\"5\"\n\"7\",\"8\",\"6\"",
            "\"0 1 3\"\n\"4 2 5\"\n\"7 8 6\"",
            ",,,,\n,0,1,3,\n,4,2,5,\n,7,8,6,\n,,,,",
            "sep=;\n0;1;3\n4;2;5\n7;8;6",
            "0 1 3\r4 2 5\r7 8 6\r\x1a",
            "0 1 3; 4 2 5; 7 8 6",
            "0,1,3;4,2,5;7,8,6",
            "0 1 3 | 4 2 5 | 7 8 6",
            "0 1 3 / 4 2 5 / 7 8 6",
            "013/425/786",
            "013 425 786",
            "0\n1\n3\n4\n2\n5\n7\n8\n6",
            "０，１，３\n４，２，５\n７，８，６",
            "0\u{200b} 1\u{3000}3\n4 2 5\n7 8 6",
        ],
    );
}

#[test]
fn tiles_under_titles_headers_and_comments() {
    all_read_as(
        EIGHT,
        "",
        &[
            "3x3\n0 1 3\n4 2 5\n7 8 6",
            "3\n013\n425\n786",
            "3\n0 1 3 4 2 5 7 8 6",
            "3,,\n0,1,3\n4,2,5\n7,8,6",
            "Puzzle number 1\n0 1 3\n4 2 5\n7 8 6",
            "8 puzzle\n0 1 3/4 2 5/7 8 6",
            "Homework 1/2\nDue 2024-01-05\n\n3\n0 1 3\n4 2 5\n7 8 6",
            "Eight\n=====\n0 1 3\n4 2 5\n7 8 6",
            "Puzzle 3: the easy one\n0 1 3\n4 2 5\n7 8 6",
            "八数码\n0 1 3\n4 2 5\n7 8 6",
            "# A solvable one\n3\n0 1 3 # top\n4 2 5#middle\n# so far\n7 8 6\n# end",
            "// a board\n0 1 3 // top\n4 2 5\n7 8 6",
            "```text\n0 1 3\n4 2 5\n7 8 6\n```",
            "A,B,C\n0,1,3\n4,2,5\n7,8,6",
            "0,1,2\n0,1,3\n4,2,5\n7,8,6",
            ",0,1,2\n0,0,1,3\n1,4,2,5\n2,7,8,6",
            "row,c1,c2,c3\n1,0,1,3\n2,4,2,5\n3,7,8,6",
            "col1,col2,col3\n0,1,3\n4,2,5\n7,8,6",
            ",V1,V2,V3\n1,0,1,3\n2,4,2,5\n3,7,8,6",
            "KIND = Tiles\n0 1 3\n4 2 5\n7 8 6",
            "kind: tiles,,\n0,1,3\n4,2,5\n7,8,6",
            "kind:,tiles,\n0,1,3\n4,2,5\n7,8,6",
            "\"kind: tiles\",\"\"\n0,1,3\n4,2,5\n7,8,6",
            "Goal state:\n1 2 3\n4 5 6\n7 8 0\n\nInitial state:\n0 1 3\n4 2 5\n7 8 6",
            "goal: standard # as usual\n0 1 3\n4 2 5\n7 8 6",
            "initial state\n0 1 3\n4 2 5\n7 8 6\ngoal state\n1 2 3\n4 5 6\n7 8 0",
            "GOAL\n1 2 3\n4 5 6\n7 8 0\n\nStart\n0 1 3\n4 2 5\n7 8 6",
            "Start:\n0 1 3\n4 2 5\n7 8 6\nTarget:\n1 2 3\n4 5 6\n7 8 0",
            "Start 0 1 3 4 2 5 7 8 6\nGoal state 1 2 3 4 5 6 7 8 0",
            "Initial\n0 1 3\n4 2 5\n7 8 6\nFinal\n1 2 3\n4 5 6\n7 8 0",
            "My puzzle:\n0 1 3\n4 2 5\n7 8 6",
            "Week 1 task 2\n0 1 3\n4 2 5\n7 8 6",
            "# 3 3\n0 1 3\n4 2 5\n7 8 6",
            "1,0,1,3\n2,4,2,5\n3,7,8,6",
            "Start: 013425786\nGoal: 123456780",
            "Initial state: 0 1 3 4 2 5 7 8 6",
            "> 0 1 3\n> 4 2 5\n> 7 8 6",
            "[code]\n0 1 3\n4 2 5\n7 8 6\n[/code]",
        ],
    );
}

#[test]
fn tiles_in_source_code_and_drawn_tables() {
    all_read_as(
        EIGHT,
        "",
        &[
            "((0, 1, 3), (4, 2, 5), (7, 8, 6))",
            "(0, 1, 3, 4, 2, 5, 7, 8, 6)",
            "[[None, 1, 3], [4, 2, 5], [7, 8, 6]]",
            "[[0 1 3]\n [4 2 5]\n [7 8 6]]",
            "array([[0., 1., 3.],\n       [4., 2., 5.],\n       [7., 8., 6.]], dtype=float32)",
            "int board[3][3] = {\n  {0, 1, 3}, // top\n  {4, 2, 5},\n  {7, 8, 6},\n};",
            "int[][] a = new int[][] {{0,1,3},{4,2,5},{7,8,6}};",
            "let board: [[u8; 3]; 3] = [[0, 1, 3], [4, 2, 5], [7, 8, 6]];",
            "vec![vec![0, 1, 3], vec![4, 2, 5], vec![7, 8, 6]]",
            "board := [3][3]int{{0, 1, 3}, {4, 2, 5}, {7, 8, 6}}",
            "listOf(listOf(0, 1, 3), listOf(4, 2, 5), listOf(7, 8, 6))",
            "[0 1 3; 4 2 5; 7 8 6]",
            "[0, 1, 3]\n[4, 2, 5]\n[7, 8, 6]",
            "start = [0, 1, 3,\n  4, 2, 5,\n  7, 8, 6]",
            "((0 1 3) (4 2 5) (7 8 6))",
            "[['', '1', '3'], ['4', '2', '5'], ['7', '8', '6']]",
            "[\"013\", \"425\", \"786\"]",
            "[\n[\n0,\n1,\n3\n],\n[\n4,\n2,\n5\n],\n[\n7,\n8,\n6\n]\n]",
            "start = [[0,1,3],[4,2,5],[7,8,6]]\ngoal = [[1,2,3],\n[4,5,6],\n[7,8,0]]",
            r#"{"puzzle": "0 1 3/4 2 5/7 8 6", "id": 7, "seed": 1}"#,
            r#"{"start": [[0,1,3],[4,2,5],[7,8,6]], "goal": [1,2,3,4,5,6,7,8,0]}"#,
            r#"{"size": 3, "tiles": [null,1,3,4,2,5,7,8,6]}"#,
            "\"0 1 3/4 2 5/7 8 6\"",
            "┌───┬───┬───┐\n│   │ 1 │ 3 │\n├───┼───┼───┤\n│ 4 │ 2 │ 5 │\n├───┼───┼───┤\n│ 7 │ 8 │ 6 │\n└───┴───┴───┘",
            "| 0 | 1 | 3 |\n|:-:|---|--:|\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
            "|   |   |   |\n|---|---|---|\n|   | 1 | 3 |\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
            "+-------+\n| 0 1 3 |\n| 4 2 5 |\n| 7 8 6 |\n+-------+",
            "0 | 1 | 3\n--+---+--\n4 | 2 | 5\n--+---+--\n7 | 8 | 6",
        ],
    );
}

#[test]
fn tiles_as_programs_print_them() {
    all_read_as(
        EIGHT,
        "",
        &[
            "   0  1  2\n0  0  1  3\n1  4  2  5\n2  7  8  6",
            "   A  B  C\n1  0  1  3\n2  4  2  5\n3  7  8  6",
            "     [,1] [,2] [,3]\n[1,]    0    1    3\n[2,]    4    2    5\n[3,]    7    8    6",
            "A =\n\n   0   1   3\n   4   2   5\n   7   8   6",
            "0.00e+00 1.00e+00 3.00e+00\n4.00e+00 2.00e+00 5.00e+00\n7.00E+00 8.00E+00 6.00E+00",
            "[ ] [1] [3]\n[4] [2] [5]\n[7] [8] [6]",
            "board:\n  - [0, 1, 3]\n  - [4, 2, 5]\n  - [7, 8, 6]",
            "board: [[0,1,3],[4,2,5],[7,8,6]]",
            "new int[3,3] {{0,1,3},{4,2,5},{7,8,6}}",
            "std::vector<std::vector<int>> b{{0,1,3},{4,2,5},{7,8,6}};",
            "int b[3][3] = {\n{0,1,3}, /* top */\n{4,2,5},\n{7,8,6}};",
            "{'Board': [[0,1,3],[4,2,5],[7,8,6]]}",
            "```json\n// mine\n{\"board\": [0,1,3,4,2,5,7,8,6], \"size\": [3, 3]}\n```",
        ],
    );
    assert_eq!(read("sep=;\n0;1;3\n4;2;5\n7;8;6", "").unwrap().name(), None);
}

#[test]
fn narrow_boards_keep_their_first_row() {
    let size = |text, flags| read(text, flags).unwrap().scene().size.to_string();
    assert_eq!(size("3 2\n1 4\n5 6\n7 0", ""), "4x2");
    assert_eq!(size("3 2\n1 2\n3 4\n0 5", ""), "3x2");
    assert_eq!(size("kind: jump\n2 2\n1 1\n1 0", ""), "3x2");
    assert_eq!(size("2 2\n1 1\n1 0", "size=2x2"), "2x2");
    assert_eq!(size("2 3\n1 2 3 4 0 5", ""), "2x3");
    assert_eq!(size("1 2 3 4 0 5", "size=3x2"), "3x2");
    assert_eq!(size("kind: tiles\n1\n2\n0\n3", ""), "4x1");
    assert_eq!(size(r#"{"tiles": [1,2,0,3], "width": 4, "height": 1}"#, ""), "1x4");
    assert_eq!(size("0,1,2,3\n2,1,1,1\n1,1,1,0", "size=2x4"), "2x4");
    assert_eq!(size("0,1,2,3\n2,1,1,1\n1,1,1,0", "size=3x4&start=r2c1"), "3x4");
    assert_eq!(size("1 2 0 3", "size=1x4"), "1x4");
}

#[test]
fn klotski_in_many_hands() {
    all_read_as(
        CLASSIC,
        "",
        &[
            "BAAC\nBAAC\nDEEF\nDGHF\nI__J",
            "BAAC\nBAAC\nDEEF\nDGHF\nI@@J",
            "  BAAC\n  BAAC\n  DEEF\n  DGHF\n  I  J",
            "BAAC \n BAAC\nDEEF\nDGHF  \nI..J",
            "B A A C\nB A A C\nD E E F\nD G H F\nI     J",
            "B,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,,,J\n,,,",
            "BAAC BAAC DEEF DGHF I..J",
            "BAAC,,\nBAAC,,\nDEEF,,\nDGHF,,\nI..J,,",
            "\"BAAC\",\n\"BAAC\",\n\"DEEF\",\n\"DGHF\",\n\"I  J\",",
            "['BAAC', 'BAAC', 'DEEF', 'DGHF', 'I..J']",
            "Easy\n\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "Klotski\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "Red donkey\nBAAC/BAAC/DEEF/DGHF/I..J",
            "横刀立马\n\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "5 4\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
            "4 5\nBAAC\nBAAC\nDEEF\nDGHF\nI  J",
            "# the classic\n#81\nBAAC # top\nBAAC\n# halfway\nDEEF\nDGHF\nI..J",
            "BAAC\n\nBAAC\n\nDEEF\n\nDGHF\n\nI..J\n\n",
            "######\n#BAAC#\n#BAAC#\n#DEEF#\n#DGHF#\n#I..J#\n##..##",
            "# easy\n######\n#BAAC# # top row\n#BAAC#\n#DEEF#\n#DGHF#\n#I..J#\n######",
            "######\n#BAAC#\n#BAAC#\n#DEEF#\n#DGHF#\n#I..J#\n##  ##",
            "######/#BAAC#/#BAAC#/#DEEF#/#DGHF#/#I  J#/##--##",
            "# # # # # #\n# B A A C #\n# B A A C #\n# D E E F #\n# D G H F #\n# I . . J #\n# # . . # #",
            "+----+\n|BAAC|\n|BAAC|\n|DEEF|\n|DGHF|\n|I  J|\n+-  -+",
            "╔════╗\n║BAAC║\n║BAAC║\n║DEEF║\n║DGHF║\n║I..J║\n╚═  ═╝",
            "BAAC\nBAAC\nDEEF\nDGHF\nI  J\n\ngoal:\n    \n    \n    \n AA \n AA \n",
            "BAAC/BAAC/DEEF/DGHF/I00J\ngoal: 0000/0000/0000/0AA0/0AA0",
            "B,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,,,J\n,,,\ngoal:,,,\n,,,\n,,,\n,,,\n,A,A,\n,A,A,\n,,,",
            ",0,1,2,3\n0,B,A,A,C\n1,B,A,A,C\n2,D,E,E,F\n3,D,G,H,F\n4,I,,,J",
            "Column1;Column2;Column3;Column4\nB;A;A;C\nB;A;A;C\nD;E;E;F\nD;G;H;F\nI;;;J",
            "board = \"\"\"\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n\"\"\"",
            "BAACBAACDEEFDGHFI@@J",
            "BAAC/BAAC/DEEF/DGHF/I--J",
            "BAAC/BAAC/DEEF/DGHF/I..J\ngoal: A r4c2",
            "1A9BF0C",
            "1a9bf0c00",
            "Classic\n1A9BF0C0",
            "^11^/v11v/^<>^/v22v/2..2",
            "ＢＡＡＣ\nＢＡＡＣ\nＤＥＥＦ\nＤＧＨＦ\nＩ\u{3000}\u{3000}Ｊ",
        ],
    );
    all_read_as(&format!("metric: steps\n{CLASSIC}"), "metric=STEPS", &["1A9BF0C00", "^11^/v11v/^<>^/v22v/2  2"]);
    all_read_as("2113/2113/4556/4786/9..A", "", &["######\n#2113#\n#2113#\n#4556#\n#4786#\n#9..A#\n######"]);
    all_read_as("kind: blocks\n12#/13#/..#\ngoal: .../1../1..", "", &["12#\n13#\n..#\ngoal:\n...\n1..\n1.."]);
}

#[test]
fn short_klotski_codes() {
    all_read_as("1ADEF8000", "", &["1ADEF8", "1adef80"]);
    all_read_as("1A9BF0000", "", &["1A9BF"]);
    all_read_as("kind: blocks\nAAB00\ngoal: 00AAB", "", &["AAB00\ngoal: 00AAB"]);
}

#[test]
fn fifteen_tiles_in_hex_or_in_a_column() {
    all_read_as(
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15",
        "",
        &[
            "0x123456789abcde0f",
            "123456789ABCDE0F\ngoal: 123456789ABCDEF0",
            "1 2 3 4\n5 6 7 8\n9 A B C\nD E _ F",
            "4\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n0\n15\n",
            "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n-1\n15\n",
        ],
    );
}

#[test]
fn rush_hour_on_a_line_or_in_rows() {
    all_read_as(
        catalogue::entry("rush-hour-60").unwrap().text(),
        "",
        &[
            "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
            "60 IBBx..I..LDDJAAL..J.KEEMFFK..MGGHHHM 2332",
            "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM\t60\t2332",
            "IBBxoo\nIooLDD\nJAALoo\nJoKEEM\nFFKooM\nGGHHHM",
            "IBBx../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM",
            "IBB#../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM",
        ],
    );
}

#[test]
fn mazes_and_their_defaults() {
    all_read_as(
        "kind: jump\nstart: r1c1\ngoal: r2c2\ndirections: rook\n2 1 1\n1 0 -2\n2 1 1",
        "",
        &[
            "2 1 1\n1 0 \u{2212}2\n2 1 1",
            "2 1 1\n1 G -2\n2 1 +1",
            "2,1,1\n1,*,\u{2013}2\n2,1,1",
            "Start: R1C1\nDirections: N, S, E, W\n2 1 1/1 0 -2/2 1 1",
        ],
    );
    all_read_as(
        "kind: jump\nstart: r2c3\ndirections: queen\n_ x x x _\nx 1 2 1 x\n_ x x x _",
        "",
        &[" xxx\nx121x\n xxx", "   XXX\n  X121X\n   XXX", "  x x x\nx 1 2 1 x\n  x x x", ",x,x,x\nx,1,2,1,x\n,x,x,x,"],
    );
    all_read_as("goal: r2c2\n1 0\n0 1", "", &["1 0/0 1", "10/01"]);
}

#[test]
fn labels_stay_the_users_own() {
    let numbered = read("2 1 1 3/2 1 1 3/4 5 5 6/4 7 8 6/9 0 0 10", "kind=blocks").unwrap();
    assert!(numbered.after("10:L 9:R").is_ok());
    assert!(numbered.to_string().contains("\n9..A\n"));
    assert_eq!(read("张,兵,.\ngoal:\n张,.,.", "").unwrap().size().to_string(), "1x3");
    let singles = read("BAAC/BAAC/DEEF/DGGF/G..G", "singles=G").unwrap();
    assert_eq!(unnamed(Ok(singles)), unnamed(CLASSIC.parse()));
    assert_eq!(unnamed("BAAC/BAAC/DEEF/DGHF/H..G".parse()).matches(['G', 'H', 'I', 'J']).count(), 4);
    assert!(read("E\u{301}E\u{301}./B..", "goal=.../.ÉÉ").unwrap().after("É:R").is_ok());
}

#[test]
fn legacy_encodings() {
    let chinese = "name: 横刀立马：一\n張曹曹馬\n張曹曹馬\n黃關關趙\n黃卒卒趙\n卒\u{3000}\u{3000}卒\n";
    assert_eq!(read(encoding_rs::GBK.encode(chinese).0, "").unwrap(), chinese.parse().unwrap());
    for text in [
        "name: Schönbrunn\n1\u{a0}1\n1\u{a0}0",
        "name: Größe\n1 1\n1 0",
        "ÉÉ\n..\ngoal:\n..\nÉÉ",
        "BÉÉC/BÉÉC/DEEF/DGHF/I..J",
    ] {
        assert_eq!(read(encoding_rs::WINDOWS_1252.encode(text).0, ""), text.parse(), "{text}");
    }
}

#[test]
fn names_are_kept_as_typed_but_harmless() {
    let name = |text: &str, flags| read(format!("{text}\n{EIGHT}"), flags).unwrap().name().map(String::from);
    assert_eq!(name("name: No. #1: a/b — （x）", "").unwrap(), "No. #1: a/b — （x）");
    assert_eq!(name("A title,,", "").unwrap(), "A title");
    assert_eq!(name("name: a\x1b[2J\u{9b}\u{202e}b", "").unwrap(), "a\u{fffd}[2J\u{fffd}b");
    assert_eq!(name("name: one", "name=two\nlines").unwrap(), "two lines");
    assert_eq!(name("name:", ""), None);
}

#[test]
fn short_forms_are_written_only_where_the_puzzle_fits() {
    let written = |name, form| catalogue::get(name).unwrap().write_as(form).map_err(|error| error.code());
    assert_eq!(written("huarong-dao", Form::Line).unwrap(), CLASSIC);
    assert_eq!(written("rush-hour-60", Form::RushHour).unwrap(), "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM");
    assert_eq!(written("pennant", Form::Code), Err(ErrorCode::Unsupported));
    assert_eq!(written("fifteen", Form::RushHour), Err(ErrorCode::Unsupported));
    assert!(written("pennant", Form::Json).unwrap().ends_with(r#""boardSize":[5,4],"escapePoint":[3,0]}"#));
    assert!(written("schoenbrunn", Form::Line).unwrap().starts_with(r#"{"puzzle":"kind: jump\n"#));
    for entry in catalogue::ENTRIES {
        assert_eq!(entry.puzzle().to_string().parse::<Puzzle>().unwrap(), entry.puzzle());
    }
}
