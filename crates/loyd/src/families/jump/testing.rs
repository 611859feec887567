//! Random mazes, and their routes by the plain model alone.

use super::model::{Maze, Square, State, Turns};
use crate::grid::Size;
use crate::maze::Compass;
use crate::random::Random;

/// A small maze under any mix of rules. Some have exits and holes, and some have been played part of the way.
pub fn random_maze(seed: u64) -> Maze {
    let mut random = Random::new(seed);
    let size = Size::new(1 + random.below(4), 2 + random.below(3));
    let obstacles = random.pick(&[0, 0, 2]);
    let mut squares: Vec<_> = (0..size.area())
        .map(|_| match random.below(10) {
            roll if roll < obstacles => random.pick(&[Square::Exit, Square::Outside]),
            _ => Square::Number(random.pick(&[-2, -1, -1, 0, 1, 1, 1, 1, 2, 2, 3, 70_000])),
        })
        .collect();
    let start = random.below(size.area());
    squares[start] = Square::Number(random.pick(&[-1, 1, 2]));
    let goals = (0..1 + random.below(2)).map(|_| random.below(size.area()));
    let goals = goals.filter(|&goal| matches!(squares[goal], Square::Number(_))).map(|goal| size.cell(goal)).collect();
    let mut maze = Maze::new(size, squares, size.cell(start), goals);
    maze.turns = random.pick(Turns::ALL);
    // With eight directions and no U-turn, the plain model meets too many routes.
    let choices = if maze.turns == Turns::NoUTurn { 2 } else { 4 };
    maze.directions = ["e s nw", "bishop", "rook", "queen"][random.below(choices)].parse().unwrap();
    maze.sum = (random.below(2) == 0).then(|| random.below(8) as i64 - 2);
    for _ in 0..random.pick(&[0, 0, 4]) {
        let landed = maze.try_jump(random.pick(Compass::ALL));
        maze.trail.extend(landed);
    }
    maze
}

/// Every route from where the player stands, in the order of plain backtracking.
pub fn plain_routes(maze: &Maze) -> Vec<String> {
    fn extend(maze: &mut Maze, states: &mut Vec<State>, directions: &mut Vec<&str>, found: &mut Vec<String>) {
        if maze.is_goal(maze.state().cell) && maze.sum.is_none_or(|sum| sum == maze.total()) {
            found.push(directions.join(" "));
        }
        for &compass in Compass::ALL {
            let Some(landed) = maze.try_jump(compass).ok().filter(|landed| !states.contains(landed)) else { continue };
            maze.trail.push(landed);
            states.push(landed);
            directions.push(compass.keyword());
            extend(maze, states, directions, found);
            maze.trail.pop();
            states.pop();
            directions.pop();
        }
    }
    let mut found = Vec::new();
    extend(&mut maze.clone(), &mut vec![maze.state()], &mut Vec::new(), &mut found);
    found
}

pub fn length_of(route: &str) -> u64 {
    route.split_whitespace().count() as u64
}
