//! Draws a [`loyd::scene::Scene`]. This crate knows no puzzle family.

mod survey;
pub mod terminal;
