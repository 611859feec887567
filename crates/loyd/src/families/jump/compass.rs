//! The eight directions of a jump, and sets of them.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A direction to jump in.
    pub(crate) enum Compass as "direction" {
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

impl Compass {
    /// Rows down and columns right.
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, 1), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[[1, 0, 3, 2, 7, 6, 5, 4][self as usize]]
    }

    pub fn word(self) -> &'static str {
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
