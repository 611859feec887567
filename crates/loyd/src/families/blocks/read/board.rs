//! A table of cells as a sliding-block puzzle.

use super::goal;
use super::goal::UsualGoal;
use super::joined::Joined;
use super::pieces::{self, EMPTY, GATE, Singles, WALL};
use crate::assumed::Assumed;
use crate::error::{Error, ErrorCode, quoted};
use crate::families::Kind;
use crate::families::blocks::keys;
use crate::families::blocks::{Block, Blocks, KLOTSKI_SIZE, Matching, Metric, Target};
use crate::grid::Size;
use crate::scene::Ground;
use crate::text::goal::cell_named;
use crate::text::keys::items;
use crate::text::layout::{self, Table};
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};

/// The rules that a board's form implies, which apply where the text states none. The default is Klotski's.
#[derive(Clone, Copy, Default)]
pub struct Conventions<'a> {
    pub rails: bool,
    pub goal: UsualGoal<'a>,
}

impl<'a> Conventions<'a> {
    pub fn on_rails(goal: UsualGoal<'a>) -> Self {
        Self { rails: true, goal }
    }
}

pub fn read<'a>(
    mut table: Table<'a>,
    outline: &Outline<'a>,
    conventions: Conventions<'a>,
    assumed: &mut Assumed,
) -> ParseResult<'a, Blocks> {
    table.check_side(Kind::Blocks, Blocks::MAX_SIDE)?;
    let keys = &outline.keys;
    let empty_mark = pieces::unify_marks(&mut table, !outline.text_has_kind);
    let is_empty = |cell: &str| matches!(cell, "" | EMPTY) || Some(cell) == empty_mark;
    let named = goal::in_words(outline, &table);
    let drawn = outline.goal.as_ref().filter(|_| named.is_none());
    let drawn = drawn.map(|lines| layout::goal(lines, &table, Kind::Blocks)).transpose()?;
    // The wall of a form that marks its goal is part of the board.
    let keeps_wall = matches!(conventions.goal, UsualGoal::At(..)) || outline.text_has_kind && named.is_some();
    if !keeps_wall && let Some(inside) = inside_wall(&table, drawn.as_ref().map(|goal| goal.size), is_empty) {
        table = inside;
    }
    if let Some(index) = table.cells.iter().position(|&cell| cell == "-1").filter(|_| !outline.text_has_kind) {
        let fault =
            table.error_at(index, ErrorCode::Ambiguous, "-1 could be an empty cell or mark the goal on the board");
        return Err(fault.help("write . for each empty cell, and name a piece and its place, as in `goal: 2 r4c2`"));
    }
    let singles = Singles::check(keys.get(keys::SINGLES), &table)?;
    let joined = Joined::read(keys.get(keys::JOINED), &table, singles)?;
    let patches = joined.merge(pieces::patches(&table, is_empty, |label| singles.has(label)));
    pieces::check(&patches, &table)?;
    let rails = keys.get(keys::RAILS).map_or(Ok(conventions.rails), yes_or_no)?;
    let mut blocks = Blocks {
        size: table.size,
        ground: table.cells.iter().map(|&cell| ground(cell)).collect(),
        pieces: pieces::label(&patches),
        targets: Vec::new(),
        metric: keys.parse(keys::METRIC)?.unwrap_or(if rails { Metric::Slides } else { Metric::Moves }),
        matching: keys.parse(keys::MATCH)?.unwrap_or(Matching::Label),
        rails,
    };
    if !table.cells.iter().any(|cell| is_empty(cell)) {
        refuse_full_board(&table, outline)?;
    }
    blocks.targets = match (named, drawn) {
        (Some(words), _) => goal::named(&words, &blocks, &patches)?,
        (_, Some(goal)) => goal::drawn(goal, &blocks, &patches, singles, &joined)?,
        _ => vec![goal::usual(conventions.goal, &blocks, outline, assumed)?],
    };
    if keys.get(keys::RAILS).is_none() {
        if !outline.text_has_kind {
            refuse_doubtful_rails(&blocks)?;
        }
        if rails {
            assumed.add("rails", "yes");
        }
    }
    add_gates(&mut blocks, keys.get(keys::GATES))?;
    order_by_label(&mut blocks);
    Ok(blocks)
}

