//! An arrow maze as people see it: words and a scene.

use super::model::{ArrowMaze, Rule, Square, State};
use super::notation;
use crate::maze::{Compass, cell_names, describe_jump, maze_scene, reach};
use crate::scene::{self, Ground, Move, Scene};

const MAX_GOALS_NAMED: usize = 4;

pub(super) fn rules(maze: &ArrowMaze) -> Vec<String> {
    let goals = maze.size.cells().filter(|&cell| maze.square(cell) == Square::Goal);
    let goals: Vec<_> = goals.take(MAX_GOALS_NAMED + 1).collect();
    let goal = if goals.len() > MAX_GOALS_NAMED { "a goal".into() } else { cell_names(&goals, " or ") };
    let mut rules = vec![format!("Start on {} and land exactly on {goal}.", maze.start.cell)];
    match maze.rule {
        Rule::Alice => rules.extend([
            format!("Follow an arrow for exactly as many cells as the stride, which starts at {}.", maze.start.stride),
            "Landing on red adds 1 to the stride, and yellow takes 1 away. At 0 there is no move.".into(),
        ]),
        Rule::Alternate => {
            rules.push("Follow an arrow for any distance, to a goal or a cell of another colour.".into())
        }
        Rule::Free => rules.push("Follow an arrow for any distance.".into()),
    }
    if maze.squares.contains(&Square::Blank) {
        rules.push("An empty cell may be passed over, but not landed on.".into());
    }
    if maze.state.stride != maze.start.stride && maze.square(maze.state.cell) != Square::Goal {
        rules.push(format!("The stride is now {}.", maze.state.stride));
    }
    rules
}

pub(super) fn scene(maze: &ArrowMaze) -> Scene {
    let square = |cell| scene::Square {
        arrows: if let Square::Arrows(arrows) = maze.square(cell) { Some(arrows) } else { None },
        start: cell == maze.start.cell,
        goal: maze.square(cell) == Square::Goal,
        ..scene::Square::bare(Ground::Floor)
    };
    maze_scene(maze.size, square, maze.state.cell)
}

/// Describes a legal move before it is made.
pub(super) fn describe(maze: &ArrowMaze, compass: Compass, landed: State) -> Move {
    let from = maze.state.cell;
    Move { text: notation::write(compass, reach(from, landed.cell)), ..describe_jump(compass, from, landed.cell) }
}
