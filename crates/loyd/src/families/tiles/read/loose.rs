//! Reading a board whose tiles may repeat or be letters, and whose goal may have open cells.

use std::collections::BTreeMap;

use crate::error::{ErrorCode, quoted};
use crate::families::tiles::model::{ANY, BLANK, Tiles};
use crate::text::layout::Table;
use crate::text::numbers::tile;
use crate::text::parse_error::{ParseError, ParseResult, counted};

pub(in crate::families::tiles) const OPEN: &str = "?";

/// What a cell holds: a tile's name, or the blank's. `None` if it is neither.
type Naming<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A board of numbers. If `last_is_blank`, the number of cells is another mark for the blank.
pub(super) fn of_numbers<'a>(board: &Table<'a>, goal: &Table<'a>, last_is_blank: bool) -> ParseResult<'a, Tiles> {
    let is_last = |tile: u32| last_is_blank && tile as usize == board.size.area();
    read(board, goal, "0", &|cell| tile(cell).map(|tile| if is_last(tile) { 0 } else { tile }.to_string()))
}

pub(in crate::families::tiles) fn of_letters<'a>(board: &Table<'a>, goal: &Table<'a>) -> ParseResult<'a, Tiles> {
    let is_mark = |cell: &str| ["", ".", "_", "*", "-"].contains(&cell);
    let zero_is_blank = !board.cells.iter().any(|cell| is_mark(cell));
    read(board, goal, ".", &|cell| match cell {
        _ if is_mark(cell) || zero_is_blank && cell == "0" => Some(".".into()),
        _ => (cell.chars().count() == 1 && cell.chars().all(char::is_alphanumeric)).then(|| cell.into()),
    })
}

fn read<'a>(board: &Table<'a>, goal: &Table<'a>, blank: &str, naming: Naming<'_>) -> ParseResult<'a, Tiles> {
    // Sorted by length first, numbers come in their own order, and the blank before all.
    let key_at = |table: &Table<'a>, index: usize| {
        let cell = table.cells[index];
        let not_a_tile =
            || table.error_at(index, ErrorCode::BadCell, format!("{} is not a tile or a blank", quoted(cell)));
        naming(cell).map(|name| (if name == blank { 0 } else { name.chars().count() }, name)).ok_or_else(not_a_tile)
    };
    let keys = (0..board.cells.len()).map(|index| key_at(board, index)).collect::<Result<Vec<_>, _>>()?;
    let mut stock = BTreeMap::<_, (u32, usize)>::new();
    keys.iter().for_each(|key| stock.entry(key).or_default().1 += 1);
    stock.values_mut().zip(BLANK..).for_each(|(entry, label)| entry.0 = label);
    let names: Vec<_> = stock.keys().map(|key| key.1.clone()).collect();
    if names[0] != blank || names.len() == 1 {
        let lack = if names[0] == blank { "tile" } else { "blank" };
        let fault = ParseError::new(ErrorCode::BadCell, format!("the board has no {lack}")).at(board.cells[0]);
        return Err(fault.help(format!("write {blank} for a blank")));
    }
    let labels: Vec<_> = keys.iter().map(|key| stock[key].0).collect();
    let (mut used, mut wanted) = (vec![0; names.len()], vec![ANY; labels.len()]);
    for index in (0..labels.len()).filter(|&index| goal.cells[index] != OPEN) {
        let key = key_at(goal, index)?;
        let (label, count) = stock.get(&key).copied().unwrap_or_default();
        used[label as usize] += 1;
        if used[label as usize] > count {
            let name = if key.0 == 0 { "blank".into() } else { format!("tile {}", key.1) };
            let message = match count {
                0 => format!("the goal shows {name}, which is not on the board"),
                _ => format!(
                    "the goal shows the {name} more often than the board, which has it {}",
                    counted(count, "time")
                ),
            };
            return Err(goal
                .error_at(index, ErrorCode::GoalMismatch, message)
                .help("write ? for a cell that may hold anything"));
        }
        wanted[index] = label;
    }
    let is_numbered =
        names.len() == labels.len() && names.iter().zip(0..).all(|(name, number)| name.parse() == Ok(number));
    Ok(if is_numbered {
        Tiles::numbered(board.size, labels, wanted)
    } else {
        Tiles::named(board.size, &labels, wanted, names)
    })
}
