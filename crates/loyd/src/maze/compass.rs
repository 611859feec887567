//! The eight directions of a jump, and sets of them.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::instructions::Phrase;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A direction to jump in. North is up.
    #[expect(missing_docs, reason = "the names say it all")]
    pub enum Compass as "direction" {
        #[strum(serialize = "n")]
        North,
        #[strum(serialize = "s")]
        South,
        #[strum(serialize = "e")]
        East,
        #[strum(serialize = "w")]
        West,
        #[strum(serialize = "nw")]
        NorthWest,
        #[strum(serialize = "ne")]
        NorthEast,
        #[strum(serialize = "sw")]
        SouthWest,
        #[strum(serialize = "se")]
        SouthEast,
    }
}

/// The letters and the word for each of [`Compass::ALL`], as on a screen.
const ON_SCREEN: [[&str; 2]; 8] = [
    ["u", "up"],
    ["d", "down"],
    ["r", "right"],
    ["l", "left"],
    ["ul", "up-left"],
    ["ur", "up-right"],
    ["dl", "down-left"],
    ["dr", "down-right"],
];

impl Compass {
    /// Rows down and columns right.
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, 1), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[[1, 0, 3, 2, 7, 6, 5, 4][self as usize]]
    }

    /// The direction that a move names, in either case: a compass point, letters of `UDLR`, or the word for either.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let is_named = |compass: &Self| {
            let [letters, word] = ON_SCREEN[*compass as usize];
            [compass.keyword(), letters, word, compass.word()].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.iter().copied().find(is_named)
    }

    /// The character that points this way, such as `↗`.
    pub fn arrow(self) -> &'static str {
        ["↑", "↓", "→", "←", "↖", "↗", "↙", "↘"][self as usize]
    }

    /// Its name for a book, such as `up-left`.
    pub fn phrase(self) -> Phrase {
        let key = ON_SCREEN[self as usize][1];
        Phrase { key, english: key }
    }

    pub(crate) fn word(self) -> &'static str {
        ["north", "south", "east", "west", "north-west", "north-east", "south-west", "south-east"][self as usize]
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Directions(u8);

impl Directions {
    pub const ROOK: Self = Self(0x0f);
    pub const BISHOP: Self = Self(0xf0);
    pub const QUEEN: Self = Self(0xff);
    const NAMED: [(&str, Self); 3] = [("rook", Self::ROOK), ("bishop", Self::BISHOP), ("queen", Self::QUEEN)];

    /// One bit for each direction, in the order of [`Compass::ALL`].
    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, compass: Compass) -> bool {
        self.0 >> compass as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Compass> {
        Compass::ALL.iter().copied().filter(move |&compass| self.contains(compass))
    }
}

impl FromIterator<Compass> for Directions {
    fn from_iter<I: IntoIterator<Item = Compass>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, compass| bits | 1 << compass as u8))
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, set)| set == self) {
            Some((name, _)) => formatter.write_str(name),
            None => formatter.write_str(&self.iter().map(Compass::keyword).collect::<Vec<_>>().join(" ")),
        }
    }
}

impl FromStr for Directions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown =
            |word| Error::unknown_keyword("directions", word, &["rook", "bishop", "queen", "a list such as e s"]);
        let mut bits = 0;
        for word in text.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            bits |= match Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                Some((_, set)) => set.0,
                None => 1 << word.parse::<Compass>().map_err(|_| unknown(word))? as u8,
            };
        }
        if bits == 0 { Err(unknown(text)) } else { Ok(Self(bits)) }
    }
}
