//! Arrow mazes from loyd's own generators.

use crate::catalogue::{Entry, entries};

pub(super) const ENTRIES: &[Entry] = entries! {
    "drink-me" or "alice": "A first maze under Robert Abbott's Alice rule, made by loyd",
    "looking-glass": "A hard maze under Robert Abbott's Alice rule, made by loyd",
    "archers" or "apollo-and-diana": "A maze under the rule of Robert Abbott's Apollo and Diana, made by loyd",
};
