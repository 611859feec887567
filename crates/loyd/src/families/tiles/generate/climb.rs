//! Hill climbing to a board of a proved length: take random walks from the goal, and keep each that lengthens the
//! solution.
//!
//! Only the solver's lengths are used, never its moves or its work, since those depend on the tables at hand.

use loyd_search::{Finding, Limit};

use super::scramble::random_walk;
use crate::families::tiles::board::Board;
use crate::families::tiles::model::Tiles;
use crate::family::Family;
use crate::generate::{AttemptContext, Bands, Draft, NOT_UNIQUE, Rank};
use crate::grid::Direction;
use crate::random::Random;
use crate::solve::SolveOptions;

/// The work of one attempt, counted in proofs of short boards.
const WORK: u64 = 4000;

pub(super) struct HillClimber {
    pub bands: Bands,
    pub ceiling: u64,
    pub unique: bool,
    pub options: SolveOptions,
}

/// The solver, with a count of the work that is left.
struct Prover<'a> {
    options: &'a SolveOptions,
    context: &'a AttemptContext<'a>,
    work_left: u64,
}

impl HillClimber {
    pub fn climb(
        &self,
        solved: &Board,
        random: &mut Random,
        context: &AttemptContext<'_>,
    ) -> Result<Draft<Tiles>, Limit> {
        let mut prover = Prover { options: &self.options, context, work_left: WORK };
        let mut best = None;
        let ending = self.search(solved.clone(), &mut prover, random, &mut best);
        best.map(|(_, draft)| draft).ok_or_else(|| ending.err().unwrap_or(Limit::Effort))
    }

    fn search(
        &self,
        mut board: Board,
        prover: &mut Prover<'_>,
        random: &mut Random,
        best: &mut Option<(Rank, Draft<Tiles>)>,
    ) -> Result<(), Limit> {
        let (lengths, preferred) = (prover.context.lengths, prover.context.lengths.preferred);
        // Past 60 moves each further one costs dearly, so the least that will do is enough.
        let spread = preferred.max.min(60).saturating_sub(preferred.min) as usize;
        let target = preferred.min + random.below(spread + 1) as u64;
        let (mut length, mut stalls) = (0, 0);
        loop {
            let moves = target.saturating_sub(length).min(16) as usize + 2 * random.below(2 + stalls.min(8));
            let next = random_walk(&board, if stalls % 2 == 0 { moves } else { 1 + random.below(moves + 1) }, random);
            let next_length = prover.length(&next)?;
            stalls = if next_length > length && next_length <= target { 0 } else { stalls + 1 };
            // Now and then a small loss is taken, to get off a peak.
            let allowance = if stalls % 16 == 15 { 2 } else { 0 };
            if next_length == 0 || next_length + allowance < length.min(target) || next_length > preferred.max {
                continue;
            }
            (board, length) = (next, next_length);
            let is_better = best.as_ref().is_none_or(|(rank, _)| lengths.rank(length, None) < *rank);
            if is_better || (length >= target && best.as_ref().is_some_and(|(rank, _)| *rank == Rank::IDEAL)) {
                let flaw = (self.unique && !prover.has_one_shortest(&board, length)?).then_some(NOT_UNIQUE);
                let rank = lengths.rank(length, flaw);
                if best.as_ref().is_none_or(|(known, _)| rank <= *known) {
                    *best = Some((rank, Draft { model: board.clone().into(), length: Some(length), flaw }));
                }
                if rank == Rank::IDEAL && length >= target {
                    return Ok(());
                }
            }
        }
    }
}

impl Prover<'_> {
    fn length(&mut self, board: &Board) -> Result<u64, Limit> {
        if self.work_left == 0 || self.context.should_stop() {
            return Err(Limit::Effort);
        }
        let length = match Tiles::from(board.clone())
            .solve(self.options, self.context.budget)
            .map(|searched| searched.search.finding)
        {
            Ok(Finding::Shortest(moves)) => moves.length(),
            Ok(Finding::Unproved { path, lower_bound }) if path.length() == lower_bound => lower_bound,
            Ok(Finding::Stopped { limit, .. }) => return Err(limit),
            _ => return Err(Limit::Effort),
        };
        // On the largest boards the work of a proof doubles about every four moves.
        let doublings = if board.size().area() > 12 { length.saturating_sub(40) / 4 } else { length / 20 };
        self.work_left = self.work_left.saturating_sub(1 << doublings);
        Ok(length)
    }

    /// Whether just one move leads nearer to the goal at each step from `board`.
    fn has_one_shortest(&mut self, board: &Board, length: u64) -> Result<bool, Limit> {
        let (mut board, mut last) = (board.clone(), None);
        for left in (0..length).rev() {
            let mut nearer = Vec::new();
            for direction in Direction::ALL.into_iter().filter(|direction| Some(direction.opposite()) != last) {
                let mut next = board.clone();
                if next.slide(direction) && self.length(&next)? == left {
                    nearer.push((next, Some(direction)));
                }
            }
            let Ok([only]) = <[_; 1]>::try_from(nearer) else { return Ok(false) };
            (board, last) = only;
        }
        Ok(true)
    }
}
