//! The keys of puzzle text.

use std::str::FromStr;

use super::Format;
use super::parse_error::{ParseError, ParseResult};
use crate::error::{Error, ErrorCode, closest, quoted};
use crate::families::{Kind, with_kind};
use crate::grid::Size;

/// A key of puzzle text. Flags and their help are made from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The word before the colon.
    pub name: &'static str,
    /// What to call its value in a usage line.
    pub value_name: &'static str,
    /// What it means as a flag with no value, if it may be one.
    pub bare_value: Option<&'static str>,
    /// The words that its value is made of, with spaces between, if it has such. `*` is any word.
    pub words: &'static str,
    about: &'static str,
    /// Whether its name is so common a word that near misses, and fields that do not hold one of its words, mean
    /// something else.
    pub(crate) is_common_word: bool,
}

impl Key {
    pub(crate) const KIND: Self = Self::new("kind", "KIND", "");
    pub(crate) const NAME: Self = Self::new("name", "NAME", "The puzzle's name");
    pub(crate) const SIZE: Self = Self::new("size", "ROWSxCOLUMNS", "The board's size, which folds a flat list");
    /// Each family declares what its goals are.
    pub(crate) const GOAL: Self = Self::new("goal", "GOAL", "");
    const SHARED: [Self; 4] = [Self::KIND, Self::NAME, Self::SIZE, Self::GOAL];

    pub(crate) const fn new(name: &'static str, value_name: &'static str, about: &'static str) -> Self {
        Self { name, value_name, bare_value: None, words: "", about, is_common_word: false }
    }

    pub(crate) const fn words(self, words: &'static str) -> Self {
        Self { words, ..self }
    }

    pub(crate) const fn bare(self, value: &'static str) -> Self {
        Self { bare_value: Some(value), ..self }
    }

    pub(crate) const fn common_word(self) -> Self {
        Self { is_common_word: true, ..self }
    }

    /// Every key, once.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::declared().filter(|key| Self::find(key.name) == Some(*key))
    }

    /// What it means, in each family that has it.
    pub fn about(self) -> String {
        let in_family = |kind: &Kind| {
            let (first, rest) = kind.keyword().split_at(1);
            Some(format!("{}{rest}: {}", first.to_uppercase(), kind.key(self.name)?.about))
        };
        let meanings: Vec<_> = Kind::ALL.iter().filter_map(in_family).collect();
        match self {
            Self::KIND => {
                format!("The family: {}", Kind::ALL.iter().map(|kind| kind.keyword()).collect::<Vec<_>>().join(", "))
            }
            _ if meanings.is_empty() => self.about.into(),
            _ => meanings.join(". "),
        }
    }

    /// The shared keys and each family's, where a name may come more than once.
    fn declared() -> impl Iterator<Item = Self> {
        Self::SHARED.into_iter().chain(Kind::ALL.iter().flat_map(|kind| kind.keys()).copied())
    }

    pub(crate) fn find(word: &str) -> Option<Self> {
        Self::declared().find(|key| key.name.eq_ignore_ascii_case(word))
    }

    pub(crate) fn named(word: &str) -> ParseResult<'_, Self> {
        Self::find(word).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(|key| key.name).collect();
            let help = match Self::resembling(word) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!("the keys are {}; in puzzle text, a comment begins with #", known.join(", ")),
            };
            ParseError::new(ErrorCode::UnknownKey, format!("unknown key {}", quoted(word))).at(word).help(help)
        })
    }

    /// The key that `words` are a slip for, or begin with.
    pub(crate) fn resembling(words: &str) -> Option<&'static str> {
        let keys = Self::declared().filter(|key| !key.is_common_word);
        closest(words.split([' ', '_', '-']).next()?, keys.map(|key| key.name))
    }

    /// Whether `word` is one that this key takes in some family.
    pub(crate) fn takes(self, word: &str) -> bool {
        let mut words = Self::declared().filter(|key| key.name == self.name).flat_map(|key| key.words.split(' '));
        words.any(|own| own == "*" || own.eq_ignore_ascii_case(word))
            || self == Self::KIND && word.parse::<Kind>().is_ok()
    }
}

