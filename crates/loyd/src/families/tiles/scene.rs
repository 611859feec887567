//! A tiles board as people see it: words and a scene.

use super::board::Goal;
use super::loose::nearby_homes;
use super::model::{ANY, BLANK, Metric, Slide, Tiles};
use super::moves::Recorder;
use super::write::named_goal;
use crate::scene::{Ground, Move, Piece, PieceStyle, Scene, Square};

pub(crate) fn rules(tiles: &Tiles) -> Vec<String> {
    let (goal, blank) = (tiles.goal(), if tiles.has_several_blanks() { "a blank" } else { "the blank" });
    let mut rules = vec![String::from(match named_goal(tiles) {
        Some(Goal::Standard) => "Put the tiles in order, with the blank last.",
        Some(Goal::BlankFirst) => "Put the tiles in order, with the blank first.",
        Some(Goal::Snail) => "Put the tiles in a clockwise spiral from the top left.",
        None if goal.contains(&ANY) => {
            "Put the tiles that the goal shows in their places. The others may end anywhere."
        }
        None => "Put the tiles in their places in the goal.",
    })];
    rules.extend(blanks_wanted(tiles).map(|cells| format!("Leave {} empty.", cells.join(" and "))));
    if has_twins(tiles) {
        rules.push("Tiles that look the same may take each other's places.".into());
    }
    rules.push(match tiles.metric {
        Metric::Steps => format!("One move slides one tile into {blank}."),
        Metric::Slides => format!("One move slides a tile towards {blank}, with any tiles between."),
    });
    rules
}

/// The cells that the goal wants empty, if a picture of it would not tell them from its open cells.
pub(super) fn blanks_wanted(tiles: &Tiles) -> Option<Vec<String>> {
    let cells = tiles.size().cells().zip(tiles.goal()).filter(|(_, label)| **label == BLANK);
    (tiles.goal().contains(&ANY) && tiles.goal().contains(&BLANK))
        .then(|| cells.map(|(cell, _)| cell.to_string()).collect())
}

pub(super) fn has_twins(tiles: &Tiles) -> bool {
    tiles.names().is_some_and(|names| names.len() + tiles.blanks().len() <= tiles.size().area())
}

/// Piece number `n` is the scene's piece `n - 1`. Its group is the first row in which the goal has its label.
pub(crate) fn scene(tiles: &Tiles) -> Scene {
    let size = tiles.size();
    let (mut places, mut rows) = (vec![0; size.area() + 1 - tiles.blanks().len()], vec![size.rows; size.area()]);
    let mut homes = vec![0; size.area()];
    for (cell, (&piece, &wanted)) in tiles.pieces().iter().zip(tiles.goal()).enumerate().rev() {
        places[piece as usize] = cell;
        if wanted != ANY {
            (rows[wanted as usize], homes[wanted as usize]) = (size.cell(cell).row, cell);
        }
    }
    let nearby = tiles.names().map(|_| nearby_homes(tiles));
    let pieces = places.into_iter().skip(1).map(|place| {
        let label = tiles.label_at(place);
        let home = nearby.as_ref().map_or(homes[label as usize], |nearby| nearby[place]);
        let (cells, goal) = (vec![size.cell(place)], (tiles.goal()[home] == label).then(|| vec![size.cell(home)]));
        Piece { label: tiles.name(label).into(), style: PieceStyle::Tile, cells, goal, group: rows[label as usize] }
    });
    Scene {
        title: None,
        size,
        squares: vec![Square::bare(Ground::Floor); size.area()],
        pieces: pieces.collect(),
        exit: None,
    }
}

/// Describes a legal move of `before`. Its piece is the farthest from the blank, which pushes the others.
pub(super) fn describe(before: &Tiles, slide: Slide) -> Move {
    let (size, cells) =
        (before.size(), [slide.blank].into_iter().chain(slide.cells(before.size())).collect::<Vec<_>>());
    let (from, piece) = (cells[slide.count], |&cell: &usize| before.pieces()[cell] as usize - 1);
    let place = if before.has_several_blanks() { format!(" from {}", size.cell(from)) } else { String::new() };
    let others = if slide.count > 1 { format!(", with {} more", slide.count - 1) } else { String::new() };
    Move {
        text: Recorder::new(before).of([slide]).to_string(),
        words: format!("{} {}{place}{others}", before.name(before.label_at(from)), slide.direction.opposite().word()),
        piece: piece(&from),
        path: vec![size.cell(from), size.cell(cells[slide.count - 1])],
        pushed: cells[1..slide.count].iter().map(piece).collect(),
    }
}
