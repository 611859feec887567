use loyd::{Error, ErrorCode, Mistake, Puzzle, Status};
use loyd_api::{Advice, AskHint, counted};

use crate::batch::{self, Answer};
use crate::exit::{Exit, Failure};
use crate::moves_input::played_moves;
use crate::output::{BAD, CAUTION, FAINT, GOOD, Output, STRONG};
use crate::{input, interrupt, limits, report};

/// Give the moves left and a best next move
#[derive(clap::Args)]
#[command(mut_arg("puzzle", batch::puzzle_unless_batch))]
#[command(after_help = "\
Examples:
  loyd hint klondike
  loyd hint huarong-dao --after 'G:D J:L'
  loyd hint '0 1 3/4 2 5/7 8 6' --after RDD")]
pub struct HintCommand {
    /// Give a hint for each line of this file, or of standard input for -. A JSON line may have its own "after"
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "after"])]
    batch: Option<String>,

    #[command(flatten)]
    request: AskHint,
}

impl HintCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let request = &self.request;
        if let Some(path) = &self.batch {
            return batch::run(path, (&request.input.rules, &request.limits), output, |puzzle, entry, context| {
                let played =
                    entry.field("after").map_or(Ok(None), |after| serde_json::from_str::<Option<String>>(after.get()));
                let played = played
                    .map_err(|_| Error::new(ErrorCode::BadValue, "a line's \"after\" must be a string of moves"))?;
                request.answer(puzzle, &played.unwrap_or_default(), context)
            });
        }
        let played = played_moves(request.after.as_deref(), &request.input.puzzle)?;
        let puzzle = input::load(&request.input)?;
        let advice = request.answer(&puzzle, &played, &limits::context(&request.limits))?;
        let exit = output.earn(advice.hint.status);
        if advice.hint.next.is_some() && !advice.hint.optimal {
            interrupt::mark_answered();
        }
        if output.is_json() {
            output.json_line(&advice)?;
        } else {
            write_advice(output, &request.notation.after(&puzzle, &played)?, &advice)?;
            write_review(output, &advice.hint)?;
            if advice.hint.remaining > Some(1) {
                writeln!(output, "{FAINT}For all the moves, write solve in place of hint.{FAINT:#}")?;
            }
        }
        Ok(exit)
    }
}

impl Answer for Advice {
    fn exit(&self) -> Exit {
        self.hint.status.into()
    }

    fn write(&self, output: &mut Output, heading: &str) -> Result<(), Failure> {
        let (hint, proof) = (&self.hint, if self.hint.optimal { "proved" } else { "not proved" });
        let reason = hint.reason.as_deref().unwrap_or_default();
        match (&hint.next, hint.status) {
            (Some(next), _) => {
                let left = counted(hint.remaining.unwrap_or_default(), "move");
                writeln!(output, "{heading}: {left} to go, {proof} shortest. Next: {next}")
            }
            (_, Status::Solved) => writeln!(output, "{heading}: Solved. No move is needed."),
            (_, Status::Unsolvable) => writeln!(output, "{heading}: Unsolvable: {reason}."),
            _ => writeln!(output, "{heading}: No answer: {reason}."),
        }
    }
}

fn write_advice(output: &mut Output, position: &Puzzle, Advice { hint, step, .. }: &Advice) -> Result<(), Failure> {
    report::heading(output, position, step.as_slice())?;
    let reason = hint.reason.as_deref().unwrap_or_default();
    let left = counted(hint.remaining.unwrap_or_default(), "move");
    let Some(next) = step else {
        return match hint.status {
            Status::Solved => writeln!(output, "{GOOD}Solved.{GOOD:#} No move is needed."),
            Status::Unsolvable if hint.lost_by.is_some() => writeln!(output, "{BAD}Lost:{BAD:#} {reason} from here."),
            Status::Unsolvable => writeln!(output, "{BAD}Unsolvable:{BAD:#} {reason}."),
            _ => writeln!(output, "{CAUTION}No answer:{CAUTION:#} {reason}."),
        };
    };
    let (proof, quality) = if hint.optimal { ("proved", "Best") } else { ("not proved", "Suggested") };
    writeln!(output, "{GOOD}{left} to go{GOOD:#}, {proof} shortest.")?;
    writeln!(
        output,
        "{STRONG}{quality} move: {}{STRONG:#} ({})",
        hint.next.as_ref().unwrap_or(&next.text),
        next.words
    )?;
    match &hint.best_moves {
        Some(best) if best.len() > 1 => writeln!(output, "All best moves: {}", best.join(" ")),
        Some(_) => writeln!(output, "No other move is as good."),
        None if hint.limit.is_some() => {
            writeln!(output, "{CAUTION}The other moves were not judged:{CAUTION:#} {reason}.")
        }
        None if hint.optimal => writeln!(output, "{FAINT}Others may be as good. To find out, add --all.{FAINT:#}"),
        None => Ok(()),
    }
}

fn write_review(output: &mut Output, hint: &loyd::Hint) -> Result<(), Failure> {
    if hint.played == 0 || hint.status == Status::Limit {
        return Ok(());
    }
    if !hint.reviewed {
        return writeln!(output, "{FAINT}The moves so far were not judged: no proof was found in time.{FAINT:#}");
    }
    let Some(shortest) = hint.shortest else { return writeln!(output, "It had no solution from the start.") };
    let shortest = counted(shortest, "move");
    match &hint.first_mistake {
        None => writeln!(output, "Every move so far is on a shortest solution, of {shortest}.")?,
        Some(mistake) if hint.lost_by.as_ref() == Some(mistake) => {}
        Some(mistake) => write_mistake(output, mistake, &format!("was a detour: it can be done in {shortest}"))?,
    }
    hint.lost_by.iter().try_for_each(|mistake| write_mistake(output, mistake, "lost the puzzle"))
}

fn write_mistake(output: &mut Output, mistake: &Mistake, effect: &str) -> Result<(), Failure> {
    write!(output, "{CAUTION}Move {} ({}){CAUTION:#} {effect}. ", mistake.number, mistake.played)?;
    match &mistake.better {
        Some(better) => writeln!(output, "A best move there was {better}."),
        None => writeln!(output, "The puzzle was already solved."),
    }
}
