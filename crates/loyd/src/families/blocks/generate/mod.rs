//! Generating sliding-block puzzles: the three styles and their defaults.

mod generator;
mod like;
mod piece_source;
mod placements;
mod pool;
mod retrograde;
mod shapes;
mod tray;
mod unique;

use self::generator::BlocksGenerator;
use self::piece_source::PieceSource;
use self::shapes::Shape;
use super::model::{KLOTSKI_SIZE, Metric};
use crate::error::{Error, ErrorCode};
use crate::generate::{Bands, CheckedGenerator, Spec, Style, StyleSpec};
use crate::grid::{Cell, Size};

const BANDS: Bands = [(10, 20), (32, 50), (75, 110)];
const BANDS_ON_RAILS: Bands = [(6, 10), (14, 20), (25, 34)];

/// What sets one style apart.
struct Design {
    size: Size,
    goals: Vec<Vec<Cell>>,
    source: PieceSource,
    reserve: Option<PieceSource>,
    bands: Bands,
    usual_states: usize,
}

pub(super) const STYLES: &[StyleSpec] = &[
    StyleSpec {
        style: Style::Klotski,
        about: "Sliding blocks in which a 2x2 piece must reach the bottom centre",
        options: &["walls", "metric"],
        build: |spec| Ok(CheckedGenerator::new(spec, klotski(spec)?)),
    },
    StyleSpec {
        style: Style::RushHour,
        about: "Cars and lorries on rails, of which one must reach the right edge",
        options: &["walls", "metric"],
        build: |spec| Ok(CheckedGenerator::new(spec, rush_hour(spec)?)),
    },
    StyleSpec {
        style: Style::Blocks,
        about: "Sliding blocks of any size and piece set",
        options: &["walls", "metric", "pieces", "like"],
        build: |spec| match &spec.like {
            Some(puzzle) => Ok(CheckedGenerator::new(spec, like::Rearranger::new(spec, puzzle)?)),
            None => Ok(CheckedGenerator::new(spec, blocks(spec)?)),
        },
    },
];

fn klotski(spec: &Spec) -> Result<BlocksGenerator, Error> {
    let size = spec.size_or(KLOTSKI_SIZE, 3..=8)?;
    let goal = Shape::rectangle(2, 2).at(Cell::new(size.rows - 2, (size.columns - 2) / 2), size);
    let classic = [(1, 1), (2, 1), (2, 1), (1, 2), (1, 2)].map(|(rows, columns)| Shape::rectangle(rows, columns));
    let source = |shapes| PieceSource::Open { shapes, gaps: 2..=2, rails: false };
    let trominoes = [Shape::rectangle(1, 3), Shape::rectangle(3, 1)].into_iter().chain(Shape::corners());
    let reserve =
        (!spec.longest).then(|| source([&classic[..], &classic].concat().into_iter().chain(trominoes).collect()));
    let source = source(classic.into());
    let bands = [(10, 25), (35, 60), (68, 110)];
    // The richest 5x4 layouts are large. On a larger board most layouts have no end, and are best given up early.
    let usual_states = if size.area() <= 20 { 100_000 } else { 20_000 };
    generator(spec, Design { size, goals: goal.into_iter().collect(), source, reserve, bands, usual_states })
}

fn rush_hour(spec: &Spec) -> Result<BlocksGenerator, Error> {
    let size = spec.size_or(Size::new(6, 6), 4..=8)?;
    let goal = Shape::rectangle(1, 2).at(Cell::new((size.rows - 1) / 2, size.columns - 2), size);
    let vehicles = [(1, 2), (1, 2), (1, 2), (2, 1), (2, 1), (2, 1), (1, 3), (3, 1)];
    let shapes = vehicles.map(|(rows, columns)| Shape::rectangle(rows, columns)).into();
    let source = PieceSource::Open { shapes, gaps: 4..=14, rails: true };
    generator(
        spec,
        Design {
            size,
            goals: goal.into_iter().collect(),
            source,
            reserve: None,
            bands: BANDS_ON_RAILS,
            usual_states: 10_000,
        },
    )
}

fn blocks(spec: &Spec) -> Result<BlocksGenerator, Error> {
    let (size, hero, source) = match &spec.pieces {
        Some(list) => {
            let size = spec.size_or(Size::new(5, 5), 2..=16)?;
            let mut shapes = shapes::read_list(list, size)?;
            (size, shapes.remove(0), PieceSource::Fixed(shapes))
        }
        None => {
            let size = spec.size_or(Size::new(5, 5), 3..=10)?;
            let straight = [(1, 1), (1, 1), (2, 1), (2, 1), (1, 2), (1, 2), (1, 3), (3, 1)];
            let shapes = straight.into_iter().map(|(rows, columns)| Shape::rectangle(rows, columns));
            let gaps = 2..=(size.area() / 6).max(3);
            (
                size,
                Shape::rectangle(2, 2),
                PieceSource::Open { shapes: shapes.chain(Shape::corners()).collect(), gaps, rails: false },
            )
        }
    };
    generator(
        spec,
        Design {
            size,
            goals: along_the_bottom(&hero, size),
            source,
            reserve: None,
            bands: BANDS,
            usual_states: 30_000,
        },
    )
}

/// The lowest places for `hero`: at the left, in the middle and at the right.
fn along_the_bottom(hero: &Shape, size: Size) -> Vec<Vec<Cell>> {
    let places = size.cells().filter_map(|anchor| hero.at(anchor, size));
    let lowest: Vec<_> = places.filter(|cells| cells.iter().any(|cell| cell.row == size.rows - 1)).collect();
    [0, (lowest.len() - 1) / 2, lowest.len() - 1].map(|index| lowest[index].clone()).into()
}

fn generator(
    spec: &Spec,
    Design { size, goals, source, reserve, bands, usual_states }: Design,
) -> Result<BlocksGenerator, Error> {
    let walls = spec.walls.unwrap_or(0);
    check_room(size, goals[0].len(), &source, walls)?;
    let rails = matches!(source, PieceSource::Open { rails: true, .. });
    let metric = spec.rule("metric")?.unwrap_or(if rails { Metric::Slides } else { Metric::Moves });
    // A state of a large board takes longer to survey.
    let work = if spec.longest { 15_000_000 } else { 5_000_000 } * 36 / size.area().max(36) as u64;
    // One shortest solution takes a tight layout.
    let (work, usual_states) =
        if spec.unique { (work * if rails { 2 } else { 1 }, usual_states / 10) } else { (work, usual_states) };
    Ok(BlocksGenerator {
        size,
        goals,
        source,
        reserve,
        walls,
        metric,
        rails,
        bands,
        unique: spec.unique,
        usual_states,
        work,
    })
}

fn check_room(size: Size, hero_area: usize, source: &PieceSource, walls: usize) -> Result<(), Error> {
    let message = match source {
        PieceSource::Open { .. } if walls > size.area() / 4 => {
            format!("a {size} board takes at most {} walls, not {walls}", size.area() / 4)
        }
        PieceSource::Fixed(shapes) => {
            let covered = (hero_area + shapes.iter().map(Shape::area).sum::<usize>()).saturating_add(walls);
            if covered < size.area() {
                return Ok(());
            }
            format!("the pieces and walls cover {covered} cells, which leaves no gap on a {size} board")
        }
        PieceSource::Open { .. } => return Ok(()),
    };
    Err(Error::new(ErrorCode::BadValue, message))
}
