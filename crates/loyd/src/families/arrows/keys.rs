//! The keys of an arrow maze.

use crate::text::Key;

const GOAL: Key = Key::new("goal", "GOAL", "one or more cells, in place of those marked G");
pub const START: Key = Key::new("start", "CELL", "the first cell");
pub const RULE: Key = Key::new("rule", "RULE", "how far a move goes: alice, alternate or free")
    .words("alice alternate free")
    .common_word();
pub const STRIDE: Key = Key::new("stride", "N", "under alice, the length of the first move").words("*").common_word();

pub const ALL: &[Key] = &[GOAL, RULE, START, STRIDE];
