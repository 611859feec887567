//! A grid of styled terminal columns.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// One terminal column. The second column of a wide character holds no text.
#[derive(Clone, PartialEq)]
struct Column {
    text: String,
    style: Style,
}

impl Column {
    fn blank() -> Self {
        Self { text: " ".into(), style: Style::new() }
    }
}

/// It grows to hold whatever is written on it.
#[derive(Default)]
pub(super) struct Canvas {
    rows: Vec<Vec<Column>>,
}

/// The user's label without anything that could steer the terminal, and at least one column wide.
pub(super) fn printable(label: &str) -> String {
    let kept: String = label.chars().filter(|letter| !letter.is_control()).collect();
    if kept.width() == 0 { "?".into() } else { kept }
}

impl Canvas {
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    fn at(&mut self, row: usize, column: usize) -> &mut Column {
        if self.rows.len() <= row {
            self.rows.resize(row + 1, Vec::new());
        }
        let columns = &mut self.rows[row];
        if columns.len() <= column {
            columns.resize(column + 1, Column::blank());
        }
        &mut columns[column]
    }

    /// Writes `text` as one unit, which nothing may later overwrite in part. Returns the column after it.
    pub fn write(&mut self, row: usize, column: usize, text: &str, style: Style) -> usize {
        for offset in 0..text.width() {
            *self.at(row, column + offset) = Column { text: if offset == 0 { text } else { "" }.into(), style };
        }
        column + text.width()
    }

    /// Repeats a narrow character `count` times.
    pub fn repeat(&mut self, row: usize, column: usize, count: usize, letter: char, style: Style) {
        (column..column + count).for_each(|column| *self.at(row, column) = Column { text: letter.into(), style });
    }

    pub fn paste(&mut self, top: usize, left: usize, other: &Self) {
        for (row, columns) in other.rows.iter().enumerate() {
            for (column, content) in columns.iter().enumerate() {
                self.at(top + row, left + column).clone_from(content);
            }
        }
    }
}

impl fmt::Display for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blank = Column::blank();
        for columns in &self.rows {
            let used = columns.iter().rposition(|column| *column != blank).map_or(0, |last| last + 1);
            for run in columns[..used].chunk_by(|one, next| one.style == next.style) {
                let (style, text) = (run[0].style, run.iter().map(|column| &*column.text).collect::<String>());
                write!(formatter, "{style}{text}{style:#}")?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
