//! What was asked for.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use loyd_search::Budget;

use crate::error::{Error, ErrorCode};
use crate::families::{Style, Tables};
use crate::grade::Grade;
use crate::grid::{Cell, Size};
use crate::puzzle::Puzzle;

/// The choices of a [`Recipe`](crate::generate::Recipe), not yet checked.
#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub style: Style,
    pub size: Option<Size>,
    pub difficulties: Vec<Grade>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    pub longest: bool,
    pub unique: bool,
    pub single_route: bool,
    pub mask: Option<String>,
    pub walls: Option<usize>,
    pub pieces: Option<String>,
    pub like: Option<Puzzle>,
    pub allow_similar: bool,
    /// Keys of puzzle text, in lower case.
    pub rules: BTreeMap<String, String>,
    pub tables: Tables,
    /// For what a generator works out before its first attempt.
    pub budget: Budget,
}

impl Spec {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            size: None,
            difficulties: Vec::new(),
            min_length: None,
            max_length: None,
            longest: false,
            unique: false,
            single_route: false,
            mask: None,
            walls: None,
            pieces: None,
            like: None,
            allow_similar: false,
            budget: Budget::new(),
            rules: BTreeMap::new(),
            tables: Tables::default(),
        }
    }

    /// Refuses choices that contradict each other or mean nothing in this style.
    pub fn check(&self) -> Result<(), Error> {
        let options = [
            ("single-route", self.single_route),
            ("mask", self.mask.is_some()),
            ("walls", self.walls.is_some()),
            ("pieces", self.pieces.is_some()),
            ("like", self.like.is_some()),
        ];
        let options = options.into_iter().filter_map(|(name, given)| given.then_some(name));
        let mut given = options.chain(self.rules.keys().map(String::as_str));
        if let Some(stray) = given.find(|name| !self.style.options().contains(name)) {
            return Err(self.stray_option(stray));
        }
        let contradiction = match (self.min_length, self.max_length) {
            (_, Some(0)) => "a puzzle takes at least one move, so the greatest length cannot be 0".into(),
            (Some(min), Some(max)) if min > max => format!("the least length, {min}, is above the greatest, {max}"),
            _ if self.longest && !self.difficulties.is_empty() => {
                "ask for a difficulty or the longest, not both".into()
            }
            _ if self.mask.is_some() && self.size.is_some() => "a mask sets the size, so give only one".into(),
            _ if self.like.is_some() && (self.size.is_some() || self.walls.is_some() || self.pieces.is_some()) => {
                "`like` sets the size, the walls and the pieces, so leave those out".into()
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorCode::BadValue, contradiction))
    }

    fn stray_option(&self, name: &str) -> Error {
        let takers = Style::ALL.iter().filter(|style| style.options().contains(&name));
        let takers: Vec<_> = takers.map(|style| style.keyword()).collect();
        let message = format!("the {} style has no `{}` option", self.style, name.replace('-', "_"));
        let error = Error::new(ErrorCode::Unsupported, message);
        if takers.is_empty() { error } else { error.with_help(format!("it suits: {}", takers.join(", "))) }
    }

    /// The value given for a key of puzzle text.
    pub fn rule<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>, Error> {
        self.rules.get(key).map(|value| value.trim().parse()).transpose()
    }

    /// The cell given for a key, which must be on a board of this size.
    pub fn cell(&self, key: &str, size: Size) -> Result<Option<Cell>, Error> {
        match self.rule::<Cell>(key)? {
            Some(cell) if !size.contains(cell) => {
                Err(Error::new(ErrorCode::BadCell, format!("the {key}, {cell}, is not on a {size} board")))
            }
            cell => Ok(cell),
        }
    }

    /// The size asked for, or else `usual`. Both of its sides must be within `sides`.
    pub fn size_or(&self, usual: Size, sides: RangeInclusive<usize>) -> Result<Size, Error> {
        let size = self.size.unwrap_or(usual);
        if sides.contains(&size.rows) && sides.contains(&size.columns) {
            return Ok(size);
        }
        let (least, most) = sides.into_inner();
        let code = if size.rows.max(size.columns) > most { ErrorCode::TooLarge } else { ErrorCode::BadValue };
        Err(Error::new(code, format!("the {} style takes sides of {least} to {most} cells, not {size}", self.style)))
    }
}
