//! Pictures to download. This is the one route whose answer is not JSON.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use loyd::Puzzle;
use loyd::scene::Move;
use loyd_render::{Format, Picture};
use schemars::JsonSchema;
use serde::Deserialize;

use super::input::PuzzleText;
use super::route::{parse, read_body};
use crate::progress::Latest;
use crate::queue::{Lane, Queues};
use crate::refusal::Refusal;
use crate::work::Work;

/// Draws a puzzle, as `loyd render` does.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Draw {
    puzzle: PuzzleText,
    /// `svg`, `png`, `gif` or `pdf`.
    format: String,
    /// Draw or animate a solution.
    #[serde(default)]
    solution: bool,
}

pub(super) async fn handle(State(queues): State<Arc<Queues>>, request: Request) -> Result<Response, Refusal> {
    let body = read_body(request).await?;
    let (format, file) =
        queues.join(Lane::Search)?.run(Latest::new(), move |work| parse::<Draw>(&body)?.draw(&work)).await?;
    Ok(([(header::CONTENT_TYPE, format.media_type()), (header::CONTENT_DISPOSITION, "attachment")], file)
        .into_response())
}

impl Draw {
    fn draw(&self, work: &Work) -> Result<(Format, Vec<u8>), Refusal> {
        let format = Format::from_extension(&self.format);
        let format = format.ok_or_else(|| Refusal::bad_request("format must be svg, png, gif or pdf"))?;
        let puzzle = self.puzzle.read()?;
        loyd_render::check_board_size(puzzle.size())?;
        let (moves, caption) = if self.solution { solution(puzzle.clone(), work)? } else { Default::default() };
        let budget = puzzle.reserve_scene(&work.budget)?;
        Ok((format, Picture::new(&puzzle.scene()).moves(&moves).caption(caption).budget(&budget).encode(format)?))
    }
}

/// The moves, and a caption for them.
fn solution(mut puzzle: Puzzle, work: &Work) -> Result<(Vec<Move>, String), Refusal> {
    let outcome = work.solve(&puzzle, &work.options())?;
    let Some(moves) = outcome.moves else {
        let message = format!("there is no solution to draw: {}", outcome.reason.unwrap_or_default());
        return Err(match outcome.status {
            loyd::Status::Unsolvable => Refusal::unsolvable(message),
            _ => Refusal::unfinished(message),
        });
    };
    loyd_render::check_move_count(moves.length())?;
    let noun = if moves.length() == 1 { "move" } else { "moves" };
    let proof = if outcome.optimal { "proved" } else { "not proved" };
    Ok((puzzle.play(&moves.to_string())?, format!("{} {noun}, {proof} shortest", moves.length())))
}
