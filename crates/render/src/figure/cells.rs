//! Where cells lie in a drawing, and the outline round a set of them.

use std::collections::HashSet;

use loyd::{Cell, Size};

use crate::drawing::{Path, Point, Rect, point};

/// The side of a cell. A board's top left corner is at the origin.
pub(crate) const CELL: f32 = 40.0;

pub(super) fn centre(cell: Cell) -> Point {
    point(cell.column as f32 + 0.5, cell.row as f32 + 0.5) * CELL
}

pub(super) fn square(cell: Cell) -> Rect {
    Rect::around(centre(cell), CELL / 2.0)
}

pub(super) fn area(size: Size) -> Rect {
    Rect::new(0.0, 0.0, size.columns as f32 * CELL, size.rows as f32 * CELL)
}

/// (right, down) along the top, right, bottom and left sides of a cell, going clockwise.
const HEADINGS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The outline of `cells`, holes included, drawn `inset` inside them with its corners rounded.
///
/// It walks each side that faces outwards, with the cells on its right. At the end of a side:
///
/// ```text
///   nothing ahead     a cell ahead and left     else
///     ──┐                   │█                 ─────
///     ██│ turn right      ──┘█ turn left       █████ go on
/// ```
pub(super) fn outline(cells: &[Cell], inset: f32, radius: f32) -> Path {
    let places = || cells.iter().map(|cell| (cell.column as i32, cell.row as i32));
    let covered: HashSet<_> = places().collect();
    let step = |(x, y): (i32, i32), side: usize| (x + HEADINGS[side % 4].0, y + HEADINGS[side % 4].1);
    let heading = |side: usize| point(HEADINGS[side % 4].0 as f32, HEADINGS[side % 4].1 as f32);
    let (mut walked, mut loops) = (HashSet::new(), Vec::new());
    for (mut place, mut side) in places().flat_map(|place| (0..4).map(move |side| (place, side))) {
        let mut corners = Vec::new();
        while !covered.contains(&step(place, side + 3)) && walked.insert((place, side)) {
            let (ahead, came_along) = (step(place, side), side);
            let middle = point(place.0 as f32 + 0.5, place.1 as f32 + 0.5) * CELL;
            let corner = middle + (heading(side) + heading(side + 3)) * (CELL / 2.0);
            (place, side) = match (covered.contains(&ahead), covered.contains(&step(ahead, side + 3))) {
                (false, _) => (place, (side + 1) % 4),
                (true, true) => (step(ahead, side + 3), (side + 3) % 4),
                (true, false) => (ahead, side),
            };
            if side != came_along {
                corners.push(corner + (heading(came_along + 1) + heading(side + 1)) * inset);
            }
        }
        loops.extend((!corners.is_empty()).then(|| Path::rounded_polygon(&corners, radius)));
    }
    loops.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::Segment;

    /// The area that a path of straight sides encloses, less its holes.
    fn enclosed(path: &Path) -> f32 {
        let loop_area = |segments: &[Segment]| {
            let corner = |segment: &Segment| if let Segment::Curve(.., end) = *segment { Some(end) } else { None };
            let corners: Vec<_> = segments.iter().filter_map(corner).collect();
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.map(|(from, to)| (from.x * to.y - to.x * from.y) / 2.0).sum::<f32>()
        };
        path.0.split(|segment| *segment == Segment::Close).map(loop_area).sum()
    }

    #[test]
    fn an_outline_encloses_exactly_its_cells() {
        let size = Size::new(3, 4);
        for set in 0..1u32 << size.area() {
            let cells: Vec<_> = size.cells().filter(|&cell| set >> size.index(cell) & 1 == 1).collect();
            assert_eq!(enclosed(&outline(&cells, 0.0, 0.0)), cells.len() as f32 * CELL * CELL, "{cells:?}");
        }
        assert_eq!(enclosed(&outline(&[Cell::new(0, 0)], 5.0, 0.0)), 30.0 * 30.0);
    }
}
