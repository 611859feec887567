//! Blocks, tiles and markers.

use loyd::Cell;
use loyd::scene::{Piece, PieceStyle, Scene};

use super::cells::{CELL, centre, outline};
use super::ground::{DISC, label_size};
use crate::drawing::{Colour, Item, Path, Point, Text, point};
use crate::survey::{GoalView, extent, goal_view, is_home, label_places};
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
                _ => theme::GROUPS[shape_class(&piece.cells)],
            },
        }
    }

    pub fn draw_as(self, label: &str, cells: &[Cell], look: Look) -> Vec<Item> {
        let body = piece_outline(cells).filled(look.fill).edged(look.edge, 1.25);
        std::iter::once(body.into()).chain(self.labels(label, cells, look, false)).collect()
    }

    /// The label on each patch, in a ring if there are several. `is_backed` puts the piece's colour behind it.
    fn labels(self, label: &str, cells: &[Cell], look: Look, is_backed: bool) -> Vec<Item> {
        let (centres, mut items) = (label_centres(cells), Vec::new());
        for &at in &centres {
            items.extend(is_backed.then(|| Path::circle(at, 0.75 * self.label_size).filled(look.fill).into()));
            items.extend((centres.len() > 1).then(|| joint(at, DISC + 1.5, look.label)));
            items.push(Text::new(label, at, self.label_size, look.label).centred().into());
        }
        items
    }

    /// The label again on a patch of the piece's colour, to cover a line that was drawn across it.
    pub fn label_patch(self, piece: &Piece) -> Vec<Item> {
        self.labels(&piece.label, &piece.cells, self.look(piece), true)
    }
}

/// One of the colours for a shape, however it is turned, so that like pieces look alike in every puzzle.
fn shape_class(cells: &[Cell]) -> usize {
    let is_rectangle = extent(cells).1.area() == cells.len();
    match (cells.len(), is_rectangle) {
        (2, true) => 0,
        (1, _) => 1,
        (3, true) => 2,
        (3, false) => 3,
        (4, true) => 4,
        (area, _) => (area + usize::from(is_rectangle) + 3) % theme::GROUPS.len(),
    }
}

/// The ring that marks each patch of a joined piece.
pub(super) fn joint(at: Point, radius: f32, colour: Colour) -> Item {
    Path::circle(at, radius).stroked(colour, 1.4).into()
}

pub(super) fn piece_outline(cells: &[Cell]) -> Path {
    outline(cells, 1.875, 4.5)
}

pub(super) fn label_centres(cells: &[Cell]) -> Vec<Point> {
    label_places(cells).into_iter().map(|(down, right)| point(right as f32, down as f32) * (CELL / 2.0)).collect()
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
