use std::io::{BufReader, Read};

use loyd::{Error, ErrorCode, Notation, Outcome, Puzzle, SolveOptions, Status, Verdict};
use serde::Serialize;

use crate::exit::{Exit, Failure};
use crate::input::KeyArgs;
use crate::limits::LimitArgs;
use crate::notation::NotationArg;
use crate::output::{BAD, CAUTION, GOOD, Output, STRONG, message};
use crate::report::{self, counted};
use crate::{moves_input, table_cache};

const BUFFER_BYTES: usize = 1 << 16;
/// Moves up to this long are kept, so that they can be tried in the other notations.
const MOST_BYTES_KEPT: u64 = 1 << 20;

/// Check that moves solve a puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd verify '0 1 3/4 2 5/7 8 6' RDRD --optimal
  loyd verify '0 1 3/4 2 5/7 8 6' '1 2 5 6' --notation numbers
  loyd solve board.txt --json | loyd verify board.txt -")]
pub struct Verify {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    puzzle: String,

    /// The moves or the output of solve --json: the text itself, a file, or - for standard input
    moves: String,

    /// Also solve the puzzle, and accept only a shortest solution. The limits are for this search
    #[arg(long)]
    optimal: bool,

    #[command(flatten)]
    notation: NotationArg,

    #[command(flatten)]
    keys: KeyArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    #[serde(flatten)]
    proof: Option<Proof>,
}

/// What `--optimal` adds.
#[derive(Clone, Copy, Serialize)]
struct Proof {
    /// Null if a limit ended the search before that was known.
    optimal: Option<bool>,
    shortest: Option<u64>,
}

impl Proof {
    fn of(verdict: &Verdict, best: &Outcome) -> Self {
        // A search that a limit ended may still have ruled out everything shorter.
        let meets_bound = verdict.valid && best.lower_bound == Some(verdict.length);
        let shortest = if meets_bound { best.lower_bound } else { best.length.filter(|_| best.optimal) };
        Self { optimal: (shortest.is_some() || !verdict.valid).then_some(meets_bound), shortest }
    }
}

impl Verify {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let moves = moves_input::open(&self.moves, &self.puzzle)?;
        let puzzle = self.keys.load(&self.puzzle)?;
        let (verdict, other_notation) = self.replay(&puzzle, moves)?;
        let options = || SolveOptions::new().optimal(true).tables(table_cache::tables());
        let best = self.optimal.then(|| puzzle.solve(&options(), &self.limits.budget())).transpose()?;
        let proof = best.as_ref().map(|best| Proof::of(&verdict, best));
        let exit = output.earn(match proof.map_or(Some(verdict.valid), |proof| proof.optimal) {
            Some(true) => Exit::Done,
            Some(false) => Exit::NotSolved,
            None => Exit::Limit,
        });
        if output.is_json() {
            output.json_line(&Checked { verdict: &verdict, proof })?;
        } else {
            write_verdict(output, &verdict)?;
            best.iter().zip(proof).try_for_each(|(best, proof)| write_proof(output, proof, best))?;
        }
        output.flush()?;
        if let Some(notation) = other_notation {
            message(format_args!("{STRONG}help:{STRONG:#} these moves do solve it with --notation {notation}"));
        }
        Ok(exit)
    }

    /// The verdict and, if the moves fail, another notation in which they succeed.
    fn replay(&self, puzzle: &Puzzle, mut moves: impl Read) -> Result<(Verdict, Option<Notation>), Error> {
        let mut kept = Vec::new();
        let length = (moves.by_ref().take(MOST_BYTES_KEPT).read_to_end(&mut kept))
            .map_err(|error| Error::new(ErrorCode::Io, format!("cannot read the moves: {error}")))?;
        if length as u64 == MOST_BYTES_KEPT {
            let all = BufReader::with_capacity(BUFFER_BYTES, kept.as_slice().chain(moves));
            return Ok((puzzle.verify(all, self.notation.notation)?, None));
        }
        let mut verdict = puzzle.verify(&kept[..], self.notation.notation)?;
        verdict.reason = verdict.reason.as_deref().map(crate::spelling::as_flags);
        let solves = |&notation: &Notation| puzzle.verify(&kept[..], notation).is_ok_and(|verdict| verdict.valid);
        let other = Notation::ALL.iter().copied().filter(|_| !verdict.valid).find(solves);
        Ok((verdict, other))
    }
}

fn write_verdict(output: &mut Output, verdict: &Verdict) -> Result<(), Failure> {
    match &verdict.reason {
        Some(reason) => writeln!(output, "{BAD}Not solved:{BAD:#} {reason}."),
        None => writeln!(output, "{GOOD}Valid:{GOOD:#} solved in {}.", counted(verdict.length, "move")),
    }
}

fn write_proof(output: &mut Output, proof: Proof, best: &Outcome) -> Result<(), Failure> {
    match (proof.optimal, proof.shortest) {
        (Some(true), _) => writeln!(output, "{GOOD}That is proved shortest.{GOOD:#}"),
        (_, Some(shortest)) => {
            writeln!(output, "{CAUTION}A shortest solution has {}.{CAUTION:#}", counted(shortest, "move"))
        }
        _ if best.status == Status::Unsolvable => writeln!(output, "{}", report::verdict(best)),
        _ => writeln!(output, "The shortest length is not known. {}", report::verdict(best)),
    }
}
