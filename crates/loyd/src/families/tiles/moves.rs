//! Writing the moves of a tiles board, in any notation.

use std::fmt::{self, Write};

use super::model::{Metric, Slide, Tiles};
use super::notation::{LETTERS, Notation};
use super::player::Player;
use crate::grid::{Direction, Size};
use crate::solve::Moves;

/// Rewritten moves are handed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;
/// A longer list is not kept when its steps are counted as slides.
const MAX_STEPS_HELD: u64 = 1 << 22;

/// The blank's steps as letters run together.
pub(super) fn letters(path: &[Direction]) -> String {
    String::from_utf8(path.iter().map(|step| step.letter() as u8).collect()).expect("the letters are ASCII")
}

pub(super) fn moves(path: &[Direction]) -> Moves {
    Moves::held(path.len() as u64, letters(path))
}

/// Writes moves in the default notation. In slides, one that continues the last is joined to it.
pub(super) struct Recorder {
    size: Size,
    metric: Metric,
    names_blanks: bool,
    last: Option<Slide>,
    text: String,
    length: u64,
}

impl Recorder {
    pub fn new(tiles: &Tiles) -> Self {
        let (size, metric, names_blanks) = (tiles.size(), tiles.metric, tiles.has_several_blanks());
        Self { size, metric, names_blanks, last: None, text: String::new(), length: 0 }
    }

    pub fn push(&mut self, slide: Slide) {
        match &mut self.last {
            Some(last) if self.metric == Metric::Slides && last.is_continued_by(slide, self.size) => {
                last.count += slide.count
            }
            _ => self.write_last(Some(slide)),
        }
    }

    fn write_last(&mut self, next: Option<Slide>) {
        let Some(Slide { blank, direction, count }) = std::mem::replace(&mut self.last, next) else { return };
        if self.names_blanks {
            self.text += &format!("{}{}:", if self.length == 0 { "" } else { " " }, self.size.cell(blank));
        }
        write_run(&mut self.text, direction, count);
        self.length += 1;
    }

    pub fn of(mut self, slides: impl IntoIterator<Item = Slide>) -> Moves {
        slides.into_iter().for_each(|slide| self.push(slide));
        self.finish()
    }

    pub fn finish(mut self) -> Moves {
        self.write_last(None);
        Moves::held(self.length, self.text)
    }
}

fn write_run(text: &mut String, direction: Direction, count: usize) {
    text.push(direction.letter());
    if count > 1 {
        write!(text, "{count}").expect("a string takes any text");
    }
}

/// The `steps` of one blank, written and counted as slides.
pub(super) fn as_slides(steps: Moves) -> Moves {
    let (mut length, is_held) = (0, steps.length() <= MAX_STEPS_HELD);
    let count = |_, _| {
        length += 1;
        Ok(())
    };
    Runs::read(&steps, count).expect("counting does not fail");
    let slides = rewritten(length, steps, write_run);
    if is_held { Moves::held(length, slides.to_string()) } else { slides }
}

/// Legal `moves` of a board with one blank, in `notation`. They are rewritten as they are printed.
pub(super) fn rewrite(tiles: &Tiles, moves: &Moves, notation: Notation) -> Moves {
    let (length, moves, in_steps) = (moves.length(), moves.clone(), tiles.metric == Metric::Steps);
    match notation {
        Notation::Blank => moves,
        Notation::Tile if in_steps => rewritten(length, moves, |text, direction, count| {
            text.extend(std::iter::repeat_n(direction.opposite().letter(), count));
        }),
        Notation::Numbers => {
            let tiles = tiles.clone();
            Moves::streamed(length, move |out| {
                let (mut player, mut separator) = (Player::new(&tiles), "");
                in_pieces(&moves, out, |text, direction, count| {
                    for left in (0..count).rev() {
                        let tile = player.slide(direction).ok_or(fmt::Error)?;
                        if in_steps || left == 0 {
                            write!(text, "{}{tile}", std::mem::replace(&mut separator, " "))?;
                        }
                    }
                    Ok(())
                })
            })
        }
        _ => rewritten(length, moves, move |text, direction, count| write_run(text, notation.turn(direction), count)),
    }
}

fn rewritten(
    length: u64,
    moves: Moves,
    write: impl Fn(&mut String, Direction, usize) + Send + Sync + 'static,
) -> Moves {
    Moves::streamed(length, move |out| {
        in_pieces(&moves, out, |text, direction, count| {
            write(text, direction, count);
            Ok(())
        })
    })
}

/// Sends `out` what `write` makes of each run of `moves`.
fn in_pieces(
    moves: &Moves,
    out: &mut dyn Write,
    mut write: impl FnMut(&mut String, Direction, usize) -> fmt::Result,
) -> fmt::Result {
    let mut text = String::new();
    Runs::read(moves, |direction, count| {
        if text.len() >= PIECE {
            out.write_str(&text)?;
            text.clear();
        }
        write(&mut text, direction, count)
    })?;
    out.write_str(&text)
}

/// Finds the runs of equal steps in letters and counts, as they are printed.
struct Runs<F> {
    direction: Direction,
    /// The steps before the last letter, and that letter's count so far.
    steps: usize,
    count: Option<usize>,
    visit: F,
}

impl<F: FnMut(Direction, usize) -> fmt::Result> Runs<F> {
    fn read(moves: &Moves, visit: F) -> fmt::Result {
        let mut runs = Self { direction: Direction::Up, steps: 0, count: None, visit };
        write!(runs, "{moves}")?;
        runs.begin(runs.direction.opposite())
    }

    #[inline]
    fn begin(&mut self, direction: Direction) -> fmt::Result {
        self.steps += self.count.replace(0).map_or(0, |count| count.max(1));
        let last = std::mem::replace(&mut self.direction, direction);
        if last != direction && self.steps > 0 { (self.visit)(last, std::mem::take(&mut self.steps)) } else { Ok(()) }
    }
}

impl<F: FnMut(Direction, usize) -> fmt::Result> Write for Runs<F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            match (LETTERS[usize::from(byte)], &mut self.count) {
                (Some(direction), _) => self.begin(direction)?,
                (None, Some(count)) if byte.is_ascii_digit() => {
                    *count = count.saturating_mul(10).saturating_add((byte - b'0').into())
                }
                _ => {}
            }
        }
        Ok(())
    }
}
