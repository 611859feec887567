//! Shortening a game by sliding-window re-optimisation.
//!
//! Each window is a small puzzle of its own, whose goal is the position at its end. Of the shortcuts that overlap,
//! weighted interval scheduling keeps those that save the most, so each can be told in the player's own numbering.

use std::sync::Arc;

use loyd_search::{Budget, Limit, Observer, Progress};
use serde::Serialize;

use super::Game;
use crate::error::{Error, ErrorCode};
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Moves, SolveOptions};

/// The moves in a window, pass by pass. A wider one would be a new solution, and no longer the player's.
const WIDTHS: [usize; 4] = [8, 16, 32, 64];

/// A stretch of the moves played, and a shorter way to where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shortcut {
    /// The number of its first move, from 1.
    pub first: u64,
    /// The number of its last move.
    pub last: u64,
    /// The moves to play in their place. There are none if the stretch came back to where it began.
    pub moves: String,
    /// How many moves fewer that is.
    pub saved: u64,
}

/// The searches of windows are too many and too short to report on.
struct Quiet;

impl Observer for Quiet {}

/// The best shortcuts that do not overlap, and the limit that ended the work before one pass was whole.
pub(super) fn find(
    game: &Game<'_>,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<(Vec<Shortcut>, Option<Limit>), Error> {
    let has_beam = game.start.kind().algorithms().contains(&Algorithm::Beam);
    let options = SolveOptions::new().tables(options.tables.clone());
    let options = options.algorithm(if has_beam { Algorithm::Beam } else { Algorithm::Auto });
    let count = game.moves.len();
    let widths = WIDTHS.into_iter().filter(|&width| count > 0 && (width == WIDTHS[0] || width / 2 < count));
    // Windows overlap by half, and the last of a pass ends with the game.
    let starts = |width: usize| (0..count.saturating_sub(width / 2).max(1)).step_by(width / 2);
    let total: usize = widths.clone().map(|width| starts(width).len()).sum();
    let (mut found, mut done) = (Vec::new(), 0);
    for width in widths {
        let (mut position, mut played) = (game.start.clone(), 0);
        for from in starts(width) {
            if let Err(limit) = budget.check() {
                let is_cut_short = width == WIDTHS[0] || limit == Limit::Cancelled;
                return Ok((most_saving(found), is_cut_short.then_some(limit)));
            }
            budget.report(Progress::new("looking for shortcuts", done as u64).of(total as u64));
            (position, played) = (game.advanced(&position, played, from)?, from);
            let share =
                budget.elapsed().zip(budget.time_left()).map(|(used, left)| used + left / (total - done) as u32);
            let quiet = share.into_iter().fold(budget.clone().with_observer(Arc::new(Quiet)), Budget::with_time_limit);
            found.extend(solve_again(game, &position, from, count.min(from + width), &options, &quiet)?);
            done += 1;
        }
    }
    Ok((most_saving(found), None))
}

/// A shorter way than the moves `from..to`, which begin at `position`.
fn solve_again(
    game: &Game<'_>,
    position: &Puzzle,
    from: usize,
    to: usize,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Option<Shortcut>, Error> {
    let (old, end) = (&game.moves[from..to], game.advanced(position, from, to)?);
    // A solution's last stretch may end on any goal.
    let is_ending = game.solved && to == game.moves.len();
    let stretch = if is_ending { Some(position.clone()) } else { position.with_goal_after(&old.join(" ")) };
    let found = stretch.and_then(|stretch| stretch.solve(options, budget).ok()?.moves);
    let Some(text) = found.filter(|moves| moves.length() < old.len() as u64).map(|moves| moves.to_string()) else {
        return Ok(None);
    };
    // Another goal can change what is legal, as it does at gates.
    if !position.after(&text).is_ok_and(|reached| if is_ending { reached.is_solved() } else { reached == end }) {
        return Ok(None);
    }
    let new: Vec<_> = position.split_moves(&text).collect();
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let tail = old.iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    // Equal last moves to two different goals need not begin at one position.
    let tail = if position.after(&text)? == end { tail } else { 0 };
    Ok(Some(Shortcut {
        first: (from + head + 1) as u64,
        last: (to - tail) as u64,
        moves: written(position, &new[head..new.len() - tail]),
        saved: (old.len() - new.len()) as u64,
    }))
}

/// Weighted interval scheduling. Of two choices that save the same, it takes the one that changes fewer moves.
fn most_saving(mut found: Vec<Shortcut>) -> Vec<Shortcut> {
    found.sort_by_key(|shortcut| shortcut.last);
    let before = |shortcut: &Shortcut| found.partition_point(|other| other.last < shortcut.first);
    // For each count of candidates, the most that they save, and minus the moves that this changes.
    let mut best = vec![(0, 0)];
    for (index, shortcut) in found.iter().enumerate() {
        let (saved, kept) = best[before(shortcut)];
        best.push(best[index].max((saved + shortcut.saved, kept - (shortcut.last + 1 - shortcut.first) as i64)));
    }
    let (mut chosen, mut count) = (Vec::new(), found.len());
    while count > 0 {
        if best[count] == best[count - 1] {
            count -= 1;
        } else {
            chosen.push(found[count - 1].clone());
            count = before(&found[count - 1]);
        }
    }
    chosen.reverse();
    chosen
}

/// The game's moves with `shortcuts` taken, replayed on the plain model.
pub(super) fn take(game: &Game<'_>, shortcuts: &[Shortcut]) -> Result<Moves, Error> {
    let (mut moves, mut next) = (Vec::new(), 0);
    for shortcut in shortcuts {
        moves.extend(&game.moves[next..shortcut.first as usize - 1]);
        moves.extend(game.start.split_moves(&shortcut.moves));
        next = shortcut.last as usize;
    }
    moves.extend(&game.moves[next..]);
    let text = written(game.start, &moves);
    if !game.start.after(&text).is_ok_and(|end| end.is_solved() || !game.solved) {
        return Err(Error::new(ErrorCode::Internal, "the shortened moves do not lead where the moves played do")
            .with_help("this is a bug in loyd; please report it with the puzzle and the moves"));
    }
    Ok(Moves::held(game.start.split_moves(&text).count() as u64, text))
}

/// Moves as a solver writes them: with spaces, unless they read the same without.
fn written(puzzle: &Puzzle, moves: &[&str]) -> String {
    let (spaced, joined) = (moves.join(" "), moves.concat());
    if puzzle.split_moves(&joined).eq(puzzle.split_moves(&spaced)) { joined } else { spaced }
}
