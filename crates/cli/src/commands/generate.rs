use loyd::decode_text;
use loyd::generate::{Generated, Shortfall, Style};
use loyd_api::{Generate, counted};

use crate::exit::{Exit, Failure};
use crate::output::{CAUTION, FAINT, Output, message};
use crate::{input, limits};

const EXAMPLES: &str = "\
Examples:
  loyd generate rook --difficulty hard
  loyd generate rook --count 20 --difficulty easy,medium,hard
  loyd generate klondike --single-route --min-length 12
  loyd generate rush-hour --walls 1 --count 10 --seed 7 | loyd solve --batch -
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
        if let Some(mask) = &mut self.request.mask {
            *mask = decode_text(&input::contents(mask)?)?.into_owned();
        }
        for (index, made) in self.request.puzzles(&context)?.enumerate() {
            match made {
                Ok(made) => write_puzzle(output, &made, index)?,
                Err(shortfall) => {
                    explain(&shortfall, index, self.request.count());
                    return Ok(Exit::Limit);
                }
            }
        }
        Ok(Exit::Done)
    }
}

/// Standard output gets nothing but puzzles, so that it can be saved or piped.
fn write_puzzle(output: &mut Output, made: &Generated, index: usize) -> Result<(), Failure> {
    if output.is_json() {
        output.json_line(made)?;
        return output.flush();
    }
    write!(output, "{}{}", if index == 0 { "" } else { "\n" }, made.puzzle)?;
    output.flush()?;
    let facts = match made.length {
        Some(length) => format!("{}, proved shortest", counted(length, "move")),
        None => "Solvable, length not proved".into(),
    };
    message(format_args!("{FAINT}{facts}. Seed {}.{FAINT:#}", made.seed));
    Ok(())
}

fn explain(shortfall: &Shortfall, made: usize, count: usize) {
    let progress = if count > 1 { format!(" after {made} of {count}") } else { String::new() };
    message(format_args!("{CAUTION}Stopped{progress}:{CAUTION:#} {shortfall}."));
    if let Some(closest) = &shortfall.closest {
        message(format_args!("\n{}", closest.puzzle));
    }
    message(format_args!("Ask for less, change the --size, or search for longer with --time-limit."));
}
