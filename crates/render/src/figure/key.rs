//! The key to the marks on a board.

use loyd::scene::{Colour, Ground, PieceStyle, Scene};

use super::arrow_cell;
use super::board::Board;
use super::ground::{gate_stripes, goal_mark, star, start_mark};
use super::pieces::{joint, marker};
use crate::drawing::{Drawing, Item, Path, Point, Rect, Text, font, point};
use crate::survey::{GoalView, arrow_colours, goal_view, has_arrows, has_ground, is_home, is_joined};
use crate::theme;

const TEXT_SIZE: f32 = 12.0;
const SWATCH: f32 = 14.0;
const LINE_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy)]
enum Mark {
    Start,
    StartFrame,
    Arrows(Colour),
    Here,
    Goal,
    Exit,
    GoalPlace,
    Wall,
    Gate,
    AtHome,
    Joined,
}

fn marks(scene: &Scene) -> Vec<(Mark, String)> {
    let (squares, pieces) = (&scene.squares, &scene.pieces);
    let seeker = match goal_view(scene) {
        // A crop may leave the whole goal out.
        GoalView::Place(piece) if piece.goal != Some(Vec::new()) => Some(&piece.label),
        _ => None,
    };
    let candidates = [
        (
            if has_arrows(scene) { Mark::StartFrame } else { Mark::Start },
            "start",
            squares.iter().any(|square| square.start),
        ),
        (Mark::Here, "here", Board::new(scene).pieces().any(|piece| piece.style == PieceStyle::Marker)),
        (Mark::Goal, "goal", squares.iter().any(|square| square.goal && square.ground != Ground::Exit)),
        (Mark::Exit, "exit", has_ground(scene, Ground::Exit)),
        (Mark::GoalPlace, &seeker.map(|label| format!("goal of {label}")).unwrap_or_default(), seeker.is_some()),
        (Mark::Wall, "wall", has_ground(scene, Ground::Wall)),
        (Mark::Gate, "gate", has_ground(scene, Ground::Gate)),
        (Mark::AtHome, "in place", pieces.iter().any(|piece| piece.style == PieceStyle::Tile && is_home(piece))),
        (Mark::Joined, "joined to the same label", pieces.iter().any(is_joined)),
    ];
    let used = candidates.into_iter().filter(|&(.., used)| used).map(|(mark, meaning, _)| (mark, meaning.into()));
    used.chain(arrow_colours(scene).map(|colour| (Mark::Arrows(colour), colour.word().into()))).collect()
}

fn swatch(mark: Mark, at: Point) -> Vec<Item> {
    let (radius, square) = (SWATCH / 2.0, Rect::around(at, SWATCH / 2.0));
    let plate = |colour| Item::from(Path::rounded(square, 2.5).filled(colour));
    match mark {
        Mark::Start => vec![start_mark(at, radius)],
        Mark::StartFrame => vec![arrow_cell::start_frame(at, radius - 0.8)],
        Mark::Arrows(colour) => arrow_cell::swatch(colour, at),
        Mark::Here => vec![marker(at, radius - 0.5)],
        Mark::Goal => vec![goal_mark(at, radius)],
        Mark::Exit => vec![plate(theme::GOAL_TINT), star(at, 0.7 * radius).filled(theme::GOAL).into()],
        Mark::GoalPlace => {
            vec![plate(theme::ACCENT_TINT), Path::rounded(square, 2.5).dashed(theme::ACCENT, 1.3, 2.87).into()]
        }
        Mark::Wall => vec![plate(theme::WALL)],
        Mark::Gate => vec![gate_stripes(square, 2).filled(theme::ACCENT).into()],
        Mark::AtHome => vec![plate(theme::TILE_HOME.fill)],
        Mark::Joined => vec![joint(at, radius - 0.5, theme::INK)],
    }
}

/// The marks that `scene` uses, in lines no wider than `room`. It has no height if there are none.
pub(crate) fn key(scene: &Scene, room: f32) -> Drawing {
    let (mut key, mut at) = (Drawing::default(), point(0.0, LINE_HEIGHT / 2.0));
    for (mark, meaning) in marks(scene) {
        let width = SWATCH + 6.0 + font::width(&meaning, TEXT_SIZE);
        if at.x > 0.0 && at.x + width > room {
            at = point(0.0, at.y + LINE_HEIGHT);
        }
        key.items.extend(swatch(mark, at + point(SWATCH / 2.0, 0.0)));
        key.add(Text::new(&meaning, at + point(SWATCH + 6.0, 0.0), TEXT_SIZE, theme::MUTED));
        (key.width, key.height) = (key.width.max(at.x + width), at.y + LINE_HEIGHT / 2.0);
        at.x += width + 16.0;
    }
    key
}
