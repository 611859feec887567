//! A table of cells as a tiles board.

use super::{check_goal_size, goal_word};
use crate::assumed::Assumed;
use crate::error::{ErrorCode, quoted};
use crate::family::Kind;
use crate::text::fault::{Fault, Reading};
use crate::text::forms::{forty_two, hex_tiles};
use crate::text::keys::parse;
use crate::text::layout::{self, Table};
use crate::text::numbers::{Census, MOST_DIGITS, NotANumber, number};
use crate::text::outline::Outline;
use crate::tiles::{Board, Goal};

/// `is_guess` says that nothing but the numbers made it a tiles board.
pub fn read<'a>(
    mut table: Table<'a>,
    outline: &Outline<'a>,
    is_guess: bool,
    assumed: &mut Assumed,
) -> Reading<'a, Board> {
    table.check_side(Kind::Tiles, Board::MAX_SIDE)?;
    let or_maze = if is_guess { "; if this is a jump maze, add --kind jump" } else { "" };
    let tiles = permutation(&table, "", or_maze)?;
    table.cells = Vec::new();
    let goal = match (&outline.goal, goal_word(outline)) {
        (None, _) if outline.text_has_kind => Goal::Standard.tiles(table.size),
        (None, _) => {
            let goal = if forty_two::is_file(&outline.board) { Goal::Snail } else { Goal::Standard };
            assumed.add("goal", goal);
            goal.tiles(table.size)
        }
        (_, Some(word)) => parse::<Goal>(word)?.tiles(table.size),
        (Some(lines), None) => {
            let goal = hex_tiles::read(lines).map_or_else(|| layout::goal(lines, &table, Kind::Tiles), Ok)?;
            check_goal_size(&goal, table.size)?;
            permutation(&goal, "in the goal, ", "")?
        }
    };
    Ok(Board::new(table.size, tiles, goal))
}

fn permutation<'a>(table: &Table<'a>, place: &str, advice: &str) -> Reading<'a, Vec<u32>> {
    let census = Census::of(&table.cells);
    let mut seen = vec![false; table.cells.len()];
    let mut tiles = Vec::with_capacity(seen.len());
    for (index, cell) in table.cells.iter().enumerate() {
        match census.tile(cell) {
            Some(tile) if !std::mem::replace(&mut seen[tile as usize], true) => tiles.push(tile),
            _ => {
                let help =
                    format!("a {} board has each of 1 to {} once, and a blank{advice}", table.size, seen.len() - 1);
                return Err(misfit(table, index, &census, place).help(help));
            }
        }
    }
    Ok(tiles)
}

fn misfit<'a>(table: &Table<'a>, index: usize, census: &Census, place: &str) -> Fault<'a> {
    let cell = table.cells[index];
    let (code, cause) = match census.tile(cell) {
        Some(0) => (ErrorCode::DuplicateTile, "there is a second blank".into()),
        Some(tile) => {
            let copies = table.cells.iter().filter(|cell| census.tile(cell) == Some(tile)).count();
            let times = if copies == 2 { "twice".into() } else { format!("{copies} times") };
            (ErrorCode::DuplicateTile, format!("tile {tile} appears {times}"))
        }
        None if number(cell) == Err(NotANumber::TooLong) => {
            (ErrorCode::TooLarge, format!("a number has more digits than the limit of {MOST_DIGITS}"))
        }
        None => (ErrorCode::BadCell, format!("{} is not a tile of this board", quoted(cell))),
    };
    table.fault(index, code, format!("{place}{cause} and {}", missing_in_words(census)))
}

fn missing_in_words(census: &Census) -> String {
    const MOST_LISTED: usize = 3;
    let name = |tile: usize| if tile == 0 { "the blank".into() } else { tile.to_string() };
    let listed: Vec<String> = census.missing().take(MOST_LISTED).map(name).collect();
    match census.missing().count() {
        1 => format!("{} is missing", listed[0]),
        count if count > MOST_LISTED => format!("{} and {} more are missing", listed.join(", "), count - MOST_LISTED),
        _ => format!("{} are missing", listed.join(", ")),
    }
}
