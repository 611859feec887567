//! The plain model of a sliding-tile puzzle: tiles that may repeat, any number of blanks, and a goal that may leave
//! cells open.

use std::borrow::Cow;
use std::sync::Arc;

use super::board::Board;
use crate::grid::{Direction, Size};
use crate::keyword::keyword_enum;

/// The label of a blank.
pub(super) const BLANK: u32 = 0;
/// In a goal, a cell that may hold anything.
pub(super) const ANY: u32 = u32::MAX;

keyword_enum! {
    /// What counts as one move.
    #[derive(Default)]
    pub(crate) enum Metric as "metric" {
        /// One tile.
        #[default]
        Steps,
        /// A run of tiles in a blank's row or column.
        Slides,
    }
}

impl Metric {
    /// The moves in a path of one blank.
    pub(super) fn length(self, path: &[Direction]) -> u64 {
        (if self == Self::Steps { path.len() } else { path.chunk_by(|one, next| one == next).count() }) as u64
    }
}

/// The blank on one cell goes `count` cells in a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slide {
    pub blank: usize,
    pub direction: Direction,
    pub count: usize,
}

impl Slide {
    /// The blank's cell after each step, as far as the board goes.
    pub fn cells(self, size: Size) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| Some(size.index(size.offset(size.cell(cell), self.direction.offset())?));
        std::iter::successors(next(&self.blank), next).take(self.count)
    }

    /// Whether `next` takes the same blank further the same way.
    pub fn is_continued_by(self, next: Self, size: Size) -> bool {
        self.direction == next.direction && self.cells(size).last() == Some(next.blank)
    }
}

/// What the pieces bear, where that is not their own numbers.
#[derive(Debug)]
struct Legend {
    /// By piece.
    labels: Vec<u32>,
    /// By label.
    names: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    size: Size,
    /// By cell: the number of its piece, from 1, or 0 for a blank. A piece keeps its number as it moves.
    pieces: Vec<u32>,
    legend: Option<Arc<Legend>>,
    /// By cell: a label or [`ANY`]. The board has enough of each label.
    goal: Arc<[u32]>,
    /// Their cells, in order.
    blanks: Vec<usize>,
    is_exact: bool,
    pub metric: Metric,
}

/// Which of two equal tiles stands where does not count.
impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.metric, self.names(), &self.goal) == (other.size, other.metric, other.names(), &other.goal)
            && self.labels().eq(other.labels())
    }
}

impl From<Board> for Tiles {
    fn from(board: Board) -> Self {
        Self::numbered(board.size(), board.tiles().to_vec(), board.goal())
    }
}

impl Tiles {
    /// `tiles` holds each of `0..size.area()` once.
    pub(super) fn numbered(size: Size, tiles: Vec<u32>, goal: impl Into<Arc<[u32]>>) -> Self {
        let (goal, blanks) = (goal.into(), (0..tiles.len()).filter(|&cell| tiles[cell] == BLANK).collect());
        Self { size, pieces: tiles, legend: None, is_exact: !goal.contains(&ANY), goal, blanks, metric: Metric::Steps }
    }

    /// `labels` index `names`. Each name but the blank's, which is the first, is on some tile.
    pub(super) fn named(size: Size, labels: &[u32], goal: Vec<u32>, names: Vec<String>) -> Self {
        let (mut by_piece, is_distinct) = (vec![BLANK], names.len() == size.area());
        let number = |&label: &u32| {
            by_piece.extend((label != BLANK).then_some(label));
            if label == BLANK { 0 } else { by_piece.len() as u32 - 1 }
        };
        let numbered = Self::numbered(size, labels.iter().map(number).collect(), goal);
        let legend = Some(Arc::new(Legend { labels: by_piece, names }));
        Self { legend, is_exact: numbered.is_exact && is_distinct, ..numbered }
    }

    /// The board, if it has one blank and each tile has one home.
    pub(super) fn exact(&self) -> Option<Board> {
        self.is_exact.then(|| Board::new(self.size, self.labels().collect(), Arc::clone(&self.goal)))
    }

