//! Blocks and tiles in the terminal.
//!
//! The board is a lattice with odd places for cells and even places for the seams between them. A seam is a line
//! where its two cells belong to different things, and else takes their fill.
//!
//! ```text
//!     0 1 2 3 4
//!  0  ╭───┬───╮
//!  1  │   │ G │
//!  2  │ B ├───┤
//!  3  │   │ · │
//!  4  ╰───┴───╯
//! ```

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use loyd::Cell;
use loyd::scene::{self, Ground, Piece, Scene};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, printable};
use super::{FAINT, KeyEntry, WIDTH};
use crate::survey::{GoalView, goal_view, has_ground, is_home, label_places};

const GOAL_PIECE: Style = filled(209).bold();
const AT_HOME: Style = filled(117);
const AWAY: Style = filled(230);
const GROUPS: [Style; 5] = [filled(153), filled(222), filled(151), filled(183), filled(252)];
const GOAL_PLACE: Style = AnsiColor::Red.on_default().bold();
const GATE: Style = AnsiColor::Red.on_default();

/// Black on a light colour, which reads on a dark or a light terminal.
const fn filled(colour: u8) -> Style {
    Ansi256Color(16).on_default().bg_color(Some(Color::Ansi256(Ansi256Color(colour))))
}

/// What covers a cell.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Piece(usize),
    Bare(Ground),
}

struct Board<'a> {
    scene: &'a Scene,
    covers: Vec<Cover>,
    labels: Vec<String>,
    /// The one piece with a goal, if there is just one.
    seeker: Option<&'a Piece>,
    label_width: usize,
}

pub(super) fn draw(scene: &Scene) -> (Canvas, Vec<KeyEntry>) {
    let board = Board::new(scene);
    let fits = scene.size.columns * board.pitch() < WIDTH;
    (if fits { board.outlined() } else { board.compact() }, board.key())
}

impl<'a> Board<'a> {
    fn new(scene: &'a Scene) -> Self {
        let mut covers: Vec<_> = scene.squares.iter().map(|square| Cover::Bare(square.ground)).collect();
        for (index, piece) in scene.pieces.iter().enumerate() {
            piece.cells.iter().for_each(|&cell| covers[scene.size.index(cell)] = Cover::Piece(index));
        }
        let labels: Vec<_> = scene.pieces.iter().map(|piece| printable(&piece.label)).collect();
        let label_width = labels.iter().map(|label| label.width()).max().unwrap_or(1);
        let seeker = if let GoalView::Place(piece) = goal_view(scene) { Some(piece) } else { None };
        Self { scene, covers, labels, seeker, label_width }
    }

    /// A seam, a space, a label and a mark.
    fn pitch(&self) -> usize {
        self.label_width + 3
    }

    /// What covers the cell that holds lattice place (`down`, `right`), with seams belonging to the cell before.
    fn cover(&self, down: usize, right: usize) -> Cover {
        let cell = Cell::new(down.wrapping_sub(1) / 2, right.wrapping_sub(1) / 2);
        let size = self.scene.size;
        if size.contains(cell) { self.covers[size.index(cell)] } else { Cover::Bare(Ground::Outside) }
    }

    fn fill(&self, cover: Cover) -> (char, Style) {
        match cover {
            Cover::Piece(index) => (' ', piece_style(&self.scene.pieces[index])),
            Cover::Bare(Ground::Wall) => ('▓', FAINT),
            Cover::Bare(Ground::Gate) => ('░', GATE),
            Cover::Bare(_) => (' ', Style::new()),
        }
    }

    /// The line through a lattice place, if there is one.
    fn line(&self, down: usize, right: usize) -> Option<char> {
        const JOINTS: [char; 16] = [' ', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];
        let (below, beyond) = (down | 1, right | 1);
        let (north_west, north_east) = (self.cover(down, right), self.cover(down, beyond));
        let (south_west, south_east) = (self.cover(below, right), self.cover(below, beyond));
        let arms =
            [north_west != north_east, south_west != south_east, north_west != south_west, north_east != south_east];
        let joint = arms.iter().rev().fold(0, |bits, &arm| bits << 1 | usize::from(arm));
        (joint != 0).then_some(JOINTS[joint])
    }

