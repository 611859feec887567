//! Draws a [`loyd::scene::Scene`]. This crate knows no puzzle family.

pub mod terminal;
