//! What each puzzle of a batch should be.

use super::{Lengths, Span, Spec};
use crate::error::{Error, ErrorCode};
use crate::grade::Grade;

/// What is asked of one puzzle, beyond what is asked of all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aim {
    /// The style's middling lengths, or the longest.
    Usual,
    Grade(Grade),
    Length(u64),
}

impl Aim {
    pub fn grade(self) -> Option<Grade> {
        if let Self::Grade(grade) = self { Some(grade) } else { None }
    }
}

/// The aims of a batch, in order.
pub(super) struct Aims {
    pub count: usize,
    grades: Vec<Grade>,
    rising: Option<Span>,
    /// Whether the puzzles are made from the last to the first.
    pub is_reversed: bool,
}

impl Aims {
    pub fn new(spec: &Spec, count: usize) -> Result<Self, Error> {
        let grades = spec.difficulties.clone();
        if let Some(index) = (1..grades.len()).find(|&index| grades[..index].contains(&grades[index])) {
            return Err(Error::new(ErrorCode::BadValue, format!("`difficulty` lists {} twice", grades[index])));
        }
        if (1..grades.len()).contains(&count) {
            let message = format!("`difficulty` lists {} grades, but `count` is {count}", grades.len());
            return Err(Error::new(ErrorCode::BadValue, message).with_help("raise `count`"));
        }
        let is_range = spec.min_length.is_some() && spec.max_length.is_some();
        let rising = (is_range && count > 1 && !spec.longest).then(|| Lengths::allowed_by(spec));
        Ok(Self { count, grades, rising, is_reversed: false })
    }

    pub fn hardest_first(self) -> Self {
        Self { is_reversed: self.count > 1 && self.get(0) < self.get(self.count - 1), ..self }
    }

    /// The aim of the puzzle that is made at this turn.
    pub fn get(&self, turn: usize) -> Aim {
        let index = if self.is_reversed { self.count - 1 - turn } else { turn };
        let (at, count) = (index as u128, self.count as u128);
        match self.rising {
            _ if !self.grades.is_empty() => {
                // The first grades take what is left over.
                let (share, extra) = (self.count / self.grades.len(), self.count % self.grades.len());
                Aim::Grade(self.grades[(index / (share + 1)).max(index.saturating_sub(extra) / share)])
            }
            // With fewer puzzles than lengths, both ends are still met.
            Some(Span { min, max }) if u128::from(max - min) >= count => {
                Aim::Length(min + ((at * u128::from(max - min) + (count - 1) / 2) / (count - 1)) as u64)
            }
            Some(Span { min, max }) => Aim::Length(min + (at * u128::from(max - min + 1) / count) as u64),
            None => Aim::Usual,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Style;

    fn aims(count: usize, change: impl FnOnce(&mut Spec)) -> Vec<Aim> {
        let mut spec = Spec::new(Style::Rook);
        change(&mut spec);
        let aims = Aims::new(&spec, count).unwrap();
        (0..count).map(|index| aims.get(index)).collect()
    }

    #[test]
    fn lengths_rise_evenly_and_grades_share_the_count() {
        let rising = |count| aims(count, |spec| (spec.min_length, spec.max_length) = (Some(3), Some(7)));
        assert_eq!(rising(1), [Aim::Usual]);
        assert_eq!(rising(3), [3, 5, 7].map(Aim::Length));
        assert_eq!(rising(5), [3, 4, 5, 6, 7].map(Aim::Length));
        assert_eq!(rising(10), [3, 3, 4, 4, 5, 5, 6, 6, 7, 7].map(Aim::Length));
        let [easy, medium, hard] = [Grade::Easy, Grade::Medium, Grade::Hard].map(Aim::Grade);
        assert_eq!(aims(5, |spec| spec.difficulties = Grade::ALL.into()), [easy, easy, medium, medium, hard]);
        assert_eq!(aims(4, |spec| spec.difficulties = Grade::ALL.into()), [easy, easy, medium, hard]);
    }
}
