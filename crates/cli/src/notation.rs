//! The flag that chooses how sliding-tile moves are written.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use loyd::{Error, Notation, Outcome, Puzzle};

#[derive(clap::Args, Debug)]
pub struct NotationArg {
    /// What a move of a tiles board names: the blank's direction, the tile's direction, or the tile's number
    #[arg(long, default_value = "blank", ignore_case = true, value_parser = notations())]
    pub notation: Notation,
}

fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.keyword())).try_map(|word| word.parse())
}

impl NotationArg {
    /// `outcome` with its moves in this notation.
    pub fn apply(&self, puzzle: &Puzzle, mut outcome: Outcome) -> Result<Outcome, Error> {
        outcome.moves = outcome.moves.map(|moves| puzzle.rewrite(&moves, self.notation)).transpose()?;
        Ok(outcome)
    }
}
