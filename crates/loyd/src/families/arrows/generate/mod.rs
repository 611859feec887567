//! Generating arrow mazes: the two styles and their defaults.

mod anneal;
mod objective;

use self::anneal::ArrowGenerator;
use self::objective::Constraints;
use super::model::Rule;
use crate::error::{Error, ErrorCode};
use crate::generate::{Bands, CheckedGenerator, Lengths, Spec, Style, StyleSpec, scaled};
use crate::grid::{Cell, Size};

const MAX_SIDE: usize = 32;

pub(super) const STYLES: &[StyleSpec] = &[
    StyleSpec {
        style: Style::Alice,
        about: "An arrow maze under Robert Abbott's Alice rule: red lengthens the stride, and yellow shortens it",
        options: &["single-route", "start", "goal"],
        build: alice,
    },
    StyleSpec {
        style: Style::Arrows,
        about: "An arrow maze of the Apollo and Diana kind: any distance, to red and blue in turn",
        options: &["single-route", "start", "goal", "rule"],
        build: arrows,
    },
];

fn alice(spec: &Spec) -> Result<CheckedGenerator, Error> {
    let size = spec.size_or(Size::new(6, 6), 3..=MAX_SIDE)?;
    let ends = [Cell::new(size.rows - 1, 0), Cell::new(0, size.columns - 1)];
    generator(spec, Rule::Alice, size, ends, [(100, 130), (190, 240), (380, 480)])
}

fn arrows(spec: &Spec) -> Result<CheckedGenerator, Error> {
    let size = spec.size_or(Size::new(7, 7), 3..=MAX_SIDE)?;
    let rule = spec.rule("rule")?.unwrap_or(Rule::Alternate);
    if rule == Rule::Alice {
        let error = Error::new(ErrorCode::BadValue, "the arrows style takes the rules alternate and free");
        return Err(error.with_help("use the alice style"));
    }
    let ends = [Cell::new(0, 0), Cell::new(size.rows - 1, size.columns - 1)];
    generator(spec, rule, size, ends, [(80, 110), (170, 220), (310, 370)])
}

/// `corners` are the usual start and goal, and `bands` are percentages of the board's side.
fn generator(spec: &Spec, rule: Rule, size: Size, corners: [Cell; 2], bands: Bands) -> Result<CheckedGenerator, Error> {
    let (start, goal) = (spec.cell("start", size)?, spec.cell("goal", size)?);
    let start = start.unwrap_or(corners[usize::from(goal == Some(corners[0]))]);
    let goal = goal.unwrap_or(corners[usize::from(start != corners[1])]);
    if start == goal {
        return Err(Error::new(ErrorCode::BadCell, format!("the start and the goal are both {goal}")));
    }
    let bands = scaled((size.area().isqrt() as u64).min(14), bands);
    let constraints = Constraints { lengths: Lengths::ANY, unique: spec.unique, single_route: spec.single_route };
    Ok(CheckedGenerator::new(
        spec,
        ArrowGenerator { size, rule, start, goal, bands, constraints, wants_longest: spec.longest },
    ))
}
