//! Option values that have one syntax in flags and in JSON.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use loyd::{Cell, Error, Size};
use loyd_render::Paper;
use schemars::JsonSchema;
use serde::Deserialize;

const MAX_THREADS: usize = 1024;

/// A value as a flag would give it. A number or a boolean needs no quotes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string, a number or a boolean")]
pub(crate) enum Scalar {
    Text(String),
    Number(serde_json::Number),
    Boolean(bool),
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Boolean(boolean) => boolean.fmt(formatter),
        }
    }
}

/// Declares newtypes that clap and serde both read with `$parse`, and refuse with `$help`.
macro_rules! parsed_values {
    ($($(#[$doc:meta])+ $name:ident($inner:ty) = $parse:expr, $help:expr;)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
        #[serde(try_from = "Scalar")]
        #[schemars(with = "String", extend("type" = ["string", "number"]))]
        pub struct $name(pub $inner);

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let parse: fn(&str) -> Option<$inner> = $parse;
                parse(text).map(Self).ok_or_else(|| $help.into())
            }
        }

        impl TryFrom<Scalar> for $name {
            type Error = String;

            fn try_from(value: Scalar) -> Result<Self, String> {
                value.to_string().parse()
            }
        }
    )+};
}

parsed_values! {
    /// A number of seconds, or a time with units such as `5m` or `1h30m`.
    TimeSpan(Duration) = parse_duration, "give a time above 0: seconds, such as 10 or 0.5, or with units, such as 5m";
    /// A number of bytes, or a size such as `512M`. Units are powers of 1024.
    ByteSize(usize) = parse_bytes, "give a size of at least 1M, such as 512M or 4G";
    /// A number of threads.
    ThreadCount(usize) = |text| text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads)),
        format!("give a number of threads from 1 to {MAX_THREADS}");
    /// A whole number above 0.
    Count(usize) = |text| text.parse().ok().filter(|&count| count > 0), "give a whole number above 0";
    /// A number of at least 1.
    Weight(f64) = |text| text.parse().ok().filter(|weight| (1.0..f64::INFINITY).contains(weight)),
        "give a finite number of at least 1, such as 1.5";
    /// `ROWSxCOLUMNS`, or the side of a square.
    BoardSize(Size) = |text| text.parse().map(|side| Size::new(side, side)).or_else(|_| text.parse()).ok(),
        "write ROWSxCOLUMNS, such as 5x4, or one number for a square";
    /// `FIRST-LAST`, where either may be left out, or one move's number.
    MoveRange((u64, u64)) = parse_range, "give the first and the last move, counted from 1, such as 1-40";
    /// Two opposite corners, such as `r1c1-r20c20`.
    Corners((Cell, Cell)) = |text| text.split_once('-').and_then(|(one, other)| one.parse().ok().zip(other.parse().ok())),
        "give two opposite corners, such as r1c1-r20c20";
    /// The side of a cell, in pixels.
    CellSize(u16) = |text| text.parse().ok().filter(|pixels| (4..=1000).contains(pixels)), "give 4 to 1000 pixels";
    /// `a4`, `a5`, `letter`, or a width and a height such as `6x9in`.
    PaperSize(Paper) = |text| text.parse().ok(), "give a3, a4, a5, a6, b5, letter, legal, or a size with its unit, such as 6x9in or 150x210mm, with sides of 4 to 60 inches";
}

fn parse_duration(text: &str) -> Option<Duration> {
    let duration = match text.strip_suffix('s').unwrap_or(text).parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        // A capital M is a month to humantime, where a minute or a size was surely meant.
        Err(_) => humantime::parse_duration(text).ok().filter(|_| !text.contains('M')),
    };
    duration.filter(|duration| !duration.is_zero())
}

fn parse_bytes(text: &str) -> Option<usize> {
    let text = if text.starts_with('.') { &format!("0{text}") } else { text };
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes >= 1 << 20)?;
    Some(usize::try_from(bytes).unwrap_or(usize::MAX))
}

fn parse_range(text: &str) -> Option<(u64, u64)> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |digits: &str, absent| if digits.is_empty() { Some(absent) } else { digits.trim().parse().ok() };
    number(first, 1).zip(number(last, u64::MAX)).filter(|(first, last)| (1..=*last).contains(first))
}

/// The value of an optional keyword. Requests hold keywords as text, so that a wrong one gets the library's help.
pub(crate) fn keyword<T: FromStr<Err = Error> + Default>(word: &Option<String>) -> Result<T, Error> {
    word.as_deref().map_or(Ok(T::default()), str::parse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        assert_eq!(["512M", "0.5gb", "512MiB", "536870912", "512 m", ".5G"].map(parse_bytes), [Some(512 << 20); 6]);
        assert!(["512", "-1G", "lots", "", "4X", "1e99G"].iter().all(|text| parse_bytes(text).is_none()));
    }

    #[test]
    fn times_are_positive_and_finite() {
        assert_eq!(["0.5", "0.5s", ".5s", "500ms"].map(parse_duration), [Some(Duration::from_millis(500)); 4]);
        assert_eq!(["5400", "90m", "1h30m", "1.5h"].map(parse_duration), [Some(Duration::from_secs(5400)); 4]);
        let wrong = ["0", "0m", "-1", "inf", "nan", "1e99", "soon", "1M", "", "99999999999999999h"];
        assert!(wrong.iter().all(|text| parse_duration(text).is_none()));
    }

    #[test]
    fn ranges_count_from_one_and_may_be_open() {
        assert_eq!(["3-9", "7", "5-", "-5"].map(parse_range), [(3, 9), (7, 7), (5, u64::MAX), (1, 5)].map(Some));
        assert!(["0-4", "9-3", "a-b", "1-2-3"].iter().all(|text| parse_range(text).is_none()));
    }
}
