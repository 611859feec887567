//! A jump maze's rules for a book.

use super::model::{Maze, Square, TurnState, Turns};
use crate::generate::{Recipe, Style};
use crate::grid::Size;
use crate::instructions::{Example, Instructions, Sentence};
use crate::maze::{Compass, Directions};

crate::phrases! {
    TITLE = "jump-title": "Number mazes";
    EXITS_TITLE = "jump-exits-title": "Escape mazes";
    SUM_TITLE = "jump-sum-title": "Sum mazes";
    TO_GOAL = "jump-to-goal": "Start on the dark disc, and jump from square to square until you land on the dark square.";
    TO_EXIT = "jump-to-exit": "Start on the dark disc, and jump from square to square until you land exactly on a star.";
    DISTANCE = "jump-distance": "The number that you stand on says how far you must jump: exactly that many squares, in a straight line.";
    ROOK = "jump-rook": "You may jump up, down, left or right, but not diagonally.";
    BISHOP = "jump-bishop": "You may jump only diagonally.";
    QUEEN = "jump-queen": "You may jump up, down, left, right or diagonally.";
    LISTED = "jump-directions": "You may jump only in these directions: {}.";
    NOT_OVER_EXITS = "jump-not-over-exits": "You may not jump over a star, or over a gap in the board.";
    NOT_OVER_GAPS = "jump-not-over-gaps": "You may not jump over a gap in the board.";
    NO_U_TURN = "jump-no-u-turn": "Never jump straight back the way that you came.";
    ALTERNATE = "jump-alternate": "Take turns: one jump along a row or column, the next diagonal, and so on.";
    TOGGLE = "jump-toggle": "Begin with jumps along rows and columns. Each number with a minus sign switches you to diagonal jumps, or back again.";
    SUM = "jump-sum": "The numbers on the squares that you visit, the first one too, must add up to the puzzle's total. A minus sign counts for the total, but not for the jump. Visit no square twice.";
    TOTAL = "jump-total": "Total: {}";
    DIAGONAL_FIRST = "jump-diagonal-first": "Here the first jump is diagonal.";
    NOT_FIRST = "jump-not-first": "The first jump may not go {}.";
    OR_GOAL = "jump-or-goal": "A dark square is a way out too.";
}

pub(super) fn instructions(maze: &Maze) -> Instructions {
    let listing = |phrase, directions: Directions| Sentence {
        phrase,
        value: String::new(),
        terms: directions.iter().map(Compass::phrase).collect(),
    };
    let ways = match (maze.turns, maze.directions) {
        (Turns::Alternate, _) => ALTERNATE.into(),
        (Turns::Toggle, _) => TOGGLE.into(),
        (_, Directions::ROOK) => ROOK.into(),
        (_, Directions::BISHOP) => BISHOP.into(),
        (_, Directions::QUEEN) => QUEEN.into(),
        (_, directions) => listing(LISTED, directions),
    };
    let mut rules = vec![if maze.has_exits() { TO_EXIT } else { TO_GOAL }.into(), DISTANCE.into(), ways];
    rules.extend(maze.has_exits().then(|| NOT_OVER_EXITS.into()));
    rules.extend((maze.turns == Turns::NoUTurn).then(|| NO_U_TURN.into()));
    rules.extend(maze.sum.map(|_| SUM.into()));
    let mut notes = Vec::from_iter(maze.sum.map(|sum| TOTAL.with(sum)));
    notes.extend((maze.has_exits() && !maze.goals.is_empty()).then(|| OR_GOAL.into()));
    let has_gaps = maze.size.cells().any(|cell| maze.square(cell) == Square::Outside);
    notes.extend((has_gaps && !maze.has_exits()).then(|| NOT_OVER_GAPS.into()));
    match maze.start_turn_state {
        TurnState::Diagonal => notes.push(DIAGONAL_FIRST.into()),
        TurnState::CameBy(last) => notes.push(listing(NOT_FIRST, [last.opposite()].into_iter().collect())),
        _ => {}
    }
    let (title, style, side) = match maze.sum {
        Some(_) => (SUM_TITLE, Style::Sum, 4),
        None if maze.has_exits() => (EXITS_TITLE, Style::Klondike, 9),
        None => (TITLE, Style::Rook, 4),
    };
    let mut recipe = Recipe::new(style).size(Size::new(side, side)).min_length(4).max_length(4);
    if maze.turns != Turns::Any {
        recipe = recipe.rule("turns", maze.turns.to_string());
    }
    let example = Example::Made(Box::new(recipe.rule("directions", maze.directions.to_string())));
    Instructions { title, rules, notes, example }
}
