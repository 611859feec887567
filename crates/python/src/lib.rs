//! `loyd._native`, the module beneath the Python package in `python/loyd`.
//!
//! ```text
//! keywords --JSON--> a loyd-api request --> Job --> Workers --events--> the caller, who waits in Python
//! ```
//!
//! Work that can take long runs on threads that never touch the interpreter. Signal handlers, callbacks and a user's
//! heuristic therefore run on the caller's thread with no Rust beneath them, and the interpreter may exit at any moment.
#![cfg(feature = "extension")]

mod board;
mod error;
mod job;
mod options;
mod preview;
mod puzzle;
mod requests;
mod solve;
mod workers;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::panic::catch_unwind;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        job::Job,
        options::check_keys,
        preview::preview,
        puzzle::Position,
        requests::{analyze, distances, generate, hint, render, review, verify},
        solve::{LongMoves, Solver},
        workers::Workers,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_INPUT_BYTES: usize = loyd::MAX_INPUT_BYTES;

    /// Each name in the catalogue, with what it is.
    #[pyfunction]
    fn catalogue() -> Vec<(&'static str, &'static str)> {
        loyd::catalogue::ENTRIES.iter().map(|entry| (entry.name, entry.about)).collect()
    }

    /// The text in a file's `bytes`, whatever their encoding.
    #[pyfunction]
    fn decode(bytes: &[u8]) -> Result<String, crate::error::Failure> {
        Ok(loyd::decode_text(bytes)?.into_owned())
    }

    /// Runs the `loyd` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        /// What a Rust program ends with if it panics.
        const PANICKED: u8 = 101;
        py.detach(|| catch_unwind(|| loyd_cli::run(arguments)).unwrap_or(PANICKED))
    }
}
