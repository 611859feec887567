use loyd::{Status, Verdict};
use loyd_api::{Proof, Request, Verify, counted};

use crate::exit::{Exit, Failure};
use crate::output::{BAD, CAUTION, GOOD, Output, STRONG, message};
use crate::spelling::Flags;
use crate::{input, limits, moves_input, report};

/// Check that moves solve a puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd verify '0 1 3/4 2 5/7 8 6' RDRD --optimal
  loyd verify '0 1 3/4 2 5/7 8 6' '1 2 5 6' --notation numbers
  loyd solve board.txt --json | loyd verify board.txt -")]
pub struct VerifyCommand {
    #[command(flatten)]
    request: Verify,
}

impl VerifyCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let request = &self.request;
        let moves = moves_input::open(&request.moves, &request.input.puzzle)?;
        let mut answer = request.answer(&input::load(&request.input)?, moves, || limits::context(&request.limits))?;
        Verify::respell(&mut answer, &Flags);
        let exit = output.earn(match answer.proof.as_ref().map_or(Some(answer.verdict.valid), |proof| proof.optimal) {
            Some(true) => Exit::Done,
            Some(false) => Exit::NotSolved,
            None => Exit::Limit,
        });
        if output.is_json() {
            output.json_line(&answer)?;
        } else {
            write_verdict(output, &answer.verdict)?;
            answer.proof.iter().try_for_each(|proof| write_proof(output, proof))?;
        }
        output.flush()?;
        if let Some(notation) = answer.other_notation {
            message(format_args!("{STRONG}help:{STRONG:#} these moves do solve it with --notation {notation}"));
        }
        Ok(exit)
    }
}

fn write_verdict(output: &mut Output, verdict: &Verdict) -> Result<(), Failure> {
    match &verdict.reason {
        Some(reason) => writeln!(output, "{BAD}Not solved:{BAD:#} {reason}."),
        None => {
            let both = verdict.steps.zip(verdict.slides).filter(|(steps, slides)| steps != slides);
            let both = both.map(|(steps, slides)| {
                format!(" That is {}, or {}.", counted(steps, "step"), counted(slides, "slide"))
            });
            writeln!(
                output,
                "{GOOD}Valid:{GOOD:#} solved in {}.{}",
                counted(verdict.length, "move"),
                both.unwrap_or_default()
            )
        }
    }
}

fn write_proof(output: &mut Output, proof: &Proof) -> Result<(), Failure> {
    match (proof.optimal, proof.shortest) {
        (Some(true), _) => writeln!(output, "{GOOD}That is proved shortest.{GOOD:#}"),
        (_, Some(shortest)) => {
            writeln!(output, "{CAUTION}A shortest solution has {}.{CAUTION:#}", counted(shortest, "move"))
        }
        _ if proof.best.status == Status::Unsolvable => writeln!(output, "{}", report::verdict(&proof.best)),
        _ => writeln!(output, "The shortest length is not known. {}", report::verdict(&proof.best)),
    }
}
