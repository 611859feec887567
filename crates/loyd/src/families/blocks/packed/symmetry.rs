//! The reflections and rotations that map a puzzle onto itself.

use super::layout::{Layout, NOWHERE, PlaceId, UNUSED};
use crate::grid::Cell;

/// One of the eight symmetries of the square, within the rectangle from `first` to `last`.
#[derive(Clone, Copy)]
struct Motion {
    first: Cell,
    last: Cell,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Motion {
    fn apply(self, cell: Cell) -> Cell {
        let down = if self.flips_rows { self.last.row - cell.row } else { cell.row - self.first.row };
        let right = if self.flips_columns { self.last.column - cell.column } else { cell.column - self.first.column };
        let (down, right) = if self.transposes { (right, down) } else { (down, right) };
        Cell::new(self.first.row + down, self.first.column + right)
    }
}

/// Each symmetry but the identity, as the image of every place. `used` holds the cells that any place covers.
///
/// Walls, gates and rails show in which places a class has, so comparing places and goals settles it.
pub(super) fn symmetries(layout: &Layout, used: impl Iterator<Item = Cell>) -> Vec<Vec<PlaceId>> {
    let (mut first, mut last) = (Cell::new(usize::MAX, usize::MAX), Cell::new(0, 0));
    for cell in used {
        first = Cell::new(first.row.min(cell.row), first.column.min(cell.column));
        last = Cell::new(last.row.max(cell.row), last.column.max(cell.column));
    }
    let count = if last.row - first.row == last.column - first.column { 8 } else { 4 };
    let motion = |bits: u8| Motion {
        first,
        last,
        flips_rows: bits & 1 != 0,
        flips_columns: bits & 2 != 0,
        transposes: bits >= 4,
    };
    (1..count).filter_map(|bits| images(layout, motion(bits))).collect()
}

fn images(layout: &Layout, motion: Motion) -> Option<Vec<PlaceId>> {
    let mut images = vec![NOWHERE, UNUSED];
    for class in 0..layout.classes.len() {
        (0..layout.classes.len()).find_map(|other| map_class(layout, motion, class, other, &mut images))?;
    }
    Some(images)
}

/// Appends the images of the places of class `from`, if they are exactly the places of class `to`.
fn map_class(layout: &Layout, motion: Motion, from: usize, to: usize, images: &mut Vec<PlaceId>) -> Option<()> {
    let (source, image) = (&layout.classes[from], &layout.classes[to]);
    if (source.slots.len(), source.places.len()) != (image.slots.len(), image.places.len()) {
        return None;
    }
    images.truncate(source.places.start);
    for place in source.places.clone() {
        let moved = || layout.cells(place as PlaceId).map(|cell| motion.apply(cell));
        let landed = layout.place_at(to, moved().min()?)?;
        if layout.places[landed as usize].is_goal != layout.places[place].is_goal {
            return None;
        }
        if place == source.places.start {
            let mut cells: Vec<_> = moved().collect();
            cells.sort_unstable();
            layout.cells(landed).eq(cells).then_some(())?;
        }
        images.push(landed);
    }
    Some(())
}
