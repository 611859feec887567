//! Writing an arrow maze as text. A maze in play starts where the player stands.

use std::fmt;

use super::model::{ArrowMaze, Rule, Square};

pub(super) fn write_canonical(maze: &ArrowMaze, out: &mut impl fmt::Write) -> fmt::Result {
    writeln!(out, "rule: {}\nstart: {}", maze.rule, maze.state.cell)?;
    if maze.rule == Rule::Alice && maze.state.stride != 1 && maze.square(maze.state.cell) != Square::Goal {
        writeln!(out, "stride: {}", maze.state.stride)?;
    }
    writeln!(out)?;
    let word = |square: &Square| match square {
        Square::Arrows(arrows) => arrows.to_string(),
        Square::Goal => "G".into(),
        Square::Blank => "_".into(),
    };
    let rows = || maze.squares.chunks(maze.size.columns).map(|row| row.iter().map(word));
    let mut widths = vec![0; maze.size.columns];
    rows().for_each(|row| row.zip(&mut widths).for_each(|(word, width)| *width = word.len().max(*width)));
    for row in rows() {
        let line: String = row.zip(&widths).map(|(word, &width)| format!("{word:width$}  ")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
