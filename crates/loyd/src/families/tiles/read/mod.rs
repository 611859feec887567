//! A table of cells as a tiles board.

pub(super) mod loose;

use std::fmt;

use super::formats::{forty_two, hex, letters};
use super::{Board, Goal, Tiles, write};
use crate::assumed::Assumed;
use crate::error::{ErrorCode, quoted};
use crate::families::Kind;
use crate::grid::{Cell, Size};
use crate::text::goal::{check_goal_size, goal_word};
use crate::text::keys::{items, parse};
use crate::text::layout::{self, Alphabet, Body, Hints, Table};
use crate::text::numbers::{MAX_DIGITS, NotANumber, TileSet, number};
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::{Content, Fit, Format, Key, Titled};

const GOAL: Key = Key::new("goal", "GOAL", "standard, blank-first, snail, or a grid, with ? for anything")
    .words("standard blank-first snail");
const METRIC: Key =
    Key::new("metric", "METRIC", "steps, or slides to count a run of tiles as one move").words("steps slides");

impl Format for Tiles {
    const KIND: Kind = Kind::Tiles;
    const NOUN: &str = "sliding tiles";
    const CONTENT: Content = Content::Permutation;
    const KEYS: &[Key] = &[GOAL, METRIC];

    fn claims_goal(outline: &Outline<'_>) -> bool {
        goal_word(outline).is_some_and(|word| word.parse::<Goal>().is_ok())
    }

    fn fit(table: &Table<'_>, _: &Outline<'_>) -> Fit {
        if table.alphabet == Alphabet::Labels {
            return Fit::No;
        }
        match TileSet::of(&table.cells) {
            tile_set if tile_set.is_complete() || tile_set.is_nearly_complete() => Fit::Certain,
            _ if holds_several_boards(table) => {
                Fit::Rival("several tiles boards", "put \"goal:\" above a goal, or use `batch` for several boards")
            }
            _ if has_mostly_large_numbers(table) => {
                Fit::Rival("mistyped tiles", "add `kind: tiles` to see which are wrong")
            }
            _ => Fit::No,
        }
    }

    fn read<'a>(
        mut table: Table<'a>,
        outline: &Outline<'a>,
        hints: Hints,
        assumed: &mut Assumed,
    ) -> ParseResult<'a, Self> {
        if table.is_line() && hints.size.is_none() {
            fold_flat_list(&mut table, outline, hints, assumed)?;
        }
        with_metric(read(table, outline, hints, assumed)?, outline)
    }

    fn read_form<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, Option<Titled<'a>>> {
        if body.alphabet == Alphabet::Numbers {
            refuse_hash_for_blank(&outline.board)?;
        }
        let in_hex = |table| Self::build(hints, |assumed| with_metric(read(table, outline, hints, assumed)?, outline));
        let fault = match hex::read(&outline.board).map(in_hex).transpose() {
            Ok(Some(puzzle)) => return Ok(Some((None, puzzle))),
            // With a goal for only some of them, the tiles are blocks.
            other => other.err().filter(|_| hints.kind.is_some()),
        };
        match letters::read(outline, hints) {
            Ok(Some((title, tiles))) => Ok(Some((title, Self::build(hints, |_| with_metric(tiles, outline))?))),
            other => fault.or(other.err()).map_or(Ok(None), Err),
        }
    }

    fn diagnose<'a>(_: &ParseError<'a>, outline: &Outline<'a>) -> Option<ParseError<'a>> {
        letters::lack_of_goal(outline)
    }

    fn heads_board(line: &str) -> bool {
        forty_two::is_verdict(line)
    }

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        write::write_canonical(self, out)
    }

    /// A row of square length would be folded, and a narrow board's repeats could make a size header.
    fn needs_size_key(&self) -> bool {
        let Size { rows, columns } = self.size();
        rows == 1 && columns.isqrt().pow(2) == columns || self.names().is_some() && (rows == 1 || columns <= 2)
    }
}

fn with_metric<'a>(mut tiles: Tiles, outline: &Outline<'a>) -> ParseResult<'a, Tiles> {
    tiles.metric = outline.keys.parse(METRIC)?.unwrap_or_default();
    Ok(tiles)
}

