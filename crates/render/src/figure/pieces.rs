//! Blocks, tiles and markers.

use loyd::Cell;
use loyd::scene::{Piece, PieceStyle, Scene};

use super::cells::{CELL, centre, outline};
use super::ground::{DISC, label_size};
use crate::drawing::{Item, Path, Point, Text, point};
use crate::survey::{GoalView, goal_view, is_home, label_place};
use crate::theme::{self, Look};

/// What the pieces of one puzzle have in common.
#[derive(Clone, Copy)]
pub(super) struct PieceSet {
    /// Whether just one piece has a goal, or none has.
    one_goal: bool,
    label_size: f32,
}

impl PieceSet {
    pub fn new(scene: &Scene) -> Self {
        let longest = scene.pieces.iter().map(|piece| piece.label.chars().count()).max().unwrap_or(1);
        let one_goal = !matches!(goal_view(scene), GoalView::Board);
        Self { one_goal, label_size: label_size(17.0, &"0".repeat(longest.max(1)), 30.0) }
    }

    pub fn draw(self, piece: &Piece) -> Vec<Item> {
        match piece.style {
            PieceStyle::Marker => vec![marker(centre(piece.cells[0]), DISC + 2.5)],
            _ => self.draw_as(&piece.label, &piece.cells, self.look(piece)),
        }
    }

    fn look(self, piece: &Piece) -> Look {
        match piece.style {
            PieceStyle::Tile if is_home(piece) => theme::TILE_HOME,
            PieceStyle::Tile => theme::TILE_AWAY,
            _ => match (self.one_goal, piece.goal.is_some()) {
                (true, true) => theme::GOAL_PIECE,
                (false, false) => theme::BYSTANDER,
                _ => theme::GROUPS[piece.group % theme::GROUPS.len()],
            },
        }
    }

    pub fn draw_as(self, label: &str, cells: &[Cell], look: Look) -> Vec<Item> {
        let body = piece_outline(cells).filled(look.fill).edged(look.edge, 1.25);
        vec![body.into(), self.label(label, cells, look)]
    }

    fn label(self, label: &str, cells: &[Cell], look: Look) -> Item {
        Text::new(label, label_centre(cells), self.label_size, look.label).centred().into()
    }

    /// The label again on a patch of the piece's colour, to cover a line that was drawn across it.
    pub fn label_patch(self, piece: &Piece) -> [Item; 2] {
        let look = self.look(piece);
        let patch = Path::circle(label_centre(&piece.cells), 0.75 * self.label_size).filled(look.fill);
        [patch.into(), self.label(&piece.label, &piece.cells, look)]
    }
}

pub(super) fn piece_outline(cells: &[Cell]) -> Path {
    outline(cells, 1.875, 4.5)
}

pub(super) fn label_centre(cells: &[Cell]) -> Point {
    let (down, right) = label_place(cells);
    point(right as f32, down as f32) * (CELL / 2.0)
}

/// A ring, which leaves the number under it in sight.
pub(super) fn marker(at: Point, radius: f32) -> Item {
    Path::circle(at, radius).stroked(theme::INK, radius / 6.0).into()
}

/// It has a pale edge, to show against any piece that it crosses.
pub(super) fn goal_outline(cells: &[Cell]) -> Vec<Item> {
    let path = outline(cells, 0.0, 5.0);
    vec![path.clone().stroked(theme::TRAY, 3.0).into(), path.dashed(theme::ACCENT, 2.25, 4.75).into()]
}
