//! A move as text: a direction and a distance, in either order, as in `se2` or `2SE`.

use super::model::{ArrowMaze, Rule};
use crate::maze::Compass;

const HOW_TO_WRITE: &str = "a move is one of n s e w nw ne sw se and a distance, such as se2";

pub(super) fn write(compass: Compass, distance: usize) -> String {
    format!("{compass}{distance}")
}

/// Under the Alice rule the distance may be left out, since it is the stride.
pub(super) fn read(maze: &ArrowMaze, text: &str) -> Result<(Compass, usize), &'static str> {
    let name = text.trim_matches(|letter: char| letter.is_ascii_digit());
    let compass = Compass::named(name).ok_or(HOW_TO_WRITE)?;
    let distance = match text.strip_prefix(name).or_else(|| text.strip_suffix(name)).ok_or(HOW_TO_WRITE)? {
        "" if maze.rule == Rule::Alice => maze.state.stride,
        "" => return Err(HOW_TO_WRITE),
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    Ok((compass, distance))
}
