//! Well-known jump mazes.

use crate::catalogue::{Entry, entries};

pub(super) const ENTRIES: &[Entry] = entries! {
    "klondike": "Sam Loyd's way out of the woods (1898), with one cell corrected",
    "klondike-1898": "Sam Loyd's board as he printed it, with its unintended routes",
    "schoenbrunn": "The number maze in the gardens of Schönbrunn, Vienna",
    "schoenbrunn-sum": "The same maze, where the numbers must also add up to 0",
};
