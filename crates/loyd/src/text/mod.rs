//! Reading puzzle text.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::blocks::{Block, Blocks, Matching, Metric, Target};
use crate::error::{Error, ErrorCode};
use crate::family::Kind;
use crate::grid::{Cell, Size};
use crate::jump::{Maze, Square};
use crate::puzzle::{Model, Puzzle};
use crate::scene::Ground;
use crate::tiles::{Board, Goal};

/// Keys that win over those in the puzzle text.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    keys: Vec<(String, String)>,
}

impl ReadOptions {
    /// No keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a key, as a `key: value` line would.
    pub fn key(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.keys.push((key.into(), value.into()));
        self
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), &ReadOptions::new())
    }
}

impl Puzzle {
    /// Reads a puzzle from the bytes of a file.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        let text = String::from_utf8_lossy(bytes);
        let (mut keys, mut rows) = (BTreeMap::new(), Vec::new());
        let (head, goal) = text.split_once("goal:\n").unwrap_or((&text, ""));
        for line in head.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match line.split_once(": ") {
                Some((key, value)) => drop(keys.insert(key, value)),
                None => rows.extend(line.split('/')),
            }
        }
        if !goal.is_empty() {
            keys.insert("goal", goal.trim());
        }
        keys.extend(options.keys.iter().map(|(key, value)| (key.as_str(), value.as_str())));
        let first = rows.first().ok_or(Error::new(ErrorCode::Empty, "the input holds no puzzle"))?;
        let spaced = first.contains(' ');
        let split = |row: &str| -> Vec<String> {
            if spaced {
                row.split_whitespace().map(Into::into).collect()
            } else {
                row.chars().map(Into::into).collect()
            }
        };
        let size = Size::new(rows.len(), split(first).len());
        let words: Vec<_> = rows.iter().flat_map(|row| split(row)).collect();
        let goal_words = |goal: &str| goal.split(['/', '\n']).flat_map(split).collect::<Vec<_>>();
        let kind = keys.get("kind").map_or(Ok(if spaced { Kind::Tiles } else { Kind::Blocks }), |kind| kind.parse())?;
        let model = match kind {
            Kind::Tiles => {
                let numbers = |words: &[String]| words.iter().filter_map(|word| word.parse().ok()).collect::<Vec<_>>();
                let goal = keys.get("goal").unwrap_or(&"standard");
                let goal = goal.parse().map_or_else(|_| numbers(&goal_words(goal)), |goal: Goal| goal.tiles(size));
                Model::Tiles(Board::new(size, numbers(&words), goal))
            }
            Kind::Jump => {
                let other = |word: &str| if word == "x" { Square::Exit } else { Square::Outside };
                let squares: Vec<_> =
                    words.iter().map(|word| word.parse().map_or(other(word), Square::Number)).collect();
                let goals =
                    keys.get("goal").unwrap_or(&"").split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
                let mut maze = Maze::new(size, squares, keys.get("start").unwrap_or(&"r1c1").parse()?, goals);
                maze.directions = keys.get("directions").unwrap_or(&"rook").parse()?;
                maze.turns = keys.get("turns").unwrap_or(&"any").parse()?;
                maze.sum = keys.get("sum").and_then(|sum| sum.parse().ok());
                Model::Jump(maze)
            }
            Kind::Blocks => {
                let pieces = blocks_of(&words, size);
                let goal = goal_words(keys.get("goal").unwrap_or(&"..../..../..../.AA./.AA."));
                let target = |block: Block| {
                    Some(Target { piece: pieces.iter().position(|own| own.label == block.label)?, cells: block.cells })
                };
                let targets = blocks_of(&goal, size).into_iter().filter_map(target).collect();
                let ground = words.iter().map(|word| match word.as_str() {
                    "#" => Ground::Wall,
                    "-" => Ground::Gate,
                    _ => Ground::Floor,
                });
                let metric = keys.get("metric").map_or(Ok(Metric::Moves), |metric| metric.parse())?;
                let matching = keys.get("match").map_or(Ok(Matching::Label), |matching| matching.parse())?;
                let rails = keys.get("rails") == Some(&"yes");
                Model::Blocks(Blocks { size, ground: ground.collect(), pieces, targets, metric, matching, rails })
            }
        };
        Ok(Self { name: keys.get("name").map(|&name| name.into()), model })
    }
}

fn blocks_of(words: &[String], size: Size) -> Vec<Block> {
    let mut cells = BTreeMap::<&str, Vec<Cell>>::new();
    for (word, cell) in words.iter().zip(size.cells()).filter(|(word, _)| !".#-".contains(word.as_str())) {
        cells.entry(word).or_default().push(cell);
    }
    cells.into_iter().map(|(label, cells)| Block { label: label.into(), cells }).collect()
}
