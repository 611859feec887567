use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use loyd::{Budget, Error, ErrorCode, Limit, Outcome, Progress, Puzzle, Status, decode_text};
use loyd_api::{Context, Limits, PaperSize, Rules, book_entry, summary};
use loyd_render::{Book, Entry, Format, Length, Wording};

use crate::exit::{Exit, Failure};
use crate::output::{Output, message, warn};
use crate::picture_file::{format_of, write_file};
use crate::save::check_destination;
use crate::{input, limits};

/// For one puzzle, so that a limit chosen to hurry the searches does not cost the finished book.
const MIN_DRAWING_TIME: Duration = Duration::from_secs(1);

/// Make a PDF book of puzzles to print, with rules, grades and answers
#[derive(clap::Args)]
#[command(after_help = "\
Each puzzle is searched for up to 30 seconds, or --time-limit. One with no answer by then is printed without one.

Examples:
  loyd book klondike huarong-dao fifteen -o book.pdf
  loyd generate rook --count 12 --difficulty easy,medium,hard --json | loyd book --batch - -o mazes.pdf
  loyd book --batch levels.jsonl --paper 6x9in --gutter 0.25in --greyscale -o inside.pdf
  loyd book --print-wording > wording.txt")]
pub struct BookCommand {
    /// Each a file, - for standard input, a catalogue name, or the puzzle text
    #[arg(value_name = "PUZZLE", required_unless_present_any = ["batch", "print_wording"])]
    puzzles: Vec<String>,

    /// Add one puzzle from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<String>,

    /// The file to write
    #[arg(short, long, value_name = "FILE.pdf", required_unless_present = "print_wording")]
    output: Option<PathBuf>,

    /// The title of the book (default: Puzzles)
    #[arg(long)]
    title: Option<String>,

    /// The author, for the title page
    #[arg(long, value_name = "NAME")]
    author: Option<String>,

    /// Take the title, the author and any fixed wording from this file's lines of key: text
    #[arg(long, value_name = "FILE")]
    wording: Option<String>,

    /// Print a wording file with every key, to edit or translate, and make no book
    #[arg(long, conflicts_with_all = ["puzzles", "batch", "output"])]
    print_wording: bool,

    /// The paper: a4, a5, letter, or a size such as 6x9in or 150x210mm
    #[arg(long, default_value = "a4")]
    paper: PaperSize,

    /// Extra margin on the bound side of each page, such as 0.25in or 8mm
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    gutter: Option<Length>,

    /// Use black ink alone
    #[arg(long, alias = "grayscale")]
    greyscale: bool,

    /// The most puzzles on a page, from 1 to 6; large boards take more room
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=Book::MOST_PER_PAGE as i64))]
    per_page: u8,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    limits: Limits,
}

fn length(text: &str) -> Result<Length, &'static str> {
    text.parse().map_err(|_| "give a length with its unit, such as 0.25in or 8mm")
}

