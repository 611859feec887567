//! Replaying moves as they stream in, in no more memory than the board.

use super::model::Board;
use super::notation::{Directions, HOW_TO_WRITE, Notation, numbers};
use super::player::Player;
use crate::solve::Verdict;

pub(super) const OFF_THE_BOARD: &str = "the blank would leave the board";

/// Plays the moves in `bytes` on `board`, and stops at the first illegal one.
pub(crate) fn replay(board: &Board, notation: Notation, bytes: impl Iterator<Item = u8>) -> Verdict {
    let mut player = Player::new(board);
    let mut played = 0;
    let fault = if notation == Notation::Numbers {
        play_numbers(&mut player, bytes, &mut played)
    } else {
        play_directions(&mut player, notation, bytes, &mut played)
    };
    match fault {
        Ok(()) => Verdict::of_legal_moves(played, player.holds(board.goal())),
        Err((text, why)) => Verdict::of_illegal_move(played, &text, &why),
    }
}

/// A move as it was written, and why it is illegal.
type IllegalMove = (String, String);

fn play_directions(
    player: &mut Player,
    notation: Notation,
    bytes: impl Iterator<Item = u8>,
    played: &mut u64,
) -> Result<(), IllegalMove> {
    let (names_tile, blocked) = match notation {
        Notation::Tile => (true, "no tile can slide that way"),
        _ => (false, OFF_THE_BOARD),
    };
    for read in Directions::new(bytes) {
        let direction = read.map_err(|text| {
            let is_number = *played == 0 && text.bytes().all(|byte| byte.is_ascii_digit());
            let hint = if is_number { "; tile numbers need `notation: numbers`" } else { "" };
            (text, format!("{HOW_TO_WRITE}{hint}"))
        })?;
        let slid = player.slide(if names_tile { direction.opposite() } else { direction });
        slid.ok_or_else(|| (direction.letter().into(), blocked.into()))?;
        *played += 1;
    }
    Ok(())
}

fn play_numbers(player: &mut Player, bytes: impl Iterator<Item = u8>, played: &mut u64) -> Result<(), IllegalMove> {
    for read in numbers(bytes) {
        let tile = read.map_err(|text| (text, "in this notation a move is a tile's number".into()))?;
        player.slide_tile(tile).ok_or_else(|| (tile.to_string(), format!("tile {tile} is not beside the blank")))?;
        *played += 1;
    }
    Ok(())
}
