//! Writing a maze as text.

use std::fmt;

use super::model::{Maze, Square, TurnState, Turns};
use crate::maze::cell_names;

pub(crate) fn write_canonical(maze: &Maze, out: &mut impl fmt::Write) -> fmt::Result {
    let maze = &maze.restarted();
    writeln!(out, "start: {}", maze.start)?;
    if !maze.goals.is_empty() {
        writeln!(out, "goal: {}", cell_names(&maze.goals, " "))?;
    }
    writeln!(out, "directions: {}", maze.directions)?;
    if maze.turns != Turns::Any {
        writeln!(out, "turns: {}", maze.turns)?;
    }
    match maze.start_turn_state {
        TurnState::Nothing => {}
        TurnState::Diagonal => writeln!(out, "next: diagonal")?,
        TurnState::CameBy(last) => writeln!(out, "last: {last}")?,
    }
    if let Some(sum) = maze.sum {
        writeln!(out, "sum: {sum}")?;
    }
    writeln!(out)?;
    let word = |square: &Square| match square {
        Square::Number(number) => number.to_string(),
        Square::Exit => "x".into(),
        Square::Outside => "_".into(),
    };
    let width = maze.squares.iter().map(|square| word(square).len()).max().unwrap_or(1);
    for row in maze.squares.chunks(maze.size.columns) {
        let words: Vec<_> = row.iter().map(|square| format!("{:>width$}", word(square))).collect();
        writeln!(out, "{}", words.join(" "))?;
    }
    Ok(())
}
