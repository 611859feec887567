//! One position, put together from its ground, its pieces and their goal.

use std::collections::HashSet;

use loyd::Cell;
use loyd::scene::{Move, Piece, PieceStyle, Scene};

use super::cells::{self, CELL, centre};
use super::ground::{self, RIM};
use super::pieces::{PieceSet, goal_outline};
use super::route;
use crate::drawing::{Drawing, Item, Point, Text, font, point};
use crate::phrases::GOAL_BOARD;
use crate::survey::{GoalView, goal_scene, goal_view, is_maze};
use crate::theme;

/// The size of the small board that shows a goal, beside the real one.
const GOAL_SCALE: f32 = 0.5;
/// The room for the names of rows and columns.
const NAME_MARGIN: f32 = 20.0;

/// A position, and the choices about what goes round it.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub scene: &'a Scene,
    /// The top left cell, if the rows and columns are to be named.
    pub names_from: Option<Cell>,
    /// The caption of a second board, if one is to be added for a goal that needs it.
    pub goal_board: Option<&'a str>,
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, names_from: None, goal_board: Some(GOAL_BOARD.english) }
    }

    /// The position, with `moves` as arrows if it is a maze.
    pub fn with_route(self, moves: &[Move], first_number: usize) -> Drawing {
        let set = PieceSet::new(self.scene);
        let mut items = self.under(moves);
        items.extend(self.pieces().flat_map(|piece| set.draw(piece)));
        items.extend(self.over(set));
        if is_maze(self.scene) {
            let legs = route::legs(self.scene, moves, first_number);
            let (lines, numbers): (Vec<_>, Vec<_>) = legs.into_iter().map(|leg| (leg.line, leg.number)).unzip();
            items.extend(lines.into_iter().chain(numbers).flatten());
        }
        self.framed(items)
    }

    /// The pieces to draw. A marker on the start would only repeat it.
    pub(super) fn pieces(self) -> impl Iterator<Item = &'a Piece> {
        let on_start = move |piece: &Piece| self.scene.squares[self.scene.size.index(piece.cells[0])].start;
        self.scene.pieces.iter().filter(move |piece| !(piece.style == PieceStyle::Marker && on_start(piece)))
    }

    /// The cells that the only piece with a goal must reach.
    fn goal_place(self) -> &'a [Cell] {
        match goal_view(self.scene) {
            GoalView::Place(Piece { goal: Some(cells), .. }) => cells,
            _ => &[],
        }
    }

    /// What lies under the pieces. In a maze, the cells that `moves` visit stand out.
    pub(super) fn under(self, moves: &[Move]) -> Vec<Item> {
        if !is_maze(self.scene) {
            return ground::tray(self.scene, self.goal_place()).into_iter().chain(self.goal_outline()).collect();
        }
        let visited: HashSet<_> = moves.iter().filter_map(route::ends).flat_map(|(from, to)| [from, to]).collect();
        ground::maze(self.scene, &visited)
    }

    /// The goal place again over the pieces, which may hide it all in a still picture.
    fn over(self, set: PieceSet) -> impl Iterator<Item = Item> {
        let crosses = move |piece: &&Piece| piece.cells.iter().any(|cell| self.goal_place().contains(cell));
        let patches = self.scene.pieces.iter().filter(crosses).flat_map(move |piece| set.label_patch(piece));
        self.goal_outline().into_iter().chain(patches)
    }

    fn goal_outline(self) -> Vec<Item> {
        if self.goal_place().is_empty() { Vec::new() } else { goal_outline(self.goal_place()) }
    }

    /// Gives `items` their margins, the names of rows and columns, and a goal board.
    pub(super) fn framed(self, mut items: Vec<Item>) -> Drawing {
        let mut corner = point(RIM, RIM);
        if let Some(first) = self.names_from {
            items.extend(self.names(first));
            corner = corner + point(1.25 * NAME_MARGIN, 0.75 * NAME_MARGIN);
        }
        let far = corner + cells::area(self.scene.size).max + point(RIM, RIM);
        let mut drawing = Drawing::new(far.x, far.y);
        drawing.place(Drawing { items, ..Drawing::default() }, corner, 1.0);
        if let Some(caption) = self.goal_board.filter(|_| matches!(goal_view(self.scene), GoalView::Board)) {
            self.add_goal_board(caption, &mut drawing);
        }
        drawing
    }

    fn names(self, first: Cell) -> impl Iterator<Item = Item> {
        let size = self.scene.size;
        let widest = format!("r{}", first.row + size.rows);
        let largest = (size.rows.max(size.columns) as f32).clamp(10.0, 14.0);
        let text_size = ground::label_size(largest, &widest, 1.2 * NAME_MARGIN);
        let name = move |name: String, at: Point| Text::new(&name, at, text_size, theme::MUTED);
        let rows = (0..size.rows).map(move |row| {
            name(format!("r{}", first.row + row + 1), point(-RIM - 3.0, centre(Cell::new(row, 0)).y)).flush_right()
        });
        let columns = (0..size.columns).map(move |column| {
            let at = point(centre(Cell::new(0, column)).x, -RIM - 8.0);
            name(format!("c{}", first.column + column + 1), at).centred()
        });
        rows.chain(columns).map(Item::from)
    }

    fn add_goal_board(self, caption: &str, drawing: &mut Drawing) {
        let (set, goal) = (PieceSet::new(self.scene), goal_scene(self.scene));
        let mut items = ground::tray(&goal, &[]);
        items.extend(goal.pieces.iter().flat_map(|piece| set.draw(piece)));
        let small = Board { scene: &goal, names_from: None, goal_board: None }.framed(items);
        let (width, height) = (small.width * GOAL_SCALE, small.height * GOAL_SCALE);
        let corner = point(drawing.width + CELL / 2.0, drawing.height - height);
        let size = (width.min(height) / 12.0).max(11.0);
        drawing.add(
            Text::new(
                &font::shortened(caption, size, width + CELL / 2.0),
                corner + point(width / 2.0, -0.9 * size),
                size,
                theme::MUTED,
            )
            .centred(),
        );
        drawing.place(small, corner, GOAL_SCALE);
        drawing.width = corner.x + width;
    }
}
