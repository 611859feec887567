//! The keys of puzzle text.

use std::str::FromStr;

use super::fault::{Fault, Reading};
use crate::error::{Error, ErrorCode, closest, quoted};
use crate::family::Kind;
use crate::grid::Size;
use crate::keyword::keyword_enum;

keyword_enum! {
    pub(super) enum Key as "key" {
        Kind = "kind",
        Name = "name",
        Size = "size",
        Goal = "goal",
        Start = "start",
        Directions = "directions",
        Turns = "turns",
        Next = "next",
        Last = "last",
        Sum = "sum",
        Metric = "metric",
        Match = "match",
        Rails = "rails",
        Singles = "singles",
        Gates = "gates",
    }
}

impl Key {
    pub fn find(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.keyword().eq_ignore_ascii_case(word))
    }

    pub fn named(word: &str) -> Reading<'_, Self> {
        Self::find(word).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|key| key.keyword()).collect();
            let help = match Self::resembling(word) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!("the keys are {}; to make a line a comment, begin it with #", known.join(", ")),
            };
            Fault::new(ErrorCode::UnknownKey, format!("unknown key {}", quoted(word))).at(word).help(help)
        })
    }

    /// The key that `words` are a slip for, or begin with.
    pub fn resembling(words: &str) -> Option<&'static str> {
        // These two are too near to everyday words.
        let keys = Self::ALL.iter().filter(|key| !matches!(key, Self::Next | Self::Last));
        closest(words.split([' ', '_', '-']).next()?, keys.map(|key| key.keyword()))
    }

    /// The family that has this key, if only one does.
    fn family(self) -> Option<Kind> {
        match self {
            Self::Kind | Self::Name | Self::Size | Self::Goal => None,
            Self::Start | Self::Directions | Self::Turns | Self::Next | Self::Last | Self::Sum => Some(Kind::Jump),
            Self::Metric | Self::Match | Self::Rails | Self::Singles | Self::Gates => Some(Kind::Blocks),
        }
    }
}

/// The value of each key but the goal, which may be a grid.
#[derive(Default)]
pub(super) struct Keys<'a>([Option<&'a str>; Key::ALL.len()]);

impl<'a> Keys<'a> {
    pub fn get(&self, key: Key) -> Option<&'a str> {
        self.0[key as usize]
    }

    /// Returns the value that the key had before.
    pub fn set(&mut self, key: Key, value: &'a str) -> Option<&'a str> {
        self.0[key as usize].replace(value)
    }

    pub fn parse<T: FromStr<Err = Error>>(&self, key: Key) -> Reading<'a, Option<T>> {
        self.get(key).map(parse).transpose()
    }

    /// One number is the side of a square.
    pub fn size(&self) -> Reading<'a, Option<Size>> {
        match self.get(Key::Size).and_then(|side| side.parse().ok()) {
            Some(side @ 1..) => Ok(Some(Size::new(side, side))),
            _ => self.parse(Key::Size),
        }
    }

    /// The stated kind, or else the one that a key belongs to.
    pub fn kind(&self) -> Reading<'a, Option<Kind>> {
        let mut kind = self.parse(Key::Kind)?;
        for (key, family, value) in Key::ALL.iter().filter_map(|&key| Some((key, key.family()?, self.get(key)?))) {
            let kind = *kind.get_or_insert(family);
            if kind != family {
                let message = format!("{key} is a key of {family} puzzles, and this one is {kind}");
                return Err(Fault::new(ErrorCode::UnknownKey, message).at(value).help(format!("remove {key}")));
            }
        }
        Ok(kind)
    }
}

/// Parses `text`, which takes the blame for a failure.
pub(super) fn parse<T: FromStr<Err = Error>>(text: &str) -> Reading<'_, T> {
    const LONGEST_VALUE: usize = 200;
    if text.len() > LONGEST_VALUE {
        let message = format!("this value is longer than the limit of {LONGEST_VALUE} bytes");
        return Err(Fault::new(ErrorCode::TooLarge, message).at(text));
    }
    text.parse().map_err(|error| Fault::from(error).at(text))
}

/// The items of a value that is a list.
pub(super) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split([' ', '\t', ',', ';', '"', '[', ']']).filter(|item| !item.is_empty())
}
