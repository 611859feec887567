//! How to solve.

use super::heuristic::{Heuristic, HeuristicChoice, HeuristicFn};
use crate::error::{Error, ErrorCode};
use crate::families::{Kind, Tables};
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A way to search.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Algorithm as "algorithm" {
        /// The best method for the puzzle.
        #[default]
        Auto,
        /// Breadth-first search. Exact.
        Bfs,
        /// Plain backtracking, which returns the first route that it meets.
        Dfs,
        /// A* with an admissible heuristic. Exact.
        Astar,
        /// Iterative-deepening A*. Exact.
        Idastar,
        /// Beam search, for puzzles too large to prove.
        Beam,
        /// Placing tiles one by one, which solves a board of any size.
        Constructive,
        /// Best-first search on the heuristic alone.
        Greedy,
    }
}

impl Algorithm {
    /// Whether its answers can be proved shortest.
    pub fn can_prove(self) -> bool {
        !matches!(self, Self::Dfs | Self::Beam | Self::Constructive | Self::Greedy)
    }

    pub(crate) fn takes_heuristic(self) -> bool {
        matches!(self, Self::Astar | Self::Idastar | Self::Greedy)
    }

    /// The error for using this algorithm on `puzzles`, which take only `suitable`.
    pub(crate) fn unsuitable(self, puzzles: &str, suitable: &[Self]) -> Error {
        let names: Vec<_> = suitable.iter().map(|algorithm| algorithm.keyword()).collect();
        Error::new(ErrorCode::Unsupported, format!("the {self} algorithm does not suit {puzzles}"))
            .with_help(format!("use one of: {}", names.join(", ")))
    }
}

/// The choices for [`Puzzle::solve`](crate::Puzzle::solve).
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Option<HeuristicChoice>,
    pub(crate) weight: Option<f64>,
    pub(crate) optimal: bool,
    /// A proof may stop, with its bound, once it is clear that every solution is longer than this.
    pub(crate) max_length: Option<u64>,
    pub(crate) tables: Tables,
    pub(crate) puzzles_ahead: usize,
}

