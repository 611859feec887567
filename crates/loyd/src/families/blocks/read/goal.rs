//! The places that a blocks puzzle's pieces must reach.

use super::joined::Joined;
use super::pieces::{self, Patch, Singles, WALL, is_level, is_straight};
use crate::assumed::Assumed;
use crate::error::{ErrorCode, quoted};
use crate::families::blocks::formats::rush_hour;
use crate::families::blocks::{Blocks, EMPTY_MARKS, KLOTSKI_SIZE, Matching, Target, shape};
use crate::grid::{Cell, Size};
use crate::scene::Ground;
use crate::text::goal::{cell_named, check_goal_size};
use crate::text::keys::items;
use crate::text::layout::Table;
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};

const GIVE_A_GOAL: &str =
    "name a piece and the cell for its top left corner, as in `goal: A r4c2`, or draw a \"goal:\" grid";

/// The goal that a board's form implies.
#[derive(Clone, Copy, Default)]
pub enum UsualGoal<'a> {
    /// The 2x2 piece, at the bottom centre.
    #[default]
    Klotski,
    /// The red car, at the right edge. It lies along this row, if the exit is marked.
    RedCar(Option<usize>),
    /// The piece with this label, with the top left corner of its box here.
    At(&'a str, Cell),
}

/// The words of a goal such as `X` or `A r4c2`, unless the goal is a grid.
pub fn in_words<'a>(outline: &Outline<'a>, board: &Table<'_>) -> Option<Vec<&'a str>> {
    let [line] = outline.goal.as_deref()? else { return None };
    let words: Vec<_> = items(line).take(2 * Blocks::MAX_PIECES + 1).collect();
    let is_named = match words[..] {
        [label] => label.chars().nth(1).is_none() || board.cells.contains(&label),
        _ => words.iter().any(|word| word.len() > 3 && word.parse::<Cell>().is_ok()),
    };
    is_named.then_some(words)
}

/// The targets that `words` name: labels, each followed by a cell unless its piece must reach the edge.
pub fn named<'a>(words: &[&'a str], blocks: &Blocks, on_board: &[Patch<'_>]) -> ParseResult<'a, Vec<Target>> {
    let (mut words, mut targets) = (words.iter().copied().peekable(), Vec::<Target>::new());
    while let Some(label) = words.next() {
        let refuse = |message| Err(ParseError::new(ErrorCode::GoalMismatch, message).at(label).help(GIVE_A_GOAL));
        let mut bearers = (0..on_board.len()).filter(|&piece| on_board[piece].label == label);
        let piece = match (bearers.next(), bearers.next()) {
            (None, _) => return refuse(format!("the goal names {}, which is no piece of the board", quoted(label))),
            (_, Some(_)) if blocks.matching == Matching::Label => {
                return refuse(format!("the goal names {label}, but several pieces have that label"));
            }
            (Some(piece), _) => piece,
        };
        let corner = words.next_if(|word| word.parse::<Cell>().is_ok()).map(|name| cell_named(name, blocks.size));
        let target = placed(blocks, piece, corner.transpose()?).map_err(|fault| fault.at(label))?;
        if targets.iter().any(|other| other.piece == piece || other.cells.iter().any(|at| target.cells.contains(at))) {
            return refuse(format!("the goal names {label} twice, or puts it on another piece"));
        }
        targets.push(target);
    }
    Ok(targets)
}

/// `piece` with the top left corner of its box on `corner`. With none, it is slid to the right edge, or to the bottom
/// if it is taller than wide.
fn placed(blocks: &Blocks, piece: usize, corner: Option<Cell>) -> ParseResult<'static, Target> {
    let (label, own) = (&blocks.pieces[piece].label, &blocks.pieces[piece].cells);
    let columns = || own.iter().map(|cell| cell.column);
    let (top, left) = (own[0].row, columns().min().unwrap_or_default());
    let (height, width) = (own[own.len() - 1].row + 1 - top, columns().max().unwrap_or_default() + 1 - left);
    let at_edge = if height > width {
        Cell::new(blocks.size.rows - height, left)
    } else {
        Cell::new(top, blocks.size.columns - width)
    };
    let corner = corner.unwrap_or(at_edge);
    let cells: Vec<_> =
        own.iter().map(|at| Cell::new(at.row - top + corner.row, at.column - left + corner.column)).collect();
    if !cells.iter().all(|&cell| blocks.size.contains(cell)) {
        let message = format!("{label} does not fit the board with its top left corner at {corner}");
        return Err(ParseError::new(ErrorCode::GoalMismatch, message).on(corner));
    }
    match cells.iter().find(|&&cell| blocks.ground_at(cell) == Ground::Wall) {
        Some(&cell) => {
            Err(ParseError::new(ErrorCode::GoalMismatch, format!("the wall at {cell} stands where {label} must go"))
                .on(cell))
        }
        None => Ok(Target { piece, cells }),
    }
}

