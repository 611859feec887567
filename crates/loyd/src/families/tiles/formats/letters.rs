//! A board with a letter on each tile, such as `RATE/YOUR/MIND/PLA`. Its goal is a grid of the same letters.

use crate::error::ErrorCode;
use crate::families::Kind;
use crate::families::tiles::board::{Board, Goal};
use crate::families::tiles::model::{ANY, BLANK, Tiles};
use crate::families::tiles::read::loose::of_letters;
use crate::text::goal::{check_goal_size, goal_word};
use crate::text::layout::{self, Alphabet, Body, Hints};
use crate::text::numbers::tile;
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};

/// The title and the puzzle, if the board is of letters. Unless `kind` says so, it must be no board of blocks either.
pub fn read<'a>(outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, Option<(Option<&'a str>, Tiles)>> {
    if !has_letters(outline) {
        return Ok(None);
    }
    let is_meant = hints.stated && Alphabet::guess(&outline.board) == Alphabet::Labels;
    let has_grid = goal_word(outline).is_none_or(|word| word.parse::<Goal>().is_err());
    let Some(goal) = outline.goal.as_deref().filter(|_| has_grid) else { return Ok(None) };
    let read = || {
        let (body, as_tiles) =
            (Body::of(&outline.board, Alphabet::Labels)?, Hints { kind: Some(Kind::Tiles), ..hints });
        let mut board = body.table(as_tiles)?;
        board.apply_size(outline, as_tiles)?;
        board.check_side(Kind::Tiles, Board::MAX_SIDE)?;
        let goal = layout::goal(goal, &board, Kind::Tiles)?;
        check_goal_size(&goal, board.size)?;
        // `B` and `x` are also marks for the blank among numbers.
        let is_of_numbers =
            board.cells.iter().all(|cell| tile(cell).is_some()) && board.cells.iter().any(|cell| tile(cell) > Some(0));
        let tiles = (!is_of_numbers).then(|| of_letters(&board, &goal)).transpose()?;
        let is_cut_short = || body.table(Hints { kind: None, ..hints }).is_err();
        Ok(tiles
            .filter(|tiles| hints.stated || has_lone_twins(tiles) || is_cut_short())
            .map(|tiles| (body.title, tiles)))
    };
    read().or_else(|fault| if is_meant { Err(fault) } else { Ok(None) })
}

/// The fault of a board of letters that has no goal grid.
pub fn lack_of_goal<'a>(outline: &Outline<'a>) -> Option<ParseError<'a>> {
    let is_stated = outline.keys.kind().is_ok_and(|kind| kind == Some(Kind::Tiles));
    let is_lettered = has_letters(outline) && Alphabet::guess(&outline.board) == Alphabet::Labels;
    (is_stated && outline.goal.is_none() && is_lettered).then(|| {
        ParseError::new(ErrorCode::MissingGoal, "tiles with letters have no usual goal")
            .help("give `goal` as a grid of the same letters, or number the tiles")
    })
}

fn has_letters(outline: &Outline<'_>) -> bool {
    outline.board.iter().any(|line| line.contains(char::is_alphabetic))
}

/// Whether a letter of the alphabet repeats, never beside itself, on a board with one blank. No block could be meant.
fn has_lone_twins(tiles: &Tiles) -> bool {
    let (labels, size) = (tiles.labels().collect::<Vec<_>>(), tiles.size());
    let has_patch = |labels: &[u32]| {
        let are_twins = |cell: usize, other: usize| {
            labels.get(other) == Some(&labels[cell]) && ![BLANK, ANY].contains(&labels[cell])
        };
        (0..labels.len()).any(|cell| {
            are_twins(cell, cell + size.columns) || (cell + 1) % size.columns > 0 && are_twins(cell, cell + 1)
        })
    };
    let is_cased =
        |label: &&u32| tiles.name(**label).contains(|letter: char| letter.is_uppercase() || letter.is_lowercase());
    let repeats = |label: &u32| labels.iter().filter(|&other| other == label).nth(1).is_some();
    !tiles.has_several_blanks() && !has_patch(&labels) && labels.iter().filter(is_cased).any(repeats)
}
