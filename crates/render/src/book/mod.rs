//! A booklet to print: a title page, the puzzles, and the answers at the back.

mod answers;
mod cover;
mod entry;
mod puzzles;

use loyd::{Budget, Error, ErrorCode};

pub use self::entry::Entry;
use crate::formats::pdf;
use crate::lettering::{title_warning, writable_title};
use crate::memory::figure_bytes;
use crate::page::{Paper, add_footer};

const DEFAULT_TITLE: &str = "Puzzles";

/// The choices for a booklet.
///
/// ```
/// use loyd_render::{Book, Entry, Paper};
///
/// let puzzle: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
/// let moves = puzzle.clone().play("RDRD")?;
/// let entry = Entry::new(&puzzle.scene())?.rules(&puzzle.rules()).answer("4 moves.").moves(&moves)?;
/// assert!(Book::new().title("Sunday").paper(Paper::Letter).encode(&[entry])?.starts_with(b"%PDF-"));
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    title: String,
    paper: Paper,
    per_page: usize,
    budget: Budget,
}

impl Default for Book {
    fn default() -> Self {
        Self::new()
    }
}

impl Book {
    /// The most puzzles in one book.
    pub const MOST_ENTRIES: usize = 1000;
    /// The most puzzles on one page.
    pub const MOST_PER_PAGE: usize = 6;

    /// A4, with up to four puzzles a page.
    pub fn new() -> Self {
        Self { title: DEFAULT_TITLE.into(), paper: Paper::default(), per_page: 4, budget: Budget::new() }
    }

    /// Sets the title for the first page and the footers.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts up to this many puzzles on a page, and fewer where their cells would be too small.
    pub fn per_page(self, most: usize) -> Self {
        Self { per_page: most.clamp(1, Self::MOST_PER_PAGE), ..self }
    }

    /// Draws within the time and memory of `budget`. Past them, the error has a [`limit`](Error::limit).
    pub fn budget(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// How the printed title will differ from the one given, if the font lacks some of it.
    pub fn font_warning(&self) -> Option<String> {
        title_warning(&self.title)
    }

    /// Refuses a number of puzzles that makes no book, so that a caller need not solve them first.
    #[doc(hidden)]
    pub fn check_entry_count(count: usize) -> Result<(), Error> {
        match count {
            0 => Err(Error::new(ErrorCode::Empty, "a book needs at least one puzzle")),
            1..=Self::MOST_ENTRIES => Ok(()),
            _ => {
                let message = format!("{count} puzzles are too many for a book; the limit is {}", Self::MOST_ENTRIES);
                Err(Error::new(ErrorCode::TooLarge, message).with_help("split them into several books"))
            }
        }
    }

    /// The bytes of a PDF of `entries`, numbered from 1.
    pub fn encode(&self, entries: &[Entry]) -> Result<Vec<u8>, Error> {
        Self::check_entry_count(entries.len())?;
        let title = writable_title(&self.title).unwrap_or_else(|| DEFAULT_TITLE.into());
        // One page is held at a time. Its boards, and their text, are like a few of the largest.
        let largest = entries.iter().map(|entry| figure_bytes(&entry.scene, &entry.moves)).max().unwrap_or(0);
        let budget = &self.budget.reserve(entries.len().min(Self::MOST_PER_PAGE) * largest)?.reserve(2 * largest)?;
        let ranges = puzzles::paginate(entries, self.per_page, self.paper, budget)?;
        let cover = cover::page(&title, entries, ranges.len() + 2, self.paper);
        let puzzles = ranges.into_iter().map(|range| puzzles::page(entries, range, self.paper));
        let numbered = puzzles.chain(answers::pages(entries, self.paper)).zip(2..).map(|(mut page, number)| {
            add_footer(&mut page, &title, number);
            page
        });
        pdf::encode([cover].into_iter().chain(numbered), &self.title, budget)
    }
}
