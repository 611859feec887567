use loyd::{Loss, Review, Shortcut};
use loyd_api::{AskReview, counted};

use crate::exit::{Exit, Failure};
use crate::output::{BAD, CAUTION, FAINT, GOOD, Output, STRONG};
use crate::{input, limits, moves_input, report};

/// Find the moves of a game that lost ground, and better ones
#[derive(clap::Args)]
#[command(after_help = "\
On a board that is too large to prove, it solves stretches of the moves again and lists the
shortcuts. A longer --time-limit may prove the board, or save more.

Examples:
  loyd review '0 1 3/4 2 5/7 8 6' RDDURD
  loyd review board.txt moves.txt --time-limit 1m")]
pub struct ReviewCommand {
    #[command(flatten)]
    request: AskReview,
}

impl ReviewCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let request = &self.request;
        let moves = moves_input::played_moves(Some(&request.moves), &request.input.puzzle)?;
        let puzzle = input::load(&request.input)?;
        let review = request.answer(&puzzle, &moves, &limits::context(&request.limits))?;
        let exit = output.earn(match review.limit {
            Some(_) => Exit::Limit,
            None if review.solved => Exit::Done,
            None => Exit::NotSolved,
        });
        if output.is_json() {
            output.json_line(&review)?;
        } else {
            report::heading(output, &puzzle, &[])?;
            write_review(output, &review)?;
        }
        Ok(exit)
    }
}

fn write_review(output: &mut Output, review: &Review) -> Result<(), Failure> {
    let length = counted(review.length, "move");
    if review.solved {
        write!(output, "{GOOD}Solved in {length}.{GOOD:#} ")?;
    } else {
        write!(output, "{CAUTION}Not solved after {length}.{CAUTION:#} ")?;
    }
    match (review.shortest, review.lower_bound) {
        (Some(shortest), _) => write_losses(output, review, shortest),
        (None, Some(lower_bound)) => write_shortcuts(output, review, lower_bound),
        (None, None) => writeln!(output, "{BAD}Unsolvable:{BAD:#} {}.", review.reason.as_deref().unwrap_or_default()),
    }
}

fn write_losses(output: &mut Output, review: &Review, shortest: u64) -> Result<(), Failure> {
    writeln!(output, "A shortest solution has {}.\n", counted(shortest, "move"))?;
    for Loss { number, played, words, cost, better, better_words, .. } in &review.losses {
        let effect = cost.map_or("lost the puzzle".into(), |cost| format!("cost {}", counted(cost, "move")));
        write!(output, "{CAUTION}Move {number}{CAUTION:#}, {played} {FAINT}({words}){FAINT:#}, {effect}. ")?;
        match better.as_ref().zip(better_words.as_ref()) {
            Some((better, words)) => writeln!(output, "Better: {STRONG}{better}{STRONG:#} {FAINT}({words}){FAINT:#}."),
            None => writeln!(output, "The puzzle was already solved."),
        }?;
    }
    match &review.reason {
        Some(reason) => {
            writeln!(output, "{CAUTION}Moves from {} on were not judged:{CAUTION:#} {reason}.", review.judged + 1)
        }
        None if review.losses.is_empty() => writeln!(output, "{GOOD}No move lost ground.{GOOD:#}"),
        None => Ok(()),
    }
}

fn write_shortcuts(output: &mut Output, review: &Review, lower_bound: u64) -> Result<(), Failure> {
    writeln!(output, "No shortest solution was proved, so stretches were solved again.")?;
    let found = review.best_found.map(|length| format!(" Solving from the start gave {}.", counted(length, "move")));
    writeln!(output, "A solution needs at least {}.{}\n", counted(lower_bound, "move"), found.unwrap_or_default())?;
    for Shortcut { first, last, moves, saved, .. } in &review.shortcuts {
        let instead =
            if moves.is_empty() { "leave them out".into() } else { format!("play {STRONG}{moves}{STRONG:#}") };
        writeln!(output, "{CAUTION}Moves {first} to {last}{CAUTION:#}: to save {saved}, {instead}.")?;
    }
    if let Some(reason) = &review.reason {
        writeln!(output, "{CAUTION}Some stretches were not tried:{CAUTION:#} {reason}.")?;
    }
    let Some(moves) = review.moves.as_ref().filter(|_| review.saved > 0) else {
        return writeln!(output, "No shortcut was found.");
    };
    writeln!(output, "\n{GOOD}Saved {}{GOOD:#}, which leaves {}.", counted(review.saved, "move"), moves.length())?;
    writeln!(output, "{STRONG}Moves:{STRONG:#} {moves}")
}
