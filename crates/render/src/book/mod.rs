//! A book to print: a title page, the contents, a section for each kind of puzzle, and the answers at the back.

mod answers;
mod contents;
mod cover;
mod entry;
mod flow;
mod layout;
mod notation;
mod puzzles;
mod section;
#[cfg(test)]
mod tests;

use loyd::{Budget, Error, ErrorCode};

use self::contents::Line;
pub use self::entry::Entry;
use self::layout::Layout;
use crate::drawing::Drawing;
use crate::formats::pdf::{self, Document};
use crate::lettering::{font_warning, writable_title};
use crate::memory::figure_bytes;
use crate::page::{Length, Paper};
use crate::phrases::{ANSWERS, AUTHOR, TITLE};
use crate::wording::Wording;

/// The least width that a gutter may leave, in points.
const NARROWEST_BODY: f32 = 180.0;

/// The choices for a booklet.
///
/// ```
/// use loyd_render::{Book, Entry, Paper};
///
/// let puzzle: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
/// let outcome = puzzle.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?;
/// let entry = Entry::new(&puzzle.scene())?.instructions(puzzle.instructions()).solved(&puzzle, &outcome)?;
/// assert!(Book::new().title("Sunday").paper(Paper::Letter).encode(&[entry])?.starts_with(b"%PDF-"));
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    title: Option<String>,
    author: Option<String>,
    wording: Wording,
    gutter: Length,
    is_greyscale: bool,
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
        Self {
            title: None,
            author: None,
            wording: Wording::default(),
            gutter: Length::default(),
            is_greyscale: false,
            paper: Paper::default(),
            per_page: 4,
            budget: Budget::new(),
        }
    }

    /// Sets the title for the first page and the footers.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the author, for the first page.
    pub fn author(self, author: impl Into<String>) -> Self {
        Self { author: Some(author.into()), ..self }
    }

    /// Sets all the fixed wording. A [`title`](Self::title) or an [`author`](Self::author) wins over its own.
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Adds this to the margin on the bound side of each page. A book with a gutter has an even number of pages.
    pub fn gutter(self, gutter: Length) -> Self {
        Self { gutter, ..self }
    }

    /// If true, prints with black ink alone.
    pub fn greyscale(self, is_greyscale: bool) -> Self {
        Self { is_greyscale, ..self }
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

    /// How the printed title and author will differ from those given, if the font lacks some of them.
    pub fn font_warning(&self) -> Option<String> {
        let Document { title, author, .. } = self.document();
        let warnings = [font_warning("title", title), font_warning("author", author)];
        warnings.into_iter().flatten().reduce(|one, other| format!("{one}; {other}"))
    }

    fn document(&self) -> Document<'_> {
        let title = self.title.as_deref().unwrap_or(self.wording.text(TITLE));
        Document {
            title,
            author: self.author.as_deref().unwrap_or(self.wording.text(AUTHOR)),
            is_greyscale: self.is_greyscale,
        }
    }

    fn layout(&self) -> Layout<'_> {
        Layout { paper: self.paper, gutter: self.gutter.points(), wording: &self.wording }
    }

    /// Refuses a gutter that leaves no room, so that a caller need not solve the puzzles first.
    #[doc(hidden)]
    pub fn check_layout(&self) -> Result<(), Error> {
        if self.layout().body().width() >= NARROWEST_BODY {
            return Ok(());
        }
        Err(Error::new(ErrorCode::BadValue, "the gutter leaves too little of the page")
            .with_help("narrow the `gutter`"))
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

    /// The bytes of a PDF of `entries`. They are put in sections by their instructions, and then numbered from 1.
    pub fn encode(&self, entries: &[Entry]) -> Result<Vec<u8>, Error> {
        Self::check_entry_count(entries.len())?;
        self.check_layout()?;
        // One page is held at a time. Its boards, and their text, are like a few of the largest.
        let largest = entries.iter().map(|entry| figure_bytes(&entry.scene, &entry.moves)).max().unwrap_or(0);
        let budget = &self.budget.reserve(entries.len().min(Self::MOST_PER_PAGE) * largest)?.reserve(2 * largest)?;
        self.with_pages(entries, budget, |pages| pdf::encode(pages, self.document(), budget))
    }

    /// Hands `write` the pages, each made when it is asked for.
    fn with_pages<T>(
        &self,
        entries: &[Entry],
        budget: &Budget,
        write: impl FnOnce(&mut dyn Iterator<Item = Drawing>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (document, layout) = (self.document(), self.layout());
        let title = writable_title(document.title).unwrap_or_else(|| TITLE.english.into());
        let (order, sections) = section::sorted(entries, layout);
        let (mut lines, mut parts, mut pages_before) = (Vec::new(), Vec::new(), 0);
        for section in sections {
            let introduction = section.introduction(&order, layout);
            let ranges = puzzles::paginate(&order, section.entries.clone(), self.per_page, layout, budget)?;
            lines.push(Line { title: section.title, entries: section.entries, pages_before });
            pages_before += introduction.len() + ranges.len();
            parts.push(
                introduction.into_iter().chain(ranges.into_iter().map(|range| puzzles::page(&order, range, layout))),
            );
        }
        lines.push(Line { title: layout.say(ANSWERS), entries: 0..0, pages_before });
        let cover = cover::page(&title, &writable_title(document.author).unwrap_or_default(), &order, layout);
        let front = [cover].into_iter().chain(contents::pages(&lines, &order, layout));
        let mut pages = front.chain(parts.into_iter().flatten()).chain(answers::pages(&order, layout)).fuse();
        let mut bound = (1_usize..).map_while(|number| match pages.next() {
            Some(page) => Some(layout.bound(page, number, (number > 1).then_some(&title))),
            None => (layout.gutter > 0.0 && number.is_multiple_of(2)).then(|| self.paper.blank()),
        });
        write(&mut bound)
    }
}
