//! A position described for drawing. Every picture and the web page draw from this, and know no family.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::grid::{Cell, Direction, Size};
pub use crate::maze::Compass;
use crate::maze::Directions;

/// A board with pieces on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scene {
    /// The puzzle's name. It is the user's text, so escape it.
    pub title: Option<String>,
    /// The extent of the board.
    pub size: Size,
    /// The fixed squares, in reading order.
    pub squares: Vec<Square>,
    /// The things that move. Their order is the same in every position of a puzzle.
    pub pieces: Vec<Piece>,
    /// The side of the tray that has an opening beside the goal, if one piece has a goal and could slide out there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Side>,
}

impl Scene {
    /// For cropping, which must not copy the whole of a large scene.
    #[doc(hidden)]
    pub fn from_parts(title: Option<String>, size: Size, squares: Vec<Square>, pieces: Vec<Piece>) -> Self {
        Self { title, size, squares, pieces, exit: None }
    }
}

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// Above the first row.
    Top,
    /// Below the last row.
    Bottom,
    /// Before the first column.
    Left,
    /// After the last column.
    Right,
}

/// One fixed square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Square {
    /// What it is made of.
    pub ground: Ground,
    /// The number printed on it.
    pub number: Option<i32>,
    /// The arrows printed on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrows: Option<Arrows>,
    /// Whether a route begins here.
    pub start: bool,
    /// Whether a route may end here.
    pub goal: bool,
}

impl Square {
    pub(crate) fn bare(ground: Ground) -> Self {
        Self { ground, number: None, arrows: None, start: false, goal: false }
    }
}

/// One or more arrows of one colour. It prints as a cell of puzzle text, such as `R-e+s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Arrows {
    /// The ways that they point.
    #[serde(serialize_with = "as_list")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Compass>"))]
    pub(crate) directions: Directions,
    /// Their colour, unless they are plain.
    pub colour: Option<Colour>,
}

impl Arrows {
    /// The ways that they point, clockwise from north.
    pub fn directions(self) -> impl Iterator<Item = Compass> {
        clockwise(self.directions)
    }
}

fn clockwise(directions: Directions) -> impl Iterator<Item = Compass> {
    use Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let all = [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest];
    all.into_iter().filter(move |&compass| directions.contains(compass))
}

fn as_list<S: Serializer>(directions: &Directions, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(clockwise(*directions))
}

impl fmt::Display for Arrows {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colour.iter().try_for_each(|colour| write!(formatter, "{}-", colour.letter()))?;
        let mut directions = self.directions().enumerate();
        directions.try_for_each(|(index, compass)| write!(formatter, "{}{compass}", if index > 0 { "+" } else { "" }))
    }
}

/// A colour that means something to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    /// `R` in puzzle text.
    Red,
    /// `Y` in puzzle text.
    Yellow,
    /// `B` in puzzle text.
    Blue,
}

impl Colour {
    /// Every colour.
    pub const ALL: [Self; 3] = [Self::Red, Self::Yellow, Self::Blue];

    /// Its initial, as a capital.
    pub fn letter(self) -> &'static str {
        ["R", "Y", "B"][self as usize]
    }

    /// Its name.
    pub fn word(self) -> &'static str {
        ["red", "yellow", "blue"][self as usize]
    }
}

/// What a square is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ground {
    /// Open to every piece.
    Floor,
    /// Open to none.
    Wall,
    /// Open only to the pieces that the goal names.
    Gate,
    /// A way out of a maze.
    Exit,
    /// Not part of the board.
    Outside,
}

/// Something that moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Piece {
    /// The user's name for it; empty for a marker.
    pub label: String,
    /// How to draw it.
    pub style: PieceStyle,
    /// The cells that it covers, in reading order. The first is its anchor. A joined piece has several [`patches`].
    pub cells: Vec<Cell>,
    /// The cells that the goal wants it on, if the goal names it.
    pub goal: Option<Vec<Cell>>,
    /// Pieces of one group look alike. Groups count from 0.
    pub group: usize,
}

/// The connected components of `cells`, which are in reading order. Cells that touch only at a corner are apart.
///
/// ```
/// let puzzle: loyd::Puzzle = "joined: A\ngoal: A\nAA.A.".parse()?;
/// let patches = loyd::scene::patches(&puzzle.scene().pieces[0].cells);
/// assert_eq!(patches.iter().map(Vec::len).collect::<Vec<_>>(), [2, 1]);
/// # Ok::<(), loyd::Error>(())
/// ```
pub fn patches(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (mut taken, mut patches) = (vec![false; cells.len()], Vec::new());
    let mut take = |cell: &Cell| cells.binary_search(cell).is_ok_and(|at| !std::mem::replace(&mut taken[at], true));
    for first in cells {
        if !take(first) {
            continue;
        }
        let (mut patch, mut next) = (vec![*first], 0);
        while let Some(&Cell { row, column }) = patch.get(next) {
            let beside = |(down, right)| Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            patch.extend(Direction::ALL.map(Direction::offset).map(beside).into_iter().filter(&mut take));
            next += 1;
        }
        patch.sort_unstable();
        patches.push(patch);
    }
    patches
}

/// How to draw a [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PieceStyle {
    /// A polyomino that slides.
    Block,
    /// A numbered square that slides.
    Tile,
    /// The player's place, which jumps and must not hide the number under it.
    Marker,
}

/// One move, as a player sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    /// The move as [`Puzzle::play`](crate::Puzzle::play) reads it.
    pub text: String,
    /// The move in words.
    pub words: String,
    /// Which of the scene's pieces moves.
    pub piece: usize,
    /// The way of that piece's anchor, from where it was to where it ends.
    pub path: Vec<Cell>,
    /// The other pieces that go the same way with it, as a run of tiles does. The one in front is first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schemars(default))]
    pub pushed: Vec<usize>,
}

impl Move {
    /// Takes `piece`, which is the one that moves or one that is pushed, from the path's beginning to its end.
    pub fn carry(&self, piece: &mut Piece) {
        let (Some(from), Some(to)) = (self.path.first(), self.path.last()) else { return };
        for cell in &mut piece.cells {
            *cell = Cell::new(cell.row + to.row - from.row, cell.column + to.column - from.column);
        }
    }
}
