//! Standard output for results, and standard error for messages.

use std::fmt;
use std::io::{self, BufWriter, Stdout, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use loyd::{Error, ErrorCode, Place};
use loyd_api::{ApiError, GeometryOption, Spelling};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::exit::{Exit, Failure};
use crate::progress;
use crate::spelling::Flags;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const BUFFER_BYTES: usize = 1 << 16;

/// Buffered standard output. Write styles freely: they are dropped for a pipe or under `NO_COLOR`.
pub struct Output {
    json: bool,
    earned: Exit,
    stream: BufWriter<BehindProgress>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        // JSON holds no styles, so it skips the filter that strips them.
        let stream = if json { AutoStream::always_ansi(io::stdout()) } else { AutoStream::auto(io::stdout()) };
        Self { json, earned: Exit::Done, stream: BufWriter::with_capacity(BUFFER_BYTES, BehindProgress(stream)) }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Records an exit status before the result is written, so that it stands if the reader leaves.
    /// Returns the worst so far.
    pub fn earn(&mut self, exit: impl Into<Exit>) -> Exit {
        self.earned = self.earned.max(exit.into());
        self.earned
    }

    /// Makes `write!` and `writeln!` work.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<(), Failure> {
        Ok(self.stream.write_fmt(text)?)
    }

    pub fn json_line(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        serde_json::to_writer(&mut self.stream, value).map_err(io::Error::from)?;
        writeln!(self)
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        Ok(self.stream.flush()?)
    }

    /// Refuses coordinates that would not be shown.
    pub fn check_geometry(&self, option: &GeometryOption) -> Result<(), Error> {
        if option.geometry && !self.json {
            Err(Error::new(ErrorCode::BadValue, "--geometry needs --json"))
        } else {
            Ok(())
        }
    }

    /// Reports the error that ends the command.
    pub fn report_error(&mut self, error: &Error) {
        // Standard output may be what failed, and then only the message is left to give.
        if self.json {
            self.json_line(&ApiError::from(Flags.error(error.clone()))).ok();
        }
        self.flush().ok();
        explain(error);
    }
}

/// Writes `error` to standard error: its cause, its line with the place underlined, and its fix.
pub fn explain(error: &Error) {
    let error = Flags.error(error.clone());
    let mut text = format!("{BAD}error:{BAD:#} {error}");
    if let Some(place) = error.place() {
        text += &underlined(place);
    }
    if let Some(help) = error.help() {
        text += &format!("\n{STRONG}help:{STRONG:#} {}", help);
    }
    message(format_args!("{text}"));
}

/// ```text
///  --> line 3, column 5
/// 3 | 4 5 5
///   |     ^
/// ```
fn underlined(place: &Place) -> String {
    let (line, [before, culprit, after]) = (place.line.to_string(), &place.excerpt);
    let margin = " ".repeat(line.len());
    let column = place.column.map(|column| format!(", column {column}")).unwrap_or_default();
    let heading = format!("\n{FAINT}{margin}--> line {line}{column}{FAINT:#}");
    if place.excerpt.iter().all(String::is_empty) {
        return heading;
    }
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(culprit.width().max(1)));
    format!(
        "{heading}\n{FAINT}{line} |{FAINT:#} {before}{culprit}{after}\n{FAINT}{margin} |{FAINT:#} {indent}{BAD}{carets}{BAD:#}"
    )
}

/// Writes a line to standard error.
pub fn message(text: fmt::Arguments<'_>) {
    // If standard error is closed there is nowhere left to complain.
    progress::hidden(|| writeln!(anstream::stderr(), "{text}").ok());
}

pub fn warn(text: impl fmt::Display) {
    message(format_args!("{CAUTION}warning:{CAUTION:#} {text}"));
}

/// The columns that text may fill.
pub fn text_width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| usize::from(width.0).min(120))
}

/// Takes the progress bar off the screen before each write.
struct BehindProgress(AutoStream<Stdout>);

impl Write for BehindProgress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden(|| self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
