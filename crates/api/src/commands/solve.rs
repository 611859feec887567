//! Solving, and listing solutions.

use std::fmt;
use std::ops::ControlFlow;

use loyd::{
    Algorithm, Error, ErrorCode, Heuristic, HeuristicFn, ListEnd, Moves, Notation, Outcome, Puzzle, SolveOptions,
    Status,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::values::{Count, Weight, keyword};
use crate::{Context, Geometry, GeometryOption, Limits, PuzzleInput, Request};

const DEFAULT_MAX_LISTED: usize = 1000;
/// What holding a solution costs beside its text.
const BYTES_PER_SOLUTION: usize = 96;

/// Finds a shortest solution, or proves that there is none.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// The puzzle
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: PuzzleInput,
    /// Go on from these moves
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES", help = AFTER_HELP))]
    pub after: Option<String>,
    /// The way to search
    #[cfg_attr(feature = "clap", arg(long, default_value = "auto", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::keywords(Algorithm::ALL)))]
    algorithm: Option<String>,
    /// What guides astar, idastar or greedy. With no algorithm named, it means astar
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::keywords(Heuristic::ALL)))]
    heuristic: Option<String>,
    /// The caller's own heuristic
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    function: Option<Function>,
    /// Multiply the heuristic of astar or idastar by this, for a solution at most this many times the shortest
    #[cfg_attr(feature = "clap", arg(long, value_name = "W", allow_negative_numbers = true))]
    weight: Option<Weight>,
    /// Accept only a solution that is proved shortest
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub optimal: bool,
    /// List every shortest solution
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub all: bool,
    /// List every route through a maze: each solution that repeats no state
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    routes: bool,
    /// List at most this many (default: 1000)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    max: Option<Count>,
    /// How to write the moves
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub notation: NotationOption,
    /// Whether to add coordinates
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub geometry: GeometryOption,
    /// The limits
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

struct Function(HeuristicFn);

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Function")
    }
}

#[cfg(feature = "clap")]
pub(super) const AFTER_HELP: &str = "The moves played so far: the text itself, a file, or - for standard input";

/// The choice of how moves are written.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct NotationOption {
    /// What a move of a tiles board names: the blank's direction, the tile's direction, or the tile's number.
    /// Counts write RRDDD as R2D3
    #[cfg_attr(feature = "clap", arg(long, default_value = "blank", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::keywords(Notation::ALL)))]
    notation: Option<String>,
}

impl NotationOption {
    /// The notation that was chosen.
    pub fn get(&self) -> Result<Notation, Error> {
        keyword(&self.notation)
    }

    /// The puzzle that is left after `moves` in this notation.
    pub fn after(&self, puzzle: &Puzzle, moves: &str) -> Result<Puzzle, Error> {
        puzzle.after(&puzzle.read_moves(moves, self.get()?)?)
    }

    /// Puts the `moves` that were found for `puzzle` into this notation, which must suit it even if there are none.
    pub fn rewrite(&self, puzzle: &Puzzle, moves: &mut Option<Moves>) -> Result<(), Error> {
        puzzle.read_moves("", self.get()?)?;
        *moves = moves.as_ref().map(|moves| puzzle.rewrite(moves, self.get()?)).transpose()?;
        Ok(())
    }
}

/// An outcome, with the list if one was asked for.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SolveAnswer {
    /// The solutions that were listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<Moves>>,
    /// Whether the list is whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// The result of the search, with its moves in the notation asked for.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The coordinates, if they were asked for.
    #[serde(flatten)]
    pub geometry: Option<Geometry>,
}

impl Request for Solve {
    type Answer = SolveAnswer;

    fn run(self, context: &Context) -> Result<SolveAnswer, Error> {
        self.answer(&self.notation.after(&self.input.read()?, self.after.as_deref().unwrap_or_default())?, context)
    }
}

impl Solve {
    /// The same request, guided by the caller's own `function` as in [`SolveOptions::heuristic_fn`].
    pub fn with_heuristic_fn(self, function: HeuristicFn) -> Self {
        Self { function: Some(Function(function)), ..self }
    }

    /// Whether it asks for a list of solutions.
    pub fn wants_list(&self) -> bool {
        self.all || self.routes
    }

    /// The algorithm that it asks for. It is an error if the options contradict each other.
    pub fn checked_algorithm(&self) -> Result<Algorithm, Error> {
        self.checked_options(SolveOptions::new())?;
        keyword(&self.algorithm)
    }

    /// The whole answer for `position`, which stands in for the request's puzzle and moves.
    pub fn answer(&self, position: &Puzzle, context: &Context) -> Result<SolveAnswer, Error> {
        self.finish(position, self.search(position, context)?, context)
    }