    fn outlined(&self) -> Canvas {
        let (mut canvas, pitch, size) = (Canvas::default(), self.pitch(), self.scene.size);
        for down in 0..=2 * size.rows {
            for right in 0..=2 * size.columns {
                let (letter, style) = match self.line(down, right) {
                    Some(line) => (line, Style::new()),
                    None => self.fill(self.cover(down, right)),
                };
                let count = if right % 2 == 0 { 1 } else { pitch - 1 };
                canvas.repeat(down, right / 2 * pitch + right % 2, count, letter, style);
            }
        }
        for (cell, &cover) in size.cells().zip(&self.covers) {
            if cover == Cover::Bare(Ground::Floor) {
                canvas.write(2 * cell.row + 1, (cell.column + 1) * pitch - 2, "·", FAINT);
            }
            if let Some((mark, style)) = self.mark(cell, cover) {
                canvas.write(2 * cell.row + 1, (cell.column + 1) * pitch - 1, mark, style);
            }
        }
        for (piece, label) in self.scene.pieces.iter().zip(&self.labels) {
            for (down, right) in label_places(&piece.cells) {
                let end = (right * pitch + self.label_width).div_ceil(2);
                canvas.write(down, end - label.width(), label, piece_style(piece));
            }
        }
        canvas
    }

    /// One line a row and the label on every cell, for a board too wide for outlines.
    fn compact(&self) -> Canvas {
        let (mut canvas, pitch) = (Canvas::default(), self.label_width + 1);
        for (cell, &cover) in self.scene.size.cells().zip(&self.covers) {
            let ((letter, style), end) = (self.fill(cover), (cell.column + 1) * pitch - 1);
            canvas.repeat(cell.row, cell.column * pitch, pitch, letter, style);
            let (text, style) = match cover {
                Cover::Piece(index) => (&*self.labels[index], style),
                Cover::Bare(Ground::Floor) => ("·", FAINT),
                Cover::Bare(_) => ("", style),
            };
            canvas.write(cell.row, end - text.width(), text, style);
            if let Some((mark, style)) = self.mark(cell, cover) {
                canvas.write(cell.row, end, mark, style);
            }
        }
        canvas
    }

    /// The character after a cell's label: a goal place, a tile at home, or a gate under a piece.
    fn mark(&self, cell: Cell, cover: Cover) -> Option<(&'static str, Style)> {
        let is_goal_place = self.seeker.and_then(|piece| piece.goal.as_ref()).is_some_and(|goal| goal.contains(&cell));
        let Cover::Piece(index) = cover else { return is_goal_place.then_some(("*", GOAL_PLACE)) };
        let piece = &self.scene.pieces[index];
        let on_gate = self.scene.squares[self.scene.size.index(cell)].ground == Ground::Gate;
        let marks = [("✓", is_home_tile(piece)), ("*", is_goal_place), ("░", on_gate)];
        marks.into_iter().find(|&(_, applies)| applies).map(|(mark, _)| (mark, piece_style(piece)))
    }

    fn key(&self) -> Vec<KeyEntry> {
        let scene = self.scene;
        let place = |piece: &Piece| KeyEntry::new("*", GOAL_PLACE, format!("goal of {}", printable(&piece.label)));
        let entries = [
            self.seeker.map(place),
            scene.pieces.iter().any(is_home_tile).then(|| KeyEntry::new("✓", AT_HOME, "in place")),
            has_ground(scene, Ground::Wall).then(|| KeyEntry::new("▓", FAINT, "wall")),
            has_ground(scene, Ground::Gate).then(|| KeyEntry::new("░", GATE, "gate")),
        ];
        entries.into_iter().flatten().collect()
    }
}

fn is_home_tile(piece: &Piece) -> bool {
    piece.style == scene::PieceStyle::Tile && is_home(piece)
}

fn piece_style(piece: &Piece) -> Style {
    match piece.style {
        scene::PieceStyle::Tile if is_home(piece) => AT_HOME,
        scene::PieceStyle::Tile => AWAY,
        _ if piece.goal.is_some() => GOAL_PIECE,
        _ => GROUPS[piece.group % GROUPS.len()],
    }
}
