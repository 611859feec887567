//! Moves as a book lists them, with no words but those that can be translated.

use loyd::Cell;
use loyd::scene::{Compass, Move, Scene};

use super::layout::Layout;
use crate::drawing::{Drawing, Text, font, point};
use crate::survey::{is_maze, likes};
use crate::theme;

/// A jump such as `up-left 3`, or a slide such as `B →2 ↓`.
pub(super) fn written(scene: &Scene, moves: &[Move], layout: Layout<'_>) -> Vec<String> {
    let (is_maze, names_origins) = (is_maze(scene), names_origins(scene));
    let write = |one: &Move| {
        let steps: Vec<_> = one.path.windows(2).filter_map(|step| bearing(step[0], step[1])).collect();
        let legs = steps.chunk_by(|one, next| one.0 == next.0).map(|leg| {
            match (leg[0].0, leg.iter().map(|step| step.1).sum()) {
                (compass, distance) if is_maze => format!("{} {distance}", layout.say(compass.phrase())),
                (compass, 1_usize) => compass.arrow().into(),
                (compass, distance) => format!("{}{distance}", compass.arrow()),
            }
        });
        let label = (!is_maze).then(|| scene.pieces[one.piece].label.clone());
        label
            .into_iter()
            .chain(names_origins.then(|| one.path[0].to_string()))
            .chain(legs)
            .collect::<Vec<_>>()
            .join(" ")
    };
    moves.iter().map(write).collect()
}

/// Whether a label and a direction could name two moves, as they can with like tiles and several gaps.
pub(super) fn names_origins(scene: &Scene) -> bool {
    scene.pieces.len() + 1 < scene.size.area() && scene.pieces.iter().any(|piece| likes(scene, piece).nth(1).is_some())
}

fn bearing(from: Cell, to: Cell) -> Option<(Compass, usize)> {
    let (down, right) = (to.row as isize - from.row as isize, to.column as isize - from.column as isize);
    let compass = Compass::ALL.iter().find(|compass| compass.offset() == (down.signum(), right.signum()))?;
    Some((*compass, down.unsigned_abs().max(right.unsigned_abs())))
}

/// Numbered moves, in reading order. One that is too long for its place takes the next too.
pub(super) fn rows(moves: &[String], width: f32, size: f32) -> Vec<Drawing> {
    let indent = font::width(&format!("{}.", "0".repeat(moves.len().to_string().len())), size);
    let needs = |words: &str| indent + font::width(words, size) + 1.5 * size;
    let mut widths: Vec<_> = moves.iter().map(|one| needs(one)).collect();
    widths.sort_by(f32::total_cmp);
    let Some(usual) = widths.get(moves.len() * 19 / 20) else { return Vec::new() };
    let places = ((width / usual) as usize).clamp(1, 6);
    let (pitch, level) = (width / places as f32, 0.7 * size);
    let (mut rows, mut place) = (Vec::new(), places);
    for (one, number) in moves.iter().zip(1..) {
        for (index, words) in font::wrapped(one, size, width - needs("")).iter().enumerate() {
            let span = (needs(words) / pitch - 0.001).ceil() as usize;
            if place + span > places || index > 0 {
                rows.push(Drawing::new(width, 1.4 * size));
                place = 0;
            }
            let at = point(place as f32 * pitch + indent, level);
            let label = (index == 0).then(|| Text::new(&format!("{number}."), at, size, theme::ACCENT).flush_right());
            let words = Text::new(words, at + point(0.45 * size, 0.0), size, theme::INK);
            let last = rows.len() - 1;
            label.into_iter().chain([words]).for_each(|text| rows[last].add(text));
            place += span;
        }
    }
    rows
}
