//! Scenes and moves as drawings, at [`CELL`] units to a cell.

pub(crate) mod animation;
mod arrow;
mod arrow_cell;
mod board;
mod cells;
mod ground;
mod key;
mod pieces;
mod route;
pub(crate) mod steps;

pub(crate) use self::arrow::badge;
pub(crate) use self::board::Board;
pub(crate) use self::cells::CELL;
pub(crate) use self::key::key;
