//! Checking moves.

use std::io::{BufReader, Read};

use loyd::{Error, ErrorCode, Notation, Outcome, Puzzle, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Limits, NotationOption, PuzzleInput, Request, Spelling};

const BUFFER_BYTES: usize = 1 << 16;
/// Moves up to this long are kept, so that they can be tried in the other notations.
const MAX_BYTES_KEPT: u64 = 1 << 20;

/// Checks that moves solve a puzzle.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Verify {
    /// The puzzle
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: PuzzleInput,
    /// The moves, or the JSON of a solution as text
    #[cfg_attr(feature = "clap", arg(help = MOVES_HELP))]
    pub moves: String,
    /// Also solve the puzzle, and accept only a shortest solution. The limits are for this search
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub optimal: bool,
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    notation: NotationOption,
    /// The limits
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

#[cfg(feature = "clap")]
pub(super) const MOVES_HELP: &str =
    "The moves or the output of solve --json: the text itself, a file, or - for standard input";

/// A verdict, with a proof if one was asked for.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VerifyAnswer {
    /// Whether the moves solve the puzzle.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether they are shortest.
    #[serde(flatten)]
    pub proof: Option<Proof>,
    /// If the moves fail, another notation in which they succeed.
    #[serde(skip)]
    pub other_notation: Option<Notation>,
}

/// What `optimal` adds.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Proof {
    /// Whether the moves are a shortest solution. Null if a limit ended the search before that was known.
    pub optimal: Option<bool>,
    /// The length of a shortest solution, if it is known.
    pub shortest: Option<u64>,
    /// The search that these rest on.
    #[serde(skip)]
    pub best: Outcome,
}

impl Request for Verify {
    type Answer = VerifyAnswer;

    fn run(self, context: &Context) -> Result<VerifyAnswer, Error> {
        self.answer(&self.input.read()?, self.moves.as_bytes(), || context.clone())
    }

    fn respell(answer: &mut VerifyAnswer, spelling: &dyn Spelling) {
        answer.verdict.reason = answer.verdict.reason.as_deref().map(|reason| spelling.text(reason));
    }
}

impl Verify {
    /// The answer for `puzzle` and a stream of `moves`, which stand in for the request's own.
    ///
    /// `context` is called only when the moves have been read, so that a slow stream uses none of a search's time.
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        moves: impl Read,
        context: impl FnOnce() -> Context,
    ) -> Result<VerifyAnswer, Error> {
        let (verdict, other_notation) = replay(puzzle, moves, self.notation.get()?)?;
        let proof = self.optimal.then(|| prove(puzzle, &verdict, &context().within(&self.limits))).transpose()?;
        Ok(VerifyAnswer { verdict, proof, other_notation })
    }
}

fn replay(puzzle: &Puzzle, mut moves: impl Read, notation: Notation) -> Result<(Verdict, Option<Notation>), Error> {
    let mut kept = Vec::new();
    let length = (moves.by_ref().take(MAX_BYTES_KEPT).read_to_end(&mut kept))
        .map_err(|error| Error::new(ErrorCode::Io, format!("cannot read the moves: {error}")))?;
    if length as u64 == MAX_BYTES_KEPT {
        let all = BufReader::with_capacity(BUFFER_BYTES, kept.as_slice().chain(moves));
        return Ok((puzzle.verify(all, notation)?, None));
    }
    let verdict = puzzle.verify(&kept[..], notation)?;
    let solves = |&notation: &Notation| puzzle.verify(&kept[..], notation).is_ok_and(|verdict| verdict.valid);
    let other = Notation::ALL.iter().copied().filter(|_| !verdict.valid).find(solves);
    Ok((verdict, other))
}

fn prove(puzzle: &Puzzle, verdict: &Verdict, context: &Context) -> Result<Proof, Error> {
    let best = context.solve(puzzle, &context.options().optimal(true))?;
    // A search that a limit ended may still have ruled out everything shorter.
    let meets_bound = verdict.valid && best.lower_bound == Some(verdict.length);
    let shortest = if meets_bound { best.lower_bound } else { best.length.filter(|_| best.optimal) };
    Ok(Proof { optimal: (shortest.is_some() || !verdict.valid).then_some(meets_bound), shortest, best })
}
