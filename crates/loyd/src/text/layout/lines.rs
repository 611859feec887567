//! Dropping comments, code fences and the rules of drawn tables.

use crate::error::ErrorCode;
use crate::families::Kind;
use crate::text::numbers::is_null;
use crate::text::parse_error::{ParseError, ParseResult};

/// A title, a subtitle and a date, say. The first is the name.
pub(crate) const MAX_TITLE_LINES: usize = 3;
/// What a spreadsheet puts round a line's only filled cell.
pub(crate) const PADDING: [char; 5] = [' ', '\t', ',', ';', '"'];
/// How many lines, and characters of a line, are looked at to tell what a board is made of.
const SAMPLE: usize = 256;
const MAX_LABELS_TEXT_LENGTH: usize = 1 << 20;

/// What a board's cells are made of, which decides what `#`, `-` and a space mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    Numbers,
    Labels,
    /// Those that this family knows.
    Words(Kind),
}

impl Alphabet {
    /// Whichever of numbers and labels most of `lines` are made of.
    pub fn guess(lines: &[&str]) -> Self {
        if lines.iter().filter(|line| is_walled(line)).count() * 2 > lines.len() {
            return Self::Labels;
        }
        let lines = lines.iter().filter(|line| !is_fence(line)).take(SAMPLE);
        let votes: Vec<_> = lines.filter_map(|line| Self::vote(before_comment(line))).collect();
        let titles = votes.iter().take(MAX_TITLE_LINES).take_while(|&&vote| vote == Self::Labels).count();
        let numeric = votes.iter().filter(|&&vote| vote == Self::Numbers).count();
        let is_numeric = numeric > 0 && numeric + titles == votes.len() || numeric * 2 > votes.len();
        if is_numeric { Self::Numbers } else { Self::Labels }
    }

    fn vote(line: &str) -> Option<Self> {
        // In source code, only the rows are sure to be free of names. The last that shows its alphabet decides.
        let (mut parts, closers) = (line.rsplit(['[', '{', '(']), [']', '}', ')']);
        let last = parts.next()?.split(closers).next();
        last.into_iter().chain(parts.filter_map(|part| Some(part.split_once(closers)?.0))).find_map(Self::of_row)
    }

    fn of_row(row: &str) -> Option<Self> {
        let words = row.split([' ', '\t', ',', ';', '|', '/']).filter(|word| !is_null(word));
        let (mut digits, mut labels) = (0, 0);
        for letter in words.flat_map(str::chars).take(SAMPLE) {
            digits += usize::from(letter.is_ascii_digit());
            labels += usize::from(letter.is_alphabetic() && !"xXgG".contains(letter) || "^<>".contains(letter));
        }
        (digits + labels > 0).then_some(if digits >= labels { Self::Numbers } else { Self::Labels })
    }
}

fn is_walled(line: &str) -> bool {
    let line = line.trim();
    line.len() > 2 && line.starts_with('#') && line.ends_with('#')
}

pub(crate) fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| PADDING.contains(&byte.into()))
}

/// What opens or closes a board in Markdown, a forum post or a long string, and the line that tells Excel the separator.
pub(crate) fn is_fence(line: &str) -> bool {
    let line = line.trim_ascii();
    line.starts_with("```")
        || line.ends_with("\"\"\"") && (line.len() == 3 || line.contains('='))
        || matches!(line, "[code]" | "[/code]" | "sep=" | "sep=," | "sep=;" | "sep=|")
}

/// A row of numbers without what a quoted post, a YAML list or R puts before it.
fn without_prefix(line: &str) -> &str {
    let row = line.trim_ascii_start();
    let after_r_index = || {
        let (index, cells) = row.strip_prefix('[')?.split_once(",] ")?;
        (index.bytes().all(|byte| byte.is_ascii_digit()) && !cells.contains(['[', '{'])).then_some(cells)
    };
    let in_list = || row.strip_prefix("- ").filter(|item| item.starts_with('['));
    row.strip_prefix("> ").or_else(in_list).or_else(after_r_index).unwrap_or(line)
}

/// MATLAB's `A =` or R's `[,1] [,2]`.
fn announces_matrix(line: &str) -> bool {
    let line = line.trim_ascii();
    line.starts_with("[,1]") || line.ends_with('=') && line.starts_with(char::is_alphabetic)
}

/// `#N/A` and its kind stand for a cell, so they must not hide the rest of their row as a comment would.
fn refuse_spreadsheet_error(line: &str) -> ParseResult<'_, ()> {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    let comment = &line[line.find('#').unwrap_or(line.len())..];
    ERRORS.iter().find(|error| comment.starts_with(**error)).map_or(Ok(()), |error| {
        let fault = ParseError::new(ErrorCode::BadCell, format!("{error} is a spreadsheet error, not a number"));
        Err(fault.at(&comment[..error.len()]).help("correct the cell and save the file again"))
    })
}

fn before_comment(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or(line);
    before_slashes(line)
}

