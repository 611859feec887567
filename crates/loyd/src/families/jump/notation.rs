//! Cutting a list of a maze's moves, which may be run together.

use crate::maze::{Compass, Directions, move_words};

/// The moves of a list. Each letter of a run such as `RDD` is a move, except that `DR` among other words is one
/// diagonal move if the maze has those.
pub(super) fn split(moves: &str, used: Directions) -> impl Iterator<Item = &str> {
    let words = move || move_words(moves);
    let has_diagonals =
        used.bits() & Directions::BISHOP.bits() != 0 && (used == Directions::BISHOP || words().nth(1).is_some());
    words().flat_map(move |word| {
        let is_run = word.bytes().all(|byte| b"UDLRudlr".contains(&byte));
        let length = if is_run && !(has_diagonals && Compass::named(word).is_some()) { 1 } else { word.len() };
        (0..word.len()).step_by(length).map(move |at| &word[at..at + length])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(moves: &str, used: Directions) -> String {
        let named = split(moves, used).map(|text| Compass::named(text).map_or("?", Compass::keyword));
        named.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_spelling_reads_the_same() {
        for moves in
            ["s e e n w", "DRRUL", "dr rul", "D, R, R, U, L", "down right East UP west", r#"["S","E","E","N","W"]"#]
        {
            assert_eq!(read(moves, Directions::ROOK), "s e e n w", "{moves}");
        }
    }

    #[test]
    fn a_pair_among_words_is_a_diagonal_where_there_are_some() {
        assert_eq!(read("DR U ul north-east", Directions::QUEEN), "se n nw ne");
        assert_eq!(read("DR", Directions::QUEEN), "s e");
        assert_eq!(read("DR", Directions::BISHOP), "se");
        assert_eq!(read("R DRX", Directions::QUEEN), "e ?");
    }
}
