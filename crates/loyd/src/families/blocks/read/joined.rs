//! The `joined` key: labels whose separate patches are one piece.

use super::pieces::{EMPTY, GATE, Patch, Singles, WALL};
use crate::error::{ErrorCode, quoted};
use crate::text::keys::items;
use crate::text::layout::Table;
use crate::text::parse_error::{ParseError, ParseResult};

/// The labels that it lists, each once.
pub struct Joined<'a>(Vec<&'a str>);

impl<'a> Joined<'a> {
    /// Labels may be listed with separators or run together. One that is on no cell is refused, since the lone cells
    /// of the piece that was meant would each be read as a piece.
    pub fn read(list: Option<&'a str>, table: &Table<'_>, singles: Singles<'_>) -> ParseResult<'a, Self> {
        let is_label = |word: &str| !matches!(word, EMPTY | WALL | GATE) && table.cells.contains(&word);
        let mut labels = Vec::new();
        for item in list.filter(|list| !list.eq_ignore_ascii_case("none")).into_iter().flat_map(items) {
            let is_whole = is_label(item);
            for label in item.split_inclusive(|_| !is_whole) {
                let refuse = |message, help| Err(ParseError::new(ErrorCode::BadValue, message).at(item).help(help));
                if labels.contains(&label) {
                    continue;
                } else if !is_label(label) {
                    let message = format!("joined lists {}, which is no piece of the board", quoted(item));
                    return refuse(message, "case matters in labels");
                } else if singles.0.is_some() && singles.has(label) {
                    return refuse(format!("{label} is in both joined and singles"), "take it out of one");
                }
                labels.push(label);
            }
        }
        Ok(Self(labels))
    }

    /// Makes one patch of those of each joined label. `patches` are sorted by label.
    pub fn merge<'b>(&self, mut patches: Vec<Patch<'b>>) -> Vec<Patch<'b>> {
        patches.dedup_by(|next, kept| {
            let is_joined = next.label == kept.label && self.0.contains(&kept.label);
            if is_joined {
                kept.cells.append(&mut next.cells);
                kept.cells.sort_unstable();
            }
            is_joined
        });
        patches
    }
}
