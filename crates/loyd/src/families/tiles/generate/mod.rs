//! Generating tiles boards: uniformly at random, or of a proved length.

mod climb;
mod scramble;

use crate::generate::{CheckedGenerator, Style, StyleSpec};
use loyd_search::Limit;

use self::climb::HillClimber;
use super::board::{Board, Goal};
use super::model::Tiles;
use crate::error::{Error, ErrorCode};
use crate::generate::{AttemptContext, Check, Draft, Generator, Lengths, Plan, Spec};
use crate::grade::Grade;
use crate::grid::Size;
use crate::random::Random;
use crate::solve::SolveOptions;

/// Above this, a solution has millions of moves, and the parity rule is check enough.
const MAX_CELLS_SOLVED: usize = 2500;

pub(crate) struct TilesGenerator {
    solved: Board,
    method: Method,
}

enum Method {
    Uniform,
    /// This many random moves from the goal.
    Scramble(usize),
    Climb(HillClimber),
}

pub(super) const STYLES: &[StyleSpec] = &[StyleSpec {
    style: Style::Tiles,
    about: "Sliding tiles",
    options: &["goal"],
    build: |spec| Ok(CheckedGenerator::new(spec, generator(spec)?)),
}];

fn generator(spec: &Spec) -> Result<TilesGenerator, Error> {
    let size = spec.size_or(Size::new(4, 4), 2..=Board::MAX_SIDE)?;
    let goal = spec.rule("goal")?.unwrap_or(Goal::Standard);
    let solved = Board::new(size, goal.tiles(size), goal.tiles(size));
    let needs_proof = spec.min_length.is_some() || spec.max_length.is_some() || spec.longest || spec.unique;
    let method = match (longest_solution(size), spec.difficulty) {
        (Some(longest), difficulty) if needs_proof || difficulty.is_some() => {
            // The published records are for a blank that belongs in a corner.
            let is_record = goal != Goal::Snail;
            Method::Climb(hill_climber(spec, size, longest, is_record)?)
        }
        (None, _) if needs_proof => {
            let message = format!("lengths are proved on tiles boards of up to 16 cells, and {size} has more");
            return Err(Error::new(ErrorCode::Unsupported, message).with_help("use `difficulty`, or a smaller `size`"));
        }
        (_, Some(Grade::Easy)) => Method::Scramble(size.area()),
        (_, Some(Grade::Medium)) => Method::Scramble(4 * size.area()),
        _ => Method::Uniform,
    };
    Ok(TilesGenerator { solved, method })
}

fn hill_climber(spec: &Spec, size: Size, longest: u64, is_record: bool) -> Result<HillClimber, Error> {
    if let Some(wanted) = spec.min_length.filter(|&wanted| is_record && wanted > longest) {
        let message = format!("no {size} board takes {wanted} moves: the hardest takes {longest}");
        return Err(Error::new(ErrorCode::BadValue, message));
    }
    let percent = |share: u64| (longest.min(80) * share).div_ceil(100);
    let bands = [(12, 20), (35, 50), (65, 75)].map(|(min, max)| (percent(min), percent(max)));
    // A blank that belongs elsewhere is fewer steps from a corner than the board has cells.
    let lengths = Lengths::of(spec, bands).at_most(if is_record { longest } else { longest + size.area() as u64 });
    let options = SolveOptions::new().optimal(true).tables(spec.tables.clone());
    Ok(HillClimber { lengths, unique: spec.unique, options })
}

/// The most moves that a board of this size can need, for the sizes on which lengths are proved.
fn longest_solution(size: Size) -> Option<u64> {
    match (size.rows.min(size.columns), size.rows.max(size.columns)) {
        (2, long @ 2..=8) => Some([6, 21, 36, 55, 80, 108, 140][long - 2]),
        (3, long @ 3..=5) => Some([31, 53, 84][long - 3]),
        (4, 4) => Some(80),
        _ => None,
    }
}

impl Generator for TilesGenerator {
    type Model = Tiles;

    fn plan(&self) -> Plan {
        let size = self.solved.size();
        // A random 2x7 or 2x8 board can take minutes to prove.
        let is_quick_to_prove = longest_solution(size).is_some_and(|longest| longest < 100);
        let (lengths, check, effort) = match &self.method {
            Method::Climb(hill_climber) => {
                (hill_climber.lengths, Check::Shortest, if size.area() <= 9 { 200 } else { 8 })
            }
            _ if is_quick_to_prove => (Lengths::ANY, Check::Shortest, 10_000),
            _ if size.area() <= MAX_CELLS_SOLVED => (Lengths::ANY, Check::AnySolution, 100),
            _ => (Lengths::ANY, Check::NoObstacle, 100),
        };
        Plan { lengths, check, patience: effort / 4, effort, obstacle: None }
    }

    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Tiles>, Limit> {
        let model = match &self.method {
            Method::Climb(hill_climber) => return hill_climber.climb(&self.solved, random, context),
            Method::Uniform => scramble::uniform(&self.solved, random),
            Method::Scramble(moves) => scramble::random_walk(&self.solved, *moves, random),
        };
        if model == self.solved {
            Err(Limit::Effort)
        } else {
            Ok(Draft { model: model.into(), length: None, flaw: None })
        }
    }
}
