use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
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
use crate::table_cache;

/// A longer solution is given by its length alone. This many letters fill about a page.
const MOST_MOVES_PRINTED: u64 = 5000;
/// For one puzzle, so that a hopeless one cannot hold up the book.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// Grading solves again, and a search that proves nothing would take all the time that it is given.
const ROUGH_GRADING_TIME: Duration = Duration::from_millis(250);
/// For one puzzle, so that a limit chosen to hurry the searches does not cost the finished book.
const LEAST_DRAWING_TIME: Duration = Duration::from_secs(1);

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
        let puzzles = self.load()?;
        check_destination(&self.output)?;
        let budget = self.limits.budget();
        let book = Book::new().title(&self.title).paper(self.paper).per_page(self.per_page.into());
        warn_about_font(book.font_warning(), "");
        let file = self.answer_all(&puzzles, &budget).and_then(|entries| {
            let left = budget.reserve(entries.iter().map(Entry::bytes).sum()).map_err(Error::from)?.with_clock();
            let time =
                budget.time_limit().map(|limit| limit.max(LEAST_DRAWING_TIME).saturating_mul(entries.len() as u32));
            Ok(book.budget(&time.into_iter().fold(left, Budget::with_time_limit)).encode(&entries)?)
        });
        match file {
            Err(Failure::Refused(error)) if error.limit() == Some(Limit::Memory) => {
                Err(error.with_help("raise --memory-limit, or split the puzzles into several books").into())
            }
            file => write_file(output, &self.output, &file?).map(|()| Exit::Done),
        }
    }

    /// Every puzzle. Any bad one refuses the book, before any search.
    fn load(&self) -> Result<Vec<Puzzle>, Error> {
        let lines = self.batch.as_deref().map_or(Ok(Vec::new()), |path| self.keys.batch_lines(path))?;
        Book::check_entry_count(self.puzzles.len() + lines.len())?;
        let named = self.puzzles.iter().zip(1..).map(|(text, number)| ("puzzle", number, self.keys.load(text)));
        let listed = lines.iter().map(|line| ("line", line.number, self.keys.load_line(line)));
        let checked = named.chain(listed).map(|(noun, number, puzzle)| {
            let checked = puzzle.and_then(|puzzle| {
                Entry::check_size(puzzle.size())?;
                warn_about_font(loyd_render::font_warnings(&puzzle.scene()), &format!("{noun} {number}: "));
                Ok(puzzle)
            });
            checked.inspect_err(|_| message(format_args!("No book was made, because of {noun} {number}.")))
        });
        checked.collect()
    }

    /// The finished entries. They and all the searches share one memory limit.
    fn answer_all(&self, puzzles: &[Puzzle], budget: &Budget) -> Result<Vec<Entry>, Failure> {
        // A book whose boards alone do not fit is refused before any search.
        let boards = puzzles.iter().map(|puzzle| Ok(Entry::new(&puzzle.scene())?.bytes()));
        let boards = boards.collect::<Result<Vec<_>, Error>>()?;
        let held = AtomicUsize::new(boards.iter().sum());
        let options = SolveOptions::new().tables(table_cache::tables());
        let answer = |index: usize, sharers: usize| {
            let left = budget.clone().with_clock().reserve(held.load(Relaxed))?;
            if left.check() == Err(Limit::Cancelled) {
                return Err(Limit::Cancelled.into());
            }
            let (threads, memory) = (left.threads() / sharers, left.memory_limit() / sharers);
            let options = options.clone().puzzles_ahead(puzzles.len() - index - 1);
            answered(&puzzles[index], &options, &left.with_threads(threads).with_memory_limit(memory))
        };
        let (workers, mut entries, mut cramped) = (budget.threads().min(puzzles.len()), Vec::new(), Vec::new());
        let keep = |index: usize, (entry, outcome): (Entry, Outcome)| {
            if outcome.status != Status::Solved && outcome.limit != Some(Limit::Cancelled) {
                message(format_args!("{CAUTION}warning:{CAUTION:#} puzzle {}: {}", index + 1, summary(&outcome)));
            }
            held.fetch_add(entry.bytes() - boards[index], Relaxed);
            entry
        };
        let work = |index| Some(answer(index, workers));
        run_in_order(puzzles.len(), workers, work, |index, result| {
            let (entry, outcome) = result?;
            if workers > 1 && outcome.limit == Some(Limit::Memory) {
                cramped.push(index);
                entries.push(entry);
            } else {
                entries.push(keep(index, (entry, outcome)));
            }
            budget.report(Progress::new("solving the puzzles", entries.len() as u64).of(puzzles.len() as u64));
            Ok(())
        })?;
        // A puzzle that did not fit in its share is searched again, alone.
        for index in cramped {
            entries[index] = keep(index, answer(index, 1)?);
        }
        Ok(entries)
    }
}

/// The puzzle's entry, with its answer and, if it has one, its grade.
fn answered(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Result<(Entry, Outcome), Error> {
    let mut outcome = puzzle.solve(options, &bounded(budget, puzzle))?;
    let mut entry = Entry::new(&puzzle.scene())?.rules(&puzzle.rules()).answer(&summary(&outcome));
    let Some(moves) = outcome.moves.take() else { return Ok((entry, outcome)) };
    entry = match moves.length() {
        length if length <= Picture::MOST_MOVES as u64 => entry.moves(&puzzle.clone().play(&moves.to_string())?)?,
        length if length <= MOST_MOVES_PRINTED => entry.answer("As loyd verify reads them:").answer(&moves.to_string()),
        _ => entry.answer("They are too many to print; loyd solve lists them."),
    };
    let mut budget = bounded(budget, puzzle);
    if !outcome.optimal {
        let time = budget.time_limit().map_or(ROUGH_GRADING_TIME, |limit| limit.min(ROUGH_GRADING_TIME));
        budget = budget.with_time_limit(time);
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
