//! Generating tiles boards: uniformly at random, or of a proved length.

mod climb;
mod scramble;

use crate::generate::{CheckedGenerator, Style, StyleSpec};
use loyd_search::Limit;

use self::climb::HillClimber;
use super::board::{Board, Goal};
use super::model::Tiles;
use crate::error::{Error, ErrorCode};
use crate::generate::{AttemptContext, Check, Draft, Generator, Plan, Spec};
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
    /// Random moves from the goal for an easy or a medium board, and otherwise uniform.
    Shuffle,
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
    let is_graded = !spec.difficulties.is_empty();
    let method = match longest_solution(size) {
        Some(longest) if needs_proof || is_graded => {
            // The published records are for a blank that belongs in a corner.
            let is_record = goal != Goal::Snail;
            Method::Climb(hill_climber(spec, size, longest, is_record)?)
        }
        None if needs_proof => {
            let message = format!("lengths are proved on tiles boards of up to 16 cells, and {size} has more");
            return Err(Error::new(ErrorCode::Unsupported, message).with_help("use `difficulty`, or a smaller `size`"));
        }
        _ => Method::Shuffle,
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
    let ceiling = if is_record { longest } else { longest + size.area() as u64 };
    let options = SolveOptions::new().optimal(true).tables(spec.tables.clone());
    Ok(HillClimber { bands, ceiling, unique: spec.unique, options })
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
        let (bands, ceiling, check, effort) = match &self.method {
            Method::Climb(climber) => {
                (Some(climber.bands), climber.ceiling, Check::Shortest, if size.area() <= 9 { 200 } else { 16 })
            }
            _ if is_quick_to_prove => (None, u64::MAX, Check::Shortest, 1000),
            _ if size.area() <= MAX_CELLS_SOLVED => (None, u64::MAX, Check::AnySolution, 100),
            _ => (None, u64::MAX, Check::NoObstacle, 100),
        };
        Plan {
            size,
            bands,
            ceiling,
            is_ceiling_reached: None,
            is_scarce: false,
            check,
            patience: effort / 8,
            effort,
            obstacle: None,
        }
    }

    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Tiles>, Limit> {
        let area = self.solved.size().area();
        let model = match (&self.method, context.grade) {
            (Method::Climb(hill_climber), _) => return hill_climber.climb(&self.solved, random, context),
            (_, Some(Grade::Easy)) => scramble::random_walk(&self.solved, area, random),
            (_, Some(Grade::Medium)) => scramble::random_walk(&self.solved, 4 * area, random),
            _ => scramble::uniform(&self.solved, random),
        };
        if model == self.solved {
            Err(Limit::Effort)
        } else {
            Ok(Draft { model: model.into(), length: None, flaw: None })
        }
    }
}