/// The target of a board whose text gives no goal.
pub fn usual(
    goal: UsualGoal<'_>,
    blocks: &Blocks,
    outline: &Outline<'_>,
    assumed: &mut Assumed,
) -> ParseResult<'static, Target> {
    let target = match goal {
        UsualGoal::Klotski => klotski(blocks)?,
        UsualGoal::RedCar(row) => placed(blocks, rush_hour::red_car(blocks, row, outline.text_has_kind)?, None)?,
        UsualGoal::At(label, corner) => {
            let piece = blocks.pieces.iter().position(|piece| piece.label == label);
            let missing = || ParseError::new(ErrorCode::MissingGoal, format!("the board has no piece {label}"));
            placed(blocks, piece.ok_or_else(|| missing().help(GIVE_A_GOAL))?, Some(corner))?
        }
    };
    let label = &blocks.pieces[target.piece].label;
    match goal {
        UsualGoal::Klotski => assumed.add("goal", format_args!("{label} {}", target.cells[0])),
        UsualGoal::RedCar(None) => assumed.add("goal", label),
        _ => {}
    }
    Ok(target)
}

/// The targets that a goal grid shows. `on_board` are the pieces under the labels that the text gave them.
pub fn drawn<'a>(
    mut goal: Table<'a>,
    blocks: &Blocks,
    on_board: &[Patch<'_>],
    singles: Singles<'_>,
    joined: &Joined<'_>,
) -> ParseResult<'a, Vec<Target>> {
    check_goal_size(&goal, blocks.size)?;
    pieces::unify_marks(&mut goal, false);
    if let Some(index) =
        (0..goal.cells.len()).find(|&index| goal.cells[index] == WALL && blocks.ground[index] != Ground::Wall)
    {
        return Err(goal.error_at(index, ErrorCode::GoalMismatch, "the goal has a wall where the board has none"));
    }
    let bearers = |label: &str| {
        on_board.partition_point(|patch| patch.label < label)..on_board.partition_point(|patch| patch.label <= label)
    };
    let is_empty =
        |cell: &str| (EMPTY_MARKS.contains(&cell) || ["*", "?", "o"].contains(&cell)) && bearers(cell).is_empty();
    let patches =
        joined.merge(pieces::patches(&goal, is_empty, |label| singles.has(label) || bearers(label).len() > 1));
    let mut targets = Vec::new();
    for group in patches.chunk_by(|one, next| one.label == next.label) {
        let bearers = bearers(group[0].label);
        if let Some((cell, message, help)) = mismatch(group, &on_board[bearers.clone()], blocks) {
            return Err(goal.error_at(goal.size.index(cell), ErrorCode::GoalMismatch, message).help(help));
        }
        targets.extend(bearers.zip(group).map(|(piece, patch)| Target { piece, cells: patch.cells.clone() }));
    }
    if targets.is_empty() {
        return Err(ParseError::new(ErrorCode::MissingGoal, "the goal shows no piece")
            .at(goal.cells[0])
            .help(GIVE_A_GOAL));
    }
    Ok(targets)
}