/// If the mark of the empty cells were taken for a piece, the board would be called unsolvable.
fn refuse_full_board<'a>(table: &Table<'a>, outline: &Outline<'a>) -> ParseResult<'a, ()> {
    let may_be_mark = |cell: &&str| {
        ["x", "X", "o", "O", "空", "口"].contains(cell) || *cell != WALL && !cell.contains(char::is_alphanumeric)
    };
    let mark = table.cells.iter().position(may_be_mark);
    let is_klotski = outline.goal.is_none() && table.size == KLOTSKI_SIZE;
    if outline.text_has_kind && !(is_klotski && mark.is_some()) {
        return Ok(());
    }
    let fault = match mark {
        Some(index) => {
            let message = format!("the board has no empty cell, unless {} marks one", quoted(table.cells[index]));
            table.error_at(index, ErrorCode::Ambiguous, message)
        }
        None => {
            ParseError::new(ErrorCode::Ambiguous, "the board has no empty cell, so one of its labels may stand for one")
        }
    };
    Err(fault.help("write . for each empty cell"))
}

/// Cars that turn corners, or rails that keep a piece from its goal, would give a proved answer to another puzzle.
fn refuse_doubtful_rails(blocks: &Blocks) -> ParseResult<'static, ()> {
    let is_on_its_rail = |target: &Target| {
        let (own, wanted) = (&blocks.pieces[target.piece].cells, &target.cells);
        own.len() == 1
            || if pieces::is_level(own) { own[0].row == wanted[0].row } else { own[0].column == wanted[0].column }
    };
    let goal_suits_rails = blocks.matching == Matching::Shape || blocks.targets.iter().all(is_on_its_rail);
    let message = match blocks.rails {
        true if !goal_suits_rails => "this looks like Rush Hour, but the goal is off a car's rails",
        false if goal_suits_rails && goal::is_like_rush_hour(blocks) => {
            "these pieces could be cars that move only along their length, or blocks that move any way"
        }
        _ => return Ok(()),
    };
    Err(ParseError::new(ErrorCode::Ambiguous, message).help("add `rails: yes` for cars, or `rails: no`"))
}

fn ground(cell: &str) -> Ground {
    match cell {
        WALL => Ground::Wall,
        GATE => Ground::Gate,
        _ => Ground::Floor,
    }
}

fn yes_or_no(value: &str) -> ParseResult<'_, bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    match (is(["yes", "true"]), is(["no", "false"])) {
        (false, false) => {
            Err(ParseError::from(Error::unknown_keyword("value for rails", value, &["yes", "no"])).at(value))
        }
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
    let rim = table.size.cells().zip(&table.cells).filter(|&(at, _)| table.size.is_on_rim(at));
    let openings: Vec<_> = rim.filter(|&(_, &cell)| cell != WALL).collect();
    let is_usual = openings.iter().all(|(at, _)| at.row + 1 == rows && (2..4).contains(&at.column));
    let is_wall =
        openings.iter().all(|&(_, &cell)| cell == GATE || is_empty(cell)) && openings.len() < rows + columns - 2;
    (is_wall && (is_usual || goal.is_some())).then(|| table.part(1..rows - 1, 1..columns - 1))
}

/// The `gates` key names gates that the grid cannot show, because a piece stands on them.
fn add_gates<'a>(blocks: &mut Blocks, names: Option<&'a str>) -> ParseResult<'a, ()> {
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
        return Err(ParseError::new(ErrorCode::BadCell, message).at(name).on(cell));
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
