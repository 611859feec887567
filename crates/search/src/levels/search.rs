//! A shortest-path search that can be paused, from one end or from both.

use super::batched::{Batched, NO_LINK, first_goal};
use super::frontier::{Advance, Frontier};
use crate::budget::{Budget, Limit};
use crate::workers::map_in_parallel;

/// States that are worth a thread of their own to estimate.
const PRUNING_CHUNK: usize = 1 << 14;
/// Of a level, the states that are estimated to see whether pruning it would pay.
const PRUNING_SAMPLE: usize = 256;

/// How an exact search ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Ended<T> {
    /// A shortest path.
    Shortest(Vec<T>),
    /// There is no path.
    Unsolvable,
    /// There is none within the length that was asked for.
    TooLong,
}

impl<T> Ended<T> {
    /// The same with its path in another form.
    pub fn map<U>(self, convert: impl FnOnce(Vec<T>) -> Vec<U>) -> Ended<U> {
        match self {
            Self::Shortest(path) => Ended::Shortest(convert(path)),
            Self::Unsolvable => Ended::Unsolvable,
            Self::TooLong => Ended::TooLong,
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    /// The states of each level that is known to hold no goal.
    pub widths: &'a [u64],
    /// The states expanded.
    pub expanded: u64,
    /// About the number of successors, with large ones counted as several.
    pub work: u64,
    /// The memory held.
    pub bytes: usize,
}

impl Standing<'_> {
    /// No path is shorter.
    pub fn lower_bound(&self) -> u64 {
        self.widths.len() as u64
    }
}

/// Says whether a search should return for now. It is asked about once a millisecond.
pub type Pause<'a> = &'a dyn Fn(Standing) -> bool;

/// The longest path that is wanted, and an admissible estimate of a state's distance; `None` if it has none.
pub type Bound<'a, State> = (u64, &'a (dyn Fn(&State) -> Option<u32> + Sync));

/// Its path is the same on any number of threads, and with any bound that admits it.
pub struct LevelSearch<'a, S: Batched> {
    space: &'a S,
    start: S::State,
    forward: Frontier<'a, S>,
    backward: Option<(S::State, Frontier<'a, S>)>,
    widths: Vec<u64>,
    has_pruned: bool,
}

impl<'a, S: Batched> LevelSearch<'a, S> {
    /// A search from `start` to any goal. It is bidirectional if `only_goal` is given.
    pub fn new(space: &'a S, start: S::State, only_goal: Option<S::State>) -> Self {
        let backward = only_goal.map(|goal| (goal, Frontier::new(space, &[goal])));
        Self { space, start, forward: Frontier::new(space, &[start]), backward, widths: vec![1], has_pruned: false }
    }

    /// How far it has come.
    pub fn standing(&self) -> Standing<'_> {
        let both = || std::iter::once(&self.forward).chain(self.backward.as_ref().map(|(_, frontier)| frontier));
        let (expanded, work) = (both().map(Frontier::expanded).sum(), both().map(Frontier::work).sum());
        Standing { widths: &self.widths, expanded, work, bytes: both().map(Frontier::own_bytes).sum() }
    }

    /// Goes on until it ends or `pause` says to. After an error it is of no more use.
    ///
    /// A bidirectional search ignores `bound`, because the widths of its levels decide where the two sides meet.
    pub fn resume(
        &mut self,
        bound: Option<Bound<S::State>>,
        pause: Pause,
        budget: &Budget,
    ) -> Result<Option<Ended<S::State>>, Limit> {
        if self.space.is_goal(&self.start, NO_LINK) {
            return Ok(Some(Ended::Shortest(vec![self.start])));
        }
        loop {
            let ended =
                if self.backward.is_some() { self.step_either_side(budget)? } else { self.step(bound, budget)? };
            if ended.is_some() || pause(self.standing()) {
                return Ok(ended);
            }
        }
    }

    fn step(&mut self, bound: Option<Bound<S::State>>, budget: &Budget) -> Result<Option<Ended<S::State>>, Limit> {
        match self.forward.advance(budget, &first_goal(self.space))? {
            Advance::Partial => return Ok(None),
            Advance::Found(goal) => return Ok(Some(Ended::Shortest(self.forward.path(self.start, goal)))),
            Advance::Whole => self.widths.push(self.forward.level().len() as u64),
        }
        if let Some(bound) = bound {
            self.prune(bound, budget)?;
        }
        Ok(self.forward.level().is_empty().then_some(if self.has_pruned { Ended::TooLong } else { Ended::Unsolvable }))
    }

    /// Breadth-first heuristic search: drops the states that are on no path within the bound.
    fn prune(&mut self, (max_length, estimate): Bound<S::State>, budget: &Budget) -> Result<(), Limit> {
        let (level, depth) = (self.forward.level(), self.forward.depth());
        let is_kept =
            |state: &S::State| estimate(state).is_some_and(|moves| depth + u64::from(moves.max(1)) <= max_length);
        if level.iter().step_by(level.len() / PRUNING_SAMPLE + 1).all(is_kept) {
            return Ok(());
        }
        let judge = |states: &[S::State]| budget.check().map(|()| states.iter().map(is_kept).collect::<Vec<_>>());
        let marks: Result<Vec<_>, _> =
            map_in_parallel(budget.threads(), level.chunks(PRUNING_CHUNK), judge).into_iter().collect();
        self.forward.retain(&marks?.concat());
        self.has_pruned = true;
        self.widths[depth as usize] = self.forward.level().len() as u64;
        Ok(())
    }

    fn step_either_side(&mut self, budget: &Budget) -> Result<Option<Ended<S::State>>, Limit> {
        let Self { space, start, forward, backward: Some((goal, backward)), .. } = self else { return Ok(None) };
        let goes_forward = forward.level().len() <= backward.level().len();
        let (moving, waiting) = if goes_forward { (&mut *forward, &*backward) } else { (&mut *backward, &*forward) };
        moving.account_for(waiting);
        let is_met = |states: &[S::State], _: &[_]| states.iter().position(|state| waiting.has_seen(space.key(state)));
        let met = match moving.advance(budget, &is_met)? {
            Advance::Partial => return Ok(None),
            Advance::Found(index) => space.key(&moving.level()[index]),
            Advance::Whole => {
                self.widths.push(moving.level().len() as u64);
                return Ok(moving.level().is_empty().then_some(Ended::Unsolvable));
            }
        };
        // Had the frontiers shared a state in an older level, they would have met then.
        let half = |frontier: &Frontier<S>, end| {
            let index = frontier.level().iter().position(|state| space.key(state) == met);
            frontier.path(end, index.expect("the frontiers meet in their last levels"))
        };
        let mut path = half(forward, *start);
        forward.follow_keys(&mut path, half(backward, *goal).iter().rev().skip(1).map(|state| space.key(state)));
        Ok(Some(Ended::Shortest(path)))
    }
}
