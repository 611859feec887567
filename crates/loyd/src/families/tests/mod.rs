//! Tests of shared code that need the insides of a family.

mod hints;
mod searches;
mod solutions;
mod text;
mod traces;
