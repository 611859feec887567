//! What stands above a board: a title and a size header.

use super::Table;
use super::hints::Hints;
use super::lines::{Alphabet, MAX_TITLE_LINES, PADDING, commonest, is_blank, measure};
use crate::error::ErrorCode;
use crate::families::Kind;
use crate::grid::Size;
use crate::text::keys::{Key, items};
use crate::text::numbers::{is_null, number};
use crate::text::parse_error::{ParseError, ParseResult};

/// Removes the lines of words above the board, and returns the first.
pub(crate) fn take_title<'a>(lines: &mut Vec<&'a str>, alphabet: Alphabet) -> ParseResult<'a, Option<&'a str>> {
    let mut title = None;
    for _ in 0..MAX_TITLE_LINES {
        let Some(first) = lines.iter().position(|line| !is_blank(line)) else { break };
        let (line, below) = (lines[first], &lines[first + 1..]);
        let is_title = match alphabet {
            Alphabet::Numbers => is_title_over_numbers(line, below),
            Alphabet::Labels => is_title_over_labels(line, below),
            Alphabet::Words(kind) => is_title_over_words(line, below, kind),
        };
        if !is_title || opens_array(line) || below.iter().all(|line| is_blank(line)) {
            break;
        }
        refuse_key_without_colon(line)?;
        title = title.or(Some(line.trim_matches(PADDING).trim_matches([' ', '|'])));
        lines.drain(..=first);
    }
    Ok(title)
}

fn opens_array(line: &str) -> bool {
    let count = |brackets: [char; 3]| line.matches(brackets).count();
    let unclosed = count(['[', '{', '(']) > count([']', '}', ')']);
    unclosed || line.trim_start().starts_with(['[', '{']) || line.contains('=') && line.contains(['[', '{', '('])
}

fn is_word(item: &str) -> bool {
    item.chars().filter(|letter| letter.is_alphabetic() && !"xX".contains(*letter)).nth(1).is_some()
}

fn is_title_over_numbers(line: &str, below: &[&str]) -> bool {
    if !line.contains(char::is_alphabetic) {
        return false;
    }
    let cells = |line| items(line).filter(|&item| item != "|");
    let words = cells(line).filter(|item| is_word(item) && !is_null(item) && number(item).is_err()).count();
    let numbers = cells(line).filter(|item| number(item).is_ok()).count();
    let next_row = below.iter().copied().find(|line| !is_blank(line)).unwrap_or_default();
    let (width, adjoins) = (cells(next_row).count(), below.first() == Some(&next_row));
    let opens_with_number = cells(line).next().is_some_and(|first| number(first).is_ok());
    // A row with a note beside it must stay, to be reported. Taken for a title, it would leave a smaller maze.
    let holds_a_row = adjoins && width > 1 && numbers >= width && (width > 2 || opens_with_number);
    let is_row_with_word = cells(line).count() == width && words < numbers || holds_a_row;
    let is_packed_cells = |item: &str| item.len() > 2 && item.len() == next_row.trim().len() && number(item).is_ok();
    let is_packed_row = adjoins
        && (!measure(line).1 && measure(line) == measure(next_row)
            || width == 1 && cells(line).next().is_some_and(is_packed_cells));
    let has_delimiters = line.contains([',', ';', '\t', '|']) && measure(line) == measure(next_row);
    let is_headings = has_delimiters && numbers == 0 && cells(line).count() + 1 >= width.max(3);
    let is_headings = is_headings && !line.trim_end().ends_with([',', ';']) && !line.ends_with('\t');
    words > 0 && !is_row_with_word && !is_packed_row && !is_headings
}

/// A mistyped row must stay, to be reported. Taken for a title, it would leave a smaller board.
fn is_title_over_words(line: &str, below: &[&str], kind: Kind) -> bool {
    let words = |line| items(line).flat_map(|item| item.split(['|', '/', '\''])).filter(|word| !word.is_empty());
    let (count, cells) = (words(line).count(), words(line).filter(|word| kind.is_cell(word)).count());
    let is_compound = |word: &str| word.trim_matches(['-', '+']).contains(['-', '+']);
    let has_signs_of_a_row =
        cells > 0 || words(line).any(is_compound) || count > 1 && measure(line).1 && !line.contains(' ');
    let is_as_wide = below.first().is_some_and(|&next| words(next).count() == count);
    let is_packed_row = line.trim().split_inclusive(|_| true).all(|letter| kind.is_cell(letter));
    words(line).any(is_word) && 2 * cells < count && !(is_as_wide && has_signs_of_a_row) && !is_packed_row
}

