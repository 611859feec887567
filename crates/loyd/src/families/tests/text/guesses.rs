//! Text that leaves its rules open: what is guessed, what is shown of that, and what is refused.

use super::refusals::all_refused;
use super::{CLASSIC, all_read_as, read};
use crate::random::Random;
use crate::{Budget, ErrorCode, Kind, SolveOptions};

const CARD: &str = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.";
const EXIT: &str = "....../....../....XX/....../....../......";

fn shortest(text: &str, flags: &str) -> Option<u64> {
    let puzzle = read(text, flags).unwrap_or_else(|error| panic!("{text}: {error}"));
    puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().length
}

/// The label of the piece that the goal names, and the first cell of its place.
fn goal(text: &str, flags: &str) -> String {
    let scene = read(text, flags).unwrap_or_else(|error| panic!("{text}: {error}")).scene();
    let named = scene.pieces.iter().filter_map(|piece| Some(format!("{} {}", piece.label, piece.goal.as_ref()?[0])));
    named.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_red_car_is_the_one_that_faces_the_exit() {
    for (board, wanted) in [
        ("AA..../...B../rr.B.C/...B.C/..DD../......", "r r3c5"),
        ("AA..../...B../ZZ.B.C/...B.C/..DD../......", "Z r3c5"),
        ("AA..../....../BB.RR./....../....../......", "R r3c5"),
        ("AA..../..B.../..B.../....../....../......", "A r1c5"),
        ("AA..../....../XX..../....../QQQ...>/......", "Q r5c4"),
        ("A A . . .\n. . B . .\nQ Q B . . =>\n. . . . .", "Q r3c4"),
        ("aa...o/p..q.o/pxxq.o/p..q../b...cc/b.rrr.", "x r3c5"),
        ("--B---/--B---/XXB---/-AA---/------/------", "X r3c5"),
        ("__B___/__B___/XXB___/_AA___/______/______", "X r3c5"),
        ("########/#AA....#/#...B..#/#XX.B.../#......#/#......#/#......#/########", "X r3c5"),
    ] {
        assert_eq!(goal(board, ""), wanted, "{board}");
    }
    all_refused(
        ErrorCode::Ambiguous,
        &[
            "....../....../BB.CC./....../....../......",
            "AA..../....../XX.RR./....../....../......",
            "AA..../...B../xx.B../....../....../......",
            "AA...o/.....o/XX..../....../....../......",
            "AA..../....../XX...E/....../....../......",
            "AA.C../...C../K..CPP/....../....../..BB..",
            "..K.../AAA.../....../..P.../..P.../....BB",
            "Goal X\nAA...O/P..Q.O/P..Q.O/PXXQ../B...CC/B.RRR.",
        ],
    );
}

#[test]
fn a_goal_does_not_take_the_rails_away() {
    for flags in ["", "goal=X", "goal=X r3c5", &format!("goal={EXIT}"), &format!("goal={EXIT}&kind=blocks")] {
        assert_eq!(shortest(CARD, flags), Some(8), "{flags}");
    }
    assert_eq!(shortest(&format!("{CARD}\ngoal: {EXIT}"), ""), Some(8));
    assert_eq!(shortest(&CARD.replace('.', "o"), &format!("goal={}", EXIT.replace('.', "o"))), Some(8));
    assert_eq!(shortest(CARD, "goal=X&rails=no"), Some(4));
    // A square piece is no car.
    assert_eq!(shortest("AA..../AA..../..BB../....../....../......", "goal=B r6c1"), Some(1));
    all_refused(
        ErrorCode::Ambiguous,
        &[
            &format!("{CARD} --goal=X r4c5"),
            "AA...../...B.../XX.B.../......./....... --goal=X",
            "AA...../...B.../XX.B.../......./......./......./....... --goal=X",
        ],
    );
}

#[test]
fn text_that_states_its_kind_is_not_guessed_at() {
    assert_eq!(shortest(&format!("kind: blocks\n{CARD}\ngoal: {EXIT}"), ""), Some(4));
    assert_eq!(shortest(&format!(r#"{{"kind": "blocks", "board": "{CARD}", "goal": "{EXIT}"}}"#), ""), Some(4));
    assert_eq!(goal("kind: blocks\nAA..../...B../rr.B.C/...B.C/..DD../......", ""), "A r1c5");
    assert_eq!(shortest("kind: blocks\nAB-\ngoal: .A.", ""), None);
    assert_eq!(shortest("AB-\ngoal: .A.", ""), Some(2));
    assert_eq!(shortest("1 2 2 3/1 2 2 3/4 5 5 6/4 7 8 6/9 -1 -1 10", "kind=blocks"), Some(81));
    assert_eq!(shortest("kind: tiles\n# This puzzle is solvable\n3\n1 2 3\n8 4 0\n7 6 5", ""), None);
    assert_eq!(shortest("# This puzzle is unsolvable\n3\n1 2 3\n8 4 0\n7 6 5", ""), Some(1));
    assert_eq!(read("kind: tiles\nTarget\n1 2\n0 3", "").unwrap().name(), Some("Target"));
    for numbers in ["2113/2113/4556/4776/0770", "1 2 1 0", "1 1 1 1/1 2 2 1/1 0 0 1/1 1 -1 1"] {
        assert_eq!(read(format!("kind: jump\n{numbers}"), "").unwrap().kind(), Kind::Jump);
    }
}

#[test]
fn a_goal_may_name_pieces() {
    let tray = ".AB./AAB./C.../....";
    assert_eq!(goal(tray, "goal=A"), "A r1c4");
    assert_eq!(goal(tray, "goal=B"), "B r3c3");
    assert_eq!(goal(tray, "goal=A r3c1, C r1c1"), "A r3c2 C r1c1");
    all_refused(
        ErrorCode::GoalMismatch,
        &[
            "AA./B.. --goal=Z",
            "AA./B.. --goal=A r1c3",
            "AA./B.# --goal=A r2c2",
            "AA./B.. --goal=A r1c1 B r1c2",
            "A.A/... --goal=A",
        ],
    );
}

#[test]
fn course_files_are_read() {
    let jam = "kind: blocks\nrails: yes\n....../...A../XX.A../....../....../......\ngoal: X";
    all_read_as(
        jam,
        "",
        &[
            "car,orientation,col,row,length\nA,V,4,2,2\nX,H,1,3,2\n",
            "ID;Note;Row;Column;Length;Direction\r\nX;red car;3;1;2;h\r\nA;;2;4;2;v\r\n;;;;",
        ],
    );
    assert_eq!(goal("car,orientation,col,row,length\nAB,V,4,2,2\nX,H,1,5,2", ""), "X r5c8");
    for (text, wanted) in [
        ("4 4\n1\n..A.\nPPA.K\n....\n....", "P r2c3"),
        ("3 4\n1\n .A..\nK.APP\n ....", "P r2c1"),
        ("PPAK\n..B\n..B", "P r1c2"),
        ("  K\n.AA\n..P\n..P", "P r1c3"),
        ("3 3\n1\n. P .\n. P .\nA A .\n  K", "P r2c2"),
    ] {
        assert_eq!(
            (&*goal(text, ""), read(text, "").unwrap().assumed().iter().last()),
            (wanted, Some(("rails", "yes")))
        );
    }
    all_read_as(
        "kind: blocks\n#--##/#.34#/#.22#/#####\ngoal: 2 r1c2",
        "",
        &["5,4,\n1,-1,-1,1,1,\n1,0,3,4,1,\n1,0,2,2,1,\n1,1,1,1,1,"],
    );
    assert_eq!(goal("1 1 1 1 1\n1 0 2 2 1\n1 3 0 0 -1\n1 1 1 1 1", "metric=steps"), "2 r3c4");
    all_refused(ErrorCode::GoalMismatch, &["..A.K\nPPA.\n....", "1 1 1 1/1 2 0 1/1 0 0 1/1 -1 -1 1"]);
    all_refused(
        ErrorCode::BadCell,
        &["car,orientation,col,row,length\nA,V,2,2,2\nX,H,1,3,2", "car,orientation,col,row,length\nX,H,0,2,2"],
    );
    all_refused(ErrorCode::Ambiguous, &["car,orientation,col,row,length\nX,H,1,2,2\nB,V,3,1,2"]);
}

#[test]
fn numbers_are_a_maze_only_if_nothing_else_is_plausible() {
    all_refused(
        ErrorCode::Ambiguous,
        &[
            "2113/2113/4556/4776/0770",
            "1 2 2 1/1 2 2 1/1 4 4 1/1 3 3 1/0 3 3 0",
            "1 0 0 2/1 0 0 2/3 4 4 5/3 6 7 5/8 -1 -1 9",
            "2 2 0 0 0 7/3 0 0 5 0 7/3 1 1 5 0 7/3 0 0 5 0 0/4 0 0 0 8 8/4 0 6 6 6 0",
            "1 1 1 1 1/1 2 3 0 1/1 2 0 4 1/1 1 1 1 1",
            "1 1 1 1 1/1 0 0 0 1/1 0 1 0 1/1 1 1 1 1",
            "3 4\n0 0 1 1\n0 2 0 3\n2 0 2 0",
            "2 2 1 2\n2 1 1 1\n2 1 1 4\n1 2 3 2\n1 1 3 1",
            "1 2 3 4 -1 6 7 5 8\n1 2 3 4 5 6 7 8 -1",
            "1 2 3 4 0 5\n1 2 3 4 5 0",
            "1 2 3/4 4 0",
            "2 1 2 2/0 0 0 1/0 5 2 5/1 0 3 0/1 3 3 3/4 0 5 0/4 4 4 5/5 2 5 4",
            "2 3 2 1/1 1 2 1/1 2 3 2/4 2 3 2/6 1 3 2/1 5 2 2/5 5 2 1/3 6 3 1",
            "[[2,1,2,2],[0,0,0,2],[1,4,3,4],[0,5,2,5]]",
            "2 2 0 1/1 1 3 0/1 1 4 3/1 2 2 1",
            "1 1 2/1 1 3/4 5 0",
            "3 4 1 3 1/3 3 3 X 2/3 1 2 2 3/4 2 3 3 3/4 1 4 3 2",
            "1 2 2 3/1 2 2 3/4 5 5 6/4 7 8 6/0 -1 -1 9 --kind=blocks",
            "11 12 13/14 15 16/17 18 0",
            "0 1 0/0 1 1/0 0 0",
            "1 2 1 0",
            "1 2 1 0 --directions=e",
            "1 2 1 0 --size=1x4",
            "1\n2\n1\n0",
            "BAAC/BAAC/DEEF/DGHF/I**J --goal=A r4c2",
            "BAAC/BAAC/DEEF/DGHF/IZZJ",
        ],
    );
    let mut random = Random::new(5);
    let is_read = |_: &usize| {
        let side = 4 + random.below(6);
        let row = |last| {
            (0..side)
                .map(|at| if last && at + 1 == side { 0 } else { 1 + random.below(side - 1) }.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let rows: Vec<_> = (1..=side).map(|at| at == side).map(row).collect();
        read(rows.join("\n"), "").is_ok_and(|maze| maze.kind() == Kind::Jump)
    };
    assert!((0..2000).filter(is_read).count() >= 1990, "ordinary mazes must still be read");
}

#[test]
fn forms_that_are_not_read_say_so_and_how_to_write_them() {
    for (text, says) in [
        ("5 4\n0 0 1 0\n0 1 1 2\n0 3 1 3\n2 0 3 0\n2 1 2 2\n4 0 4 0", "coordinates"),
        ("6 6\nX 2 0 H 2\nA 0 0 V 3\nB 3 1 V 2", "coordinates"),
        ("Jam-1\n6\n1 2 h 2\n0 1 v 3\n0 0 h 2\n3 1 v 3\n.", "coordinates"),
        ("O,0,2,2,2\nA,1,3,3,3\nR,2,0,2,1", "coordinates"),
        ("A (0,0) (0,1)\nX (2,1) (2,2)\nB (1,3) (2,3) (3,3)", "coordinates"),
        ("X12H\nA00H\nB04V\nO50V", "coordinates"),
        ("name,x,y,width,height\nA,1,0,2,2\nB,0,0,1,2", "coordinates"),
        (r#"{"cars": [{"x": 1, "y": 2, "length": 2}], "exit": [5, 2]}"#, "coordinates"),
        (r#"{"blocks": [{"x": 1, "y": 0, "w": 2, "h": 2}]}"#, "coordinates"),
        (r#"[{"row": 1, "col": 0, "size": 2}, {"row": 2, "col": 0, "size": 3}]"#, "coordinates"),
        ("XXXXXX\nXBAACX\nXBAACX\nXDEEFX\nXDGHFX\nXI00JX\nXXZZXX", "mark the goal"),
        ("######\n#BAAC#\n#BAAC#\n#DEEF#\n#DGHF#\n#I..J#\n##==##", "mark the goal"),
        ("..B.\n<.BXX\n....\n....", "mark the goal"),
        ("..B...\n..B...\nXXB... exit\n......\n......\n......", "mark the goal"),
        ("######\n#a**b#\n#a**b#\n#c  d#\n##--##\n    ..\n    ..", "mark the goal"),
        ("AAB.\nAAB.>\n....", "marks the goal"),
    ] {
        let error = read(text, "").expect_err(text);
        assert!(
            error.to_string().contains(says) && error.help().unwrap().contains("`goal: A r4c2`"),
            "{text}: {error:?}"
        );
    }
    all_refused(
        ErrorCode::MissingGoal,
        &[r#"{"blocks": [{"shape": [1, 2], "position": [2, 1]}], "boardSize": [6, 6]}"#],
    );
    all_refused(ErrorCode::UnknownKey, &[&format!(r#"{{"board": "{CARD}", "exit": [0, 5]}}"#)]);
}

#[test]
fn what_was_guessed_is_shown_and_can_be_stated() {
    for (text, wanted) in [
        ("2 1 2/1 1 2/1 2 0", "kind=jump&goal=r3c3"),
        ("start: r1c2\n2 1 2/1 1 2/1 2 G", ""),
        ("_xxx_/x121x/_xxx_", "kind=jump&start=r2c3&directions=queen"),
        ("013425786", "kind=tiles&size=3x3&goal=standard"),
        ("# This puzzle is solvable\n3\n1 2 3\n8 4 0\n7 6 5", "kind=tiles&goal=snail"),
        (CLASSIC, "kind=blocks&goal=A r4c2"),
        ("######/#BAAC#/#BAAC#/#DEEF#/#DGHF#/#I..J#/##..##", "kind=blocks&goal=A r4c2"),
        ("1A9BF0C", "kind=blocks&goal=A r4c2"),
        (CARD, "kind=blocks&goal=X&rails=yes"),
        ("car,orientation,col,row,length\nX,H,1,3,2", "kind=blocks&size=6x6&rails=yes"),
    ] {
        let puzzle = read(text, "").unwrap();
        let keys: Vec<_> = puzzle.assumed().iter().map(|(key, value)| format!("{key}={value}")).collect();
        assert_eq!(keys.join("&"), wanted);
        for stated in [read(text, wanted).unwrap(), read(puzzle.to_string(), "").unwrap()] {
            assert_eq!((&stated, stated.assumed().iter().next()), (&puzzle, None), "{text}");
        }
    }
}

#[test]
fn a_maze_may_begin_in_the_middle_of_its_turns() {
    assert_eq!(shortest("1 1/1 0", "turns=alternate"), Some(3));
    assert_eq!(shortest("1 1/1 0", "turns=alternate&next=diagonal"), Some(1));
    assert_eq!(shortest("1 1 1/1 1 1", "turns=no-u-turn&goal=r1c2"), Some(1));
    assert_eq!(shortest("1 1 1/1 1 1", "turns=no-u-turn&goal=r1c2&last=w"), Some(3));
    all_refused(
        ErrorCode::BadValue,
        &["1 1/1 0 --next=diagonal", "1 1/1 0 --turns=toggle&last=n", "1 1/1 0 --turns=toggle&next=up"],
    );
}
