//! Turning an argument into moves: the text itself, a file, or `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use loyd::{Error, ErrorCode, decode_text};

use crate::input::{contents, has_file_ending};

/// The moves as a stream, since there may be more than memory holds. `puzzle` is the puzzle's argument.
pub fn open<'a>(argument: &'a str, puzzle: &str) -> Result<Box<dyn Read + 'a>, Error> {
    check_one_reads_input(argument, puzzle)?;
    if argument == "-" {
        Ok(Box::new(io::stdin()))
    } else if names_file(argument) {
        let cannot_read = |error| Error::new(ErrorCode::Io, format!("cannot read {argument}: {error}"));
        Ok(Box::new(File::open(argument).map_err(cannot_read)?))
    } else {
        Ok(Box::new(argument.as_bytes()))
    }
}

/// The text of an `--after` flag, which is empty if the flag is absent.
pub fn played_moves(argument: Option<&str>, puzzle: &str) -> Result<String, Error> {
    let Some(argument) = argument else { return Ok(String::new()) };
    check_one_reads_input(argument, puzzle)?;
    if argument == "-" || names_file(argument) {
        return Ok(decode_text(&contents(argument)?)?.into_owned());
    }
    Ok(argument.into())
}

fn check_one_reads_input(moves: &str, puzzle: &str) -> Result<(), Error> {
    if moves == "-" && puzzle == "-" {
        return Err(Error::new(ErrorCode::BadValue, "the puzzle and the moves cannot both come from standard input"));
    }
    Ok(())
}

/// Whether `argument` is a file, or a mistyped name of one.
fn names_file(argument: &str) -> bool {
    let path = Path::new(argument);
    // Only a block's label could hold a dot or a slash, and its move has a colon.
    let has_path_marks = argument.contains(['.', '/', '\\']) && !argument.contains([':', ' ']);
    path.exists() && !path.is_dir() || has_path_marks || has_file_ending(argument) || argument.contains(":\\")
}

#[cfg(test)]
mod tests {
    use super::names_file;

    #[test]
    fn a_missing_file_is_not_taken_for_moves() {
        assert!(["my moves.txt", r"C:\x\moves", "answers/one"].into_iter().all(names_file));
        // The last is a folder of this crate.
        assert!(!["RDRD", "G:D J:L", r#"{"moves":"R","seconds":0.1}"#, "src"].into_iter().any(names_file));
    }
}