    /// The rest of [`answer`](Self::answer), after [`search`](Self::search).
    pub fn finish(&self, position: &Puzzle, outcome: Outcome, context: &Context) -> Result<SolveAnswer, Error> {
        if !self.wants_list() {
            return self.written(position, outcome, context);
        }
        let (mut solutions, mut bytes) = (Vec::new(), 0);
        let answer = self.list(position, outcome, context, |moves, _| {
            bytes += BYTES_PER_SOLUTION + moves.to_string().len();
            solutions.push(moves);
            Ok::<_, Error>(bytes)
        })?;
        Ok(SolveAnswer { solutions: Some(solutions), ..answer })
    }

    /// The first step of [`answer`](Self::answer): one solution, in the default notation.
    pub fn search(&self, position: &Puzzle, context: &Context) -> Result<Outcome, Error> {
        let (options, context) = (self.options(context)?, context.within(&self.limits));
        if self.routes && !position.kind().has_routes() {
            // This raises the library's error before any time goes on a search.
            position.routes(&context.budget, |_| ControlFlow::Break(()))?;
        }
        context.solve(position, &options)
    }

    /// `outcome` in the notation and with the geometry asked for, but with no list.
    pub fn written(&self, position: &Puzzle, mut outcome: Outcome, context: &Context) -> Result<SolveAnswer, Error> {
        let geometry = self.geometry.of(position, outcome.moves.as_ref(), &context.within(&self.limits).budget)?;
        self.notation.rewrite(position, &mut outcome.moves)?;
        Ok(SolveAnswer { solutions: None, complete: None, outcome, geometry })
    }

    /// The step after [`search`](Self::search): streams each solution and its number to `deliver`, which returns how
    /// many bytes it now holds. A limit that cuts the list short becomes the outcome's status.
    pub fn list<E: From<Error>>(
        &self,
        position: &Puzzle,
        mut outcome: Outcome,
        context: &Context,
        mut deliver: impl FnMut(Moves, u64) -> Result<usize, E>,
    ) -> Result<SolveAnswer, E> {
        let (budget, notation) = (context.within(&self.limits).budget, self.notation.get()?);
        let (mut count, mut delivered) = (0, Ok(0));
        let visit = |moves: Moves| {
            count += 1;
            // One past the cap shows that the list is not complete.
            if count > self.max.map_or(DEFAULT_MAX_LISTED, |max| max.0) as u64 {
                return ControlFlow::Break(());
            }
            delivered = position.rewrite(&moves, notation).map_err(E::from).and_then(|moves| deliver(moves, count));
            let goes_on = delivered.as_ref().is_ok_and(|&bytes| budget.check_memory(bytes).is_ok());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let end = match outcome.status {
            Status::Solved if self.all => position.shortest_solutions(&self.options(context)?, &budget, visit)?,
            Status::Solved => position.routes(&budget, visit)?,
            Status::Unsolvable => ListEnd::Complete,
            _ => ListEnd::Stopped,
        };
        let end = budget.check_memory(delivered?).map_or_else(ListEnd::Limit, |()| end);
        if let ListEnd::Limit(limit) = end {
            let limit = context.reported(limit);
            (outcome.status, outcome.limit, outcome.reason) = (Status::Limit, Some(limit), Some(limit.to_string()));
        }
        outcome.stats.seconds = budget.elapsed().unwrap_or_default().as_secs_f64();
        Ok(SolveAnswer { complete: Some(end == ListEnd::Complete), ..self.written(position, outcome, context)? })
    }

    fn options(&self, context: &Context) -> Result<SolveOptions, Error> {
        self.checked_options(context.options())
    }

    /// `options` with this request's choices, unless those contradict each other.
    fn checked_options(&self, options: SolveOptions) -> Result<SolveOptions, Error> {
        let mut options = options.algorithm(keyword(&self.algorithm)?).optimal(self.optimal || self.all);
        if let Some(name) = &self.heuristic {
            options = options.heuristic(name.parse::<Heuristic>()?);
        }
        if let Some(Function(function)) = &self.function {
            options = options.heuristic_fn(function.clone());
        }
        if let Some(Weight(weight)) = self.weight {
            options = options.weight(weight);
        }
        options.check(if self.all { "all" } else { "optimal" })?;
        self.notation.get()?;
        let conflict = if self.heuristic.is_some() && self.function.is_some() {
            "`heuristic` cannot be both a name and a function"
        } else if self.all && self.routes {
            "`all` cannot be used with `routes`"
        } else if self.max.is_some() && !self.wants_list() {
            "`max` needs `all` or `routes`"
        } else {
            return Ok(options);
        };
        Err(Error::new(ErrorCode::BadValue, conflict))
    }
}
