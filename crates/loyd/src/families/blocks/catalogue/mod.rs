//! Well-known sliding-block puzzles.

use crate::catalogue::{Entry, entries};

pub(super) const ENTRIES: &[Entry] = entries! {
    "huarong-dao" or "klotski": "The classic Klotski, also called L'Âne Rouge",
    "pennant": "Lewis W. Hardy's puzzle of 1909, also called Dad's Puzzler",
    "century": "John Conway's Klotski",
    "century-and-a-half": "John Conway's Century, to be turned upside down",
    "super-century": "Gil Dogon's layout, as long as a 5x4 Klotski can be",
    "quzzle": "Jim Lewis's corner-to-corner puzzle",
    "climb-12": "Minoru Abe's climb into the notch",
    "climb-15": "Minoru Abe's larger climb, whose proof takes 300 million positions",
    "climb-24": "Minoru Abe's largest climb, too large to prove",
    "rush-hour-51": "The longest Rush Hour (Nob Yoshigahara's game), from Michael Fogleman's database",
    "rush-hour-60": "The longest Rush Hour with a wall, from Michael Fogleman's database",
};
