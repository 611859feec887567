//! Writing a blocks puzzle as text.

use std::fmt;

use super::model::{Block, Blocks, Matching};
use crate::grid::Cell;
use crate::scene::Ground;

/// Labels each of whose cells is a piece, unless the `singles` key says otherwise: the soldiers of Huarong Dao.
pub(crate) const DEFAULT_SINGLES: [&str; 2] = ["卒", "兵"];
/// On a board with no `.`, the first of these that occurs is the empty cell.
pub(crate) const EMPTY_MARKS: [&str; 3] = ["_", "@", "0"];

/// Labels of one character that are not taken, enough for every piece of any board.
pub(crate) fn spare_labels(is_taken: impl Fn(&str) -> bool) -> impl Iterator<Item = String> {
    let alphabets = ['A'..='Z', 'a'..='z', '1'..='9', 'α'..='ω', 'À'..='ʯ'];
    let letters = alphabets.into_iter().flatten().filter(|letter| letter.is_alphanumeric());
    letters.map(String::from).filter(move |label| !is_taken(label))
}

pub(crate) fn write(blocks: &Blocks, out: &mut impl fmt::Write) -> fmt::Result {
    let labels = written_labels(blocks);
    write_keys(blocks, &labels, out)?;
    let ground = blocks.ground.iter().map(|ground| match ground {
        Ground::Wall => "#",
        Ground::Gate => "-",
        _ => ".",
    });
    let pieces = labels.iter().zip(&blocks.pieces).map(|(label, piece)| (label, &piece.cells));
    write_grid(blocks, ground.collect(), pieces, out)?;
    writeln!(out, "\ngoal:")?;
    let targets = blocks.targets.iter().map(|target| (&labels[target.piece], &target.cells));
    write_grid(blocks, vec!["."; blocks.size.area()], targets, out)
}

fn write_keys(blocks: &Blocks, labels: &[String], out: &mut impl fmt::Write) -> fmt::Result {
    writeln!(out, "metric: {}", blocks.metric)?;
    if blocks.matching != Matching::Label {
        writeln!(out, "match: {}", blocks.matching)?;
    }
    if blocks.rails {
        writeln!(out, "rails: yes")?;
    }
    if blocks.pieces.iter().any(|piece| piece.cells.len() > 1 && DEFAULT_SINGLES.contains(&piece.label.as_str())) {
        writeln!(out, "singles: none")?;
    }
    let mut joined: Vec<_> =
        labels.iter().zip(&blocks.pieces).filter(|(_, piece)| piece.is_joined()).map(|(label, _)| &**label).collect();
    joined.sort_unstable();
    if !joined.is_empty() {
        writeln!(out, "joined: {}", joined.join(" "))?;
    }
    let covered = blocks.pieces.iter().flat_map(|piece| &piece.cells);
    let mut hidden_gates: Vec<_> = covered.filter(|&&cell| blocks.ground_at(cell) == Ground::Gate).collect();
    hidden_gates.sort_unstable();
    if !hidden_gates.is_empty() {
        writeln!(out, "gates: {}", hidden_gates.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))?;
    }
    writeln!(out)
}

/// Each piece's own label, or a spare one if its own would not read back from a packed grid.
fn written_labels(blocks: &Blocks) -> Vec<String> {
    let on_floor = |cell: &&Cell| blocks.ground_at(**cell) == Ground::Floor;
    let covered = blocks.pieces.iter().flat_map(|piece| &piece.cells).filter(on_floor).count();
    let shows_dot = blocks.ground.iter().filter(|&&ground| ground == Ground::Floor).count() > covered;
    let reads_back = |label: &str| match label.chars().collect::<Vec<_>>()[..] {
        _ if EMPTY_MARKS.contains(&label) => shows_dot,
        [letter] => letter.is_ascii_alphanumeric() || "!$%&()*+<>?^~".contains(letter) || stands_alone(letter),
        _ => false,
    };
    let mut spares = spare_labels(|spare| blocks.pieces.iter().any(|piece| piece.label == spare));
    let label = |own: &String| if reads_back(own) { own.clone() } else { spares.next().unwrap_or_default() };
    blocks.pieces.iter().map(|piece| &piece.label).map(label).collect()
}

/// Whether `letter` is beyond ASCII and cannot merge with the one before it, as accents and Korean vowels do.
fn stands_alone(letter: char) -> bool {
    use unicode_normalization::{IsNormalized, char::canonical_combining_class, is_nfc_quick};
    !letter.is_ascii()
        && canonical_combining_class(letter) == 0
        && is_nfc_quick([letter].into_iter()) == IsNormalized::Yes
}

fn write_grid<'a>(
    blocks: &Blocks,
    mut marks: Vec<&'a str>,
    placed: impl Iterator<Item = (&'a String, &'a Vec<Cell>)>,
    out: &mut impl fmt::Write,
) -> fmt::Result {
    for (label, cells) in placed {
        cells.iter().for_each(|&cell| marks[blocks.size.index(cell)] = label);
    }
    marks.chunks(blocks.size.columns).try_for_each(|row| writeln!(out, "{}", row.concat()))
}

/// The same puzzle with its pieces labelled in reading order.
pub(super) fn labelled_in_order(blocks: &Blocks) -> Blocks {
    let mut blocks = blocks.clone();
    let mut pieces: Vec<&mut Block> = blocks.pieces.iter_mut().collect();
    pieces.sort_by_key(|piece| piece.cells[0]);
    pieces.into_iter().zip(spare_labels(|_| false)).for_each(|(piece, label)| piece.label = label);
    blocks
}
