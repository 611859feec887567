//! Solving a puzzle and drawing it.

use std::time::Duration;

use loyd::{Budget, Cancel, Error, ErrorCode, Limit, Moves, Outcome, Puzzle, Status};
use loyd_render::{Format, Picture};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::context::restarted;
use crate::values::{CellSize, Corners, MoveRange, PaperSize};
use crate::words::{claim, counted, summary};
use crate::{Context, Limits, NotationOption, PuzzleInput, Reply};

/// For drawing the best solution of a search that ran up to a face's deadline.
const LATE_DRAWING_TIME: Duration = Duration::from_secs(5);

#[cfg(feature = "clap")]
const MOVES_HELP: &str = "Show these moves, as a solution is shown: the text itself, a file, or - for standard input";

/// Draws a puzzle, or its solution.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Draw {
    /// The puzzle
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: PuzzleInput,
    /// `svg`, `png`, `gif` or `pdf`
    #[cfg_attr(feature = "clap", arg(skip))]
    format: String,
    /// Solve it and show the moves: arrows on a maze, else an animation (SVG, GIF) or steps (PNG, PDF)
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    solution: bool,
    /// Show these moves, as a solution is shown
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES", help = MOVES_HELP))]
    pub moves: Option<String>,
    /// How those moves are written
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    notation: NotationOption,
    /// Show only these moves of the solution, such as 1-40
    #[cfg_attr(feature = "clap", arg(long, value_name = "FIRST-LAST"))]
    range: Option<MoveRange>,
    /// Show only the cells between two corners, such as r1c1-r20c20
    #[cfg_attr(feature = "clap", arg(long, value_name = "CELL-CELL"))]
    crop: Option<Corners>,
    /// The side of a cell in SVG, PNG and GIF (default: 24 to 80, to suit the board)
    #[cfg_attr(feature = "clap", arg(long, value_name = "PIXELS"))]
    cell_size: Option<CellSize>,
    /// The paper for PDF: a4, a5, letter, or a size such as 6x9in or 150x210mm
    #[cfg_attr(feature = "clap", arg(long, default_value = "a4"))]
    paper: Option<PaperSize>,
    /// The limits, which hold for the search and then again for drawing
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

/// What [`Draw`] gives.
#[derive(Debug)]
pub enum Drawn {
    /// The bytes of the picture.
    File(Vec<u8>),
    /// A solution was asked for, and this search found none.
    NoSolution(Box<Outcome>),
}

impl Drawn {
    /// The bytes of the picture, or the reason that there is none as an error.
    pub fn into_file(self) -> Result<Vec<u8>, Error> {
        match self {
            Self::File(bytes) => Ok(bytes),
            Self::NoSolution(outcome) => {
                let code = if outcome.status == Status::Unsolvable { ErrorCode::Unsolvable } else { ErrorCode::Limit };
                Err(Error::new(code, format!("there is no solution to draw: {}", outcome.reason.unwrap_or_default())))
            }
        }
    }
}

