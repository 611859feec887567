//! Replaying moves as they stream in, in no more memory than the board.

use super::model::{Metric, OFF_THE_BOARD, Slide, Tiles};
use super::moves::Recorder;
use super::notation::{self, Directions, HOW_TO_WRITE, Notation, numbers};
use super::player::Player;
use crate::grid::Direction;
use crate::solve::{Moves, Verdict};

/// A move as it was written, and why it is illegal.
type IllegalMove = (String, String);

/// The legal moves so far, in both metrics.
#[derive(Default)]
struct Counts {
    steps: u64,
    slides: u64,
}

impl Counts {
    fn verdict(self, metric: Metric, fault: Result<(), IllegalMove>, is_solved: bool) -> Verdict {
        let played = if metric == Metric::Steps { self.steps } else { self.slides };
        let verdict = match fault {
            Ok(()) => Verdict::of_legal_moves(played, is_solved),
            Err((text, why)) => Verdict::of_illegal_move(played, &text, &why),
        };
        Verdict { steps: Some(self.steps), slides: Some(self.slides), ..verdict }
    }
}

/// One blank's game, which tells `visit` of each step.
struct Game<F> {
    player: Player,
    counts: Counts,
    last: Option<Direction>,
    visit: F,
}

/// Plays the moves in `bytes` on a board with one blank, and stops at the first illegal one.
pub(super) fn replay(
    tiles: &Tiles,
    notation: Notation,
    bytes: impl Iterator<Item = u8>,
    visit: impl FnMut(Direction),
) -> Verdict {
    let mut game = Game { player: Player::new(tiles), counts: Counts::default(), last: None, visit };
    let fault = match notation {
        Notation::Numbers => game.play_numbers(tiles.metric, bytes),
        _ => game.play_directions(notation, bytes),
    };
    game.counts.verdict(tiles.metric, fault, game.player.meets(tiles.goal()))
}

/// Legal `moves` in `notation`, in the default one. The error says which is illegal.
pub(super) fn translate(tiles: &Tiles, moves: &str, notation: Notation) -> Result<Moves, String> {
    let (mut recorder, mut blank) = (Recorder::new(tiles), tiles.blanks()[0]);
    let verdict = replay(tiles, notation, moves.trim_start_matches('\u{feff}').bytes(), |direction| {
        let step = Slide { blank, direction, count: 1 };
        recorder.push(step);
        blank = step.cells(tiles.size()).next().unwrap_or(blank);
    });
    verdict.illegal_move.and(verdict.reason).map_or_else(|| Ok(recorder.finish()), Err)
}

/// As [`replay`], for a board with several blanks.
pub(super) fn replay_named(tiles: &Tiles, moves: &str) -> Verdict {
    let (mut position, mut counts, mut last) = (tiles.clone(), Counts::default(), None::<Slide>);
    let fault = notation::split(tiles, moves).try_for_each(|text| {
        let illegal = |why: &str| (text.into(), why.into());
        let slide = notation::read(&position, text).map_err(illegal)?;
        position.slide(slide).map_err(illegal)?;
        counts.steps += slide.count as u64;
        counts.slides += u64::from(!last.replace(slide).is_some_and(|last| last.is_continued_by(slide, tiles.size())));
        Ok(())
    });
    counts.verdict(tiles.metric, fault, position.meets_goal())
}

impl<F: FnMut(Direction)> Game<F> {
    /// False if the blank cannot go that way. A slide that fails part of the way is not counted.
    #[inline(always)]
    fn step(&mut self, direction: Direction) -> bool {
        let is_turn = self.last.replace(direction) != Some(direction);
        if self.player.slide(direction).is_none() {
            self.counts.slides -= u64::from(!is_turn);
            return false;
        }
        self.counts.steps += 1;
        self.counts.slides += u64::from(is_turn);
        (self.visit)(direction);
        true
    }

    fn play_directions(&mut self, notation: Notation, bytes: impl Iterator<Item = u8>) -> Result<(), IllegalMove> {
        let names_tile = notation.turn(Direction::Up) != Direction::Up;
        let blocked = if names_tile { "no tile can slide that way" } else { OFF_THE_BOARD };
        for read in Directions::new(bytes) {
            let direction = read.map_err(|text| {
                let is_number = self.counts.steps == 0 && text.bytes().all(|byte| byte.is_ascii_digit());
                let hint = if is_number { "; tile numbers need `notation: numbers`" } else { "" };
                (text, format!("{HOW_TO_WRITE}{hint}"))
            })?;
            if !self.step(if names_tile { direction.opposite() } else { direction }) {
                return Err((direction.letter().into(), blocked.into()));
            }
        }
        Ok(())
    }

    /// In slides, a number names the farthest tile that moves.
    fn play_numbers(&mut self, metric: Metric, bytes: impl Iterator<Item = u8>) -> Result<(), IllegalMove> {
        let (reach, place) = if metric == Metric::Steps { (1, "beside") } else { (usize::MAX, "in line with") };
        for read in numbers(bytes) {
            let tile = read.map_err(|text| (text, "in this notation a move is a tile's number".into()))?;
            let found = self.player.find(tile, reach);
            let (direction, count) =
                found.ok_or_else(|| (tile.to_string(), format!("tile {tile} is not {place} the blank")))?;
            for _ in 0..count {
                self.step(direction);
            }
        }
        Ok(())
    }
}
