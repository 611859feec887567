//! One puzzle of a book, with all that is printed about it.

use loyd::instructions::{Instructions, Sentence};
use loyd::scene::{Move, Scene};
use loyd::{Cell, Error, ErrorCode, Grade, Outcome, Puzzle, Size, Status};

use super::layout::Layout;
use super::notation::names_origins;

use crate::drawing::{Drawing, Path, Point, Text, font, point};
use crate::figure::{Board, badge};
use crate::lettering::StandIns;
use crate::memory::{moves_bytes, scene_bytes};
use crate::picture::{Picture, check_move_count};
use crate::survey::check_moves_fit;
use crate::{phrases, theme};

/// On a page, the cells of such a board are about 3 mm wide.
const LONGEST_SIDE: usize = 50;
/// A longer solution is given by its length alone. This many letters fill about a page.
const MAX_MOVES_PRINTED: u64 = 5000;

/// A puzzle for a [`Book`](crate::Book).
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) scene: Scene,
    stand_ins: StandIns,
    rules: Vec<String>,
    pub(super) instructions: Option<Instructions>,
    /// The length of its answer.
    pub(super) target: Option<u64>,
    verdict: Vec<Sentence>,
    pub(super) grade: Option<Grade>,
    answer: Vec<String>,
    pub(super) moves: Vec<Move>,
}

impl Entry {
    /// A puzzle with no rules, grade or answer yet. A board too large for a page is refused.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Self::check_size(scene.size)?;
        let stand_ins = StandIns::new(scene);
        let scene = stand_ins.scene(scene);
        Ok(Self {
            scene,
            stand_ins,
            rules: Vec::new(),
            instructions: None,
            target: None,
            verdict: Vec::new(),
            grade: None,
            answer: Vec::new(),
            moves: Vec::new(),
        })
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
        let words: usize = self
            .rules
            .iter()
            .chain(&self.answer)
            .chain(self.verdict.iter().map(|line| &line.value))
            .map(String::capacity)
            .sum();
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

    /// Ends its answer with a list of these moves, and as arrows if it is a maze. There may be up to
    /// [`Picture::MOST_MOVES`](crate::Picture::MOST_MOVES).
    pub fn moves(self, moves: &[Move]) -> Result<Self, Error> {
        check_move_count(moves.len() as u64)?;
        check_moves_fit(&self.scene, moves)?;
        Ok(Self { moves: self.stand_ins.moves(moves), ..self })
    }

    /// Sets the rules of its kind. A book gives them once, at the head of a section that holds all such entries.
    pub fn instructions(self, mut instructions: Instructions) -> Self {
        instructions.notes.iter_mut().for_each(|note| note.value = self.stand_ins.sentence(&note.value));
        Self { instructions: Some(instructions), ..self }
    }

    /// Sets the target and the answer from the `outcome` of solving `puzzle`, which is the one in its scene.
    pub fn solved(mut self, puzzle: &Puzzle, outcome: &Outcome) -> Result<Self, Error> {
        self.target = outcome.length.filter(|&length| length > 0);
        self.verdict = vec![match outcome.length {
            Some(0) => phrases::ALREADY_SOLVED.into(),
            Some(1) => phrases::ONE_MOVE.into(),
            Some(length) => if outcome.optimal { phrases::SHORTEST } else { phrases::FOUND }.with(length),
            None if outcome.status == Status::Unsolvable => phrases::UNSOLVABLE.into(),
            None => phrases::NOT_FOUND.into(),
        }];
        let Some(moves) = &outcome.moves else { return Ok(self) };
        if moves.length() <= Picture::MOST_MOVES as u64 {
            return self.moves(&puzzle.clone().play(&moves.to_string())?);
        }
        self.verdict.push(match moves.length() {
            ..=MAX_MOVES_PRINTED => phrases::IN_NOTATION.with(self.stand_ins.sentence(&moves.to_string())),
            _ => phrases::TOO_MANY.into(),
        });
        Ok(self)
    }

    /// What is printed with the board.
    pub(super) fn notes(&self, layout: Layout<'_>) -> impl Iterator<Item = String> {
        let own = self.instructions.iter().flat_map(|instructions| &instructions.notes);
        own.map(move |note| layout.wording.say(note)).chain(self.rules.iter().cloned())
    }

    /// The paragraphs of its answer.
    pub(super) fn answer_text(&self, layout: Layout<'_>) -> impl Iterator<Item = String> {
        self.verdict.iter().map(move |sentence| layout.wording.say(sentence)).chain(self.answer.iter().cloned())
    }

    /// The board, with its rows and columns named if its notes or its moves speak of cells.
    pub(super) fn board<'a>(&'a self, layout: Layout<'a>) -> Board<'a> {
        let names_cells = |note: String| {
            note.split(|letter: char| !letter.is_alphanumeric()).any(|word| word.parse::<Cell>().is_ok())
        };
        let names_from = (self.notes(layout).any(names_cells) || names_origins(&self.scene)).then_some(Cell::new(0, 0));
        Board { scene: &self.scene, names_from, goal_board: Some(layout.wording.text(phrases::GOAL_BOARD)) }
    }

    pub(super) fn name(&self, number: usize, layout: Layout<'_>) -> String {
        self.scene.title.clone().unwrap_or_else(|| layout.say(phrases::PUZZLE.with(number)))
    }

    /// Its number, `title` and grade over a line, `width` wide, in text of `size`.
    pub(super) fn heading(&self, number: usize, title: &str, width: f32, size: f32, layout: Layout<'_>) -> Drawing {
        let (mut heading, radius) = (Drawing::new(width, 2.2 * size), 0.72 * size);
        let reach = radius.max(0.42 * radius * (number.ilog10() + 1) as f32 + 0.2 * radius);
        heading.items.extend(badge(number, point(reach, radius), radius, theme::INK));
        let grade_width =
            self.grade.map_or(0.0, |grade| add_grade(&mut heading, grade, point(width, radius), 0.72 * size, layout));
        let left = 2.0 * reach + 0.5 * size;
        let title = font::shortened(title, size, width - left - grade_width - size / 2.0);
        heading.add(Text::new(&title, point(left, radius), size, theme::INK));
        heading.add(Path::line([point(0.0, 1.9 * size), point(width, 1.9 * size)]).stroked(theme::RULE, 0.6));
        heading
    }
}

/// The grade as a word and a row of dots that end at `right`. Returns its width.
fn add_grade(heading: &mut Drawing, grade: Grade, right: Point, size: f32, layout: Layout<'_>) -> f32 {
    let pitch = 0.85 * size;
    for (place, &level) in Grade::ALL.iter().rev().enumerate() {
        let dot = Path::circle(right - point((place as f32 + 0.4) * pitch, 0.0), 0.28 * size);
        heading.add(dot.filled(if level <= grade { theme::ACCENT } else { theme::PAPER }).edged(theme::ACCENT, 0.7));
    }
    let dots = (Grade::ALL.len() as f32 + 0.4) * pitch;
    let word = match grade {
        Grade::Easy => phrases::EASY,
        Grade::Medium => phrases::MEDIUM,
        _ => phrases::HARD,
    };
    let word = Text::new(
        &font::shortened(&layout.say(word), size, right.x / 3.0),
        right - point(dots, 0.0),
        size,
        theme::MUTED,
    )
    .flush_right();
    let width = dots + word.width;
    heading.add(word);
    width
}
