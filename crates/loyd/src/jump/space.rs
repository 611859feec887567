//! A maze as a search space.

use loyd_search::Space;

use super::compass::Compass;
use super::maze::{Maze, Stance};
use crate::family::MoveSpace;
use crate::moves::Moves;

pub(super) struct MazeSpace(pub Maze);

impl Space for MazeSpace {
    type State = Stance;

    fn start(&self) -> Stance {
        self.0.stance()
    }

    fn is_goal(&self, stance: Stance) -> bool {
        self.0.is_goal(stance.cell)
    }

    fn successors(&self, stance: Stance, emit: impl FnMut(Stance)) {
        Compass::ALL.iter().filter_map(|&compass| self.0.jump(stance, compass).ok()).for_each(emit);
    }
}

impl MoveSpace for MazeSpace {
    fn moves(&self, path: &[Stance]) -> Moves {
        let joining = |step: &[Stance]| Compass::ALL.iter().find(|&&way| self.0.jump(step[0], way) == Ok(step[1]));
        Moves::joined(path.windows(2).filter_map(joining).map(|compass| compass.keyword()), " ")
    }
}
