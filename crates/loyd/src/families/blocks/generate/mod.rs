//! Generating sliding-block puzzles: the three styles and their defaults.

mod maker;
mod pool;
mod shapes;
mod stock;
mod tray;
mod unique;

use self::maker::BlocksMaker;
use self::shapes::Shape;
use self::stock::Stock;
use super::model::{KLOTSKI_SIZE, Metric};
use crate::error::{Error, ErrorCode};
use crate::generate::{Bands, Brief, Lengths, Style, StyleSpec, Workshop};
use crate::grid::{Cell, Size};

/// What sets one style apart.
struct Design {
    size: Size,
    goals: Vec<Vec<Cell>>,
    stock: Stock,
    bands: Bands,
    usual_states: usize,
}

pub(super) const STYLES: &[StyleSpec] = &[
    StyleSpec {
        style: Style::Klotski,
        about: "Sliding blocks in which a 2x2 piece must reach the bottom centre",
        options: &["walls", "metric"],
        build: |brief| Ok(Workshop::new(brief, klotski(brief)?)),
    },
    StyleSpec {
        style: Style::RushHour,
        about: "Cars and lorries on rails, of which one must reach the right edge",
        options: &["walls", "metric"],
        build: |brief| Ok(Workshop::new(brief, rush_hour(brief)?)),
    },
    StyleSpec {
        style: Style::Blocks,
        about: "Sliding blocks of any size and piece set",
        options: &["walls", "metric", "pieces"],
        build: |brief| Ok(Workshop::new(brief, blocks(brief)?)),
    },
];

fn klotski(brief: &Brief) -> Result<BlocksMaker, Error> {
    let size = brief.size_or(KLOTSKI_SIZE, 3..=8)?;
    let goal = Shape::rectangle(2, 2).at(Cell::new(size.rows - 2, (size.columns - 2) / 2), size);
    let shapes = [(1, 1), (2, 1), (2, 1), (1, 2), (1, 2)].map(|(rows, columns)| Shape::rectangle(rows, columns)).into();
    let stock = Stock::Open { shapes, gaps: 2..=2, rails: false };
    let bands = [(10, 25), (35, 60), (75, 110)];
    // The richest 5x4 layouts are large. On a larger board most layouts have no end, and are best given up early.
    let usual_states = if size.area() <= 20 { 100_000 } else { 20_000 };
    maker(brief, Design { size, goals: goal.into_iter().collect(), stock, bands, usual_states })
}

fn rush_hour(brief: &Brief) -> Result<BlocksMaker, Error> {
    let size = brief.size_or(Size::new(6, 6), 4..=8)?;
    let goal = Shape::rectangle(1, 2).at(Cell::new((size.rows - 1) / 2, size.columns - 2), size);
    let vehicles = [(1, 2), (1, 2), (1, 2), (2, 1), (2, 1), (2, 1), (1, 3), (3, 1)];
    let shapes = vehicles.map(|(rows, columns)| Shape::rectangle(rows, columns)).into();
    let stock = Stock::Open { shapes, gaps: 4..=14, rails: true };
    let bands = [(6, 10), (14, 20), (26, 34)];
    maker(brief, Design { size, goals: goal.into_iter().collect(), stock, bands, usual_states: 10_000 })
}

fn blocks(brief: &Brief) -> Result<BlocksMaker, Error> {
    let (size, hero, stock) = match &brief.pieces {
        Some(list) => {
            let size = brief.size_or(Size::new(5, 5), 2..=16)?;
            let mut shapes = shapes::read_list(list, size)?;
            (size, shapes.remove(0), Stock::Fixed(shapes))
        }
        None => {
            let size = brief.size_or(Size::new(5, 5), 3..=10)?;
            let straight = [(1, 1), (1, 1), (2, 1), (2, 1), (1, 2), (1, 2), (1, 3), (3, 1)];
            let shapes = straight.into_iter().map(|(rows, columns)| Shape::rectangle(rows, columns));
            let gaps = 2..=(size.area() / 6).max(3);
            (
                size,
                Shape::rectangle(2, 2),
                Stock::Open { shapes: shapes.chain(Shape::corners()).collect(), gaps, rails: false },
            )
        }
    };
    let bands = [(10, 20), (32, 50), (75, 110)];
    maker(brief, Design { size, goals: along_the_bottom(&hero, size), stock, bands, usual_states: 30_000 })
}

/// The lowest places for `hero`: at the left, in the middle and at the right.
fn along_the_bottom(hero: &Shape, size: Size) -> Vec<Vec<Cell>> {
    let places = size.cells().filter_map(|anchor| hero.at(anchor, size));
    let lowest: Vec<_> = places.filter(|cells| cells.iter().any(|cell| cell.row == size.rows - 1)).collect();
    [0, (lowest.len() - 1) / 2, lowest.len() - 1].map(|index| lowest[index].clone()).into()
}

fn maker(brief: &Brief, Design { size, goals, stock, bands, usual_states }: Design) -> Result<BlocksMaker, Error> {
    let walls = brief.walls.unwrap_or(0);
    check_room(size, goals[0].len(), &stock, walls)?;
    let rails = matches!(stock, Stock::Open { rails: true, .. });
    let metric = brief.rule("metric")?.unwrap_or(if rails { Metric::Slides } else { Metric::Moves });
    // A state of a large board takes longer to survey.
    let work = if brief.longest { 15_000_000 } else { 5_000_000 } * 36 / size.area().max(36) as u64;
    let lengths = Lengths::of(brief, bands);
    Ok(BlocksMaker { size, goals, stock, walls, metric, rails, lengths, unique: brief.unique, usual_states, work })
}

fn check_room(size: Size, hero_area: usize, stock: &Stock, walls: usize) -> Result<(), Error> {
    let message = match stock {
        Stock::Open { .. } if walls > size.area() / 4 => {
            format!("a {size} board takes at most {} walls, not {walls}", size.area() / 4)
        }
        Stock::Fixed(shapes) => {
            let covered = (hero_area + shapes.iter().map(Shape::area).sum::<usize>()).saturating_add(walls);
            if covered < size.area() {
                return Ok(());
            }
            format!("the pieces and walls cover {covered} cells, which leaves no gap on a {size} board")
        }
        Stock::Open { .. } => return Ok(()),
    };
    Err(Error::new(ErrorCode::BadValue, message))
}