fn before_slashes(line: &str) -> &str {
    if let Some((code, _)) = line.trim_ascii_end().strip_suffix(" */").and_then(|line| line.split_once("/* "))
        && (code.is_empty() || code.ends_with([' ', '\t', ',']))
    {
        return code;
    }
    let mut pairs = line.as_bytes().windows(2).enumerate();
    let comment = pairs.find(|&(at, pair)| pair == b"//" && (at == 0 || b" \t,]}".contains(&line.as_bytes()[at - 1])));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// The lines that are rows, titles, headers or blank, without their comments.
pub(crate) fn content<'a>(lines: &[&'a str], alphabet: Alphabet) -> ParseResult<'a, Vec<&'a str>> {
    if alphabet == Alphabet::Labels && lines.iter().map(|line| line.len()).sum::<usize>() > MAX_LABELS_TEXT_LENGTH {
        let message = "a grid of labels is longer than the limit of 1 MiB";
        return Err(ParseError::new(ErrorCode::TooLarge, message));
    }
    let drawn = alphabet != Alphabet::Labels || lines.iter().any(|line| line.trim_ascii_start().starts_with('|'));
    // Only among labels can `#` and `>` be cells.
    let is_plain = alphabet != Alphabet::Labels;
    lines.iter().filter(|_| is_plain).try_for_each(|line| refuse_spreadsheet_error(line))?;
    let is_decoration = |line: &str| is_fence(line) || drawn && is_rule(line) || is_plain && announces_matrix(line);
    let kept = lines.iter().copied().filter(|line| !is_decoration(line));
    let kept = kept.map(|line| if is_plain { without_prefix(line) } else { line });
    let uncommented = |line: &'a str| {
        let row = if is_plain { before_comment(line) } else { before_slashes(line) };
        if row.len() == line.len() { Some(line) } else { Some(row.trim_ascii_end()).filter(|row| !is_blank(row)) }
    };
    let lines: Vec<_> = kept.filter_map(uncommented).collect();
    Ok(if lines.iter().any(|line| line.contains('#')) { without_comments_among_walls(lines) } else { lines })
}

/// `+---+---+`, `|:--|--:|`, `=====` and the like.
fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"+-=|: \t".contains(&byte))
        && ["--", "==", "+-", ":-", "-:"].iter().any(|dash| line.contains(dash))
}

/// The number of cells that a line would have, and whether it has separators between them.
pub(crate) fn measure(line: &str) -> (usize, bool) {
    let line = line.trim_matches(' ');
    if let Some(delimiter) = ['|', '\t', ';', ','].into_iter().find(|&delimiter| line.contains(delimiter)) {
        return (line.split(delimiter).count(), true);
    }
    let words = line.split_ascii_whitespace().count();
    let letters = line.chars().count();
    let is_spaced = words > 1 && (words * 3 > letters || line.split(' ').any(|word| word == "." || word == "0"));
    if is_spaced { (words, true) } else { (letters, false) }
}

/// The commonest of `values`; of equals, the last.
pub(crate) fn commonest<T: Copy + Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.zip(0..).collect();
    values.sort_unstable();
    let runs = values.chunk_by(|one, next| one.0 == next.0);
    runs.max_by_key(|run| (run.len(), run[run.len() - 1].1)).map(|run| run[0].0)
}

/// On a blocks board `#` is a wall wherever its line fits the grid.
fn without_comments_among_walls(lines: Vec<&str>) -> Vec<&str> {
    /// What precedes each `#` that follows a space.
    fn shortenings(line: &str) -> impl Iterator<Item = &str> {
        const MAX_TRIED: usize = 40;
        line.match_indices(" #").take(MAX_TRIED).map(|(at, _)| line[..at].trim_ascii_end())
    }
    let is_prose = |line: &str| {
        let has_word = line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().nth(1).is_some());
        line.trim_ascii_start().trim_start_matches('#').starts_with(' ') && has_word && !line.ends_with('#')
    };
    let is_comment = |line: &str| line.trim_ascii_start().starts_with('#') && is_prose(line);
    let bare = |line| shortenings(line).find(|row| is_comment(&line[row.len()..])).unwrap_or(line);
    let rows = lines.iter().filter(|line| !is_blank(line) && !is_comment(line));
    let usual = commonest(rows.map(|&line| measure(bare(line))));
    let has_dots = lines.iter().any(|line| !is_comment(line) && line.contains('.'));
    let fits = |line: &str| Some(measure(line)) == usual && !(has_dots && is_comment(line));
    let first_row = lines.iter().position(|line| fits(line)).unwrap_or_default();
    let last_row = lines.iter().rposition(|line| fits(line)).unwrap_or_default();
    let uncommented = lines.iter().enumerate().filter_map(|(index, &line)| {
        let is_slash_form = line.contains('/') && !is_comment(line);
        // A row of the wrong length must stay, to be reported.
        let is_row = (first_row..=last_row).contains(&index) || is_walled(line) && !line.contains(' ');
        match line.trim_ascii_start().starts_with('#') {
            _ if is_slash_form => Some(bare(line)),
            _ if fits(line) => Some(line),
            true if is_comment(line) => None,
            true => shortenings(line).find(|row| fits(row)).or(is_row.then_some(line)),
            false => shortenings(line).find(|row| fits(row)).or(Some(bare(line))),
        }
    });
    uncommented.collect()
}

#[cfg(test)]
mod tests {
    use crate::puzzle::Puzzle;

    #[test]
    fn a_maze_on_one_line_may_end_with_a_row_of_exits() {
        let read = |text: &str| text.parse::<Puzzle>().unwrap();
        assert_eq!(read(r#"maze = np.array([["x",1,2],["x",1,2],["x","x","x"]])"#), read("x 1 2\nx 1 2\nx x x"));
    }
}
