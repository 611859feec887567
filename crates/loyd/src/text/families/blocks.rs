//! A table of cells as a sliding-block puzzle.

use super::pieces::{self, EMPTY, GATE, Singles, WALL};
use super::{blocks_goal, cell_named};
use crate::blocks::{Block, Blocks, KLOTSKI_SIZE, Matching, Metric, Target};
use crate::error::{Error, ErrorCode, quoted};
use crate::family::Kind;
use crate::grid::Size;
use crate::scene::Ground;
use crate::text::fault::{Fault, Reading};
use crate::text::keys::{Key, items};
use crate::text::layout::{self, Table};
use crate::text::outline::Outline;

/// The game whose rules apply where the text states none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Custom {
    Klotski,
    RushHour,
}

pub fn read<'a>(mut table: Table<'a>, outline: &Outline<'a>, custom: Custom) -> Reading<'a, Blocks> {
    table.check_side(Kind::Blocks, Blocks::MAX_SIDE)?;
    let keys = &outline.keys;
    let empty_mark = pieces::unify_marks(&mut table);
    let is_empty = |cell: &str| matches!(cell, "" | EMPTY) || Some(cell) == empty_mark;
    let goal = outline.goal.as_ref().map(|lines| layout::goal(lines, &table, Kind::Blocks)).transpose()?;
    if let Some(inside) = inside_wall(&table, goal.as_ref().map(|goal| goal.size), is_empty) {
        table = inside;
    }
    let singles = Singles::check(keys.get(Key::Singles), &table)?;
    let patches = pieces::patches(&table, is_empty, |label| singles.has(label));
    pieces::check(&patches, &table)?;
    let rails = keys.get(Key::Rails).map_or(Ok(custom == Custom::RushHour), yes_or_no)?;
    let mut blocks = Blocks {
        size: table.size,
        ground: table.cells.iter().map(|&cell| ground(cell)).collect(),
        pieces: pieces::label(&patches),
        targets: Vec::new(),
        metric: keys.parse(Key::Metric)?.unwrap_or(if rails { Metric::Slides } else { Metric::Moves }),
        matching: keys.parse(Key::Match)?.unwrap_or(Matching::Label),
        rails,
    };
    blocks.targets = match goal {
        Some(goal) => blocks_goal::drawn(goal, &blocks, &patches, singles)?,
        None if custom == Custom::RushHour => vec![blocks_goal::rush_hour(&blocks)?],
        None => {
            let target = blocks_goal::klotski(&blocks)?;
            refuse_unknown_empty_mark(&table, is_empty)?;
            vec![target]
        }
    };
    add_gates(&mut blocks, keys.get(Key::Gates))?;
    order_by_label(&mut blocks);
    Ok(blocks)
}

/// A Klotski board has empty cells. If their mark were taken for a piece, the board would be called unsolvable.
fn refuse_unknown_empty_mark<'a>(table: &Table<'a>, is_empty: impl Fn(&str) -> bool) -> Reading<'a, ()> {
    if table.cells.iter().any(|cell| is_empty(cell)) {
        return Ok(());
    }
    let may_be_mark = |cell: &&str| {
        ["x", "X", "o", "O", "空", "口"].contains(cell) || *cell != WALL && !cell.contains(char::is_alphanumeric)
    };
    let Some(index) = table.cells.iter().position(may_be_mark) else { return Ok(()) };
    let message = format!("the board has no empty cell, unless {} marks one", quoted(table.cells[index]));
    let fault = table.fault(index, ErrorCode::Ambiguous, message);
    Err(fault.help("write . for each empty cell, or add --goal if the board is as meant"))
}

fn ground(cell: &str) -> Ground {
    match cell {
        WALL => Ground::Wall,
        GATE => Ground::Gate,
        _ => Ground::Floor,
    }
}

fn yes_or_no(value: &str) -> Reading<'_, bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    match (is(["yes", "true"]), is(["no", "false"])) {
        (false, false) => Err(Fault::from(Error::unknown_keyword("value for rails", value, &["yes", "no"])).at(value)),
        (yes, _) => Ok(yes),
    }
}

/// What a drawn wall encloses, if the goal is for that alone. With no goal, it must be a Klotski board whose only
/// opening is the usual one.
fn inside_wall<'a>(table: &Table<'a>, goal: Option<Size>, is_empty: impl Fn(&str) -> bool) -> Option<Table<'a>> {
    let Size { rows, columns } = table.size;
    let inner = goal.unwrap_or(KLOTSKI_SIZE);
    if table.size != Size::new(inner.rows + 2, inner.columns + 2) {
        return None;
    }
    let is_rim = |row: usize, column: usize| row == 0 || column == 0 || row + 1 == rows || column + 1 == columns;
    let rim = table.size.cells().zip(&table.cells).filter(|(at, _)| is_rim(at.row, at.column));
    let openings: Vec<_> = rim.filter(|&(_, &cell)| cell != WALL).collect();
    let is_usual = openings.iter().all(|(at, _)| at.row + 1 == rows && (2..4).contains(&at.column));
    let is_wall =
        openings.iter().all(|&(_, &cell)| cell == GATE || is_empty(cell)) && openings.len() < rows + columns - 2;
    (is_wall && (is_usual || goal.is_some())).then(|| table.part(1..rows - 1, 1..columns - 1))
}

/// The `gates` key names gates that the grid cannot show, because a piece stands on them.
fn add_gates<'a>(blocks: &mut Blocks, names: Option<&'a str>) -> Reading<'a, ()> {
    for name in items(names.unwrap_or_default()) {
        let cell = cell_named(name, blocks.size)?;
        let index = blocks.size.index(cell);
        if blocks.ground[index] == Ground::Gate {
            continue;
        }
        let message = match blocks.pieces.iter().position(|piece| piece.cells.contains(&cell)) {
            _ if blocks.ground[index] == Ground::Wall => format!("the gate at {cell} is in a wall"),
            Some(piece) if !blocks.is_named(piece) => {
                format!("{} stands on the gate at {cell}, but the goal does not name it", blocks.pieces[piece].label)
            }
            _ => {
                blocks.ground[index] = Ground::Gate;
                continue;
            }
        };
        return Err(Fault::new(ErrorCode::BadCell, message).at(name).on(cell));
    }
    Ok(())
}

/// This order does not change as pieces move, so any position's canonical text reads back equal.
fn order_by_label(blocks: &mut Blocks) {
    if !blocks.pieces.is_sorted_by_key(|piece| &piece.label) {
        let mut pieces: Vec<(usize, Block)> = std::mem::take(&mut blocks.pieces).into_iter().enumerate().collect();
        pieces.sort_by(|one, other| one.1.label.cmp(&other.1.label));
        for Target { piece, .. } in &mut blocks.targets {
            *piece = pieces.iter().position(|(before, _)| before == piece).unwrap_or(*piece);
        }
        blocks.pieces = pieces.into_iter().map(|(_, piece)| piece).collect();
    }
    blocks.targets.sort_by_key(|target| target.piece);
}
