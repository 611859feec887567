//! A blocks puzzle as people see it: moves, words and a scene.

use super::model::{Blocks, Matching, Metric, shape};
use crate::grid::{Cell, Direction};
use crate::scene::{Ground, Move, Piece, PieceStyle, Scene, Side, Square};

pub(crate) fn rules(blocks: &Blocks) -> Vec<String> {
    let mut rules = vec![goal_in_words(blocks)];
    rules.push(String::from(match blocks.metric {
        Metric::Moves => "One move slides one piece along any path, round corners too.",
        Metric::Slides => "One move slides one piece in a straight line, any distance.",
        Metric::Steps => "One move slides one piece by one cell.",
    }));
    let joined: Vec<_> = blocks.pieces.iter().filter(|piece| piece.is_joined()).map(|piece| &*piece.label).collect();
    match joined[..] {
        [] => {}
        [label] => rules.push(format!("The patches of {label} are one rigid piece.")),
        _ => rules.push(format!("Patches with the same label are one rigid piece: {}.", joined.join(", "))),
    }
    if blocks.matching == Matching::Shape {
        rules.push("Any piece of the right shape will do.".into());
    }
    if blocks.rails {
        rules.push("A straight piece moves only along its length.".into());
    }
    if blocks.ground.contains(&Ground::Gate) {
        rules.push("Only pieces named in the goal may enter a gate.".into());
    }
    rules
}

fn goal_in_words(blocks: &Blocks) -> String {
    const MAX_LISTED: usize = 3;
    if blocks.targets.len() > MAX_LISTED {
        return format!("Put {} pieces in their places in the goal.", blocks.targets.len());
    }
    let places = blocks.targets.iter().map(|target| {
        let label = &blocks.pieces[target.piece].label;
        match target.cells[..] {
            [first, .., last] => format!("{label} to {first}-{last}"),
            _ => format!("{label} to {}", target.cells[0]),
        }
    });
    format!("Move {}.", places.collect::<Vec<_>>().join(" and "))
}

pub(crate) fn scene(blocks: &Blocks) -> Scene {
    let mut shapes: Vec<Vec<_>> = Vec::new();
    let pieces = blocks.pieces.iter().enumerate().map(|(piece, block)| {
        let own: Vec<_> = shape(&block.cells).collect();
        let group = shapes.iter().position(|known| *known == own).unwrap_or(shapes.len());
        if group == shapes.len() {
            shapes.push(own);
        }
        let goal = blocks.targets.iter().find(|target| target.piece == piece).map(|target| target.cells.clone());
        Piece { label: block.label.clone(), style: PieceStyle::Block, cells: block.cells.clone(), goal, group }
    });
    let squares = blocks.ground.iter().copied().map(Square::bare).collect();
    Scene { title: None, size: blocks.size, squares, pieces: pieces.collect(), exit: exit(blocks) }
}

/// The one side that the only goal lies against with its whole breadth. A corner has two, unless rails rule one out.
fn exit(blocks: &Blocks) -> Option<Side> {
    let [target] = &blocks.targets[..] else { return None };
    let is_against = |direction: Direction| {
        let lane = |cell: &Cell| if direction.is_vertical() { cell.column } else { cell.row };
        let on_edge = || target.cells.iter().filter(|&&cell| blocks.size.offset(cell, direction.offset()).is_none());
        target.cells.iter().all(|cell| on_edge().any(|edge| lane(edge) == lane(cell)))
    };
    let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    let mut exits = Direction::ALL.into_iter().zip(sides).filter(|&(direction, _)| {
        is_against(direction) && !is_against(direction.opposite()) && blocks.rails_allow(target.piece, direction)
    });
    exits.next().filter(|_| exits.next().is_none()).map(|(_, side)| side)
}

/// The `label:path` form of a move.
pub(crate) fn move_text(label: &str, path: &[Direction]) -> String {
    label.chars().chain([':']).chain(path.iter().map(|direction| direction.letter())).collect()
}

/// Reads `label:path`. A label's case is ignored when that leaves no doubt.
pub(crate) fn read_move(blocks: &Blocks, text: &str) -> Result<(usize, Vec<Direction>), String> {
    let malformed = "a move is a label, a colon and some of the letters UDLR, such as J:LU";
    let colon = text.bytes().rposition(|byte| byte == b':').filter(|colon| colon + 1 < text.len()).ok_or(malformed)?;
    let (label, mut path) = (&text[..colon], Vec::with_capacity(text.len() - colon));
    for letter in text[colon + 1..].chars() {
        path.push(Direction::from_letter(letter).ok_or(malformed)?);
    }
    let labels = || blocks.pieces.iter().map(|block| &block.label);
    // Labels are a byte or two, for which a loop is quicker than a call to compare memory.
    let piece = labels().position(|own| own.bytes().eq(label.bytes()));
    let piece = piece.or_else(|| labels().position(|own| own.to_lowercase() == label.to_lowercase()));
    Ok((piece.ok_or_else(|| format!("there is no piece {}", label.escape_debug()))?, path))
}

/// Describes a legal move before it is made.
pub(crate) fn describe(blocks: &Blocks, piece: usize, path: &[Direction]) -> Move {
    let block = &blocks.pieces[piece];
    let legs = path.chunk_by(|one, next| one == next).map(|leg| match leg.len() {
        1 => leg[0].word().to_owned(),
        cells => format!("{} {cells}", leg[0].word()),
    });
    let words = format!("{} {}", block.label, legs.collect::<Vec<_>>().join(" then "));
    let mut steps = path.iter();
    let anchors = std::iter::successors(Some(block.cells[0]), |&at| blocks.size.offset(at, steps.next()?.offset()));
    Move { text: move_text(&block.label, path), words, piece, path: anchors.collect(), pushed: Vec::new() }
}

#[cfg(test)]
mod tests {
    use crate::scene::Side;
    use crate::{Puzzle, catalogue};

    #[test]
    fn a_tray_has_an_exit_where_its_one_goal_piece_could_leave() {
        let classics = [
            ("huarong-dao", Some(Side::Bottom)),
            ("rush-hour-51", Some(Side::Right)),
            ("quzzle", None),
            ("climb-12", None),
            ("century-and-a-half", None),
        ];
        for (name, exit) in classics {
            assert_eq!(catalogue::get(name).unwrap().scene().exit, exit, "{name}");
        }
        let drawn = [
            ("rails: no\n\n..A\ngoal:\nA..", Some(Side::Left)),
            ("rails: no\n\n.../.../.A.\ngoal:\n.A./.../...", Some(Side::Top)),
            ("rails: no\n\n.../.../.A.\ngoal:\n.../.A./...", None),
            ("rails: yes\n\nAA./...\ngoal:\n.AA/...", Some(Side::Right)),
        ];
        for (text, exit) in drawn {
            assert_eq!(format!("kind: blocks\n{text}").parse::<Puzzle>().unwrap().scene().exit, exit, "{text}");
        }
    }
}
