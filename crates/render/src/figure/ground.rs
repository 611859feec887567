//! What lies under the pieces: a tray with walls and gates, or the squares of a maze.

use std::collections::HashSet;

use loyd::Cell;
use loyd::scene::{Ground, PieceStyle, Scene, Side, Square};

use super::arrow_cell;
use super::cells::{self, CELL, centre, outline};
use crate::drawing::{Item, Path, Point, Rect, Shape, Text, font, point};
use crate::theme;

/// How far a tray's rim reaches beyond its cells.
pub(super) const RIM: f32 = 7.5;
/// The radius of the disc round a number that matters.
pub(super) const DISC: f32 = 12.5;

fn cells_where(scene: &Scene, test: impl Fn(&Square) -> bool) -> Vec<Cell> {
    scene.size.cells().zip(&scene.squares).filter(|(_, square)| test(square)).map(|(cell, _)| cell).collect()
}

fn open_cells(scene: &Scene) -> Vec<Cell> {
    cells_where(scene, |square| !matches!(square.ground, Ground::Wall | Ground::Outside))
}

/// A dark slab with the open cells cut out of it, so that walls are one with the rim.
pub(super) fn tray(scene: &Scene, goal_place: &[Cell]) -> Vec<Item> {
    let gates = cells_where(scene, |square| square.ground == Ground::Gate);
    let stripes: Path = gates.iter().map(|&gate| gate_stripes(cells::square(gate), 4)).collect();
    // Dots let a reader count the cells of a gap. Tiles leave only one.
    let has_gaps = scene.pieces.iter().any(|piece| piece.style == PieceStyle::Block);
    let floor = cells_where(scene, |square| has_gaps && square.ground == Ground::Floor);
    let dots: Path = floor.into_iter().map(|cell| Path::circle(centre(cell), 1.5)).collect();
    let shapes = [
        Path::rounded(cells::area(scene.size).grown(RIM), 10.0).filled(theme::WALL),
        outline(&open_cells(scene), -1.25, 5.0).filled(theme::TRAY),
        dots.filled(theme::RULE),
        outline(goal_place, 0.0, 5.0).filled(theme::ACCENT_TINT),
        outline(&gates, 0.0, 0.0).filled(theme::ACCENT_TINT),
        stripes.filled(theme::ACCENT),
    ];
    let opening = scene.exit.filter(|_| !goal_place.is_empty()).map(|side| opening(scene, side, goal_place));
    shapes
        .into_iter()
        .chain(opening.into_iter().flatten())
        .filter(|shape| !shape.path.0.is_empty())
        .map(Item::from)
        .collect()
}

/// A gap in the rim beside the goal, with an arrowhead that points out.
fn opening(scene: &Scene, side: Side, goal_place: &[Cell]) -> [Shape; 2] {
    let goal = goal_place.iter().map(|&cell| cells::square(cell)).fold(Rect::EMPTY, Rect::union).grown(-2.0);
    // The gap reaches a little past the rim, so that no dark hairline is left.
    let (inside, outside) = (cells::area(scene.size), cells::area(scene.size).grown(RIM + 0.5));
    let (min, max, way) = match side {
        Side::Top => (point(goal.min.x, outside.min.y), point(goal.max.x, inside.min.y), point(0.0, -1.0)),
        Side::Bottom => (point(goal.min.x, inside.max.y), point(goal.max.x, outside.max.y), point(0.0, 1.0)),
        Side::Left => (point(outside.min.x, goal.min.y), point(inside.min.x, goal.max.y), point(-1.0, 0.0)),
        Side::Right => (point(inside.max.x, goal.min.y), point(outside.max.x, goal.max.y), point(1.0, 0.0)),
    };
    let gap = Rect { min, max };
    [Path::rounded(gap, 0.0).filled(theme::PAPER), exit_arrow(gap.centre() + way * 1.5, way, 6.0)]
}

pub(super) fn exit_arrow(at: Point, way: Point, reach: f32) -> Shape {
    let (base, across) = (at - way * (reach / 2.0), way.turned_right() * (1.2 * reach));
    Path::polygon([base + across, at + way * (reach / 2.0), base - across]).filled(theme::ACCENT)
}

/// Diagonal stripes, `count` to a side, that join up from one square to the next.
pub(super) fn gate_stripes(square: Rect, count: usize) -> Path {
    let side = square.width();
    let stripe = |index: usize| {
        let (near, far) = (index as f32 / count as f32 * side, (index as f32 + 0.25) / count as f32 * side);
        let upper = [point(near, 0.0), point(far, 0.0), point(0.0, far), point(0.0, near)];
        let lower = [point(side, near), point(side, far), point(far, side), point(near, side)];
        [upper, lower].map(|corners| Path::polygon(corners.map(|corner| square.min + corner)))
    };
    (0..count).flat_map(stripe).collect()
}

