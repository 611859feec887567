//! Turning arguments into puzzles.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use loyd::{BatchEntry, Error, ErrorCode, MAX_INPUT_BYTES, Puzzle, ReadOptions, catalogue, decode_text};
use loyd_api::{PuzzleInput, Rules};

/// The puzzle of a command that takes one.
pub fn load(input: &PuzzleInput) -> Result<Puzzle, Error> {
    load_argument(&input.puzzle, &input.rules)
}

/// The puzzle that `argument` names or holds.
pub fn load_argument(argument: &str, rules: &Rules) -> Result<Puzzle, Error> {
    let read = |bytes: &[u8]| Puzzle::read(bytes, &rules.options());
    match catalogue::entry(argument) {
        Some(entry) if !Path::new(argument).is_file() => read(entry.text().as_bytes()),
        _ if is_readable(argument) || has_file_ending(argument) => read(&contents(argument)?),
        _ => read(argument.as_bytes()).map_err(|as_board| not_a_board(argument, as_board)),
    }
}

/// The puzzles, not yet read, in the file at `path` or on standard input for `-`.
pub fn batch(path: &str, options: &ReadOptions) -> Result<Vec<BatchEntry>, Error> {
    BatchEntry::split_for(&decode_text(&contents(path)?)?, options)
}

fn is_readable(argument: &str) -> bool {
    // A board such as `../..` is also the name of a folder.
    argument == "-" || Path::new(argument).exists() && !argument.trim_matches(['.', '/']).is_empty()
}

pub fn has_file_ending(argument: &str) -> bool {
    const ENDINGS: [&str; 12] =
        ["txt", "csv", "tsv", "json", "jsonl", "md", "dat", "puz", "puzzle", "loyd", "xlsx", "ods"];
    let ending = argument.rsplit_once('.').map(|(_, ending)| ending);
    !argument.contains('\n')
        && ending.is_some_and(|ending| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

/// The error for an argument that is no file, no catalogue name and no sound board, by what it looks most like.
fn not_a_board(argument: &str, as_board: Error) -> Error {
    if let Some(slip) = catalogue::unknown(argument) {
        return slip;
    }
    let lengths = || argument.split('/').map(|part| part.chars().count());
    let has_word = argument.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().nth(2).is_some());
    let is_uneven = lengths().max() > lengths().min().map(|shortest| shortest + 1);
    let is_name = !argument.contains('/') && argument.chars().count() < 30;
    let is_path = argument.starts_with(['/', '~'])
        || argument.contains('\\')
        || is_uneven && argument.contains(char::is_lowercase);
    if argument.contains(['\n', '[', '{']) || !has_word || !(is_name || is_path) {
        return as_board;
    }
    let message = format!("there is no file or catalogue puzzle named {argument}");
    let error = Error::new(ErrorCode::Io, message);
    match as_board.code() {
        ErrorCode::RaggedRow | ErrorCode::MissingGoal | ErrorCode::SplitPiece | ErrorCode::Empty => error
            .with_help("check the path, or run `loyd list`; as a board it would need rows of equal length and a goal"),
        _ => error.with_help(format!("check the path, or run `loyd list`; read as a board, {as_board}")),
    }
}

/// A file's bytes. Past the limit it stops, one byte over, so that an endless stream is refused too.
pub fn contents(path: &str) -> Result<Vec<u8>, Error> {
    crate::input_files::record(path);
    let read = || -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let most = MAX_INPUT_BYTES as u64;
        if path == "-" {
            io::stdin().lock().take(most + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(path)?;
            match file.metadata()?.len() {
                length if length > most => return Ok(None),
                length => bytes.reserve_exact(length as usize + 1),
            }
            file.take(most + 1).read_to_end(&mut bytes)?;
        }
        Ok(Some(bytes))
    };
    match read() {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => {
            let message = format!("{path} is longer than the limit of {} MiB", MAX_INPUT_BYTES >> 20);
            Err(Error::new(ErrorCode::TooLarge, message))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(Error::new(ErrorCode::Io, format!("there is no file named {path}")).with_help("check the path"))
        }
        Err(error) => Err(Error::new(ErrorCode::Io, format!("cannot read {path}: {error}"))),
    }
}
