//! Dividing a position's moves by piece, since on a wide-open board their keys can fill 100 MB.

use std::ops::Range;

use crate::families::blocks::model::Metric;
use crate::families::blocks::packed::geometry::Geometry;
use crate::scene::Ground;

const MAX_PART_WORDS: usize = if cfg!(test) { 1 << 3 } else { 1 << 15 };

/// Runs of slots, each with moves of at most [`MAX_PART_WORDS`] or else a single piece. A key has `words` words.
pub(super) fn parts(geometry: &Geometry, words: usize) -> Vec<Range<usize>> {
    let blocks = &geometry.blocks;
    let open = blocks.ground.iter().filter(|&&ground| ground != Ground::Wall).count();
    let empty = open - blocks.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>();
    let by_metric = match blocks.metric {
        Metric::Steps => 4,
        Metric::Slides => blocks.size.rows + blocks.size.columns,
        Metric::Moves => usize::MAX,
    };
    let (mut parts, mut first, mut filled) = (Vec::new(), 0, 0);
    for (slot, (&piece, &place)) in geometry.pieces.iter().zip(&geometry.start).enumerate() {
        let places = geometry.classes[geometry.places[place as usize].class].places.len();
        // A piece's first cell must land on an empty cell or on another of its own.
        let max_words = words * by_metric.min(places).min(empty + blocks.pieces[piece].cells.len());
        if filled + max_words > MAX_PART_WORDS && slot > first {
            parts.push(first..slot);
            (first, filled) = (slot, 0);
        }
        filled += max_words;
    }
    parts.push(first..geometry.pieces.len());
    parts
}

#[cfg(test)]
mod tests {
    use crate::families::blocks::plain_search::random_puzzles;
    use crate::family::Family;

    #[test]
    fn the_parts_together_hold_the_moves_of_the_plain_model() {
        let mut divided = 0;
        for (blocks, _) in random_puzzles(9, 150) {
            let (keyed, mut keys) = (blocks.keyed().unwrap(), Vec::new());
            (0..keyed.parts()).for_each(|part| keyed.expand_part(&keyed.start(), part, &mut keys));
            let positions = |moves: &mut dyn Iterator<Item = String>| {
                let after = |text: String| {
                    let mut position = blocks.clone();
                    position.play(&text).unwrap();
                    format!("{:?}", position.pieces)
                };
                let mut positions: Vec<_> = moves.map(after).collect();
                positions.sort();
                positions.dedup();
                positions
            };
            let to_key = |key: &[u64]| keyed.moves(&[keyed.start(), key.to_vec()]).to_string();
            let found =
                positions(&mut keys.chunks(keyed.start().len()).filter(|&key| key != keyed.start()).map(to_key));
            assert_eq!(found, positions(&mut blocks.legal_moves().into_iter().map(|one| one.text)), "{blocks:?}");
            divided += usize::from(keyed.parts() > 1);
        }
        assert!(divided > 10, "{divided}");
    }
}
