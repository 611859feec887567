//! A maze as people see it: words and a scene.

use super::model::{Maze, Square, TurnState, Turns};
use crate::maze::{Compass, Directions, cell_names, maze_scene};
use crate::scene::{self, Ground, Scene};

pub(crate) fn rules(maze: &Maze) -> Vec<String> {
    let goal = match (maze.has_exits(), cell_names(&maze.goals, " or ")) {
        (true, cells) if cells.is_empty() => "an exit".into(),
        (true, cells) => format!("an exit or {cells}"),
        (false, cells) => cells,
    };
    let mut rules = vec![
        format!("Start on {} and land exactly on {goal}.", maze.start),
        format!("Jump as many cells as the number underfoot, {}.", ways(maze)),
    ];
    if maze.turns == Turns::NoUTurn {
        rules.push("Never jump back the way that you came.".into());
    }
    if let TurnState::CameBy(last) = maze.start_turn_state {
        rules.push(format!("The first jump may not go {}.", last.opposite().word()));
    }
    if let Some(sum) = maze.sum {
        rules.push(format!("The numbers visited must add up to {sum}, signs counted, with no cell twice."));
    }
    rules
}

fn ways(maze: &Maze) -> String {
    let [first, second] = if maze.start_turn_state == TurnState::Diagonal {
        ["diagonally", "straight"]
    } else {
        ["straight", "diagonally"]
    };
    match (maze.turns, maze.directions) {
        (Turns::Alternate, _) => format!("{first} first, then {second}, in turn"),
        (Turns::Toggle, _) => format!("{first} at first; a negative number switches between straight and diagonal"),
        (_, Directions::ROOK) => "along a row or column".into(),
        (_, Directions::BISHOP) => "diagonally".into(),
        (_, Directions::QUEEN) => "in any of the 8 directions".into(),
        (_, directions) => directions.iter().map(Compass::word).collect::<Vec<_>>().join(" or "),
    }
}

pub(crate) fn scene(maze: &Maze) -> Scene {
    let square = |cell| {
        let (ground, number) = match maze.square(cell) {
            Square::Number(number) => (Ground::Floor, Some(number)),
            Square::Exit => (Ground::Exit, None),
            Square::Outside => (Ground::Outside, None),
        };
        scene::Square { ground, number, arrows: None, start: cell == maze.start, goal: maze.is_goal(cell) }
    };
    maze_scene(maze.size, square, maze.state().cell)
}
