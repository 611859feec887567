//! Well-known puzzles, by name.

use crate::error::{Error, ErrorCode, closest, quoted};
use crate::puzzle::Puzzle;

/// A puzzle in the catalogue.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What to call it on the command line.
    pub name: &'static str,
    /// What it is, and who made it where that is known.
    pub about: &'static str,
    text: &'static str,
}

impl Entry {
    /// The puzzle text.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The puzzle.
    pub fn puzzle(&self) -> Puzzle {
        self.text.parse().expect("a test reads every catalogue entry")
    }
}

macro_rules! entries {
    ($($name:literal: $about:literal,)+) => {
        &[$(Entry { name: $name, about: $about, text: include_str!(concat!("../catalogue/", $name, ".txt")) }),+]
    };
}

/// Every puzzle in the catalogue.
pub const ENTRIES: &[Entry] = entries! {
    "klondike": "Sam Loyd's way out of the woods (1898), with one cell corrected",
    "klondike-1898": "Sam Loyd's board as he printed it, with its unintended routes",
    "schoenbrunn": "The number maze in the gardens of Schönbrunn, Vienna",
    "schoenbrunn-sum": "The same maze, where the numbers must also add up to 0",
    "huarong-dao": "The classic Klotski, also called L'Âne Rouge",
    "pennant": "Lewis W. Hardy's puzzle of 1909, also called Dad's Puzzler",
    "century": "John Conway's Klotski",
    "century-and-a-half": "John Conway's Century, to be turned upside down",
    "super-century": "Gil Dogon's layout, as long as a 5x4 Klotski can be",
    "quzzle": "Jim Lewis's corner-to-corner puzzle",
    "climb-12": "Minoru Abe's climb into the notch",
    "rush-hour-51": "The longest Rush Hour (Nob Yoshigahara's game), from Michael Fogleman's database",
    "rush-hour-60": "The longest Rush Hour with a wall, from Michael Fogleman's database",
    "fifteen": "A scrambled 15-puzzle",
    "fourteen-fifteen": "The swap of 14 and 15, for which Sam Loyd offered a prize",
};

/// The entry of this name, in any case.
pub fn entry(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

/// The puzzle of this name, in any case.
pub fn get(name: &str) -> Option<Puzzle> {
    entry(name).map(Entry::puzzle)
}

/// The error for `name` if it is not in the catalogue but is a slip for, or the start of, a name that is.
#[doc(hidden)]
pub fn unknown(name: &str) -> Option<Error> {
    const SHORTEST_START: usize = 4;
    const FAMILY_NAMES: [(&str, &str); 2] = [("klotski", "huarong-dao"), ("15-puzzle", "fifteen")];
    let names = || ENTRIES.iter().map(|entry| entry.name);
    let starts = |known: &&str| known.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let family = FAMILY_NAMES.iter().find(|(family, _)| family.eq_ignore_ascii_case(name)).map(|&(_, entry)| entry);
    let meant = family
        .or_else(|| closest(name, names()))
        .or_else(|| names().find(starts).filter(|_| name.len() >= SHORTEST_START))?;
    let message = format!("there is no puzzle named {}", quoted(name));
    entry(name).is_none().then(|| Error::new(ErrorCode::Io, message).with_help(format!("did you mean {meant}?")))
}
