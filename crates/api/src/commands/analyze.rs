//! Analysing a whole state space.

use loyd::analysis::{Analysis, AnalysisOptions};
use loyd::{Error, Puzzle};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Context, Limits, NotationOption, PuzzleInput, Request};

/// Explores every reachable state, and reports figures, difficulty and flaws.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Analyze {
    /// The puzzle
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: PuzzleInput,
    /// List the one-cell changes that keep a maze's shortest solutions and remove its other routes
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    repair: bool,
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    notation: NotationOption,
    /// The limits
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

impl Request for Analyze {
    type Answer = Analysis;

    fn run(self, context: &Context) -> Result<Analysis, Error> {
        self.answer(&self.input.read()?, false, context)
    }
}

impl Analyze {
    /// The answer for `puzzle`, which stands in for the request's own.
    ///
    /// Counting routes takes all of a time limit, unless the caller `needs_time_after` the analysis.
    pub fn answer(&self, puzzle: &Puzzle, needs_time_after: bool, context: &Context) -> Result<Analysis, Error> {
        self.notation.rewrite(puzzle, &mut None)?;
        let mut options = AnalysisOptions::new().repair(self.repair);
        if self.limits.time_limit.is_some() && !needs_time_after {
            options = options.route_effort(u64::MAX);
        }
        let mut analysis = puzzle.analyze(&options, &context.within(&self.limits).budget)?;
        analysis.limit = analysis.limit.map(|limit| context.reported(limit));
        self.notation.rewrite(puzzle, &mut analysis.moves)?;
        if let Some(hardest) = &mut analysis.hardest {
            hardest.reached_by = puzzle.rewrite(&hardest.reached_by, self.notation.get()?)?;
        }
        Ok(analysis)
    }
}
