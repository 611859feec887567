//! One puzzle of a book, with all that is printed about it.

use loyd::Grade;
use loyd::scene::{Move, Scene};
use loyd::{Cell, Error, ErrorCode, Size};

use crate::drawing::{Drawing, Path, Point, Text, font, point};
use crate::figure::{Board, badge};
use crate::lettering::StandIns;
use crate::memory::{moves_bytes, scene_bytes};
use crate::picture::check_move_count;
use crate::survey::check_moves_fit;
use crate::theme;

/// On a page, the cells of such a board are about 3 mm wide.
const LONGEST_SIDE: usize = 50;

/// A puzzle for a [`Book`](crate::Book).
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) scene: Scene,
    stand_ins: StandIns,
    pub(super) rules: Vec<String>,
    pub(super) grade: Option<Grade>,
    pub(super) answer: Vec<String>,
    pub(super) moves: Vec<Move>,
}

impl Entry {
    /// A puzzle with no rules, grade or answer yet. A board too large for a page is refused.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Self::check_size(scene.size)?;
        let stand_ins = StandIns::new(scene);
        let scene = stand_ins.scene(scene);
        Ok(Self { scene, stand_ins, rules: Vec::new(), grade: None, answer: Vec::new(), moves: Vec::new() })
    }

    /// Refuses a board that no page can hold, so that a caller need not make its scene first.
    #[doc(hidden)]
    pub fn check_size(size: Size) -> Result<(), Error> {
        if size.rows.max(size.columns) <= LONGEST_SIDE {
            return Ok(());
        }
        let message = format!("a {size} board is too large for a page; the limit is {LONGEST_SIDE} a side");
        Err(Error::new(ErrorCode::TooLarge, message).with_help("draw it on its own with loyd render"))
    }

    /// About the memory that it holds.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        let words: usize = self.rules.iter().chain(&self.answer).map(String::capacity).sum();
        size_of::<Self>() + scene_bytes(&self.scene) + moves_bytes(&self.moves) + words
    }

    /// Sets the sentences that are printed with the board.
    pub fn rules(self, rules: &[String]) -> Self {
        Self { rules: rules.iter().map(|rule| self.stand_ins.sentence(rule)).collect(), ..self }
    }

    /// Sets how hard it is.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Adds a paragraph to its answer.
    pub fn answer(mut self, paragraph: &str) -> Self {
        self.answer.push(self.stand_ins.sentence(paragraph));
        self
    }

    /// Ends its answer with these moves in words, and as arrows if it is a maze. There may be up to
    /// [`Picture::MOST_MOVES`](crate::Picture::MOST_MOVES).
    pub fn moves(self, moves: &[Move]) -> Result<Self, Error> {
        check_move_count(moves.len() as u64)?;
        check_moves_fit(&self.scene, moves)?;
        Ok(Self { moves: self.stand_ins.moves(moves), ..self })
    }

    /// The board, with its rows and columns named if the rules speak of cells.
    pub(super) fn board(&self) -> Board<'_> {
        let mut words = self.rules.iter().flat_map(|rule| rule.split(|letter: char| !letter.is_alphanumeric()));
        let names_from = words.any(|word| word.parse::<Cell>().is_ok()).then_some(Cell::new(0, 0));
        Board { names_from, ..Board::new(&self.scene) }
    }

    /// Its number, name and grade over a line, `width` wide, in text of `size`.
    pub(super) fn heading(&self, number: usize, width: f32, size: f32) -> Drawing {
        let (mut heading, radius) = (Drawing::new(width, 2.2 * size), 0.72 * size);
        let reach = radius.max(0.42 * radius * (number.ilog10() + 1) as f32 + 0.2 * radius);
        heading.items.extend(badge(number, point(reach, radius), radius, theme::INK));
        let grade_width =
            self.grade.map_or(0.0, |grade| add_grade(&mut heading, grade, point(width, radius), 0.72 * size));
        let left = 2.0 * reach + 0.5 * size;
        let title = self.scene.title.clone().unwrap_or_else(|| format!("Puzzle {number}"));
        let title = font::shortened(&title, size, width - left - grade_width - size / 2.0);
        heading.add(Text::new(&title, point(left, radius), size, theme::INK));
        heading.add(Path::line([point(0.0, 1.9 * size), point(width, 1.9 * size)]).stroked(theme::RULE, 0.6));
        heading
    }
}

/// The grade as a word and a row of dots that end at `right`. Returns its width.
fn add_grade(heading: &mut Drawing, grade: Grade, right: Point, size: f32) -> f32 {
    let pitch = 0.85 * size;
    for (place, &level) in Grade::ALL.iter().rev().enumerate() {
        let dot = Path::circle(right - point((place as f32 + 0.4) * pitch, 0.0), 0.28 * size);
        heading.add(dot.filled(if level <= grade { theme::ACCENT } else { theme::PAPER }).edged(theme::ACCENT, 0.7));
    }
    let dots = (Grade::ALL.len() as f32 + 0.4) * pitch;
    let word = Text::new(&grade.to_string(), right - point(dots, 0.0), size, theme::MUTED).flush_right();
    let width = dots + word.width;
    heading.add(word);
    width
}

/// `paragraph` as one drawing for each line.
pub(super) fn lines(paragraph: &str, width: f32, size: f32) -> impl Iterator<Item = Drawing> + use<> {
    font::wrapped(paragraph, size, width).into_iter().map(move |words| {
        let mut line = Drawing::new(width, 1.4 * size);
        line.add(Text::new(&words, point(0.0, 0.7 * size), size, theme::INK));
        line
    })
}