/// Where and why the places drawn for one label do not suit the pieces that bear it, with the fix.
fn mismatch(places: &[Patch<'_>], bearers: &[Patch<'_>], blocks: &Blocks) -> Option<(Cell, String, &'static str)> {
    let (label, first) = (places[0].label, places[0].cells[0]);
    let Some(bearer) = bearers.first() else {
        let message = format!("the goal shows {}, which is not on the board", quoted(label));
        return Some((first, message, "use the board's labels, in the same case, and . for every other cell"));
    };
    let in_wall = places.iter().flat_map(|place| &place.cells).find(|&&cell| blocks.ground_at(cell) == Ground::Wall);
    if let Some(&cell) = in_wall {
        Some((cell, format!("the goal puts {label} in the wall at {cell}"), "move it, or make that cell a gate (-)"))
    } else if places.len() > bearers.len() || !shape(&places[0].cells).eq(shape(&bearer.cells)) {
        let message = format!("{label} has another shape in the goal than on the board");
        Some((first, message, "draw the whole piece once; pieces do not turn"))
    } else if bearers.len() > 1 && blocks.matching == Matching::Label {
        let message = format!("the goal shows {label}, but {} pieces have that label", bearers.len());
        // Among pieces of one cell, any would meet the goal by its shape.
        let help = match blocks.pieces.iter().all(|piece| piece.cells.len() == 1) {
            true => "for tiles of which some are alike, add `kind: tiles`, with no `singles`",
            false => "give the one that is meant a label of its own, or add `match: shape`",
        };
        Some((first, message, help))
    } else {
        None
    }
}

/// The one 2x2 piece of a 5x4 board, at the bottom centre.
fn klotski(blocks: &Blocks) -> ParseResult<'static, Target> {
    let cells = vec![Cell::new(3, 1), Cell::new(3, 2), Cell::new(4, 1), Cell::new(4, 2)];
    let mut squares = (0..blocks.pieces.len()).filter(|&piece| shape(&blocks.pieces[piece].cells).eq(shape(&cells)));
    let is_open = || cells.iter().all(|&cell| blocks.ground_at(cell) != Ground::Wall);
    let is_klotski_tray = blocks.size == KLOTSKI_SIZE;
    let help = match (squares.next(), squares.next()) {
        (Some(piece), None) if is_klotski_tray && is_open() => return Ok(Target { piece, cells }),
        (_, Some(_)) if is_klotski_tray => {
            format!("if a 2x2 patch is several pieces, give each a label of its own; if not, {GIVE_A_GOAL}")
        }
        _ if blocks.size == Size::new(KLOTSKI_SIZE.rows + 1, KLOTSKI_SIZE.columns) => {
            format!("if the first line is a title, put \"name:\" before it; if not, {GIVE_A_GOAL}")
        }
        _ if blocks.pieces.iter().all(|piece| is_straight(&piece.cells)) => {
            format!(
                "for cars, name the one that must reach the right edge, as in `goal: X`, and add `rails: yes`; for blocks, {GIVE_A_GOAL}"
            )
        }
        _ => GIVE_A_GOAL.into(),
    };
    let message =
        format!("this {} blocks board has no goal; only a 5x4 with one 2x2 piece has a usual one", blocks.size);
    Err(ParseError::new(ErrorCode::MissingGoal, message).help(help))
}

/// Whether the pieces are cars on a board large enough for traffic, as in Rush Hour of any size.
pub fn is_like_rush_hour(blocks: &Blocks) -> bool {
    let is_car = |cells: &[Cell]| cells.len() > 1 && is_straight(cells);
    let has_both_ways =
        [true, false].iter().all(|&way| blocks.pieces.iter().any(|piece| is_level(&piece.cells) == way));
    blocks.size.rows.min(blocks.size.columns) >= 5
        && has_both_ways
        && blocks.pieces.iter().all(|piece| is_car(&piece.cells))
}
