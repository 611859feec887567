//! The searches that a course compares, on any family's space: one thread, no symmetry folded, and every count kept.

use std::cell::OnceCell;
use std::hash::Hash;

use loyd_search::{Budget, Finding, Guidance, Limit, Priority, Remember, Space, best_first, bfs, dfs, guided_idastar};

use super::heuristic::{Heuristic, HeuristicChoice};
use super::options::{Algorithm, SolveOptions};
use super::searched::Searched;
use crate::error::Error;
use crate::puzzle::Puzzle;

/// What a family adds to a space of states of type `T`.
pub(crate) struct Knowledge<'a, T> {
    /// The name of `estimate`.
    pub heuristic: Heuristic,
    /// Admissible. It gives the lower bound even of a search that something else guides.
    pub estimate: &'a dyn Fn(T) -> Option<u32>,
    /// The state as a caller's function sees it.
    pub position: &'a dyn Fn(T) -> Puzzle,
    pub remember: Remember,
}

/// Runs the algorithm of `options`, which is `bfs`, `dfs` or one that takes a heuristic.
pub(crate) fn search<S: Space>(
    space: &S,
    knowledge: &Knowledge<S::State>,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Searched<Vec<S::State>>, Error> {
    let is_blind = options.named_heuristic() == Some(Heuristic::None);
    let space = DynSpace {
        start: space.start(),
        is_goal: &|state| space.is_goal(state),
        successors: &|state, emit| space.successors(state, emit),
        estimate: if is_blind { &|_| Some(0) } else { knowledge.estimate },
    };
    run(&space, knowledge, options, budget)
}

fn run<T: Copy + Eq + Hash>(
    space: &DynSpace<T>,
    knowledge: &Knowledge<T>,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Searched<Vec<T>>, Error> {
    let (first_value, failure) = (OnceCell::new(), OnceCell::new());
    let function = options.function().map(|function| {
        |state| {
            let value = function(&(knowledge.position)(state)).map_err(|error| {
                failure.get_or_init(|| error);
                Limit::Cancelled
            })?;
            first_value.get_or_init(|| value);
            Ok(value)
        }
    });
    let guidance =
        Guidance { weight: options.weight.unwrap_or(1.0), function: function.as_ref().map(|function| function as _) };
    let at_start = (space.estimate)(space.start);
    let search = match options.chosen_algorithm() {
        Algorithm::Bfs => return Ok(bfs(space, budget).into()),
        Algorithm::Dfs => {
            let mut search = dfs(space, budget);
            if let Finding::Unproved { lower_bound, .. } | Finding::Stopped { lower_bound, .. } = &mut search.finding {
                *lower_bound = at_start.map_or(0, u64::from).max(*lower_bound);
            }
            return Ok(search.into());
        }
        Algorithm::Idastar => guided_idastar(space, guidance, knowledge.remember, budget),
        Algorithm::Greedy => best_first(space, Priority::Estimate, guidance, budget),
        _ => best_first(space, Priority::Total, guidance, budget),
    };
    if let Some(error) = failure.into_inner() {
        return Err(error);
    }
    Ok(Searched {
        search,
        heuristic: Some(options.heuristic.as_ref().map_or(knowledge.heuristic.keyword(), HeuristicChoice::name)),
        initial_estimate: first_value.get().copied().or(at_start.map(f64::from)).filter(|value| value.is_finite()),
    })
}

type Successors<'a, T> = &'a dyn Fn(T, &mut dyn FnMut(T));

/// A space behind `dyn`, so that each algorithm is compiled once for each type of state, and a space's move generator
/// once for all algorithms. The calls cost little beside a look-up in the closed set.
struct DynSpace<'a, T> {
    start: T,
    is_goal: &'a dyn Fn(T) -> bool,
    successors: Successors<'a, T>,
    estimate: &'a dyn Fn(T) -> Option<u32>,
}

impl<T: Copy + Eq + Hash> Space for DynSpace<'_, T> {
    type State = T;

    fn start(&self) -> T {
        self.start
    }

    fn is_goal(&self, state: T) -> bool {
        (self.is_goal)(state)
    }

    fn successors(&self, state: T, mut emit: impl FnMut(T)) {
        (self.successors)(state, &mut emit);
    }
}

impl<T: Copy + Eq + Hash> loyd_search::Heuristic for DynSpace<'_, T> {
    fn estimate(&self, state: T) -> Option<u32> {
        (self.estimate)(state)
    }
}