fn is_title_over_labels(line: &str, below: &[&str]) -> bool {
    const SAMPLE: usize = 64;
    let rows = || below.iter().filter(|line| !is_blank(line)).flat_map(|line| line.split('/')).take(SAMPLE);
    let set_apart = below.first().is_some_and(|line| line.is_empty())
        && rows().nth(1).is_some()
        && !below.iter().skip(1).take_while(|line| !line.is_empty()).nth(1).is_none_or(|line| is_blank(line));
    // Nearly every board leaves here, before any measuring.
    if !set_apart && below.first().is_none_or(|next| next.len() == line.len() && !line.contains([' ', ','])) {
        return false;
    }
    let words = line.trim_matches(PADDING);
    if !items(words).any(is_word) || words.matches('/').count() > 1 && !words.contains(' ') {
        return false;
    }
    let labels = || words.chars().filter(|letter| !" \t,;|\"".contains(*letter));
    let shared = labels().take(SAMPLE).filter(|&label| ".#".contains(label) || rows().any(|row| row.contains(label)));
    let is_like_a_row = shared.count() * 2 > labels().take(SAMPLE).count();
    let usual = commonest(rows().map(measure));
    let is_one_field = |line: &str| !line.trim_matches(PADDING).contains(['\t', ',', ';']);
    let is_padded_cell = is_one_field(line) && !rows().all(is_one_field);
    let has_stray_space =
        words.contains(' ') && usual.is_some_and(|(_, spaced)| !spaced) && rows().any(|row| row.contains('.'));
    let fits = Some(measure(line)) == usual && !is_padded_cell && !has_stray_space;
    let is_row_with_spaces = rows().all(|row| !row.contains('.') && row.chars().count() == line.chars().count());
    // A row of the wrong length must stay, to be reported.
    let is_prose = words.contains(' ') && words.contains(char::is_lowercase) && items(words).all(|item| item != ".");
    if fits || is_row_with_spaces { set_apart && !is_like_a_row } else { set_apart || is_prose || !is_like_a_row }
}

/// Taking `metric steps` for a title would solve another puzzle than the one that was meant.
fn refuse_key_without_colon(line: &str) -> ParseResult<'_, ()> {
    let mut words = items(line).filter(|word| !["is", "at"].contains(word));
    let (Some(key), Some(value)) = (words.next().and_then(Key::find), words.next()) else { return Ok(()) };
    if key.takes(value)
        || key == Key::GOAL && value.len() == 1
        || value.contains(|letter: char| letter.is_ascii_digit())
    {
        let key = key.name;
        let fault =
            ParseError::new(ErrorCode::Ambiguous, format!("this line could be a title or the key {key}")).at(line);
        return Err(fault.help(format!("write \"{key}:\" with a colon, or put \"name:\" before a title")));
    }
    Ok(())
}

/// Reads `lines` as a table, leaving out a first line that gives the size of the rest.
pub(crate) fn below_size_header<'a>(
    lines: &[&'a str],
    hints: Hints,
    read: impl Fn(&[&'a str]) -> ParseResult<'a, Table<'a>>,
) -> ParseResult<'a, Table<'a>> {
    let first = lines.iter().position(|line| !is_blank(line));
    let Some((first, header)) = first.and_then(|first| Some((first, Header::of(lines[first])?))) else {
        return read(lines);
    };
    let below = match read(&lines[first + 1..]) {
        Ok(mut below) if header.measures(&below) => {
            below.fold(header.size());
            below
        }
        Ok(below) if below.size.rows > 1 && below.size.columns > 2 && !below.is_packed => {
            return read(lines).map_err(|_| header.mismatch(below.size).at(lines[first]));
        }
        Ok(_) => return read(lines),
        Err(fault) => return read(lines).map_err(|_| fault),
    };
    if matches!(below.alphabet, Alphabet::Words(_)) {
        return Ok(below);
    }
    // On a board of one or two columns the first line may as well be a row.
    let Some(whole) = read(lines).ok().filter(|whole| !whole.cells.contains(&"") || whole.is_permutation()) else {
        return Ok(below);
    };
    let may_be_tiles = hints.may_be_permutation();
    match hints.size {
        Some(size) => Ok(if size == whole.size { whole } else { below }),
        None if may_be_tiles && whole.is_permutation() => Ok(whole),
        None if may_be_tiles && below.is_permutation() || whole.is_packed != below.is_packed => Ok(below),
        None if hints.stated => Ok(whole),
        None => Err(ParseError::new(ErrorCode::Ambiguous, "the first line could be a size header or a row")
            .at(lines[first])
            .help(format!("add `size: {}` for a header, or `size: {}` for a row", below.size, whole.size))),
    }
}

/// The one or two numbers of a size header.
struct Header(usize, Option<usize>);

impl Header {
    fn of(line: &str) -> Option<Self> {
        const LONGEST: usize = 4;
        let mut numbers = items(line).flat_map(|item| item.split(['x', 'X'])).filter(|item| !item.is_empty());
        let number = |digits: &str| digits.parse().ok().filter(|&number| number > 0 && digits.len() <= LONGEST);
        let first = number(numbers.next()?)?;
        let second = numbers.next().map_or(Some(None), |digits| number(digits).map(Some))?;
        numbers.next().is_none().then_some(Self(first, second))
    }

    fn size(&self) -> Size {
        Size::new(self.0, self.1.unwrap_or(self.0))
    }

    fn measures(&self, table: &Table<'_>) -> bool {
        let (size, found) = (self.size(), table.size);
        let is_flat = found.rows.min(found.columns) == 1 && found.area() == size.area();
        found == size || found == Size::new(size.columns, size.rows) || is_flat
    }

    fn mismatch(&self, found: Size) -> ParseError<'static> {
        let message = format!("the first line gives the size {}, but the board below it is {found}", self.size());
        ParseError::new(ErrorCode::RaggedRow, message)
            .help("correct or remove the size; if the line is a row, complete it")
    }
}
