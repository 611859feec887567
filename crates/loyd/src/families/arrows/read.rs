//! A table of cells as an arrow maze.

use std::fmt;

use super::model::{ArrowMaze, Rule, Square};
use super::{keys, write};
use crate::assumed::Assumed;
use crate::error::{ErrorCode, quoted};
use crate::families::Kind;
use crate::grid::{Cell, Size};
use crate::maze::{Compass, Directions};
use crate::scene::{Arrows, Colour};
use crate::text::goal::{cell_named, goal_items};
use crate::text::keys::Key;
use crate::text::layout::{Hints, MAX_SIDE, Table};
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::{Content, Fit, Format};

impl Format for ArrowMaze {
    const KIND: Kind = Kind::Arrows;
    const NOUN: &str = "an arrow maze";
    const CONTENT: Content = Content::Words;
    const KEYS: &[Key] = keys::ALL;

    fn claims_goal(_: &Outline<'_>) -> bool {
        false
    }

    /// Letters such as `e` and `G` may be the labels of blocks, so it takes a colour, a `+` or a drawn arrow, or else
    /// several directions and nothing foreign.
    fn claims_board(lines: &[&str]) -> bool {
        const SAMPLE: usize = 256;
        let is_separator = |letter: char| letter.is_whitespace() || ",;|/\"'`[](){}".contains(letter);
        let rows = lines.iter().take(SAMPLE).map(|line| line.split('#').next().unwrap_or(line));
        let (mut cells, mut foreign, mut directions, mut is_marked) = (0, 0, 0u8, false);
        for row in rows {
            let words =
                || row.split(is_separator).filter(|word| word.contains(|letter: char| !letter.is_ascii_digit()));
            let is_drawn = |word: &str| Compass::ALL.iter().any(|compass| word.contains(compass.arrow()));
            let (mut known, mut unknown) = (0, 0);
            for word in words().take(SAMPLE) {
                let arrows = if let Some(Square::Arrows(arrows)) = square(word) { Some(arrows) } else { None };
                let is_packed = is_drawn(word) && word.split_inclusive(|_| true).all(Self::is_cell);
                is_marked |= is_packed || arrows.is_some() && word.contains(['-', '+']);
                directions |= arrows.map_or(0, |arrows| arrows.directions.bits());
                *(if is_packed || Self::is_cell(word) { &mut known } else { &mut unknown }) += 1;
            }
            // A line of prose above the board is its title.
            if cells > 0 || known > unknown {
                (cells, foreign) = (cells + known, foreign + if known > 0 { unknown } else { unknown.min(1) });
            }
        }
        is_marked && cells > foreign || directions.count_ones() > 1 && foreign == 0
    }

    fn is_cell(word: &str) -> bool {
        square(word).is_some()
    }

    fn fit(_: &Table<'_>, _: &Outline<'_>) -> Fit {
        Fit::No
    }

    fn read<'a>(table: Table<'a>, outline: &Outline<'a>, hints: Hints, assumed: &mut Assumed) -> ParseResult<'a, Self> {
        table.check_side(Kind::Arrows, MAX_SIDE)?;
        let read = |(index, word): (usize, &&str)| square(word).ok_or_else(|| bad_cell(&table, index));
        let mut squares = table.cells.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        if table.is_line() && !hints.stated && outline.keys.get(keys::RULE).is_none() {
            let fault = ParseError::new(ErrorCode::Ambiguous, format!("these {} cells are in one line", squares.len()));
            let help = "join a board's rows with /, or add its `size`; for a maze that is one line, add `kind: arrows`";
            return Err(fault.at(table.cells[0]).help(help));
        }
        let rule = match (outline.keys.parse(keys::RULE)?, outline.keys.get(keys::STRIDE)) {
            (Some(rule), _) => rule,
            (None, Some(_)) => Rule::Alice,
            (None, None) => guess_rule(&squares).inspect(|rule| assumed.add("rule", rule))?,
        };
        if rule == Rule::Alice && table.size.rows.max(table.size.columns) > Self::MAX_ALICE_SIDE {
            let message =
                format!("the board is {}, and the limit under alice is {1}x{1}", table.size, Self::MAX_ALICE_SIDE);
            return Err(ParseError::new(ErrorCode::TooLarge, message));
        }
        place_goals(&mut squares, table.size, outline)?;
        let name = outline.keys.get(keys::START);
        let start = name.map_or(Ok(Cell::new(0, 0)), |name| cell_named(name, table.size))?;
        if squares[table.size.index(start)] == Square::Blank {
            let fault = ParseError::new(ErrorCode::BadCell, format!("the start {start} has no arrow")).on(start);
            return Err(ParseError { culprit: name, ..fault.help("name a cell with an arrow, as in `start: r2c3`") });
        }
        if name.is_none() && squares[0] == Square::Goal {
            let fault = ParseError::new(ErrorCode::Ambiguous, "the maze would start on its goal, at r1c1").on(start);
            return Err(fault.help("name the first cell, as in `start: r2c3`"));
        } else if name.is_none() {
            assumed.add("start", start);
        }
        let stride = outline.keys.get(keys::STRIDE).map_or(Ok(1), |value| stride(value, rule))?;
        Ok(Self::new(table.size, squares, rule, start, stride))
    }

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        write::write_canonical(self, out)
    }
}

