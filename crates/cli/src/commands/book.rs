use std::path::PathBuf;
use std::time::Duration;

use loyd::{Budget, Error, ErrorCode, Kind, Limit, Outcome, Progress, Puzzle, SolveOptions, Status};
use loyd_render::{Book, Entry, Format, Paper, Picture};

use crate::batch::run_in_order;
use crate::exit::{Exit, Failure};
use crate::input::KeyArgs;
use crate::limits::LimitArgs;
use crate::output::{CAUTION, Output, message};
use crate::picture_file::{format_of, length_in_words, parse_paper, warn_about_font, write_file};
use crate::save::check_destination;
use crate::{interrupt, table_cache};

/// A longer solution is given by its length alone. This many letters fill about a page.
const MOST_MOVES_PRINTED: u64 = 5000;
/// For one puzzle, so that a hopeless one cannot hold up the book.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// Grading solves again, and a search that proves nothing would take all the time that it is given.
const ROUGH_GRADING_TIME: Duration = Duration::from_millis(250);

/// Make a PDF booklet of puzzles to print, with rules, grades and answers
#[derive(clap::Args)]
#[command(after_help = "\
Each puzzle is searched for up to 30 seconds, or --time-limit. One with no answer by then is printed without one.

Examples:
  loyd book klondike huarong-dao fifteen -o book.pdf
  loyd generate rook --count 12 --difficulty easy,medium,hard --json | loyd book --batch - -o mazes.pdf")]
pub struct BookCommand {
    /// Each a file, - for standard input, a catalogue name, or the puzzle text
    #[arg(value_name = "PUZZLE", required_unless_present = "batch")]
    puzzles: Vec<String>,

    /// Add one puzzle from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<String>,

    /// The file to write
    #[arg(short, long, value_name = "FILE.pdf")]
    output: PathBuf,

    /// The title of the booklet
    #[arg(long, default_value = "Puzzles")]
    title: String,

    /// The paper: a4 or letter
    #[arg(long, default_value = "a4", value_parser = parse_paper)]
    paper: Paper,

    /// The most puzzles on a page, from 1 to 6; large boards take more room
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=Book::MOST_PER_PAGE as i64))]
    per_page: u8,

    #[command(flatten)]
    keys: KeyArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl BookCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        if format_of(&self.output).ok() != Some(Format::Pdf) {
            let complaint = format!("a book is a PDF, but {} does not end in .pdf", self.output.display());
            return Err(Error::new(ErrorCode::BadValue, complaint).into());
        }
        check_destination(&self.output)?;
        let Some(entries) = self.answer_all(&self.load()?)? else {
            message(format_args!("{CAUTION}Stopped:{CAUTION:#} {}. Nothing was written.", Limit::Cancelled));
            return Ok(Exit::Limit);
        };
        let book = Book::new().title(&self.title).paper(self.paper).per_page(self.per_page.into());
        warn_about_font(book.font_warning(), "");
        write_file(output, &self.output, &book.encode(&entries)?).map(|()| Exit::Done)
    }

    /// Every puzzle with its unanswered entry. Any bad one refuses the book, before any search.
    fn load(&self) -> Result<Vec<(Puzzle, Entry)>, Error> {
        let lines = self.batch.as_deref().map_or(Ok(Vec::new()), |path| self.keys.batch_lines(path))?;
        Book::check_entry_count(self.puzzles.len() + lines.len())?;
        let named = self.puzzles.iter().zip(1..).map(|(text, number)| ("puzzle", number, self.keys.load(text)));
        let listed = lines.iter().map(|line| ("line", line.number, self.keys.load_line(line)));
        let entered = named.chain(listed).map(|(noun, number, puzzle)| {
            let entered = puzzle.and_then(|puzzle| {
                let scene = puzzle.scene();
                warn_about_font(loyd_render::font_warnings(&scene), &format!("{noun} {number}: "));
                Entry::new(&scene).map(|entry| entry.rules(&puzzle.rules())).map(|entry| (puzzle, entry))
            });
            entered.inspect_err(|_| message(format_args!("No book was made, because of {noun} {number}.")))
        });
        entered.collect()
    }

    /// The finished entries, or `None` after Ctrl-C.
    fn answer_all(&self, puzzles: &[(Puzzle, Entry)]) -> Result<Option<Vec<Entry>>, Failure> {
        let threads = self.limits.threads();
        let workers = threads.min(puzzles.len());
        let budget = self.limits.budget_among(workers).with_threads(threads / workers);
        let options = SolveOptions::new().tables(table_cache::tables());
        let cancelled = || interrupt::cancel().is_cancelled();
        let work = |index: usize| {
            let ((puzzle, entry), options) =
                (&puzzles[index], options.clone().puzzles_ahead(puzzles.len() - index - 1));
            (!cancelled()).then(|| answered(puzzle, entry.clone(), &options, &budget))
        };
        let mut entries = Vec::new();
        run_in_order(puzzles.len(), workers, work, |index, result| {
            let (entry, outcome) = result?;
            if outcome.status != Status::Solved && !cancelled() {
                message(format_args!("{CAUTION}warning:{CAUTION:#} puzzle {}: {}", index + 1, summary(&outcome)));
            }
            entries.push(entry);
            budget.report(Progress::new("solving the puzzles", entries.len() as u64).of(puzzles.len() as u64));
            Ok(())
        })?;
        Ok((!cancelled()).then_some(entries))
    }
}

/// `entry` with the puzzle's answer and, if it has one, its grade.
fn answered(puzzle: &Puzzle, entry: Entry, options: &SolveOptions, budget: &Budget) -> Result<(Entry, Outcome), Error> {
    let outcome = puzzle.solve(options, &bounded(budget, puzzle))?;
    let mut entry = entry.answer(&summary(&outcome));
    let Some(moves) = &outcome.moves else { return Ok((entry, outcome)) };
    entry = match moves.length() {
        length if length <= Picture::MOST_MOVES as u64 => entry.moves(&puzzle.clone().play(&moves.to_string())?)?,
        length if length <= MOST_MOVES_PRINTED => entry.answer("As loyd verify reads them:").answer(&moves.to_string()),
        _ => entry.answer("They are too many to print; loyd solve lists them."),
    };
    let mut budget = bounded(budget, puzzle);
    if !outcome.optimal {
        budget = budget.with_time_limit(ROUGH_GRADING_TIME);
    }
    if let Some(difficulty) = puzzle.difficulty(options, &budget)? {
        entry = entry.grade(difficulty.grade);
    }
    Ok((entry, outcome))
}

/// The budget for one search that begins now. Tiles have a default of their own, and would use all of a longer one.
fn bounded(budget: &Budget, puzzle: &Puzzle) -> Budget {
    let fresh = budget.clone().with_clock();
    let has_limit = budget.time_limit().is_some() || puzzle.kind() == Kind::Tiles;
    if has_limit { fresh } else { fresh.with_time_limit(DEFAULT_TIME_LIMIT) }
}

fn summary(outcome: &Outcome) -> String {
    let reason = outcome.reason.as_deref().unwrap_or_default();
    match (outcome.length, outcome.status) {
        (Some(length), _) => format!("{}.", length_in_words(length, outcome.optimal)),
        (None, Status::Unsolvable) => format!("It cannot be solved: {reason}."),
        (None, _) => format!("No answer was found: {reason}."),
    }
}
