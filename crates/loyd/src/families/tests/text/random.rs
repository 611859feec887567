//! Random puzzles, made without the reader.

use crate::families::Model;
use crate::families::blocks::{Block, Blocks, Matching, Metric, Target};
use crate::families::jump::{Maze, Square, TurnState, Turns};
use crate::families::tiles::{Board, Goal};
use crate::grid::{Cell, Direction, Size};
use crate::maze::Compass;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::scene::Ground;

pub fn puzzle(random: &mut Random) -> Puzzle {
    let size = loop {
        let size = Size::new(1 + random.below(6), 1 + random.below(6));
        if size.area() > 1 {
            break size;
        }
    };
    let model = match random.below(3) {
        0 => Model::Tiles(tiles(size, random).into()),
        1 => Model::Jump(maze(size, random)),
        _ => Model::Blocks(blocks(size, random)),
    };
    let name = random.pick(&[None, Some("Plain"), Some("No. #1: a/b"), Some("goal: 3"), Some("华容道：一")]);
    Puzzle { name: name.map(String::from), ..Puzzle::unnamed(model) }
}

fn tiles(size: Size, random: &mut Random) -> Board {
    let (mut tiles, mut goal) = (Goal::Standard.tiles(size), random.pick(Goal::ALL).tiles(size));
    random.shuffle(&mut tiles);
    if random.below(3) == 0 {
        random.shuffle(&mut goal);
    }
    Board::new(size, tiles, goal)
}

fn maze(size: Size, random: &mut Random) -> Maze {
    let numbers = random.pick(&[&[0, 1, 2, 3][..], &[1, 2, -1, -3], &[2, 10, 11, 12]]);
    let mut squares: Vec<_> = size.cells().map(|_| Square::Number(random.pick(numbers))).collect();
    let (start, goal) = (random.below(size.area()), random.below(size.area()));
    for index in (0..size.area()).filter(|&index| index != start && index != goal) {
        squares[index] = [Square::Exit, Square::Outside].get(random.below(16)).copied().unwrap_or(squares[index]);
    }
    let exits_only = squares.contains(&Square::Exit) && random.below(2) == 0;
    let mut maze = Maze::new(size, squares, size.cell(start), if exits_only { vec![] } else { vec![size.cell(goal)] });
    maze.directions = random.pick(&["rook", "queen", "bishop", "e s"]).parse().unwrap();
    maze.turns = random.pick(Turns::ALL);
    maze.start_turn_state = match (maze.turns, random.below(3)) {
        (Turns::NoUTurn, 0) => TurnState::CameBy(random.pick(Compass::ALL)),
        (Turns::Alternate | Turns::Toggle, 0) => TurnState::Diagonal,
        _ => TurnState::Nothing,
    };
    maze.sum = random.pick(&[None, Some(0), Some(-7)]);
    maze
}

fn blocks(size: Size, random: &mut Random) -> Blocks {
    let mut labels: Vec<char> = random.pick(&["ABCDEFGHIJKL", "Aaxo12v^<>($", "曹张卒兵ÉéßΩ3B"]).chars().collect();
    random.shuffle(&mut labels);
    let mut free: Vec<Cell> = size.cells().collect();
    random.shuffle(&mut free);
    let mut pieces = Vec::new();
    for label in labels.into_iter().take(1 + random.below(9)) {
        let Some(first) = free.pop() else { break };
        pieces.push(Block { label: label.into(), cells: grow(first, &mut free, size, random) });
    }
    pieces.sort_by(|one, other| one.label.cmp(&other.label));
    let mut ground = vec![Ground::Floor; size.area()];
    for &cell in &free {
        ground[size.index(cell)] = random.pick(&[Ground::Floor, Ground::Floor, Ground::Wall, Ground::Gate]);
    }
    let named = (0..pieces.len()).skip(random.below(pieces.len())).take(1 + random.below(2));
    let targets = named.map(|piece| Target { piece, cells: pieces[piece].cells.clone() }).collect();
    let (metric, matching, rails) = (random.pick(Metric::ALL), random.pick(Matching::ALL), random.below(3) == 0);
    let mut blocks = Blocks { size, ground, pieces, targets, metric, matching, rails };
    // Moving pieces about takes some of them on to gates.
    for _ in 0..20 {
        let piece = random.below(blocks.pieces.len());
        if let Ok(cells) = blocks.slid(piece, &[random.pick(&Direction::ALL)]) {
            blocks.pieces[piece].cells = cells;
        }
    }
    blocks
}

fn grow(first: Cell, free: &mut Vec<Cell>, size: Size, random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![first];
    for _ in 0..random.below(5) {
        let beside = size.offset(random.pick(&cells), random.pick(&Direction::ALL).offset());
        if let Some(index) = free.iter().position(|&cell| Some(cell) == beside) {
            cells.push(free.remove(index));
        }
    }
    // A further cell from anywhere usually makes a joined piece.
    if random.below(12) == 0 {
        cells.extend(free.pop());
    }
    cells.sort_unstable();
    cells
}
