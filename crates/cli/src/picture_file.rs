//! What `render` and `book` share: the file and its format.

use std::path::Path;

use indicatif::HumanBytes;
use loyd::{Error, ErrorCode};
use loyd_render::Format;
use serde_json::json;

use crate::exit::Failure;
use crate::output::Output;
use crate::save::save;

pub fn write_file(output: &mut Output, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    save(path, |file| file.write_all(bytes))?;
    if output.is_json() {
        output.json_line(&json!({"file": path.to_string_lossy(), "bytes": bytes.len()}))
    } else {
        let name = path.to_string_lossy().replace(char::is_control, "\u{fffd}");
        writeln!(output, "Wrote {name} ({}).", HumanBytes(bytes.len() as u64))
    }
}

/// The format that the ending of `path` names.
pub fn format_of(path: &Path) -> Result<Format, Error> {
    path.extension().and_then(|ending| Format::from_extension(ending.to_str()?)).ok_or_else(|| {
        Error::new(ErrorCode::BadValue, format!("cannot tell the format of {} from its ending", path.display()))
            .with_help("end the name in .svg, .png, .gif or .pdf")
    })
}
