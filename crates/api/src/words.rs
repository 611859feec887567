//! Phrases that captions, books and reports share.

use loyd::{Outcome, Status};
use thousands::Separable;

/// A number with its noun, such as `1 move` or `1,200 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", count.separate_with_commas(), if count == 1 { "" } else { "s" })
}

/// How a search ended, as a sentence with no full stop.
pub fn summary(outcome: &Outcome) -> String {
    let reason = outcome.reason.as_deref().unwrap_or_default();
    match (outcome.length, outcome.status) {
        (Some(0), _) => "Already solved".into(),
        (Some(length), _) => format!("{}, {}", counted(length, "move"), claim(outcome)),
        (None, Status::Unsolvable) => format!("It cannot be solved: {reason}"),
        (None, _) => format!("No answer was found: {reason}"),
    }
}

pub(crate) fn claim(outcome: &Outcome) -> &'static str {
    if outcome.optimal { "proved shortest" } else { "not proved shortest" }
}
