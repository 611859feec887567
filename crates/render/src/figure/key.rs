//! The key to the marks on a board.

use loyd::instructions::Sentence;
use loyd::scene::{Colour, Ground, PieceStyle, Scene};

use super::arrow_cell;
use super::board::Board;
use super::ground::{exit_arrow, gate_stripes, goal_mark, star, start_mark};
use super::pieces::{joint, marker};
use crate::drawing::{Drawing, Item, Path, Point, Rect, Text, font, point};
use crate::survey::{GoalView, arrow_colours, goal_view, has_arrows, has_ground, is_home, is_joined};
use crate::wording::Wording;
use crate::{phrases, theme};

const TEXT_SIZE: f32 = 12.0;
const SWATCH: f32 = 14.0;
const LINE_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Start,
    StartFrame,
    Arrows(Colour),
    Here,
    Goal,
    Exit,
    GoalPlace,
    Opening,
    Wall,
    Gate,
    AtHome,
    Joined,
}

fn marks(scene: &Scene) -> impl Iterator<Item = (Mark, Sentence)> {
    let (squares, pieces) = (&scene.squares, &scene.pieces);
    let seeker = match goal_view(scene) {
        // A crop may leave the whole goal out.
        GoalView::Place(piece) if piece.goal != Some(Vec::new()) => Some(&*piece.label),
        _ => None,
    };
    let start = if has_arrows(scene) { Mark::StartFrame } else { Mark::Start };
    let candidates = [
        (start, phrases::START, squares.iter().any(|square| square.start)),
        (Mark::Here, phrases::HERE, Board::new(scene).pieces().any(|piece| piece.style == PieceStyle::Marker)),
        (Mark::Goal, phrases::GOAL, squares.iter().any(|square| square.goal && square.ground != Ground::Exit)),
        (Mark::Exit, phrases::EXIT, has_ground(scene, Ground::Exit)),
        (Mark::GoalPlace, phrases::GOAL_OF, seeker.is_some()),
        (Mark::Opening, phrases::EXIT, seeker.is_some() && scene.exit.is_some()),
        (Mark::Wall, phrases::WALL, has_ground(scene, Ground::Wall)),
        (Mark::Gate, phrases::GATE, has_ground(scene, Ground::Gate)),
        (Mark::AtHome, phrases::IN_PLACE, pieces.iter().any(|piece| piece.style == PieceStyle::Tile && is_home(piece))),
        (Mark::Joined, phrases::JOINED, pieces.iter().any(is_joined)),
    ];
    let used = candidates.into_iter().filter(|&(.., used)| used).map(|(mark, meaning, _)| (mark, meaning));
    let colours = arrow_colours(scene)
        .map(|colour| (Mark::Arrows(colour), [phrases::RED, phrases::YELLOW, phrases::BLUE][colour as usize]));
    used.chain(colours).map(move |(mark, meaning)| {
        (mark, meaning.with(seeker.filter(|_| mark == Mark::GoalPlace).unwrap_or_default()))
    })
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
        Mark::Opening => vec![exit_arrow(at, point(1.0, 0.0), 0.6 * radius).into()],
        Mark::Wall => vec![plate(theme::WALL)],
        Mark::Gate => vec![gate_stripes(square, 2).filled(theme::ACCENT).into()],
        Mark::AtHome => vec![plate(theme::TILE_HOME.fill)],
        Mark::Joined => vec![joint(at, radius - 0.5, theme::INK)],
    }
}

/// The marks that `scenes` use, in lines no wider than `room`. It has no height if there are none.
pub(crate) fn key(scenes: &[&Scene], room: f32, wording: &Wording) -> Drawing {
    let mut used: Vec<(Mark, Sentence)> = Vec::new();
    for (mark, meaning) in scenes.iter().flat_map(|scene| marks(scene)) {
        match used.iter_mut().find(|(known, _)| *known == mark) {
            // The pieces that seek their goals have different labels.
            Some((_, known)) if *known != meaning => *known = phrases::GOAL.into(),
            Some(_) => {}
            None => used.push((mark, meaning)),
        }
    }
    let (mut key, mut at) = (Drawing::default(), point(0.0, LINE_HEIGHT / 2.0));
    for (mark, meaning) in used {
        let meaning = wording.say(&meaning);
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
