//! Turning arguments into puzzles.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use loyd::{BatchEntry, Error, ErrorCode, MAX_INPUT_BYTES, Puzzle, ReadOptions, catalogue, decode_text};

/// The keys of puzzle text, as flags.
#[derive(clap::Args, Debug, Default)]
#[command(next_help_heading = "Rules (each wins over the same key in the puzzle text)")]
pub struct KeyArgs {
    /// The family: jump, blocks or tiles
    #[arg(long)]
    kind: Option<String>,

    /// The puzzle's name
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,

    /// The board's size, which folds a flat list
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<String>,

    /// The goal: cells; a piece, as in X or 'A r4c2'; a grid; or standard, blank-first or snail
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,

    /// Jump: the first cell, such as r5c3
    #[arg(long, value_name = "CELL")]
    start: Option<String>,

    /// Jump: rook, bishop, queen, or a list such as 'e s'
    #[arg(long)]
    directions: Option<String>,

    /// Jump: any, no-u-turn, alternate or toggle
    #[arg(long, value_name = "RULE")]
    turns: Option<String>,

    /// Jump: under alternate or toggle, the first jump: straight or diagonal
    #[arg(long, value_name = "JUMP")]
    next: Option<String>,

    /// Jump: under no-u-turn, the jump that reached the start, such as ne
    #[arg(long, value_name = "DIRECTION")]
    last: Option<String>,

    /// Jump: the total that the visited numbers must reach, or none
    #[arg(long, value_name = "TOTAL", allow_negative_numbers = true)]
    sum: Option<String>,

    /// Blocks: what counts as one move: moves, slides or steps
    #[arg(long)]
    metric: Option<String>,

    /// Blocks: which pieces meet the goal: label or shape
    #[arg(long = "match", value_name = "RULE")]
    matching: Option<String>,

    /// Blocks: whether a straight piece moves only along its length
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    rails: Option<String>,

    /// Blocks: labels each of whose cells is a piece of its own
    #[arg(long, value_name = "LABELS")]
    singles: Option<String>,

    /// Blocks: gates that pieces stand on
    #[arg(long, value_name = "CELLS")]
    gates: Option<String>,
}

impl KeyArgs {
    /// Each key that was given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let keys = [
            ("kind", &self.kind),
            ("name", &self.name),
            ("size", &self.size),
            ("goal", &self.goal),
            ("start", &self.start),
            ("directions", &self.directions),
            ("turns", &self.turns),
            ("next", &self.next),
            ("last", &self.last),
            ("sum", &self.sum),
            ("metric", &self.metric),
            ("match", &self.matching),
            ("rails", &self.rails),
            ("singles", &self.singles),
            ("gates", &self.gates),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
    }

    fn options(&self) -> ReadOptions {
        self.given().fold(ReadOptions::new(), |options, (key, value)| options.key(key, value))
    }

    /// The puzzle that `argument` names or holds.
    pub fn load(&self, argument: &str) -> Result<Puzzle, Error> {
        let read = |bytes: &[u8]| Puzzle::read(bytes, &self.options());
        match catalogue::entry(argument) {
            Some(entry) if !Path::new(argument).is_file() => read(entry.text().as_bytes()),
            _ if is_readable(argument) || has_file_ending(argument) => read(&contents(argument)?),
            _ => read(argument.as_bytes()).map_err(|as_board| not_a_board(argument, as_board)),
        }
    }

    /// The puzzle on one line of a batch. An error has its place in the batch.
    pub fn load_line(&self, line: &BatchLine) -> Result<Puzzle, Error> {
        line.entry.read(&self.options())
    }

    /// The puzzles in the file at `path`, or on standard input for `-`.
    pub fn batch_lines(&self, path: &str) -> Result<Vec<BatchLine>, Error> {
        let entries = BatchEntry::split_for(&decode_text(&contents(path)?)?, &self.options())?;
        Ok(entries.into_iter().map(|entry| BatchLine { number: entry.line(), entry }).collect())
    }
}

/// A puzzle of a batch file, not yet read.
pub struct BatchLine {
    /// Counted from 1.
    pub number: usize,
    entry: BatchEntry,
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
