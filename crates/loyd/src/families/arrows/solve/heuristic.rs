//! An admissible heuristic, for A* and IDA*.

use loyd_search::{Budget, Heuristic, Limit, Space};

use crate::families::arrows::model::{Rule, Square};
use crate::families::arrows::space::ArrowSpace;
use crate::maze::steps_to_goals;

pub(crate) struct WithHeuristic<'a> {
    space: &'a ArrowSpace,
    /// For each cell, the single steps to the nearest goal on an empty board.
    steps: Vec<u16>,
}

impl<'a> WithHeuristic<'a> {
    /// The heuristic, and the budget that is left while it is held.
    pub fn within(space: &'a ArrowSpace, budget: &Budget) -> Result<(Self, Budget), Limit> {
        let left = budget.reserve(space.squares.len() * size_of::<u16>())?;
        let goals = space.squares.iter().map(|&square| square == Square::Goal);
        Ok((Self { space, steps: steps_to_goals(goals, space.size.columns, true) }, left))
    }
}

impl Space for WithHeuristic<'_> {
    type State = u32;

    fn start(&self) -> u32 {
        self.space.start()
    }

    fn is_goal(&self, state: u32) -> bool {
        self.space.is_goal(state)
    }

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        self.space.successors(state, emit);
    }
}

impl Heuristic for WithHeuristic<'_> {
    /// With a stride, the moves that cover the distance to a goal if each lands on red. With none, one move if an arrow
    /// points at a goal, and else two.
    fn estimate(&self, state: u32) -> Option<u32> {
        let (space, index) = (self.space, self.space.index(state));
        let Square::Arrows(arrows) = space.squares[index] else { return Some(0) };
        if space.rule != Rule::Alice {
            let mut in_line = arrows.directions.iter().flat_map(|compass| space.ray(space.cell(state), compass));
            return Some(if in_line.any(|index| space.squares[index] == Square::Goal) { 1 } else { 2 });
        }
        let stride = Some(space.stride(state) as u32).filter(|&stride| stride > 0)?;
        (1..).find(|moves| moves * stride + moves * (moves - 1) / 2 >= u32::from(self.steps[index]))
    }
}
