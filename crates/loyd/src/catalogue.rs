//! Well-known puzzles, by name.

use crate::error::{Error, ErrorCode, closest, quoted};
use crate::families::{Kind, with_kind};
use crate::family::Family;
use crate::puzzle::Puzzle;

/// A puzzle in the catalogue.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What to call it on the command line.
    pub name: &'static str,
    /// What it is, and who made it where that is known.
    pub about: &'static str,
    pub(crate) text: &'static str,
    /// Other names that people try, for which this entry is suggested.
    pub(crate) aliases: &'static [&'static str],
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

/// A family's entries, whose texts are beside the calling file.
macro_rules! entries {
    ($($name:literal $(or $alias:literal)?: $about:literal,)+) => {
        &[$(crate::catalogue::Entry {
            name: $name,
            about: $about,
            text: include_str!(concat!($name, ".txt")),
            aliases: &[$($alias)?],
        }),+]
    };
}

pub(crate) use entries;

const COUNT: usize = {
    let (mut count, mut kind) = (0, 0);
    while kind < Kind::ALL.len() {
        count += with_kind!(Kind::ALL[kind], F => F::CATALOGUE.len());
        kind += 1;
    }
    count
};

/// Every puzzle in the catalogue, by family.
pub const ENTRIES: &[Entry] = &{
    let mut all = [Entry { name: "", about: "", text: "", aliases: &[] }; COUNT];
    let (mut filled, mut kind) = (0, 0);
    while kind < Kind::ALL.len() {
        let own = with_kind!(Kind::ALL[kind], F => F::CATALOGUE);
        all.split_at_mut(filled).1.split_at_mut(own.len()).0.copy_from_slice(own);
        (filled, kind) = (filled + own.len(), kind + 1);
    }
    all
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
    let names = || ENTRIES.iter().map(|entry| entry.name);
    let starts = |known: &&str| known.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let aliased = ENTRIES.iter().find(|entry| entry.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(name)));
    let meant = aliased
        .map(|entry| entry.name)
        .or_else(|| closest(name, names()))
        .or_else(|| names().find(starts).filter(|_| name.len() >= SHORTEST_START))?;
    let message = format!("there is no puzzle named {}", quoted(name));
    entry(name).is_none().then(|| Error::new(ErrorCode::Io, message).with_help(format!("did you mean {meant}?")))
}