impl Draw {
    /// Draws `position` in `format`, which stand in for the request's own. Missing glyphs are the budget's warnings.
    pub fn answer(&self, mut position: Puzzle, format: Format, context: &Context) -> Result<Drawn, Error> {
        self.check(&position)?;
        let context = context.within(&self.limits);
        let mut budget = (position.reserve_scene(&context.budget))
            .map_err(|limit| Error::from(limit).with_help("raise `memory_limit`"))?;
        let (mut moves, mut first, mut caption) = (String::new(), 1, String::new());
        let shown = if self.solution {
            let outcome = context.solve(&position, &context.options())?;
            let Some(solution) = &outcome.moves else { return Ok(Drawn::NoSolution(Box::new(outcome))) };
            if budget.check() == Err(Limit::Cancelled) && context.report_cancel_as == Limit::Time {
                budget = budget.with_cancel(Cancel::after(LATE_DRAWING_TIME));
            }
            Some((solution.clone(), summary(&outcome), claim(&outcome).to_string()))
        } else if let Some(text) = &self.moves {
            let (given, is_solution) = position.checked_moves(text, self.notation.get()?)?;
            let claim = if is_solution { "ending on the goal" } else { "not ending on the goal" };
            Some((given.clone(), format!("{}, {claim}", counted(given.length(), "move")), claim.into()))
        } else {
            None
        };
        if let Some((shown, summary, claim)) = shown {
            let (length, last);
            (length, (first, last)) = (shown.length(), self.range_of(&shown)?);
            moves = excerpt(&mut position, &shown, first, last, &restarted(&budget))?;
            let is_whole = (first, last) == (1, length);
            caption = if is_whole { summary } else { format!("Moves {first} to {last} of {length}, {claim}") };
        }
        let (scene, moves) = (position.scene(), position.play(&moves)?);
        drop(position);
        let mut picture = Picture::new(&scene).moves(&moves).first_number(first as usize).caption(caption);
        picture = self.paper.iter().fold(picture, |picture, paper| picture.paper(paper.0));
        picture = self.cell_size.iter().fold(picture, |picture, pixels| picture.cell_size(pixels.0));
        picture = self.crop.iter().fold(picture, |picture, &Corners((one, other))| picture.crop(one, other));
        // An anytime search uses all of its time limit, so drawing gets that time afresh.
        let file = picture.budget(&restarted(&budget)).encode(format)?;
        loyd_render::font_warnings(&scene).iter().for_each(|warning| budget.warn(warning));
        Ok(Drawn::File(file))
    }

    pub(crate) fn reply(self, context: &Context) -> Result<Reply, Error> {
        let unknown = || Error::new(ErrorCode::BadValue, "`format` must be svg, png, gif or pdf");
        let format = Format::from_extension(&self.format).ok_or_else(unknown)?;
        let body = self.answer(self.input.read()?, format, context)?.into_file()?;
        Ok(Reply { media_type: format.media_type(), body })
    }

    /// Refuses what cannot be drawn, before any search.
    fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let fits = loyd_render::check_board_size(puzzle.size());
        let (option, refuse) = (if self.solution { "`solution`" } else { "`moves`" }, |why: String| {
            Err(Error::new(ErrorCode::BadValue, why))
        });
        match (self.solution || self.moves.is_some(), self.range, self.crop) {
            _ if self.solution && self.moves.is_some() => refuse("`moves` cannot be used with `solution`".into()),
            (false, Some(_), _) => refuse("`range` needs `solution` or `moves`".into()),
            (true, _, Some(_)) => refuse(format!("`crop` cannot be used with {option}")),
            (true, ..) => {
                fits.map_err(|error| error.with_help(format!("drop {option}, and draw part of the board with `crop`")))
            }
            (false, _, crop) => crop.map_or(fits, |_| Ok(())),
        }
    }

    /// The numbers of the first and last moves to show.
    fn range_of(&self, solution: &Moves) -> Result<(u64, u64), Error> {
        let length = solution.length();
        let Some(MoveRange((first, last))) = self.range else { return Ok((1, length)) };
        if first > length {
            let message = format!("`range` starts at move {first}, but the solution has {}", counted(length, "move"));
            return Err(Error::new(ErrorCode::BadValue, message));
        }
        Ok((first, last.min(length)))
    }
}

/// Plays `solution` up to move `first`, and returns the moves from there to `last`.
fn excerpt(position: &mut Puzzle, solution: &Moves, first: u64, last: u64, budget: &Budget) -> Result<String, Error> {
    let count = last + 1 - first;
    loyd_render::check_move_count(count)?;
    budget.check_memory(last as usize)?;
    let text = solution.opening(last);
    let mut each = position.split_moves(&text);
    for (index, one) in each.by_ref().take(first as usize - 1).enumerate() {
        if index % 4096 == 0 {
            budget.check()?;
        }
        position.play(one)?;
    }
    Ok(each.take(count as usize).collect::<Vec<_>>().join(" "))
}