/// Decides whether a single row or column is meant as it stands, or is a whole board as a list.
fn fold_flat_list<'a>(
    table: &mut Table<'a>,
    outline: &Outline<'a>,
    hints: Hints,
    assumed: &mut Assumed,
) -> ParseResult<'a, ()> {
    let (found, area) = (table.size, table.size.area());
    let rows = (1..=area.isqrt()).rfind(|rows| area % rows == 0).unwrap_or(1);
    let folded = Size::new(rows, area / rows);
    let has_slashes = || outline.board.iter().any(|line| line.matches('/').count() + 1 >= area);
    if rows * rows == area && (found.rows == 1 || !hints.stated && !has_slashes()) {
        table.fold(folded);
        assumed.add("size", folded);
    } else if !hints.stated && rows > 1 && table.is_permutation() {
        let fault =
            ParseError::new(ErrorCode::Ambiguous, format!("these {area} cells could be a {found} or a {folded} board"));
        return Err(fault.at(table.cells[0]).help(format!("add `size: {folded}`, or whichever size is meant")));
    }
    Ok(())
}

/// Whether most numbers differ and are no smaller than the board's side, as a tiles board's are and a maze's are not.
fn has_mostly_large_numbers(table: &Table<'_>) -> bool {
    let side = table.size.rows.max(table.size.columns) as u32;
    let mut long: Vec<_> =
        table.cells.iter().flat_map(|cell| number(cell)).filter(|jump| jump.unsigned_abs() >= side).collect();
    let count = long.len();
    long.sort_unstable();
    long.dedup();
    table.cells.len() >= 6 && count * 2 >= table.cells.len() && long.len() * 2 > count.min(4 * side as usize)
}

/// A start above or beside its goal, or a list of boards, must not be taken for one maze.
fn holds_several_boards(table: &Table<'_>) -> bool {
    const SMALLEST: usize = 6;
    const WIDEST_PAIRED: usize = 32;
    let Size { rows, columns } = table.size;
    let is_board = |cells: &[&str]| cells.len() >= SMALLEST && TileSet::of(cells).is_complete();
    let mut heights = (1..rows).filter(|&height| rows % height == 0);
    let is_board_in = |columns| is_board(&table.part(0..rows, columns).cells);
    let is_pair = |half: usize| {
        half * 2 == columns && half <= WIDEST_PAIRED && is_board_in(0..half) && is_board_in(half..columns)
    };
    heights.any(|height| table.cells.chunks(height * columns).all(is_board)) || is_pair(columns / 2)
}

/// Read as a comment, a `#` that stands for the blank would take tiles with it and might leave a sound maze.
fn refuse_hash_for_blank<'a>(lines: &[&'a str]) -> ParseResult<'a, ()> {
    const MAX_CELLS: usize = 1024;
    if !lines.iter().any(|line| line.contains('#')) {
        return Ok(());
    }
    let is_row = |line: &&&str| {
        items(line).nth(1).is_some() && items(line).take(MAX_CELLS).all(|item| item == "#" || number(item).is_ok())
    };
    let mut cells: Vec<_> = lines.iter().filter(is_row).flat_map(|line| items(line)).take(MAX_CELLS).collect();
    let Some(hash) = cells.iter_mut().find(|cell| **cell == "#").map(|cell| std::mem::replace(cell, "0")) else {
        return Ok(());
    };
    if cells.len() >= 9 && TileSet::of(&cells).is_complete() {
        let fault = ParseError::new(ErrorCode::Ambiguous, "this # could be the blank or begin a comment").at(hash);
        return Err(fault.help("write 0 for the blank, or add `kind: jump` for a comment above a maze"));
    }
    Ok(())
}

