//! Symmetry reduction: the reflections and rotations that map a puzzle onto itself.

use super::footprints::Footprints;
use super::geometry::{Geometry, NOWHERE, PlaceId, UNUSED};
use crate::grid::Cell;

/// One of the eight symmetries of the square, within the rectangle from `first` to `last`.
#[derive(Clone, Copy)]
struct Symmetry {
    first: Cell,
    last: Cell,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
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
pub(super) fn symmetries(geometry: &Geometry, used: impl Iterator<Item = Cell>) -> Vec<Vec<PlaceId>> {
    let (mut first, mut last) = (Cell::new(usize::MAX, usize::MAX), Cell::new(0, 0));
    for cell in used {
        first = Cell::new(first.row.min(cell.row), first.column.min(cell.column));
        last = Cell::new(last.row.max(cell.row), last.column.max(cell.column));
    }
    let count = if last.row - first.row == last.column - first.column { 8 } else { 4 };
    let symmetry = |bits: u8| Symmetry {
        first,
        last,
        flips_rows: bits & 1 != 0,
        flips_columns: bits & 2 != 0,
        transposes: bits >= 4,
    };
    (1..count).filter_map(|bits| images(geometry, symmetry(bits))).collect()
}

/// One symmetry that is its own inverse, if the puzzle has any.
pub(crate) fn reflection(geometry: &Geometry) -> Option<Vec<PlaceId>> {
    let is_own_inverse = |images: &Vec<PlaceId>| (0..).zip(images).all(|(place, &to)| images[to as usize] == place);
    symmetries(geometry, Footprints::new(geometry).used_cells(geometry.size())).into_iter().find(is_own_inverse)
}

fn images(geometry: &Geometry, symmetry: Symmetry) -> Option<Vec<PlaceId>> {
    let mut images = vec![NOWHERE, UNUSED];
    for class in 0..geometry.classes.len() {
        (0..geometry.classes.len()).find_map(|other| map_class(geometry, symmetry, class, other, &mut images))?;
    }
    Some(images)
}

/// Appends the images of the places of class `from`, if they are exactly the places of class `to`.
fn map_class(geometry: &Geometry, symmetry: Symmetry, from: usize, to: usize, images: &mut Vec<PlaceId>) -> Option<()> {
    let (source, image) = (&geometry.classes[from], &geometry.classes[to]);
    if (source.slots.len(), source.places.len()) != (image.slots.len(), image.places.len()) {
        return None;
    }
    images.truncate(source.places.start);
    for place in source.places.clone() {
        let moved = || geometry.cells(place as PlaceId).map(|cell| symmetry.apply(cell));
        let landed = geometry.place_at(to, moved().min()?)?;
        if geometry.places[landed as usize].is_goal != geometry.places[place].is_goal {
            return None;
        }
        if place == source.places.start {
            let mut cells: Vec<_> = moved().collect();
            cells.sort_unstable();
            geometry.cells(landed).eq(cells).then_some(())?;
        }
        images.push(landed);
    }
    Some(())
}
