//! The flag that chooses how sliding-tile moves are written.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use loyd::{Error, Kind, Notation, Outcome, Puzzle};

use crate::exit::Failure;
use crate::output::{FAINT, Output};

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

    /// The moves in words name the tile's direction, so the default letters would seem to contradict them.
    pub fn explain(&self, output: &mut Output, outcome: &Outcome) -> Result<(), Failure> {
        if outcome.kind == Kind::Tiles && self.notation == Notation::Blank && outcome.length > Some(0) {
            writeln!(
                output,
                "\n{FAINT}The letters below give the blank's direction; --notation tile gives the tile's.{FAINT:#}"
            )?;
        }
        Ok(())
    }
}
