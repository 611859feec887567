//! Deciding which family a board belongs to, by asking each.

use super::format::{Content, Fit, Format, Titled};
use super::goal::{goal_items, is_cell};
use super::keys::Key;
use super::layout::{Alphabet, Body, Hints, Table};
use super::outline::Outline;
use super::parse_error::{ParseError, ParseResult};
use crate::error::ErrorCode;
use crate::families::{Kind, with_kind};

pub(super) fn puzzle<'a>(outline: &Outline<'a>) -> ParseResult<'a, Titled<'a>> {
    let keys = &outline.keys;
    let by_goal = || Kind::ALL.iter().copied().find(|&kind| with_kind!(kind, F => F::claims_goal(outline)));
    let stated = keys.get(Key::KIND).is_some();
    let has_cells_as_goal = || goal_items(outline).all(is_cell);
    let by_words = if stated { None } else { Kind::by_words(&outline.board).filter(|_| has_cells_as_goal()) };
    let hints = Hints { kind: keys.kind_preferring(by_words)?.or_else(by_goal), size: keys.size()?, stated };
    // Keys that several families have leave the choice to the board.
    let others = || keys.suitable_kinds().filter(|&kind| Some(kind) != hints.kind);
    if !stated
        && by_words.is_none()
        && keys.kind()?.is_some()
        && others().next().is_some()
        && let Ok(titled) = of_any_alphabet(outline, Hints { kind: by_goal(), ..hints })
        && others().any(|kind| kind == titled.1.kind())
    {
        return Ok(titled);
    }
    let (title, mut puzzle) = of_any_alphabet(outline, hints).map_err(|fault| {
        candidates(hints).find_map(|kind| with_kind!(kind, F => F::diagnose(&fault, outline))).unwrap_or(fault)
    })?;
    if let Some(kind) = by_words.filter(|_| by_words == hints.kind) {
        puzzle.assumed.add_first("kind", kind);
    }
    Ok((title, puzzle))
}

fn candidates(hints: Hints) -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(move |&kind| hints.kind.is_none_or(|own| own == kind))
}

fn of_any_alphabet<'a>(outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, Titled<'a>> {
    let read = |alphabet| of_alphabet(alphabet, outline, hints);
    match hints.kind.map_or_else(|| Alphabet::guess(&outline.board), Kind::alphabet) {
        alphabet @ (Alphabet::Labels | Alphabet::Words(_)) => read(alphabet),
        Alphabet::Numbers if hints.kind.is_some() => {
            read(Alphabet::Numbers).map_err(|fault| blame_goal(fault, outline))
        }
        // Digits can be labels too. If neither reading works, the fault is told in terms of numbers.
        Alphabet::Numbers => read(Alphabet::Numbers).or_else(|fault| {
            let has_marks = outline
                .board
                .iter()
                .any(|line| line.split("# ").next().is_some_and(|row| row.contains(['.', '#', '@'])));
            match fault.error.code() {
                ErrorCode::Ambiguous | ErrorCode::TooLarge | ErrorCode::DuplicateTile => Err(fault),
                _ => read(Alphabet::Labels).map_err(|as_labels| match as_labels.error.code() {
                    ErrorCode::MissingGoal | ErrorCode::GoalMismatch if has_marks => as_labels,
                    _ => fault,
                }),
            }
        }),
    }
}

fn of_alphabet<'a>(alphabet: Alphabet, outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, Titled<'a>> {
    let body = Body::of(&outline.board, alphabet)?;
    for kind in candidates(hints) {
        if let Some(titled) = with_kind!(kind, F => F::read_form(&body, outline, hints))? {
            return Ok(titled);
        }
    }
    let mut table = body.table(hints)?;
    table.apply_size(outline, hints)?;
    let is_folded = alphabet == Alphabet::Numbers && hints.size.is_none() && table.fold_square_literal();
    let kind = hints.kind.map_or_else(|| best_fit(&table, outline), Ok)?;
    let size = table.size;
    let read = with_kind!(kind, F => F::build(hints, |assumed| {
        if is_folded {
            assumed.add("size", size);
        }
        F::read(table, outline, hints, assumed)
    }));
    // A permutation is checked by its numbers, and two boards of labels seldom make a sound one.
    let may_be_two = match kind.content() {
        Content::Numbers | Content::Words => !hints.stated,
        Content::Permutation => false,
        Content::Labels => read.is_err(),
    };
    match body.second_group().filter(|_| may_be_two) {
        Some(line) => Err(ParseError::new(ErrorCode::Ambiguous, "a second board seems to begin here")
            .at(line.trim())
            .help("put \"goal:\" above a goal grid, or remove the blank line if it is one board")),
        None => Ok((body.title, read?)),
    }
}

/// The family that is certain, or else the one that is possible, if no other is plausible.
fn best_fit<'a>(table: &Table<'a>, outline: &Outline<'a>) -> ParseResult<'a, Kind> {
    let (mut possible, mut rival) = (None, None);
    for &kind in Kind::ALL.iter().rev() {
        match with_kind!(kind, F => F::fit(table, outline)) {
            Fit::Certain => return Ok(kind),
            Fit::Possible => possible = Some(kind),
            Fit::Rival(other, advice) if outline.goal.is_none() => rival = Some((other, advice)),
            Fit::Rival(..) | Fit::No => {}
        }
    }
    let kind = possible
        .ok_or_else(|| ParseError::new(ErrorCode::Ambiguous, "this board suits no family").help("add `kind`"))?;
    let Some((other, advice)) = rival else { return Ok(kind) };
    let noun = with_kind!(kind, F => F::NOUN);
    let fault = ParseError::new(ErrorCode::Ambiguous, format!("this could be {noun}, or {other}"));
    Err(fault.help(format!("for {noun}, add `kind: {kind}`; if not, {advice}")))
}

/// A board of labels is read as numbers only because its goal suits another family, so the goal is at fault.
fn blame_goal<'a>(fault: ParseError<'a>, outline: &Outline<'a>) -> ParseError<'a> {
    let goal_decided = outline.keys.kind().is_ok_and(|kind| kind.is_none());
    match outline.goal.iter().flatten().next() {
        Some(goal) if goal_decided && Alphabet::guess(&outline.board) == Alphabet::Labels => {
            ParseError::new(ErrorCode::GoalMismatch, "this board has pieces, but its goal names none")
                .at(goal)
                .help("name the piece too, as in `goal: A r4c2`, or draw a grid")
        }
        _ => fault,
    }
}