    /// Whether it is [`exact`](Self::exact), and counted in steps.
    pub(super) fn is_classic(&self) -> bool {
        self.is_exact && self.metric == Metric::Steps
    }

    /// The board, if it [is classic](Self::is_classic).
    pub(super) fn classic(&self) -> Option<Board> {
        self.is_classic().then(|| self.exact())?
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn is_line(&self) -> bool {
        self.size.rows.min(self.size.columns) == 1
    }

    pub(super) fn pieces(&self) -> &[u32] {
        &self.pieces
    }

    pub(super) fn goal(&self) -> &[u32] {
        &self.goal
    }

    pub(super) fn blanks(&self) -> &[usize] {
        &self.blanks
    }

    pub(super) fn has_several_blanks(&self) -> bool {
        self.blanks.len() > 1
    }

    pub(super) fn label_at(&self, cell: usize) -> u32 {
        self.legend.as_ref().map_or(self.pieces[cell], |legend| legend.labels[self.pieces[cell] as usize])
    }

    /// In reading order.
    pub(super) fn labels(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.pieces.len()).map(|cell| self.label_at(cell))
    }

    /// By label, unless the tiles are numbered from 1 up.
    pub(super) fn names(&self) -> Option<&[String]> {
        self.legend.as_ref().map(|legend| &legend.names[..])
    }

    pub(super) fn name(&self, label: u32) -> Cow<'_, str> {
        match self.names() {
            _ if label == ANY => "?".into(),
            Some(names) => names[label as usize].as_str().into(),
            None => label.to_string().into(),
        }
    }

    /// The same puzzle in another position, given by its labels.
    pub(super) fn rearranged(&self, labels: Vec<u32>) -> Self {
        let tiles = match self.names() {
            Some(names) => Self::named(self.size, &labels, self.goal.to_vec(), names.to_vec()),
            None => Self::numbered(self.size, labels, Arc::clone(&self.goal)),
        };
        Self { metric: self.metric, ..tiles }
    }

    /// The puzzle of getting from here to `end`, a later position.
    pub(super) fn with_goal(&self, end: &Self) -> Self {
        let is_exact = self.names().is_none_or(|names| names.len() == self.size.area());
        Self { goal: end.labels().collect(), is_exact, ..self.clone() }
    }

    /// Whether the goal lets `label` end on `cell`.
    pub(super) fn accepts(&self, cell: usize, label: u32) -> bool {
        self.goal[cell] == ANY || self.goal[cell] == label
    }

    pub(super) fn meets_goal(&self) -> bool {
        self.labels().enumerate().all(|(cell, label)| self.accepts(cell, label))
    }

    /// The legal moves, blank by blank.
    pub(super) fn slides(&self) -> impl Iterator<Item = Slide> {
        let count = if self.metric == Metric::Steps { 1 } else { usize::MAX };
        let longest = self
            .blanks
            .iter()
            .flat_map(move |&blank| Direction::ALL.map(|direction| Slide { blank, direction, count }));
        longest.flat_map(|longest| {
            let tiles = longest.cells(self.size).take_while(|&cell| self.pieces[cell] != 0);
            tiles.zip(1..).map(move |(_, count)| Slide { count, ..longest })
        })
    }

    /// Which of the blanks `slide` moves, or why it cannot be made in any metric.
    pub(super) fn check(&self, slide: Slide) -> Result<usize, &'static str> {
        let number = self.blanks.binary_search(&slide.blank).map_err(|_| "that cell holds no blank")?;
        if slide.cells(self.size).count() < slide.count {
            Err(OFF_THE_BOARD)
        } else if slide.cells(self.size).any(|cell| self.pieces[cell] == 0) {
            Err("the blank would meet another")
        } else {
            Ok(number)
        }
    }

    /// Moves a blank, or changes nothing.
    pub(super) fn slide(&mut self, slide: Slide) -> Result<(), &'static str> {
        let number = self.check(slide)?;
        for cell in slide.cells(self.size) {
            self.pieces.swap(std::mem::replace(&mut self.blanks[number], cell), cell);
        }
        self.blanks.sort_unstable();
        Ok(())
    }
}

pub(super) const OFF_THE_BOARD: &str = "the blank would leave the board";
