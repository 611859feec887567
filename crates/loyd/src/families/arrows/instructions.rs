//! An arrow maze's rules for a book.

use super::model::{ArrowMaze, Rule, Square};
use crate::generate::{Recipe, Style};
use crate::grid::Size;
use crate::instructions::{Example, Instructions};

crate::phrases! {
    TITLE = "arrows-title": "Arrow mazes";
    ALICE_TITLE = "arrows-alice-title": "Alice mazes";
    TO_GOAL = "arrows-to-goal": "Start on the framed square, and move from square to square until you land on the goal.";
    STRIDE = "arrows-stride": "Each move follows an arrow of the square that you stand on, for exactly as many squares as your stride. Your stride starts at 1.";
    COLOURS = "arrows-stride-changes": "Landing on a square marked R makes your stride one longer, and on Y one shorter. With a stride of 0 you are stuck.";
    ANY_DISTANCE = "arrows-any-distance": "Each move follows an arrow of the square that you stand on, as far as you like.";
    ALTERNATE = "arrows-alternate": "You must land on another colour than the one that you leave. The letter on each arrow gives its colour.";
    FIRST_STRIDE = "arrows-first-stride": "Here your stride starts at {}.";
    BLANKS = "arrows-blanks": "You may pass over an empty square, but not land on it.";
}

pub(super) fn instructions(maze: &ArrowMaze) -> Instructions {
    let (title, rules, recipe) = match maze.rule {
        Rule::Alice => (ALICE_TITLE, &[TO_GOAL, STRIDE, COLOURS][..], Recipe::new(Style::Alice)),
        Rule::Alternate => (TITLE, &[TO_GOAL, ANY_DISTANCE, ALTERNATE][..], Recipe::new(Style::Arrows)),
        Rule::Free => (TITLE, &[TO_GOAL, ANY_DISTANCE][..], Recipe::new(Style::Arrows).rule("rule", "free")),
    };
    let stride = (maze.rule == Rule::Alice && maze.state.stride != 1).then(|| FIRST_STRIDE.with(maze.state.stride));
    let notes = stride.into_iter().chain(maze.squares.contains(&Square::Blank).then(|| BLANKS.into())).collect();
    let example = Example::Made(Box::new(recipe.size(Size::new(4, 4)).min_length(4).max_length(4)));
    Instructions { title, rules: rules.iter().map(|&rule| rule.into()).collect(), notes, example }
}
