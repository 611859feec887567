//! The requests other than `solve`, each as a job.

use std::path::PathBuf;
use std::sync::Arc;

use loyd::{Error, ErrorCode, Puzzle, Size, SolveOptions};
use loyd_api::{Analyze, AskHint, AskReview, Draw, Generate, Limits, Request, Rules, Verify};
use loyd_cli::{budget, check_destination, format_of, save};
use pyo3::prelude::*;
use serde::Serialize;

use crate::error::{self, Failure, Keywords};
use crate::job::Job;
use crate::options::parse;
use crate::puzzle::Position;

pub fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer can be written")
}

#[pyfunction]
pub fn verify(position: &Position, moves: String, options: &str) -> Result<Job, Failure> {
    let (request, puzzle) = (parse::<Verify>(options, &["puzzle", "moves"])?, Arc::clone(&position.0));
    Ok(Job::new(budget(&request.limits, 1), move |context| {
        let mut answer = request.answer(&puzzle, moves.as_bytes(), || context.clone())?;
        Verify::respell(&mut answer, &Keywords);
        Ok(to_json(&answer))
    }))
}

#[pyfunction]
pub fn hint(position: &Position, played: String, options: &str) -> Result<Job, Failure> {
    let (request, puzzle) = (parse::<AskHint>(options, &["puzzle"])?, Arc::clone(&position.0));
    Ok(Job::new(budget(&request.limits, 1), move |context| Ok(to_json(&request.answer(&puzzle, &played, context)?))))
}

#[pyfunction]
pub fn review(position: &Position, moves: String, options: &str) -> Result<Job, Failure> {
    let (request, puzzle) = (parse::<AskReview>(options, &["puzzle", "moves"])?, Arc::clone(&position.0));
    Ok(Job::new(budget(&request.limits, 1), move |context| Ok(to_json(&request.answer(&puzzle, &moves, context)?))))
}

#[pyfunction]
pub fn analyze(position: &Position, options: &str) -> Result<Job, Failure> {
    let (request, puzzle) = (parse::<Analyze>(options, &["puzzle"])?, Arc::clone(&position.0));
    Ok(Job::new(budget(&request.limits, 1), move |context| {
        let analysis = request.answer(&puzzle, false, context)?;
        Ok((to_json(&analysis), analysis.hardest.map(|hardest| Position::from(hardest.puzzle))))
    }))
}

#[pyfunction]
pub fn render(position: &Position, path: PathBuf, options: &str) -> Result<Job, Failure> {
    let (request, puzzle) = (parse::<Draw>(options, &["puzzle", "format"])?, Arc::clone(&position.0));
    let format = format_of(&path)?;
    check_destination(&path)?;
    Ok(Job::new(budget(&request.limits, 1), move |context| {
        let bytes = request.answer(Puzzle::clone(&puzzle), format, context)?.into_file()?;
        save(&path, |file| file.write_all(&bytes))
    }))
}

/// The job gives the puzzles that it made and, if they are too few, an error as JSON.
#[pyfunction]
pub fn generate(options: &str) -> Result<Job, Failure> {
    let request: Generate = parse(options, &[])?;
    Ok(Job::new(budget(&request.limits, 1), move |context| {
        let mut made = Vec::new();
        let shortfall =
            request.puzzles(context)?.find_map(|one| one.map(|one| made.push(Position::from(one.puzzle))).err());
        let explain = |shortfall| {
            let message = format!("stopped after {} of {}: {shortfall}", made.len(), request.count());
            let help = "ask for less, change `size`, or search for longer with `time_limit`";
            error::to_json(Error::new(ErrorCode::Limit, message).with_help(help))
        };
        let error = shortfall.map(explain);
        Ok((made, error))
    }))
}

/// `cells` are 32-bit integers, and the job gives 64-bit ones, both in the machine's byte order.
#[pyfunction]
pub fn distances(cells: &[u8], shape: (usize, usize), rules: &str, limits: &str) -> Result<Job, Failure> {
    let cells: Vec<_> = cells.as_chunks().0.iter().copied().map(i32::from_ne_bytes).collect();
    let (size, rules) = (Size::new(shape.0, shape.1), parse::<Rules>(rules, &[])?.options());
    Ok(Job::new(budget(&parse::<Limits>(limits, &[])?, 1), move |context| {
        let options = SolveOptions::new().tables(context.tables.clone());
        let lengths = Puzzle::tile_distances(&cells, size, &rules, &options, &context.budget)?;
        let bytes = |length: Option<u64>| length.map_or(-1, u64::cast_signed).to_ne_bytes();
        Ok(lengths.into_iter().flat_map(bytes).collect::<Vec<u8>>())
    }))
}
