//! A blocks puzzle's rules for a book.

use super::model::{Block, Blocks, Matching, Metric};
use crate::grid::Direction;
use crate::instructions::{Example, Instructions, Sentence};
use crate::scene::Ground;

crate::phrases! {
    TITLE = "blocks-title": "Sliding blocks";
    RAILS_TITLE = "blocks-rails-title": "Traffic jams";
    TO_GOAL = "blocks-to-goal": "Slide the blocks until the dark one stands on the dashed outline. No block may be lifted or turned.";
    TO_EXIT = "blocks-rails-to-goal": "Clear the way for the dark car, and drive it onto the dashed outline at the exit.";
    RAILS = "blocks-rails": "Cars and lorries move only forwards and backwards, never sideways.";
    MOVES = "blocks-moves": "Sliding one piece counts as one move, however far it goes, even round a corner.";
    SLIDES = "blocks-slides": "Sliding one piece in a straight line counts as one move, however far it goes.";
    STEPS = "blocks-steps": "Each square that a piece slides counts as one move.";
    SEVERAL = "blocks-several-goals": "Here several pieces must reach their places, which the small board shows.";
    OFF_RAILS = "blocks-off-rails": "A piece that is square or bent may slide any way.";
    JOINED = "blocks-joined": "Parts with the same ringed label are joined, and move together.";
    BY_SHAPE = "blocks-by-shape": "Any piece of the right shape will do.";
    GATES = "blocks-gates": "Only a piece with a goal may cross a striped square.";
    GATES_BY_SHAPE = "blocks-gates-by-shape": "Only a piece with the shape of a goal may cross a striped square.";
}

pub(super) fn instructions(blocks: &Blocks) -> Instructions {
    let (title, goal, board) = match blocks.rails {
        true => (RAILS_TITLE, &[TO_EXIT, RAILS][..], "rails: yes\n..B./AAB./..CC/....\ngoal:\n..../..AA/..../...."),
        false => (TITLE, &[TO_GOAL][..], "rails: no\nBAAC/BAAC/DEF./....\ngoal:\n..../..../.AA./.AA."),
    };
    let metric = match blocks.metric {
        Metric::Moves => MOVES,
        Metric::Slides => SLIDES,
        Metric::Steps => STEPS,
    };
    let moves_any_way = |piece| Direction::ALL.into_iter().all(|direction| blocks.rails_allow(piece, direction));
    let notes = [
        (SEVERAL, blocks.targets.len() > 1),
        (OFF_RAILS, blocks.rails && (0..blocks.pieces.len()).any(moves_any_way)),
        (JOINED, blocks.pieces.iter().any(Block::is_joined)),
        (BY_SHAPE, blocks.matching == Matching::Shape),
        (
            if blocks.matching == Matching::Shape { GATES_BY_SHAPE } else { GATES },
            blocks.ground.contains(&Ground::Gate),
        ),
    ];
    Instructions {
        title,
        rules: goal.iter().copied().chain([metric]).map(Sentence::from).collect(),
        notes: notes.into_iter().filter(|&(_, applies)| applies).map(|(note, _)| note.into()).collect(),
        example: Example::Text(format!("kind: blocks\nmetric: {}\n{board}", blocks.metric)),
    }
}
