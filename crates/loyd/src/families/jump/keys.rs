//! The keys of a jump maze.

use crate::text::Key;

const GOAL: Key = Key::new("goal", "GOAL", "one or more cells");
pub const START: Key = Key::new("start", "CELL", "the first cell, such as r5c3");
pub const DIRECTIONS: Key = Key::new("directions", "DIRECTIONS", "rook, bishop, queen, or a list such as 'e s'")
    .words("rook bishop queen n s e w nw ne sw se");
pub const TURNS: Key =
    Key::new("turns", "RULE", "any, no-u-turn, alternate or toggle").words("any no-u-turn alternate toggle");
pub const NEXT: Key = Key::new("next", "JUMP", "under alternate or toggle, the first jump: straight or diagonal")
    .words("straight diagonal")
    .common_word();
pub const LAST: Key = Key::new("last", "DIRECTION", "under no-u-turn, the jump that reached the start, such as ne")
    .words("n s e w nw ne sw se")
    .common_word();
pub const SUM: Key = Key::new("sum", "TOTAL", "the total that the visited numbers must reach, or none");

pub const ALL: &[Key] = &[GOAL, START, DIRECTIONS, TURNS, NEXT, LAST, SUM];