impl SolveOptions {
    /// The best method for each puzzle, with tables kept in memory only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with `algorithm`.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Guides A*, IDA* or greedy search with `heuristic`. [`Algorithm::Auto`] then means A*.
    ///
    /// ```
    /// use loyd::{Budget, Heuristic, Puzzle, SolveOptions};
    ///
    /// let board: Puzzle = "kind: tiles\n8 6 7/2 5 4/3 0 1".parse()?;
    /// let outcome = board.solve(&SolveOptions::new().heuristic(Heuristic::Manhattan), &Budget::new())?;
    /// assert_eq!((outcome.length, outcome.stats.initial_estimate), (Some(31), Some(21.0)));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic: Some(HeuristicChoice::Named(heuristic)), ..self }
    }

    /// As [`heuristic`](Self::heuristic), with a function of the position. It is called on the thread that solves,
    /// and not again once the budget is cancelled or out of time. If it fails, solving fails with its error.
    ///
    /// It may give any value, and NaN counts as infinity. It only orders the search: no state is dropped on its word,
    /// and the lower bound comes from the family's own heuristic.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// let maze = loyd::catalogue::get("klondike").unwrap();
    /// let few_choices = Arc::new(|position: &loyd::Puzzle| Ok(position.legal_moves().len() as f64));
    /// let outcome = maze.solve(&loyd::SolveOptions::new().heuristic_fn(few_choices), &loyd::Budget::new())?;
    /// assert!(outcome.lower_bound <= Some(9) && outcome.length >= Some(9));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn heuristic_fn(self, function: HeuristicFn) -> Self {
        Self { heuristic: Some(HeuristicChoice::Function(function)), ..self }
    }

    /// Multiplies the heuristic of A* or IDA* by `weight`, a finite number of at least 1. With a named heuristic, the
    /// solution is at most that many times the shortest. [`Algorithm::Auto`] then means A*.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// If true, an answer that is not proved shortest counts as no answer.
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// Uses and adds to these pattern databases.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// Says that this many more puzzles will follow, which can make larger tables worth building.
    pub fn puzzles_ahead(self, puzzles_ahead: usize) -> Self {
        Self { puzzles_ahead, ..self }
    }

    /// Fails if the choices contradict each other, whatever the puzzle. `demand` names the option that wants a proof.
    #[doc(hidden)]
    pub fn check(&self, demand: &str) -> Result<(), Error> {
        let algorithm = self.chosen_algorithm();
        let refuse = |message: String, help: String| Err(Error::new(ErrorCode::Unsupported, message).with_help(help));
        if let Some(weight) = self.weight.filter(|weight| !(1.0..f64::INFINITY).contains(weight)) {
            return Err(Error::new(ErrorCode::BadValue, format!("`weight` cannot be {weight:?}"))
                .with_help("give a finite number of at least 1, such as 1.5"));
        }
        if self.heuristic.is_some() && !algorithm.takes_heuristic() {
            let help = "drop `heuristic`, or use one of: astar, idastar, greedy";
            return refuse(format!("the {algorithm} algorithm takes no heuristic"), help.into());
        }
        if self.weight.is_some() && !matches!(algorithm, Algorithm::Astar | Algorithm::Idastar) {
            let help = "drop `weight`, or use one of: astar, idastar";
            return refuse(format!("the {algorithm} algorithm takes no weight"), help.into());
        }
        let (search, cause) = match self.function() {
            _ if !self.optimal => return Ok(()),
            _ if !algorithm.can_prove() => (format!("the {algorithm} algorithm"), "algorithm"),
            _ if self.is_weighted() => ("a search with a weight above 1".into(), "weight"),
            Some(_) => ("a search with a function as its heuristic".into(), "heuristic"),
            None => return Ok(()),
        };
        refuse(format!("{search} cannot prove a solution shortest"), format!("drop `{demand}` or `{cause}`"))
    }

    /// Fails if the choices do not suit puzzles of `kind`.
    pub(crate) fn check_for(&self, kind: Kind) -> Result<(), Error> {
        self.check("optimal")?;
        let puzzles = || format!("{kind} puzzles");
        match self.named_heuristic() {
            _ if !kind.algorithms().contains(&self.algorithm) => {
                Err(self.algorithm.unsuitable(&puzzles(), kind.algorithms()))
            }
            Some(named) if !kind.heuristics().contains(&named) => Err(named.unsuitable(&puzzles(), kind.heuristics())),
            _ => Ok(()),
        }
    }

    /// The error for a search that cannot take `puzzles`, where the `suitable` algorithms can as they are.
    pub(crate) fn unsuitable(&self, puzzles: &str, suitable: &[Algorithm]) -> Error {
        let error = self.chosen_algorithm().unsuitable(puzzles, suitable);
        let option = match (&self.heuristic, self.weight) {
            (None, None) => return error,
            (Some(_), _) => "heuristic",
            (None, Some(_)) => "weight",
        };
        Error::new(ErrorCode::Unsupported, format!("a search with `{option}` does not suit {puzzles}"))
            .with_help(format!("drop `{option}`, and {}", error.help().unwrap_or_default()))
    }

    /// The algorithm that runs: a heuristic or a weight makes `auto` A*.
    pub(crate) fn chosen_algorithm(&self) -> Algorithm {
        let is_guided = self.heuristic.is_some() || self.weight.is_some();
        if self.algorithm == Algorithm::Auto && is_guided { Algorithm::Astar } else { self.algorithm }
    }

    pub(crate) fn named_heuristic(&self) -> Option<Heuristic> {
        if let Some(HeuristicChoice::Named(heuristic)) = self.heuristic { Some(heuristic) } else { None }
    }

    pub(crate) fn function(&self) -> Option<&HeuristicFn> {
        if let Some(HeuristicChoice::Function(function)) = &self.heuristic { Some(function) } else { None }
    }

    pub(crate) fn is_weighted(&self) -> bool {
        self.weight.is_some_and(|weight| weight > 1.0)
    }

    /// Whether this is IDA* with no weight, and with `heuristic` or none named: what a family's own IDA* does.
    pub(crate) fn is_plain_idastar(&self, heuristic: Heuristic) -> bool {
        let is_plain = self.heuristic.is_none() || self.named_heuristic() == Some(heuristic);
        self.algorithm == Algorithm::Idastar && is_plain && !self.is_weighted()
    }

    /// The quickest way to a proof, with the same tables.
    pub(crate) fn for_proofs(&self) -> Self {
        Self::new().tables(self.tables.clone()).optimal(true)
    }
}