/// What a cell of puzzle text stands for.
fn square(word: &str) -> Option<Square> {
    let colour = |name: &str| {
        Colour::ALL
            .into_iter()
            .find(|colour| [colour.letter(), colour.word()].iter().any(|own| own.eq_ignore_ascii_case(name)))
    };
    let coloured = word.split_once('-').and_then(|(name, rest)| Some((Some(colour(name)?), rest)));
    match coloured.unwrap_or((None, word)) {
        (_, "G" | "g" | "O" | "o" | "*") => Some(Square::Goal),
        (None, "_" | "." | "-") => Some(Square::Blank),
        (colour, names) => {
            let directions = names.split('+').map(direction).collect::<Option<Directions>>()?;
            Some(Square::Arrows(Arrows { directions, colour }))
        }
    }
}

/// `R` is no direction here, since it is a colour.
fn direction(name: &str) -> Option<Compass> {
    let is_named = |compass: &Compass| {
        [compass.keyword(), compass.word(), compass.arrow()].iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    Compass::ALL.iter().copied().find(is_named)
}

fn bad_cell<'a>(table: &Table<'a>, index: usize) -> ParseError<'a> {
    let (text, cell) = (table.cells[index], table.size.cell(index));
    let message = if text.is_empty() {
        format!("{cell} is empty")
    } else {
        format!("{} at {cell} is no cell of an arrow maze", quoted(text))
    };
    table.error_at(index, ErrorCode::BadCell, message).help(
        "a cell is compass points joined by +, after an optional colour R-, Y- or B-, as in R-e+se; G or O for a goal; or _",
    )
}

/// The one rule that has a use for just these colours.
fn guess_rule(squares: &[Square]) -> ParseResult<'static, Rule> {
    let has = |colour| squares.iter().any(|square| matches!(square, Square::Arrows(arrows) if arrows.colour == colour));
    match [None, Some(Colour::Red), Some(Colour::Yellow), Some(Colour::Blue)].map(has) {
        [_, false, false, false] => Ok(Rule::Free),
        [false, true, false, true] => Ok(Rule::Alternate),
        [true, _, _, false] => Ok(Rule::Alice),
        _ => Err(ParseError::new(ErrorCode::Ambiguous, "these colours do not show which rule the maze has").help(
            "add `rule: alice` if red and yellow change the stride, or `rule: alternate` if each move changes colour",
        )),
    }
}

/// The `goal` key names the goals in place of the marked cells, which are then empty.
fn place_goals<'a>(squares: &mut [Square], size: Size, outline: &Outline<'a>) -> ParseResult<'a, ()> {
    if outline.goal.is_some() {
        squares.iter_mut().filter(|square| **square == Square::Goal).for_each(|square| *square = Square::Blank);
    }
    for name in goal_items(outline) {
        squares[size.index(cell_named(name, size)?)] = Square::Goal;
    }
    if !squares.contains(&Square::Goal) {
        let fault = ParseError::new(ErrorCode::MissingGoal, "the maze has no goal");
        return Err(fault.help("write G or O in its cell, or name it, as in `goal: r3c3`"));
    }
    Ok(())
}

fn stride(value: &str, rule: Rule) -> ParseResult<'_, usize> {
    let refuse = |message, help| Err(ParseError::new(ErrorCode::BadValue, message).at(value).help(help));
    match value.parse() {
        Ok(stride @ ..=ArrowMaze::MAX_ALICE_SIDE) if rule == Rule::Alice || stride == 1 => Ok(stride),
        _ if rule != Rule::Alice => refuse("stride needs rule: alice".into(), "remove `stride`, or set `rule`"),
        _ => refuse(
            format!("the stride {} is not a whole number from 0 to {}", quoted(value), ArrowMaze::MAX_ALICE_SIDE),
            "give the length of the first move",
        ),
    }
}
