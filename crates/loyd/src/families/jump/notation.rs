//! The ways to write a maze's moves: compass points, the letters `UDLR`, and the words for either.

use super::compass::{Compass, Directions};

/// The letters and the word for each of [`Compass::ALL`], as on a screen.
const ON_SCREEN: [[&str; 2]; 8] = [
    ["u", "up"],
    ["d", "down"],
    ["r", "right"],
    ["l", "left"],
    ["ul", "up-left"],
    ["ur", "up-right"],
    ["dl", "down-left"],
    ["dr", "down-right"],
];

/// The direction that `text` names, in either case.
pub(super) fn direction(text: &str) -> Option<Compass> {
    let is_named = |compass: &Compass| {
        let [letters, word] = ON_SCREEN[*compass as usize];
        [compass.keyword(), letters, word, compass.word()].iter().any(|name| name.eq_ignore_ascii_case(text))
    };
    Compass::ALL.iter().copied().find(is_named)
}

/// The moves of a list. Each letter of a run such as `RDD` is a move, except that `DR` among other words is one
/// diagonal move if the maze has those.
pub(super) fn split(moves: &str, used: Directions) -> impl Iterator<Item = &str> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;[]\"'".contains(letter);
    let words = move || moves.split(is_separator).filter(|word| !word.is_empty());
    let has_diagonals =
        used.bits() & Directions::BISHOP.bits() != 0 && (used == Directions::BISHOP || words().nth(1).is_some());
    words().flat_map(move |word| {
        let is_run = word.bytes().all(|byte| b"UDLRudlr".contains(&byte));
        let length = if is_run && !(has_diagonals && direction(word).is_some()) { 1 } else { word.len() };
        (0..word.len()).step_by(length).map(move |at| &word[at..at + length])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(moves: &str, used: Directions) -> String {
        let named = split(moves, used).map(|text| direction(text).map_or("?", Compass::keyword));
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