impl BookCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let wording: Wording = match &self.wording {
            Some(path) => decode_text(&input::contents(path)?)?.parse()?,
            None => Wording::default(),
        };
        let Some(path) = &self.output else { return write!(output, "{wording}").map(|()| Exit::Done) };
        if format_of(path).ok() != Some(Format::Pdf) {
            let complaint = format!("a book is a PDF, but {} does not end in .pdf", path.display());
            return Err(Error::new(ErrorCode::BadValue, complaint).into());
        }
        let book = self.book(wording);
        book.check_layout()?;
        let puzzles = self.load()?;
        check_destination(path)?;
        let context = limits::context(&self.limits);
        let budget = &context.budget;
        book.font_warning().into_iter().for_each(warn);
        let file = self.answer_all(&puzzles, &context).and_then(|entries| {
            let left = budget.reserve(entries.iter().map(Entry::bytes).sum()).map_err(Error::from)?.with_clock();
            let time =
                budget.time_limit().map(|limit| limit.max(MIN_DRAWING_TIME).saturating_mul(entries.len() as u32));
            Ok(book.budget(&time.into_iter().fold(left, Budget::with_time_limit)).encode(&entries)?)
        });
        match file {
            Err(Failure::Error(error)) if error.limit() == Some(Limit::Memory) => {
                Err(error.with_help("raise --memory-limit, or split the puzzles into several books").into())
            }
            file => write_file(output, path, &file?).map(|()| Exit::Done),
        }
    }

    fn book(&self, wording: Wording) -> Book {
        let book = Book::new().wording(wording).paper(self.paper.0).per_page(self.per_page.into());
        let book = self.author.iter().fold(self.title.iter().fold(book, Book::title), Book::author);
        book.gutter(self.gutter.unwrap_or_default()).greyscale(self.greyscale)
    }

    /// Every puzzle. Any bad one refuses the book, before any search.
    fn load(&self) -> Result<Vec<Puzzle>, Error> {
        let options = self.rules.options();
        let lines = self.batch.as_deref().map_or(Ok(Vec::new()), |path| input::batch(path, &options))?;
        Book::check_entry_count(self.puzzles.len() + lines.len())?;
        let named = self
            .puzzles
            .iter()
            .zip(1..)
            .map(|(text, number)| ("puzzle", number, input::load_argument(text, &self.rules)));
        let listed = lines.iter().map(|line| ("line", line.line(), line.read(&options)));
        let checked = named.chain(listed).map(|(noun, number, puzzle)| {
            let checked = puzzle.and_then(|puzzle| {
                Entry::check_size(puzzle.size())?;
                for warning in loyd_render::font_warnings(&puzzle.scene()) {
                    warn(format_args!("{noun} {number}: {warning}"));
                }
                Ok(puzzle)
            });
            checked.inspect_err(|_| message(format_args!("No book was made, because of {noun} {number}.")))
        });
        checked.collect()
    }

    /// The finished entries. They and all the searches share one memory limit.
    fn answer_all(&self, puzzles: &[Puzzle], context: &Context) -> Result<Vec<Entry>, Failure> {
        // A book whose boards alone do not fit is refused before any search.
        let boards = puzzles.iter().map(|puzzle| Ok(Entry::new(&puzzle.scene())?.bytes()));
        let boards = boards.collect::<Result<Vec<_>, Error>>()?;
        let held = AtomicUsize::new(boards.iter().sum());
        let budget = &context.budget;
        let answer = |index: usize, sharers: usize| {
            let left = budget.clone().with_clock().reserve(held.load(Relaxed))?;
            if left.check() == Err(Limit::Cancelled) {
                return Err(Limit::Cancelled.into());
            }
            let (threads, memory) = (left.threads() / sharers, left.memory_limit() / sharers);
            let mut context = context.with_budget(left.with_threads(threads).with_memory_limit(memory));
            context.puzzles_ahead = puzzles.len() - index - 1;
            book_entry(&puzzles[index], &context)
        };
        let (workers, mut entries, mut out_of_memory) = (budget.threads().min(puzzles.len()), Vec::new(), Vec::new());
        let keep = |index: usize, (entry, outcome): (Entry, Outcome)| {
            if outcome.status != Status::Solved && outcome.limit != Some(Limit::Cancelled) {
                warn(format_args!("puzzle {}: {}.", index + 1, summary(&outcome)));
            }
            held.fetch_add(entry.bytes() - boards[index], Relaxed);
            entry
        };
        let work = |index| Some(answer(index, workers));
        loyd_search::run_in_order(workers, 0..puzzles.len(), work, |index, result| -> Result<(), Failure> {
            let (entry, outcome) = result?;
            if workers > 1 && outcome.limit == Some(Limit::Memory) {
                out_of_memory.push(index);
                entries.push(entry);
            } else {
                entries.push(keep(index, (entry, outcome)));
            }
            budget.report(Progress::new("solving the puzzles", entries.len() as u64).of(puzzles.len() as u64));
            Ok(())
        })?;
        // A puzzle that did not fit in its share is searched again, alone.
        for index in out_of_memory {
            entries[index] = keep(index, answer(index, 1)?);
        }
        Ok(entries)
    }
}
