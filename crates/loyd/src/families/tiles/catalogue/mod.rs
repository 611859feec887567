//! Well-known tiles boards.

use crate::catalogue::{Entry, entries};

pub(super) const ENTRIES: &[Entry] = entries! {
    "fifteen" or "15-puzzle": "A scrambled 15-puzzle",
    "fourteen-fifteen": "The swap of 14 and 15, for which Sam Loyd offered a prize",
    "rate-your-mind-pal": "Letters whose swap looks impossible, but two tiles are alike",
};
