use loyd::decode_text;
use loyd::generate::{Generated, Shortfall, Style};
use loyd_api::{Generate, Rules, counted};

use crate::exit::{Exit, Failure};
use crate::output::{CAUTION, FAINT, Output, message};
use crate::{input, limits};

const EXAMPLES: &str = "\
Examples:
  loyd generate rook --difficulty hard
  loyd generate rook --count 20 --difficulty easy,medium,hard
  loyd generate klondike --single-route --min-length 12
  loyd generate rush-hour --walls 1 --count 10 --seed 7 | loyd solve --batch -
  loyd generate rush-hour --count 100 --min-length 3 --max-length 30 --geometry --json
  loyd generate blocks --like huarong-dao --longest
  loyd generate blocks --size 5x4 --pieces '2x2 ##/#. 2*2x1 1x2 4*1x1'

The time limit is for the whole batch. Without one, a seed gives the same puzzles on any machine.";

/// Make new puzzles, each checked by the solver
#[derive(clap::Args)]
#[command(after_help = format!("Styles:\n{}\n{EXAMPLES}", Style::ALL.iter().map(describe).collect::<String>()))]
pub struct GenerateCommand {
    #[command(flatten)]
    request: Generate,
}

fn describe(style: &Style) -> String {
    format!("  {style:10} {}\n  {:10} Takes --{}\n", style.about(), "", style.options().join(", --"))
}

impl GenerateCommand {
    pub fn run(mut self, output: &mut Output) -> Result<Exit, Failure> {
        let context = limits::context(&self.request.limits);
        output.check_geometry(&self.request.geometry)?;
        for file in [&mut self.request.mask, &mut self.request.exclude].into_iter().flatten() {
            *file = decode_text(&input::contents(file)?)?.into_owned();
        }
        if let Some(puzzle) = &mut self.request.like {
            *puzzle = input::load_argument(puzzle, &Rules::default())?.to_string();
        }
        for (index, made) in self.request.puzzles(&context)?.enumerate() {
            match made {
                Ok(made) if output.is_json() => {
                    output.json_line(&self.request.answer(made, &context)?)?;
                    output.flush()?;
                }
                Ok(made) => write_puzzle(output, &made, index)?,
                Err(shortfall) => {
                    explain(&shortfall, index, &self.request);
                    return Ok(Exit::Limit);
                }
            }
        }
        Ok(Exit::Done)
    }
}

/// Standard output gets nothing but puzzles, so that it can be saved or piped.
fn write_puzzle(output: &mut Output, made: &Generated, index: usize) -> Result<(), Failure> {
    write!(output, "{}{}", if index == 0 { "" } else { "\n" }, made.puzzle)?;
    output.flush()?;
    let facts = match made.length {
        Some(length) => format!("{}, proved shortest", counted(length, "move")),
        None => "Solvable, length not proved".into(),
    };
    let grade = made.difficulty.map(|difficulty| format!("; {}", difficulty.grade)).unwrap_or_default();
    let remark = match made.proved {
        Some(true) => " No start is longer.",
        Some(false) if index > 0 => " The longest found that is unlike those before.",
        Some(false) => " The longest found, which is no proof that none is longer.",
        None if made.missed => " The nearest found to what was asked for.",
        None => "",
    };
    message(format_args!("{FAINT}{facts}{grade}.{remark} Seed {}.{FAINT:#}", made.seed));
    Ok(())
}

fn explain(shortfall: &Shortfall, made: usize, request: &Generate) {
    let count = request.count();
    let progress = if count > 1 { format!(" after {made} of {count}") } else { String::new() };
    message(format_args!("{CAUTION}Stopped{progress}:{CAUTION:#} {shortfall}."));
    if let Some(closest) = &shortfall.closest {
        message(format_args!("\n{}", closest.puzzle));
    }
    let other_way = if shortfall.is_exhausted() { "add --allow-similar, " } else { "" };
    let resize = if request.like.is_none() { "change the --size, " } else { "" };
    message(format_args!("Ask for less, {other_way}{resize}or search for longer with --time-limit."));
}
