//! Plain text to keys, the lines of the board, and the lines of the goal.

use super::Content;
use super::keys::{Key, Keys};
use super::parse_error::{ParseError, ParseResult};
use crate::error::ErrorCode;

/// Enough for the largest tiles board with a line to each cell, as some JSON writers print it.
const MAX_LINES: usize = 1_100_000;
const MAX_NAME_LENGTH: usize = 200;
const MAX_KEY_LENGTH: usize = 32;

#[derive(Default)]
pub(crate) struct Outline<'a> {
    pub keys: Keys<'a>,
    pub board: Vec<&'a str>,
    /// The value of `goal`, or the lines below it.
    pub goal: Option<Vec<&'a str>>,
    /// Whether the text has a goal, as opposed to the options.
    pub text_has_goal: bool,
    /// Whether the text states its kind. Canonical text does, so its rules are never guessed from how it looks.
    pub text_has_kind: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> ParseResult<'a, Self> {
        let mut outline = Self { board: Vec::with_capacity(16), ..Self::default() };
        let mut in_goal = false;
        for line in text.split_terminator('\n') {
            let key = key_line(line).or_else(|| outline.bare_heading(line, in_goal));
            match (key, &mut outline.goal) {
                (Some((words, board)), _) if heads_board(words) && is_board(board) => {
                    in_goal = false;
                    push_line(&mut outline.board, board)?;
                }
                (Some((words, value)), _) => in_goal = outline.take_key(words, value)?,
                (None, Some(goal)) if in_goal => push_line(goal, line)?,
                (None, _) => push_line(&mut outline.board, line)?,
            }
        }
        outline.text_has_goal = outline.goal.is_some();
        outline.text_has_kind = outline.keys.get(Key::KIND).is_some();
        Ok(outline)
    }

    /// The words and the rest of `line`, if it is a heading with no colon, such as `initial state` or `Goal 1 2 3 ...`.
    fn bare_heading(&self, line: &'a str, in_goal: bool) -> Option<(&'a str, &'a str)> {
        const NOUNS: [&str; 7] = ["state", "board", "position", "configuration", "layout", "grid", "puzzle"];
        const PADDING: [char; 6] = [' ', '\t', ',', ';', '"', '*'];
        let line = line.trim_matches(PADDING);
        // Nearly every row leaves here.
        if line.len() < 4 || !b"sigtfebp".contains(&line.as_bytes()[0].to_ascii_lowercase()) {
            return None;
        }
        let (words, rest) = line
            .split_at(line.find(|letter: char| !letter.is_ascii_alphabetic() && letter != ' ').unwrap_or(line.len()));
        let words = words.trim_ascii_end();
        let is_heading = match words.split_once(' ') {
            _ if !rest.is_empty() && !is_board(rest) => false,
            Some((_, noun)) => NOUNS.iter().any(|known| known.eq_ignore_ascii_case(noun)),
            // One word may as well be a title, or a row of labels.
            None if self.board.is_empty() && self.keys.get(Key::KIND).is_some() => false,
            None => self.keys.kind().is_ok_and(|kind| kind.is_none_or(|kind| kind.content() != Content::Labels)),
        };
        let heads_start = || ["start", "starting", "initial"].iter().any(|word| begins_with(words, word));
        (is_heading && (heads_goal(words) || heads_start() || in_goal && heads_board(words))).then_some((words, rest))
    }

    /// Returns whether the lines that follow are the goal's.
    fn take_key(&mut self, words: &'a str, value: &'a str) -> ParseResult<'a, bool> {
        let key = Key::find(words);
        let value = if key == Some(Key::NAME) { value } else { without_comment(value) };
        if value.is_empty() && heads_board(words) {
            return Ok(false);
        }
        let key = if (value.is_empty() || is_board(value)) && heads_goal(words) {
            Key::GOAL
        } else {
            key.map_or_else(|| Key::named(words), Ok)?
        };
        let is_repeat = match key {
            Key::GOAL => self.goal.replace(vec![value]).is_some(),
            _ if value.is_empty() && key != Key::NAME => {
                return Err(ParseError::new(ErrorCode::BadValue, format!("{} has no value", key.name)).at(words));
            }
            _ => self.keys.set(key, value).is_some_and(|earlier| !earlier.eq_ignore_ascii_case(value)),
        };
        if is_repeat {
            let fault = ParseError::new(ErrorCode::Ambiguous, format!("{} is given twice", key.name)).at(words);
            return Err(fault.help("keep one; for a file of several puzzles, use `batch`"));
        }
        let opens_bracket = value.matches(['[', '{']).count() > value.matches([']', '}']).count();
        Ok(key == Key::GOAL && (value.is_empty() || opens_bracket))
    }
}

/// What a line that is no row says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Key,
    /// The lines below it are the goal.
    GoalGrid,
    Board,
}

