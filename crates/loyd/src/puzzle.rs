//! One type for a puzzle of any family.

use std::fmt;

use crate::assumed::Assumed;
use crate::error::{Error, ErrorCode};
use crate::families::{Kind, Model, with_family};
use crate::family::{Family, Job};
use crate::grid::Size;
use crate::scene::{Move, Scene};
use crate::solve::illegal_move;
use crate::text::Format;

/// A position with its rules and goal. It parses from puzzle text and prints in canonical form.
///
/// Playing a move gives the puzzle of going on from there, whose text has the same solutions.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) name: Option<String>,
    pub(crate) model: Model,
    pub(crate) assumed: Assumed,
}

/// How a puzzle was written does not count.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.model == other.model
    }
}

impl Puzzle {
    pub(crate) fn unnamed(model: impl Into<Model>) -> Self {
        Self { name: None, model: model.into(), assumed: Assumed::default() }
    }

    /// The family.
    pub fn kind(&self) -> Kind {
        fn kind_of<F: Family>(_: &F) -> Kind {
            F::KIND
        }
        with_family!(&self.model, family => kind_of(family))
    }

    /// The name that the puzzle text gave.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The keys that the puzzle text left open, with the values that were guessed.
    pub fn assumed(&self) -> &Assumed {
        &self.assumed
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        with_family!(&self.model, family => Family::size(family))
    }

    /// The rules in force, one sentence each.
    pub fn rules(&self) -> Vec<String> {
        with_family!(&self.model, family => family.rules())
    }

    /// The position, for drawing.
    pub fn scene(&self) -> Scene {
        Scene { title: self.name.clone(), ..with_family!(&self.model, family => family.scene()) }
    }

    /// Whether the position meets the goal.
    pub fn is_solved(&self) -> bool {
        with_family!(&self.model, family => family.is_solved())
    }

    /// One move for each position that a move can reach.
    pub fn legal_moves(&self) -> Vec<Move> {
        with_family!(&self.model, family => family.legal_moves())
    }

    /// The legal moves of one piece, by its index in the [`scene`](Self::scene).
    pub fn legal_moves_of(&self, piece: usize) -> Vec<Move> {
        with_family!(&self.model, family => family.legal_moves_of(piece))
    }

    /// The indices of the pieces that have a legal move, in order. It is quick even where the moves are very many.
    pub fn movable_pieces(&self) -> Vec<usize> {
        with_family!(&self.model, family => family.movable_pieces())
    }

    /// Makes `moves`, and describes each. After an illegal one, the position is the last legal one.
    pub fn play(&mut self, moves: &str) -> Result<Vec<Move>, Error> {
        let mut played = Vec::new();
        with_family!(&mut self.model, family => play_each(family, moves, |one| played.push(one)))?;
        Ok(played)
    }

    /// The moves of a list one by one, each as [`play`](Self::play) reads it. They are not checked.
    pub fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        with_family!(&self.model, family => Box::new(family.split_moves(moves)) as Box<dyn Iterator<Item = &'a str>>)
    }

    /// The puzzle that is left after `moves`. The error names the first illegal one.
    pub fn after(&self, moves: &str) -> Result<Self, Error> {
        let mut position = self.clone();
        with_family!(&mut position.model, family => play_each(family, moves, drop))?;
        Ok(position)
    }

    /// The puzzle of getting to where `moves` lead, if the family can state that goal.
    pub(crate) fn with_goal_after(&self, moves: &str) -> Option<Self> {
        with_family!(&self.model, family => {
            let mut end = family.clone();
            play_each(&mut end, moves, drop).ok()?;
            family.with_goal(&end).map(Self::unnamed)
        })
    }

    /// The start and the moves since, if the text of this position would allow moves that it does not.
    #[doc(hidden)]
    pub fn history(&self) -> Option<(Self, String)> {
        let (model, moves) =
            with_family!(&self.model, family => family.history().map(|(start, moves)| (start.into(), moves)))?;
        Some((Self { model, ..self.clone() }, moves))
    }

    pub(crate) fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        with_family!(&self.model, family => family.with_space(job))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "kind: {}", self.kind())?;
        if let Some(name) = &self.name {
            writeln!(formatter, "name: {name}")?;
        }
        if with_family!(&self.model, family => family.needs_size_key()) {
            writeln!(formatter, "size: {}", self.size())?;
        }
        with_family!(&self.model, family => family.write_canonical(formatter))
    }
}

fn play_each(family: &mut impl Family, moves: &str, mut played: impl FnMut(Move)) -> Result<(), Error> {
    for (index, text) in family.split_moves(moves).enumerate() {
        let illegal = |why: String| illegal_move(index as u64, text, &why);
        played(family.play(text).map_err(|why| Error::new(ErrorCode::IllegalMove, illegal(why)))?);
    }
    Ok(())
}
