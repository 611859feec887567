use std::ops::RangeInclusive;
use std::path::PathBuf;

use loyd::scene::{Move, Scene};
use loyd::{Budget, Cell, Error, ErrorCode, Moves, Outcome, Puzzle, SolveOptions};
use loyd_render::{Paper, Picture};

use crate::exit::{Exit, Failure};
use crate::input::KeyArgs;
use crate::limits::LimitArgs;
use crate::output::{Output, message};
use crate::picture_file::{claim, format_of, length_in_words, parse_paper, warn_about_font, write_file};
use crate::report::{self, counted};
use crate::save::check_destination;
use crate::table_cache;

/// Draw a puzzle, or its solution, as SVG, PNG, GIF or PDF
#[derive(clap::Args)]
#[command(after_help = "\
The limits hold for the search that --solution needs, and then again for drawing.

Examples:
  loyd render klondike --solution -o klondike.svg
  loyd render huarong-dao --solution -o huarong-dao.gif
  loyd render fifteen --solution --range 1-20 -o opening.png")]
pub struct Render {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    puzzle: String,

    /// The file to write; its ending picks the format: .svg, .png, .gif or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Solve it and show the moves: arrows on a maze, else an animation (SVG, GIF) or steps (PNG, PDF)
    #[arg(long)]
    solution: bool,

    /// Show only these moves of the solution, such as 1-40
    #[arg(long, value_name = "FIRST-LAST", requires = "solution", value_parser = parse_range)]
    range: Option<RangeInclusive<u64>>,

    /// Show only the cells between two corners, such as r1c1-r20c20
    #[arg(long, value_name = "CELL-CELL", conflicts_with = "solution", value_parser = parse_corners)]
    crop: Option<(Cell, Cell)>,

    /// The side of a cell in SVG, PNG and GIF [default: 24 to 80, to suit the board]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(4..=1000))]
    cell_size: Option<u16>,

    /// The paper for PDF: a4 or letter
    #[arg(long, default_value = "a4", value_parser = parse_paper)]
    paper: Paper,

    #[command(flatten)]
    keys: KeyArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

/// A position, and the moves to show from it.
struct Excerpt {
    scene: Scene,
    moves: Vec<Move>,
    first_number: usize,
    caption: String,
}

impl Render {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let format = format_of(&self.output)?;
        let puzzle = self.keys.load(&self.puzzle)?;
        check_destination(&self.output)?;
        let budget = self.limits.budget();
        if self.solution {
            loyd_render::check_board_size(puzzle.size())
                .map_err(|error| error.with_help("drop --solution, and draw part of the board with --crop"))?;
        } else if self.crop.is_none() {
            loyd_render::check_board_size(puzzle.size())?;
        }
        let left =
            puzzle.reserve_scene(&budget).map_err(|limit| Error::from(limit).with_help("raise --memory-limit"))?;
        let excerpt = if self.solution {
            let outcome = puzzle.solve(&SolveOptions::new().tables(table_cache::tables()), &budget)?;
            let Some(solution) = &outcome.moves else { return no_solution(output, &outcome) };
            self.excerpt(puzzle, solution, outcome.optimal, &left.clone().with_clock())?
        } else {
            Excerpt { scene: puzzle.scene(), moves: Vec::new(), first_number: 1, caption: String::new() }
        };
        // A search for a short answer uses all of its time, so drawing has a clock of its own.
        let file = self.picture(&excerpt).budget(&left.with_clock()).encode(format)?;
        warn_about_font(loyd_render::font_warnings(&excerpt.scene), "");
        write_file(output, &self.output, &file).map(|()| Exit::Done)
    }

    fn excerpt(
        &self,
        mut position: Puzzle,
        solution: &Moves,
        optimal: bool,
        budget: &Budget,
    ) -> Result<Excerpt, Error> {
        let length = solution.length();
        let (first, last) = self.range.as_ref().map_or((1, length), |range| (*range.start(), length.min(*range.end())));
        if self.range.is_some() && first > length {
            let complaint = format!("--range starts at move {first}, but the solution has {}", counted(length, "move"));
            return Err(Error::new(ErrorCode::BadValue, complaint));
        }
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
        let scene = position.scene();
        let moves = position.play(&each.take(count as usize).collect::<Vec<_>>().join(" "))?;
        let caption = match count == length {
            true => length_in_words(length, optimal),
            false => format!("Moves {first} to {last} of {length}, {}", claim(optimal)),
        };
        Ok(Excerpt { scene, moves, first_number: first as usize, caption })
    }

    fn picture<'a>(&self, excerpt: &'a Excerpt) -> Picture<'a> {
        let mut picture = Picture::new(&excerpt.scene)
            .moves(&excerpt.moves)
            .first_number(excerpt.first_number)
            .caption(&excerpt.caption)
            .paper(self.paper);
        if let Some(pixels) = self.cell_size {
            picture = picture.cell_size(pixels);
        }
        match self.crop {
            Some((corner, opposite)) => picture.crop(corner, opposite),
            None => picture,
        }
    }
}

fn no_solution(output: &mut Output, outcome: &Outcome) -> Result<Exit, Failure> {
    if output.is_json() {
        output.json_line(outcome)?;
    }
    message(format_args!("{} Nothing was written; without --solution the board is drawn.", report::verdict(outcome)));
    Ok(outcome.status.into())
}

/// `FIRST-LAST`, where either may be left out, or one move's number.
fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |digits: &str, absent| if digits.is_empty() { Some(absent) } else { digits.trim().parse().ok() };
    let range = number(first, 1).zip(number(last, u64::MAX)).map(|(first, last)| first..=last);
    let complaint = "give the first and the last move, counted from 1, such as 1-40";
    range.filter(|range| !range.is_empty() && *range.start() > 0).ok_or(complaint)
}

fn parse_corners(text: &str) -> Result<(Cell, Cell), &'static str> {
    let corners = text.split_once('-').and_then(|(one, other)| one.parse().ok().zip(other.parse().ok()));
    corners.ok_or("give two opposite corners, such as r1c1-r20c20")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_count_from_one_and_may_be_open() {
        assert_eq!(["3-9", "7", "5-", "-5"].map(parse_range), [3..=9, 7..=7, 5..=u64::MAX, 1..=5].map(Ok));
        assert!(["0-4", "9-3", "a-b", "1-2-3"].iter().all(|text| parse_range(text).is_err()));
    }
}