pub(super) fn heading_of(line: &str) -> Option<Heading> {
    let (words, value) = key_line(line).or_else(|| Outline::default().bare_heading(line, false))?;
    match Key::find(words) {
        _ if heads_goal(words) && value.is_empty() => Some(Heading::GoalGrid),
        _ if heads_board(words) && (value.is_empty() || is_board(value)) => Some(Heading::Board),
        key => (key.is_some() || heads_goal(words)).then_some(Heading::Key),
    }
}

/// The key and value of a `key: value` line, which a spreadsheet may have quoted or padded.
pub(crate) fn key_line(line: &str) -> Option<(&str, &str)> {
    const PADDING: [char; 4] = [' ', '\t', ',', ';'];
    // Nearly every row of a small board leaves here.
    if line.len() <= MAX_KEY_LENGTH && !line.bytes().any(|byte| matches!(byte, b':' | b'=')) {
        return None;
    }
    let line = line.trim_start_matches(PADDING);
    let unquoted = line.strip_prefix('"');
    let line = unquoted.unwrap_or(line);
    let is_key_byte = |byte: u8| byte.is_ascii_alphabetic() || matches!(byte, b' ' | b'_' | b'-');
    let end = line.bytes().take(MAX_KEY_LENGTH).position(|byte| !is_key_byte(byte))?;
    let separator = line.as_bytes()[end];
    if !matches!(separator, b':' | b'=') || !line.as_bytes()[0].is_ascii_alphabetic() {
        return None;
    }
    let padding = |letter| PADDING.contains(&letter) || (letter == '"' && unquoted.is_some());
    let (words, value) = (line[..end].trim_end(), line[end + 1..].trim_matches(padding));
    let is_key = match separator {
        // `board = [...]` is source code, and `Huarong Dao: the classic` is a title.
        b'=' => Key::find(words).is_some_and(|key| key == Key::GOAL || !value.contains(['[', '{', '('])),
        _ if (value.contains('=') || value.starts_with(':')) && Key::find(words).is_none() => false,
        _ => {
            !words.contains(' ')
                || heads_board(words) && (value.is_empty() || is_board(value))
                || heads_goal(words) && value.is_empty()
                || Key::resembling(words).is_some()
        }
    };
    is_key.then_some((words, value))
}

/// Whether `words`, with a colon, announce the board, as `Initial state:` does.
fn heads_board(words: &str) -> bool {
    ["start", "starting", "initial", "board", "puzzle"].iter().any(|heading| begins_with(words, heading))
}

fn heads_goal(words: &str) -> bool {
    ["goal", "target"].iter().any(|heading| begins_with(words, heading))
        || ["final", "final state", "end state", "final board"]
            .iter()
            .any(|heading| heading.eq_ignore_ascii_case(words))
}

/// Whether `value` is numbers enough for a board, and so no cell, date or serial number.
fn is_board(value: &str) -> bool {
    let has_nine_digits = value.bytes().filter(u8::is_ascii_digit).nth(8).is_some();
    !value.contains(char::is_alphabetic) && (value.starts_with("[[") || has_nine_digits)
}

fn begins_with(words: &str, word: &str) -> bool {
    words.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

fn without_comment(value: &str) -> &str {
    // In a grid, `#` is a wall.
    if value.contains('/') {
        return value;
    }
    let starts_comment = |&(offset, _): &(usize, &str)| offset == 0 || value[..offset].ends_with([' ', '\t']);
    let is_grid = |offset: usize| offset == 0 && !value.contains(' ');
    let comment = value.match_indices('#').filter(starts_comment).find(|&(offset, _)| !is_grid(offset));
    comment.map_or(value, |(offset, _)| value[..offset].trim_end())
}

pub(crate) fn lines_of(text: &str) -> ParseResult<'_, Vec<&str>> {
    let mut lines = Vec::new();
    text.split_terminator('\n').try_for_each(|line| push_line(&mut lines, line))?;
    Ok(lines)
}

/// Adds `line`, keeping one empty line for a run of them.
pub(crate) fn push_line<'a>(lines: &mut Vec<&'a str>, line: &'a str) -> ParseResult<'a, ()> {
    if lines.len() >= MAX_LINES {
        let message = format!("the input has more lines than the limit of {MAX_LINES}");
        return Err(ParseError::new(ErrorCode::TooLarge, message).at(line));
    }
    if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
        lines.push(line);
    }
    Ok(())
}

/// A name that a `name:` line holds unchanged.
pub(crate) fn tidy_name(name: &str) -> Option<String> {
    let is_padding = |letter: char| letter.is_whitespace() || ",;，；、".contains(letter);
    let letters = name.trim_start_matches(is_padding).chars().take(MAX_NAME_LENGTH);
    let name: String = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    Some(name.trim_end_matches(is_padding).to_owned()).filter(|name| !name.is_empty())
}
