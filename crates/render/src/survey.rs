//! Facts about a scene that the terminal and the pictures both need.

use loyd::scene::{Colour, Ground, Move, Piece, PieceStyle, Scene, patches};
use loyd::{Cell, Error, ErrorCode, Size};

/// Whether moves are jumps of a marker, which make a route, and not slides.
pub(crate) fn is_maze(scene: &Scene) -> bool {
    scene.pieces.iter().any(|piece| piece.style == PieceStyle::Marker)
        || scene.squares.iter().any(|square| square.number.is_some() || square.ground == Ground::Exit)
        || has_arrows(scene)
}

pub(crate) fn has_arrows(scene: &Scene) -> bool {
    scene.squares.iter().any(|square| square.arrows.is_some())
}

/// The colours that its arrows have.
pub(crate) fn arrow_colours(scene: &Scene) -> impl Iterator<Item = Colour> {
    let colours = || scene.squares.iter().filter_map(|square| square.arrows?.colour);
    Colour::ALL.into_iter().filter(move |&wanted| colours().any(|colour| colour == wanted))
}

pub(crate) fn has_ground(scene: &Scene, ground: Ground) -> bool {
    scene.squares.iter().any(|square| square.ground == ground)
}

pub(crate) fn is_home(piece: &Piece) -> bool {
    piece.goal.as_ref() == Some(&piece.cells)
}

/// Makes `one` move in `scene`. A tile that comes to the home of its like takes that home over.
pub(crate) fn play(scene: &mut Scene, one: &Move) {
    for &index in one.pushed.iter().chain([&one.piece]) {
        one.carry(&mut scene.pieces[index]);
        let moved = &scene.pieces[index];
        let owner =
            likes(scene, moved).find(|(_, like)| like.goal.as_ref() == Some(&moved.cells)).map(|(owner, _)| owner);
        if let Some(Ok([moved, owner])) = owner.map(|owner| scene.pieces.get_disjoint_mut([index, owner])) {
            std::mem::swap(&mut moved.goal, &mut owner.goal);
        }
    }
}

/// The tiles with the label of `tile`, itself among them, and their indices.
pub(crate) fn likes<'a>(scene: &'a Scene, tile: &'a Piece) -> impl Iterator<Item = (usize, &'a Piece)> {
    scene.pieces.iter().enumerate().filter(|(_, other)| other.style == PieceStyle::Tile && other.label == tile.label)
}

/// How to show where the pieces must go.
#[derive(Clone, Copy)]
pub(crate) enum GoalView<'a> {
    /// The squares or the order of the tiles already say it.
    Evident,
    /// One block has a goal, which can be marked on the board.
    Place(&'a Piece),
    /// It takes a second board.
    Board,
}

pub(crate) fn goal_view(scene: &Scene) -> GoalView<'_> {
    let in_reading_order = |(index, piece): (usize, &Piece)| {
        let is_in_order =
            piece.goal.as_deref() == Some(&[scene.size.cell(index)]) && piece.label.parse() == Ok(index + 1);
        piece.style == PieceStyle::Tile && is_in_order
    };
    if scene.pieces.iter().enumerate().all(in_reading_order) {
        return GoalView::Evident;
    }
    let mut named = scene.pieces.iter().filter(|piece| piece.goal.is_some());
    match (named.next(), named.next()) {
        (None, _) => GoalView::Evident,
        (Some(only), None) if only.style != PieceStyle::Tile => GoalView::Place(only),
        _ => GoalView::Board,
    }
}

/// The board with only the pieces that have a goal, each on it.
pub(crate) fn goal_scene(scene: &Scene) -> Scene {
    let mut goal = scene.clone();
    goal.pieces.retain_mut(|piece| piece.goal.clone().map(|cells| piece.cells = cells).is_some());
    goal
}

/// The top left cell and the size of the smallest rectangle round `cells`.
pub(crate) fn extent(cells: &[Cell]) -> (Cell, Size) {
    let span = |along: fn(&Cell) -> usize| {
        let least = cells.iter().map(along).min().unwrap_or(0);
        (least, cells.iter().map(along).max().map_or(0, |most| most + 1 - least))
    };
    let ((top, rows), (left, columns)) = (span(|cell| cell.row), span(|cell| cell.column));
    (Cell::new(top, left), Size::new(rows, columns))
}

/// Where a piece's label goes, once on each of its patches, as (down, right) in half cells from the board's corner.
pub(crate) fn label_places(cells: &[Cell]) -> Vec<(usize, usize)> {
    if extent(cells).1.area() == cells.len() {
        return vec![label_place(cells)];
    }
    patches(cells).iter().map(|patch| label_place(patch)).collect()
}

pub(crate) fn is_joined(piece: &Piece) -> bool {
    piece.cells.len() > 1 && label_places(&piece.cells).len() > 1
}

/// The middle of a rectangle, and else of the cell nearest the centre of mass.
fn label_place(cells: &[Cell]) -> (usize, usize) {
    let (corner, size) = extent(cells);
    if size.area() == cells.len() {
        return (2 * corner.row + size.rows, 2 * corner.column + size.columns);
    }
    let (rows, columns) = cells.iter().fold((0, 0), |sums, cell| (sums.0 + cell.row, sums.1 + cell.column));
    let off_centre = |cell: &&Cell| {
        (cell.row * cells.len()).abs_diff(rows).pow(2) + (cell.column * cells.len()).abs_diff(columns).pow(2)
    };
    let central = cells.iter().min_by_key(off_centre).unwrap_or(&corner);
    (2 * central.row + 1, 2 * central.column + 1)
}

/// Refuses moves that were not played from `scene`.
pub(crate) fn check_moves_fit(scene: &Scene, moves: &[Move]) -> Result<(), Error> {
    let mut anchors: Vec<_> = scene.pieces.iter().map(|piece| piece.cells.first().copied()).collect();
    for (one, number) in moves.iter().zip(1..) {
        let misfit = || Error::new(ErrorCode::IllegalMove, format!("move {number} does not fit the scene"));
        let on_board = one.path.len() > 1 && one.path.iter().all(|&cell| scene.size.contains(cell));
        if !on_board || anchors.get(one.piece) != Some(&Some(one.path[0])) {
            return Err(misfit());
        }
        let (from, to) = (one.path[0], one.path[one.path.len() - 1]);
        let shifted = |at: Cell| {
            Cell::new((at.row + to.row).wrapping_sub(from.row), (at.column + to.column).wrapping_sub(from.column))
        };
        for &piece in one.pushed.iter().chain([&one.piece]) {
            let anchor = anchors.get_mut(piece).ok_or_else(misfit)?;
            *anchor = Some(anchor.map(shifted).filter(|&cell| scene.size.contains(cell)).ok_or_else(misfit)?);
        }
    }
    Ok(())
}