impl Kind {
    /// The keys that this family gives a meaning of its own.
    pub fn keys(self) -> &'static [Key] {
        with_kind!(self, F => F::KEYS)
    }

    fn key(self, name: &str) -> Option<&'static Key> {
        self.keys().iter().find(|key| key.name == name)
    }
}

/// The value of each key but the goal, which may be a grid.
#[derive(Default)]
pub(crate) struct Keys<'a>(Vec<(Key, &'a str)>);

impl<'a> Keys<'a> {
    pub fn get(&self, key: Key) -> Option<&'a str> {
        self.0.iter().find(|(own, _)| own.name == key.name).map(|&(_, value)| value)
    }

    /// Returns the value that the key had before.
    pub fn set(&mut self, key: Key, value: &'a str) -> Option<&'a str> {
        let before = self.get(key);
        self.0.retain(|(own, _)| own.name != key.name);
        self.0.push((key, value));
        before
    }

    pub fn parse<T: FromStr<Err = Error>>(&self, key: Key) -> ParseResult<'a, Option<T>> {
        self.get(key).map(parse).transpose()
    }

    /// One number is the side of a square.
    pub fn size(&self) -> ParseResult<'a, Option<Size>> {
        match self.get(Key::SIZE).and_then(|side| side.parse().ok()) {
            Some(side @ 1..) => Ok(Some(Size::new(side, side))),
            _ => self.parse(Key::SIZE),
        }
    }

    fn unshared(&self) -> impl Iterator<Item = &(Key, &'a str)> {
        self.0.iter().filter(|(key, _)| !Key::SHARED.iter().any(|shared| shared.name == key.name))
    }

    /// The kinds that have every key given.
    pub fn suitable_kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(|kind| self.unshared().all(|(key, _)| kind.key(key.name).is_some()))
    }

    /// The stated kind, or else the first that has every key given.
    pub fn kind(&self) -> ParseResult<'a, Option<Kind>> {
        self.kind_preferring(None)
    }

    /// The same, where `likely` comes first.
    pub fn kind_preferring(&self, likely: Option<Kind>) -> ParseResult<'a, Option<Kind>> {
        let own = || self.unshared();
        let owner = |name| Kind::ALL.iter().copied().find(|kind| kind.key(name).is_some());
        let has_all = |kind: &Kind| self.suitable_kinds().any(|suitable| suitable == *kind);
        let implied = own().next().and_then(|(key, _)| self.suitable_kinds().next().or(owner(key.name)));
        let Some(kind) = self.parse(Key::KIND)?.or(likely.filter(has_all)).or(implied) else { return Ok(None) };
        let Some(&(Key { name, .. }, value)) = own().find(|(key, _)| kind.key(key.name).is_none()) else {
            return Ok(Some(kind));
        };
        let message = format!("{name} is a key of {} puzzles, and this one is {kind}", owner(name).unwrap_or(kind));
        Err(ParseError::new(ErrorCode::UnknownKey, message).at(value).help(format!("remove `{name}`")))
    }
}

/// Parses `text`, which takes the blame for a failure.
pub(crate) fn parse<T: FromStr<Err = Error>>(text: &str) -> ParseResult<'_, T> {
    const MAX_VALUE_LENGTH: usize = 200;
    if text.len() > MAX_VALUE_LENGTH {
        let message = format!("this value is longer than the limit of {MAX_VALUE_LENGTH} bytes");
        return Err(ParseError::new(ErrorCode::TooLarge, message).at(text));
    }
    text.parse().map_err(|error| ParseError::from(error).at(text))
}

/// The items of a value that is a list.
pub(crate) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split([' ', '\t', ',', ';', '"', '[', ']']).filter(|item| !item.is_empty())
}