/// If any cells are `visited`, they stand out and the others fade.
pub(super) fn maze(scene: &Scene, visited: &HashSet<Cell>) -> Vec<Item> {
    let open = open_cells(scene);
    let exits = cells_where(scene, |square| square.ground == Ground::Exit);
    let mut items: Vec<Item> = Vec::new();
    items.extend((!exits.is_empty()).then(|| outline(&exits, 0.0, 0.0).filled(theme::GOAL_TINT).into()));
    let with_arrows = |cell: &&Cell| scene.squares[scene.size.index(**cell)].arrows.is_some();
    let tints: Path = open
        .iter()
        .filter(|cell| visited.contains(cell))
        .filter(with_arrows)
        .map(|&cell| Path::rounded(cells::square(cell), 0.0))
        .collect();
    items.extend((!tints.0.is_empty()).then(|| tints.filled(theme::VISITED).into()));
    items.push(grid_lines(&open).stroked(theme::RULE, 1.0).into());
    items.push(outline(&open, 0.0, 3.0).stroked(theme::WALL, 2.5).into());
    let widest = scene.squares.iter().filter_map(|square| square.number).map(|number| numeral(number).chars().count());
    let size = label_size(19.0, &"0".repeat(widest.max().unwrap_or(1)), 2.0 * DISC - 4.0);
    for (cell, square) in scene.size.cells().zip(&scene.squares) {
        let faded = !visited.is_empty() && !visited.contains(&cell);
        if let Some(arrows) = square.arrows {
            items.extend(square.start.then(|| arrow_cell::start_frame(centre(cell), CELL / 2.0 - 1.1)));
            items.extend(arrow_cell::arrows(arrows, centre(cell), faded));
        } else {
            items.extend(maze_square(square, centre(cell), size, visited.contains(&cell), faded));
        }
    }
    items
}

/// The side above and the side left of each cell, where another open cell lies beyond it.
fn grid_lines(open: &[Cell]) -> Path {
    let is_open = |row, column| open.binary_search(&Cell::new(row, column)).is_ok();
    let sides = |&cell: &Cell| {
        let corner = cells::square(cell).min;
        let above = is_open(cell.row.wrapping_sub(1), cell.column).then_some(point(CELL, 0.0));
        let left = is_open(cell.row, cell.column.wrapping_sub(1)).then_some(point(0.0, CELL));
        above.into_iter().chain(left).map(move |along| Path::line([corner, corner + along]))
    };
    open.iter().flat_map(sides).collect()
}

fn maze_square(square: &Square, at: Point, size: f32, visited: bool, faded: bool) -> impl Iterator<Item = Item> {
    let (backing, colour) = match square.ground {
        Ground::Exit if visited => (Some(goal_mark(at, DISC)), theme::PAPER),
        Ground::Exit => (None, theme::GOAL),
        _ if square.start => (Some(start_mark(at, DISC)), theme::PAPER),
        _ if square.goal => (Some(goal_mark(at, DISC)), theme::PAPER),
        _ if visited => {
            (Some(Path::circle(at, DISC).filled(theme::ROUTE_TINT).edged(theme::ROUTE, 0.6).into()), theme::INK)
        }
        _ => (None, if faded { theme::FADED } else { theme::INK }),
    };
    let number = square.number.map(|number| Text::new(&numeral(number), at, size, colour).centred().into());
    let star = (square.goal && square.number.is_none()).then(|| star(at, 8.0).filled(colour).into());
    [backing, number, star].into_iter().flatten()
}

pub(super) fn start_mark(at: Point, radius: f32) -> Item {
    Path::circle(at, radius).filled(theme::ACCENT).into()
}

pub(super) fn goal_mark(at: Point, radius: f32) -> Item {
    Path::rounded(Rect::around(at, radius), radius / 6.0).filled(theme::GOAL).into()
}

pub(super) fn star(at: Point, radius: f32) -> Path {
    Path::polygon((0..10).map(|corner| {
        let (sine, cosine) = (corner as f32 * std::f32::consts::PI / 5.0).sin_cos();
        at + point(sine, -cosine) * if corner % 2 == 0 { radius } else { 0.45 * radius }
    }))
}

fn numeral(number: i32) -> String {
    number.to_string().replace('-', "−")
}

/// The size, up to `largest`, at which `widest` fits in `room`.
pub(super) fn label_size(largest: f32, widest: &str, room: f32) -> f32 {
    largest.min(room / font::width(widest, 1.0))
}