fn read<'a>(
    mut table: Table<'a>,
    outline: &Outline<'a>,
    hints: Hints,
    assumed: &mut Assumed,
) -> ParseResult<'a, Tiles> {
    table.check_side(Kind::Tiles, Board::MAX_SIDE)?;
    let grid = outline.goal.as_deref().filter(|_| goal_word(outline).is_none());
    let goal_table = |lines, table: &Table<'a>| {
        let goal = hex::read(lines).map_or_else(|| layout::goal(lines, table, Kind::Tiles), Ok)?;
        check_goal_size(&goal, table.size).map(|()| goal)
    };
    let advice = match grid {
        _ if hints.kind.is_none() => "; if this is a jump maze, add `kind: jump`",
        None => "; with `kind: tiles` and a goal grid, tiles may repeat",
        Some(_) => "",
    };
    let tiles = match (permutation(&table, "", advice), grid) {
        (Ok(_), Some(lines)) if lines.iter().any(|line| line.contains(loose::OPEN)) => {
            return loose::of_numbers(&table, &goal_table(lines, &table)?, true);
        }
        (Err(fault), Some(lines)) if hints.stated => {
            let goal = goal_table(lines, &table)?;
            return if goal.is_permutation() {
                Err(fault)
            } else {
                loose::of_numbers(&table, &goal, false)
                    .or_else(|fault| loose::of_letters(&table, &goal).map_err(|_| fault))
            };
        }
        (tiles, _) => tiles?,
    };
    table.cells = Vec::new();
    let goal = match (grid, goal_word(outline)) {
        (Some(lines), _) => {
            permutation(&goal_table(lines, &table)?, "in the goal, ", "; ? is a cell that may hold anything")?
        }
        (_, Some(word)) => parse::<Goal>(word)?.tiles(table.size),
        _ if outline.text_has_kind => Goal::Standard.tiles(table.size),
        _ => {
            let goal = if forty_two::is_file(&outline.board) { Goal::Snail } else { Goal::Standard };
            assumed.add("goal", goal);
            goal.tiles(table.size)
        }
    };
    Ok(Tiles::numbered(table.size, tiles, goal))
}

fn permutation<'a>(table: &Table<'a>, place: &str, advice: &str) -> ParseResult<'a, Vec<u32>> {
    let tile_set = TileSet::of(&table.cells);
    let mut seen = vec![false; table.cells.len()];
    let mut tiles = Vec::with_capacity(seen.len());
    for (index, cell) in table.cells.iter().enumerate() {
        match tile_set.tile(cell) {
            Some(tile) if !std::mem::replace(&mut seen[tile as usize], true) => tiles.push(tile),
            _ => {
                let help =
                    format!("a {} board has each of 1 to {} once, and a blank{advice}", table.size, seen.len() - 1);
                return Err(misfit(table, index, &tile_set, place).help(help));
            }
        }
    }
    Ok(tiles)
}

fn misfit<'a>(table: &Table<'a>, index: usize, tile_set: &TileSet, place: &str) -> ParseError<'a> {
    let cell = table.cells[index];
    let (code, cause) = match tile_set.tile(cell) {
        Some(0) => (ErrorCode::DuplicateTile, "there is a second blank".into()),
        Some(tile) => {
            let copies = table.cells.iter().filter(|cell| tile_set.tile(cell) == Some(tile)).count();
            let times = if copies == 2 { "twice".into() } else { format!("{copies} times") };
            (ErrorCode::DuplicateTile, format!("tile {tile} appears {times}"))
        }
        None if number(cell) == Err(NotANumber::TooLong) => {
            (ErrorCode::TooLarge, format!("a number has more digits than the limit of {MAX_DIGITS}"))
        }
        None => (ErrorCode::BadCell, format!("{} is not a tile of this board", quoted(cell))),
    };
    let fault = table.error_at(
        index,
        code,
        format!(
            "{place}{cause}{}and {}",
            if tile_set.missing().nth(1).is_some() { ", " } else { " " },
            missing_in_words(tile_set)
        ),
    );
    if code == ErrorCode::DuplicateTile { fault.on_all(repeated_cells(table, tile_set)) } else { fault }
}

/// The cells whose tile is also on another.
fn repeated_cells(table: &Table<'_>, tile_set: &TileSet) -> impl Iterator<Item = Cell> {
    let tiles = || table.cells.iter().map(|cell| tile_set.tile(cell));
    let mut copies = vec![0_u32; table.cells.len()];
    tiles().flatten().for_each(|tile| copies[tile as usize] += 1);
    let is_repeated = move |tile: Option<u32>| tile.is_some_and(|tile| copies[tile as usize] > 1);
    table.size.cells().zip(tiles()).filter_map(move |(cell, tile)| is_repeated(tile).then_some(cell))
}

fn missing_in_words(tile_set: &TileSet) -> String {
    const MAX_LISTED: usize = 3;
    let name = |tile: usize| if tile == 0 { "the blank".into() } else { tile.to_string() };
    let listed: Vec<String> = tile_set.missing().take(MAX_LISTED).map(name).collect();
    match tile_set.missing().count() {
        1 => format!("{} is missing", listed[0]),
        count if count > MAX_LISTED => format!("{} and {} more are missing", listed.join(", "), count - MAX_LISTED),
        count => format!("{} and {} are missing", listed[..count - 1].join(", "), listed[count - 1]),
    }
}
