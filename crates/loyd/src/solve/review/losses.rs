//! The moves that lost ground, by divide and conquer.
//!
//! Moves played plus moves left never falls. So a stretch with the same total at both ends holds no loss, and k losses
//! among n moves take about k log(n / k) proofs.

use loyd_search::{Budget, Limit, Progress};
use serde::Serialize;

use super::{Game, Review};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::scene::Move;
use crate::solve::{Outcome, SolveOptions};

/// A move that is on no shortest solution from where it was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Loss {
    /// Its place among the moves played, from 1.
    pub number: u64,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The move in words.
    pub words: String,
    /// How many moves it added to the best finish that was still open. `None` if it left no solution.
    pub cost: Option<u64>,
    /// A best move in its place, unless the puzzle was already solved.
    pub better: Option<String>,
    /// That move in words.
    pub better_words: Option<String>,
}

/// What is proved about the position after some of the moves.
struct Checkpoint {
    played: usize,
    position: Puzzle,
    /// Moves played plus moves left. `None` if the position is lost.
    total: Option<u64>,
    best: Option<Move>,
}

impl Checkpoint {
    fn new(played: usize, position: Puzzle, outcome: &Outcome) -> Self {
        let total = outcome.length.map(|left| played as u64 + left);
        Self { played, total, best: outcome.first_move(&position), position }
    }
}

/// Fills in the review's `losses` and `judged`, from the first move on. Gives the limit that stopped it, if one did.
/// `first` is the proof for the start.
pub(super) fn find(
    game: &Game<'_>,
    first: &Outcome,
    options: &SolveOptions,
    budget: &Budget,
    review: &mut Review,
) -> Result<Option<Limit>, Error> {
    let (options, count) = (options.for_proofs(), game.moves.len());
    // The ends of the stretches that are still to be judged, with the nearest last.
    let (mut from, mut ends) = (Checkpoint::new(0, game.start.clone(), first), Vec::<Checkpoint>::new());
    while from.played < count {
        if let Some(end) = ends.pop_if(|end| end.total == from.total || end.played == from.played + 1) {
            if end.total != from.total {
                review.losses.push(loss(game, from, end.total)?);
            }
            review.judged = end.played as u64;
            from = end;
            continue;
        }
        budget.report(Progress::new("judging the moves", from.played as u64).of(count as u64));
        let played = ends.last().map_or(count, |end| from.played.midpoint(end.played));
        let position = game.advanced(&from.position, from.played, played)?;
        let outcome = position.solve(&options, budget)?;
        // A quick search may end before it looks at the clock.
        if let Some(limit) = outcome.limit.or(budget.check().err()) {
            return Ok(Some(limit));
        }
        ends.push(Checkpoint::new(played, position, &outcome));
    }
    Ok(None)
}

/// The move made `from` a checkpoint, which raised its total to `total`.
fn loss(game: &Game<'_>, mut from: Checkpoint, total: Option<u64>) -> Result<Loss, Error> {
    let played = game.moves[from.played];
    let (better, better_words) = from.best.map(|best| (best.text, best.words)).unzip();
    Ok(Loss {
        number: from.played as u64 + 1,
        played: played.into(),
        words: from.position.play(played)?.into_iter().map(|one| one.words).collect(),
        cost: total.zip(from.total).map(|(after, before)| after - before),
        better,
        better_words,
    })
}
