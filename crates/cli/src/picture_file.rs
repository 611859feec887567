//! What `render` and `book` share: formats, captions, warnings and the file.

use std::path::Path;

use indicatif::HumanBytes;
use loyd::{Error, ErrorCode};
use loyd_render::{Format, Paper};
use serde_json::json;

use crate::exit::Failure;
use crate::output::{CAUTION, Output, message};
use crate::report::counted;
use crate::save::save;

pub fn length_in_words(length: u64, optimal: bool) -> String {
    if length == 0 { "Already solved".into() } else { format!("{}, {}", counted(length, "move"), claim(optimal)) }
}

pub fn claim(optimal: bool) -> &'static str {
    if optimal { "proved shortest" } else { "not proved shortest" }
}

/// `place` comes before each warning, to say which puzzle it is about.
pub fn warn_about_font(warnings: impl IntoIterator<Item = String>, place: &str) {
    for warning in warnings {
        message(format_args!("{CAUTION}warning:{CAUTION:#} {place}{warning}"));
    }
}

pub fn write_file(output: &mut Output, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    save(path, |file| file.write_all(bytes))?;
    if output.is_json() {
        output.json_line(&json!({"file": path.to_string_lossy(), "bytes": bytes.len()}))
    } else {
        let name = path.to_string_lossy().replace(char::is_control, "\u{fffd}");
        writeln!(output, "Wrote {name} ({}).", HumanBytes(bytes.len() as u64))
    }
}

pub fn format_of(path: &Path) -> Result<Format, Error> {
    path.extension().and_then(|ending| Format::from_extension(ending.to_str()?)).ok_or_else(|| {
        Error::new(ErrorCode::BadValue, format!("cannot tell the format of {} from its ending", path.display()))
            .with_help("end the name in .svg, .png, .gif or .pdf")
    })
}

pub fn parse_paper(text: &str) -> Result<Paper, &'static str> {
    match &*text.to_ascii_lowercase() {
        "a4" => Ok(Paper::A4),
        "letter" => Ok(Paper::Letter),
        _ => Err("give a4 or letter"),
    }
}
