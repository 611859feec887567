//! The picture that a notebook shows unasked, which must stay small whatever the puzzle.

use std::sync::Arc;

use loyd::{Cell, Moves, Puzzle};
use loyd_api::Limits;
use loyd_render::{Format, Picture};
use pyo3::prelude::*;

use crate::job::Job;
use crate::puzzle::Position;

/// Of a board with a longer side, only the top left corner is shown, with no moves.
const MAX_SIDE: usize = 32;
const MAX_MOVES: usize = Picture::MOST_MOVES;

fn is_shown_whole(puzzle: &Puzzle) -> bool {
    puzzle.size().rows.max(puzzle.size().columns) <= MAX_SIDE
}

/// The moves of a solution that [`preview`] can show.
pub fn opening(puzzle: &Puzzle, moves: &Moves) -> String {
    match moves.length() {
        _ if !is_shown_whole(puzzle) => String::new(),
        length if length <= MAX_MOVES as u64 => moves.to_string(),
        _ => puzzle.split_moves(&moves.opening(MAX_MOVES as u64)).take(MAX_MOVES).collect::<Vec<_>>().join(" "),
    }
}

/// The job of drawing `position` with the `opening` of a solution of `length` moves, as a GIF or else as SVG.
#[pyfunction]
pub fn preview(position: &Position, opening: String, length: u64, summary: String, is_gif: bool) -> Job {
    let puzzle = Arc::clone(&position.0);
    Job::new(loyd_cli::budget(&Limits::default(), 1), move |context| {
        let budget = puzzle.reserve_scene(&context.budget)?;
        let (scene, size, moves) = (puzzle.scene(), puzzle.size(), Puzzle::clone(&puzzle).play(&opening)?);
        let mut picture = Picture::new(&scene).moves(&moves).budget(&budget);
        let mut notes = Vec::from_iter(Some(summary).filter(|summary| !summary.is_empty()));
        if !is_shown_whole(&puzzle) {
            let corner = Cell::new(size.rows.min(MAX_SIDE) - 1, size.columns.min(MAX_SIDE) - 1);
            picture = picture.crop(Cell::new(0, 0), corner);
            notes.push(format!("The top left corner of a {size} board"));
        } else if (moves.len() as u64) < length {
            notes.push(format!("The first {} are shown", moves.len()));
        }
        picture.caption(notes.join(". ")).encode(if is_gif { Format::Gif } else { Format::Svg })
    })
}
