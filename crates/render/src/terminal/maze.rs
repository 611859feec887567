//! A maze in the terminal: its numbers or arrows, with brackets round the cells that matter.

use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use loyd::Cell;
use loyd::scene::{Colour, Ground, Move, Scene, Square};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::{FAINT, KeyEntry};
use crate::survey::{arrow_colours, has_ground};

const EXIT: Style = AnsiColor::Green.on_default();

/// Why a cell stands out. If several apply, the first is shown.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Start,
    Here,
    Goal,
    Route,
}

impl Mark {
    const ALL: [Self; 4] = [Self::Start, Self::Here, Self::Goal, Self::Route];

    /// Its brackets with a space between, its colour and its meaning.
    fn look(self) -> (&'static str, Style, &'static str) {
        let inverse = |colour: AnsiColor| colour.on_default().bold().invert();
        match self {
            Self::Start => ("( )", inverse(AnsiColor::Red), "start"),
            Self::Here => ("> <", inverse(AnsiColor::Yellow), "here"),
            Self::Goal => ("{ }", inverse(AnsiColor::Green), "goal"),
            Self::Route => ("[ ]", inverse(AnsiColor::Cyan), "route"),
        }
    }
}

pub(super) fn draw(scene: &Scene, moves: &[Move]) -> (Canvas, Vec<KeyEntry>) {
    let marks = marks(scene, moves);
    let digits = scene.squares.iter().map(|square| content(square).width()).max().unwrap_or(1);
    let pitch = (digits + 2).max(scene.size.columns.to_string().len() + 1);
    let margin = scene.size.rows.to_string().len() + 2;
    let mut canvas = Canvas::default();
    for column in 0..scene.size.columns {
        canvas.write(0, margin + column * pitch, &format!("{:>1$}", column + 1, pitch - 1), FAINT);
    }
    for row in 0..scene.size.rows {
        canvas.write(row + 1, 0, &format!("{:>1$}", format!("r{}", row + 1), margin - 1), FAINT);
    }
    canvas.write(0, margin - 2, "c", FAINT);
    for ((cell, square), mark) in scene.size.cells().zip(&scene.squares).zip(&marks) {
        let coloured = square.arrows.and_then(|arrows| arrows.colour).map_or(Style::new(), style_of);
        let plain = if square.ground == Ground::Exit { EXIT } else { coloured };
        let (brackets, style, _) = mark.map_or(("   ", plain, ""), Mark::look);
        let text = format!("{}{}{}", &brackets[..1], content(square), &brackets[2..]);
        let text = text.trim_end();
        let right = margin + (cell.column + 1) * pitch - usize::from(mark.is_none());
        canvas.write(cell.row + 1, right - text.width(), text, style);
    }
    (canvas, key(scene, &marks))
}

fn marks(scene: &Scene, moves: &[Move]) -> Vec<Option<Mark>> {
    let landings: HashSet<&Cell> = moves.iter().filter_map(|one| one.path.last()).collect();
    let mark = |(cell, square): (Cell, &Square)| {
        Mark::ALL.into_iter().find(|mark| match mark {
            Mark::Start => square.start,
            Mark::Here => scene.pieces.iter().any(|marker| marker.cells.contains(&cell)),
            Mark::Goal => square.goal && square.ground != Ground::Exit,
            Mark::Route => landings.contains(&cell),
        })
    };
    scene.size.cells().zip(&scene.squares).map(mark).collect()
}

fn style_of(colour: Colour) -> Style {
    [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::BrightBlue][colour as usize].on_default()
}

fn content(square: &Square) -> String {
    if let Some(arrows) = square.arrows {
        return arrows
            .colour
            .map(Colour::letter)
            .into_iter()
            .chain(arrows.directions().map(|way| way.arrow()))
            .collect();
    }
    match (square.number, square.ground) {
        (Some(number), _) => number.to_string(),
        (None, Ground::Exit) => "x".into(),
        (None, Ground::Wall) => "#".into(),
        (None, Ground::Outside) => String::new(),
        (None, _) if square.goal => "G".into(),
        (None, _) => ".".into(),
    }
}

fn key(scene: &Scene, marks: &[Option<Mark>]) -> Vec<KeyEntry> {
    let used = Mark::ALL.into_iter().filter(|&mark| marks.contains(&Some(mark))).map(Mark::look);
    let exit = has_ground(scene, Ground::Exit).then(|| KeyEntry::new(" x ", EXIT, "exit"));
    let key_mark = |colour: Colour| [" R ", " Y ", " B "][colour as usize];
    let colours = arrow_colours(scene).map(|colour| KeyEntry::new(key_mark(colour), style_of(colour), colour.word()));
    used.map(|(brackets, style, meaning)| KeyEntry::new(brackets, style, meaning)).chain(exit).chain(colours).collect()
}
