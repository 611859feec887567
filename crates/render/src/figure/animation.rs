//! Moves played out in time.

use std::ops::Range;

use loyd::Cell;
use loyd::scene::{Move, Piece, PieceStyle, Scene};

use super::board::Board;
use super::cells::{CELL, centre};
use super::pieces::PieceSet;
use super::route;
use crate::drawing::{Drawing, FOR_EVER, Group, Item, Motion, Point, Time};
use crate::survey::{is_maze, likes};
use crate::theme;

const OPENING_PAUSE: Time = 100;
const CLOSING_PAUSE: Time = 250;

/// When each move happens.
pub(crate) struct Timeline<'a> {
    moves: &'a [Move],
    /// For each move, the time at which its piece is on each corner of its way.
    stops: Vec<Vec<(Time, Cell)>>,
    end: Time,
}

impl<'a> Timeline<'a> {
    pub fn new(board: Board<'_>, moves: &'a [Move]) -> Self {
        let (shortest_leg, pause) = if is_maze(board.scene) { (40, 40) } else { (20, 10) };
        let mut end = OPENING_PAUSE;
        let stops = moves.iter().map(|one| {
            let mut stops: Vec<(Time, Cell)> = Vec::new();
            for cell in corners(&one.path) {
                if let Some(&(_, before)) = stops.last() {
                    let cells = (centre(cell).distance(centre(before)) / CELL) as Time;
                    end += shortest_leg + 5 * (cells.clamp(1, 5) - 1);
                }
                stops.push((end, cell));
            }
            end += pause;
            stops
        });
        Self { moves, stops: stops.collect(), end }
    }

    /// From the start of each move to the start of the next. The last lasts for ever.
    pub fn turns(&self) -> impl Iterator<Item = Range<Time>> {
        let starts = || self.stops.iter().filter_map(|stops| Some(stops.first()?.0));
        starts().zip(starts().skip(1).chain([FOR_EVER])).map(|(start, end)| start..end)
    }

    /// The stops of one piece, each as its shift from where the piece began.
    fn track(&self, index: usize) -> Vec<(Time, Point)> {
        let mut track = vec![(0, Point::ZERO)];
        for (one, stops) in self.moves.iter().zip(&self.stops) {
            if one.piece == index || one.pushed.contains(&index) {
                let before = track[track.len() - 1].1 - centre(one.path[0]);
                track.extend(stops.iter().map(|&(time, cell)| (time, before + centre(cell))));
            }
        }
        track
    }
}

/// The ends of `path` and the cells where it turns.
pub(super) fn corners(path: &[Cell]) -> Vec<Cell> {
    let heading = |from: usize| centre(path[from + 1]) - centre(path[from]);
    let is_corner = |&index: &usize| index == 0 || index + 1 == path.len() || heading(index - 1) != heading(index);
    (0..path.len()).filter(is_corner).map(|index| path[index]).collect()
}

pub(crate) fn animate(board: Board<'_>, timeline: &Timeline<'_>, first_number: usize) -> Drawing {
    let set = PieceSet::new(board.scene);
    let mut items = board.under(timeline.moves);
    if is_maze(board.scene) {
        items.extend(growing_route(board, timeline, first_number));
    }
    for (index, piece) in board.scene.pieces.iter().enumerate() {
        match timeline.track(index) {
            track if track.len() == 1 => items.extend(set.draw(piece)),
            track if piece.style == PieceStyle::Tile => items.extend(moving_tile(set, board.scene, piece, track)),
            track => items.push(Group::moving(set.draw(piece), Motion::Slide(track)).into()),
        }
    }
    Drawing { duration: timeline.end + CLOSING_PAUSE, ..board.framed(items) }
}

fn growing_route(board: Board<'_>, timeline: &Timeline<'_>, first_number: usize) -> impl Iterator<Item = Item> {
    let legs = route::legs(board.scene, timeline.moves, first_number).into_iter().zip(timeline.turns());
    let from = |items, start| Item::from(Group::moving(items, Motion::during(start..FOR_EVER)));
    let (lines, numbers): (Vec<_>, Vec<_>) =
        legs.map(|(leg, turn)| (from(leg.line, turn.start), from(leg.number, turn.start))).unzip();
    lines.into_iter().chain(numbers)
}

/// A tile that slides, under a still copy in the colours of home that shows while the tile rests there.
fn moving_tile(
    set: PieceSet,
    scene: &Scene,
    tile: &Piece,
    track: Vec<(Time, Point)>,
) -> impl Iterator<Item = Item> + use<> {
    let homes = likes(scene, tile).filter_map(|(_, like)| like.goal.as_ref());
    let at_home = homes.filter_map(|home| {
        let shift = centre(home[0]) - centre(tile.cells[0]);
        let next_times = track.iter().skip(1).map(|stop| stop.0).chain([FOR_EVER]);
        // The stops pair up as the two ends of each rest.
        let rests = track.iter().zip(next_times).step_by(2).filter(|(stop, _)| stop.1 == shift);
        let spans: Vec<_> = rests.map(|(stop, leaves)| stop.0..leaves.saturating_add(1)).collect();
        let is_shown = !spans.is_empty() || tile.goal.as_ref() == Some(home);
        is_shown.then(|| Group::moving(set.draw_as(&tile.label, home, theme::TILE_HOME), Motion::Shown(spans)))
    });
    let at_home: Vec<_> = at_home.collect();
    let sliding = Group::moving(set.draw_as(&tile.label, &tile.cells, theme::TILE_AWAY), Motion::Slide(track));
    [sliding].into_iter().chain(at_home).map(Item::from)
}
