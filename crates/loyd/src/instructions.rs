//! A puzzle's rules for a book: in plain words that can be translated, with a small example.
//!
//! ```
//! let instructions = loyd::catalogue::get("rush-hour-51").unwrap().instructions();
//! assert_eq!(instructions.title.english, "Traffic jams");
//! assert_eq!(instructions.example().unwrap().1.len(), 3);
//! ```

use std::collections::HashSet;

use loyd_search::Budget;

use crate::families::{Kind, with_family, with_kind};
use crate::family::Family;
use crate::generate::Recipe;
use crate::maze::Compass;
use crate::puzzle::Puzzle;
use crate::scene::Move;
use crate::solve::SolveOptions;

/// A piece of fixed wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// Its name in a translation.
    pub key: &'static str,
    /// Its text. `{}` stands for a sentence's value.
    pub english: &'static str,
}

/// Declares a constant for each phrase, and `PHRASES` for them all.
#[doc(hidden)]
#[macro_export]
macro_rules! phrases {
    ($($name:ident = $key:literal: $english:literal;)+) => {
        $(pub(crate) const $name: $crate::instructions::Phrase = $crate::instructions::Phrase { key: $key, english: $english };)+
        pub(crate) const PHRASES: &[$crate::instructions::Phrase] = &[$($name),+];
    };
}

impl Phrase {
    /// Every phrase that instructions use.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_families = Kind::ALL.iter().flat_map(|&kind| with_kind!(kind, F => F::PHRASES));
        of_families.copied().chain(Compass::ALL.iter().map(|compass| compass.phrase()))
    }

    /// The sentence that has `value`, such as a number or some labels, in place of `{}`.
    pub fn with(self, value: impl ToString) -> Sentence {
        Sentence { phrase: self, value: value.to_string(), terms: Vec::new() }
    }
}

/// A phrase with what takes the place of its `{}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence {
    /// The fixed wording.
    pub phrase: Phrase,
    /// A value that is the same in any language. It may be the user's text.
    pub value: String,
    /// Or a list of words.
    pub terms: Vec<Phrase>,
}

impl From<Phrase> for Sentence {
    fn from(phrase: Phrase) -> Self {
        phrase.with("")
    }
}

/// How to play one puzzle. Puzzles with the same title and rules are of one kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instructions {
    /// What such puzzles are called.
    pub title: Phrase,
    /// What holds for all of them.
    pub rules: Vec<Sentence>,
    /// What holds for this one alone.
    pub notes: Vec<Sentence>,
    pub(crate) example: Example,
}

/// A small puzzle with the same rules.
#[derive(Clone, Debug)]
pub(crate) enum Example {
    Text(String),
    /// For rules with too many variants to draw a board for each.
    Made(Box<Recipe>),
}

impl Instructions {
    /// A small puzzle with the same rules, and its shortest solution. Under rare rules there is none.
    pub fn example(&self) -> Option<(Puzzle, Vec<Move>)> {
        const CHOICES: usize = 6;
        let (options, budget) = (SolveOptions::new(), Budget::new());
        let puzzles: Vec<Puzzle> = match &self.example {
            Example::Text(text) => text.parse().into_iter().collect(),
            Example::Made(recipe) => recipe.batch(CHOICES, &budget).ok()?.flatten().map(|made| made.puzzle).collect(),
        };
        let solved = puzzles.into_iter().filter_map(|puzzle| {
            let moves = puzzle.clone().play(&puzzle.solve(&options, &budget).ok()?.moves?.to_string()).ok()?;
            Some((puzzle, moves))
        });
        // A route that shuttles along one line shows little.
        solved.max_by_key(|(_, moves)| moves.iter().map(|one| &one.text).collect::<HashSet<_>>().len())
    }
}

impl Puzzle {
    /// The rules for a book. Unlike [`rules`](Self::rules), they speak of the marks in a picture.
    pub fn instructions(&self) -> Instructions {
        with_family!(&self.model, family => family.instructions())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_unique() {
        assert_eq!(Phrase::all().map(|phrase| phrase.key).collect::<HashSet<_>>().len(), Phrase::all().count());
    }

    #[test]
    fn each_example_is_short_and_has_the_rules_that_it_shows() {
        let variants = [
            "kind: jump\nturns: alternate\n1 1/1 0",
            "kind: jump\nturns: toggle\n1 1/1 0",
            "kind: jump\nturns: no-u-turn\ndirections: e s nw\n1 1/1 0",
            "kind: arrows\nrule: free\ne s/n G",
            "kind: tiles\nmetric: slides\ngoal: snail\n1 2/0 3",
            "metric: steps\nBAAC/BAAC/DEEF/DGHF/I..J",
        ];
        for text in crate::catalogue::ENTRIES.iter().map(|entry| entry.text()).chain(variants) {
            let instructions = text.parse::<Puzzle>().unwrap().instructions();
            let (example, moves) = instructions.example().expect(text);
            let own = example.instructions();
            assert_eq!((own.title, own.rules), (instructions.title, instructions.rules), "{text}");
            assert!((2..=6).contains(&moves.len()), "{text}");
        }
    }
}
