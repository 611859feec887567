//! GIF. Each frame stores only the pixels that changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use loyd::{Budget, Error};

use super::cannot_encode;
use super::palette::Palette;
use super::raster::pixel_count;
use super::screen::Screen;
use crate::drawing::{Drawing, Rect, Time};

const FRAME_TIME: Time = 5;
/// Browsers lengthen a shorter delay to a tenth of a second.
const SHORTEST_DELAY: Time = 2;
/// Changes are written as two frames if that leaves out this many unchanged pixels.
const PIXELS_WORTH_A_FRAME: usize = 1 << 16;

pub(crate) fn encode(drawing: &Drawing, budget: &Budget) -> Result<Vec<u8>, Error> {
    let mut screen = Screen::new(drawing, budget)?;
    let (width, height) = (screen.area.width() as u16, screen.area.height() as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &screen.palette.table()).map_err(cannot_encode)?;
    if drawing.duration > 0 {
        encoder.set_repeat(Repeat::Infinite).map_err(cannot_encode)?;
    }
    // A frame is written only when the next one shows how long it lasts.
    let (mut waiting, mut since) = (Frame { transparent: None, ..frame(screen.area, &screen.shown) }, 0);
    let write = |encoder: &mut Encoder<_>, frame: Frame<'_>, delay: Time| {
        encoder.write_lzw_pre_encoded_frame(&Frame { delay: delay as u16, ..frame }).map_err(cannot_encode)
    };
    for time in (FRAME_TIME..drawing.duration).step_by(FRAME_TIME as usize) {
        let mut dirty = screen.advance(time);
        for (areas, time) in clusters(&mut dirty).zip([time, time + SHORTEST_DELAY]) {
            let extent = extent(areas);
            screen.budget.check_memory(encoder.get_ref().capacity() + pixel_count(extent))?;
            let next = trimmed_frame(extent, &screen.repaint(areas, extent)?);
            write(&mut encoder, std::mem::replace(&mut waiting, next), time - since)?;
            since = time;
        }
    }
    write(&mut encoder, waiting, drawing.duration.saturating_sub(since))?;
    encoder.into_inner().map_err(cannot_encode)
}

/// As [`frame`], without the unchanged rows at the top and the bottom. At least one row is left.
fn trimmed_frame(area: Rect, indices: &[u8]) -> Frame<'static> {
    let width = area.width() as usize;
    let has_changes = |row: &[u8]| row.iter().any(|&index| index != Palette::TRANSPARENT);
    let first = indices.chunks(width).position(has_changes).unwrap_or(0);
    let rows = indices.chunks(width).rposition(has_changes).unwrap_or(0) + 1 - first;
    let trimmed = Rect::new(area.min.x, area.min.y + first as f32, area.width(), rows as f32);
    frame(trimmed, &indices[first * width..][..rows * width])
}

/// A frame that is already compressed.
fn frame(area: Rect, indices: &[u8]) -> Frame<'static> {
    let mut pixels = Frame { buffer: indices.into(), ..Frame::default() };
    pixels.make_lzw_pre_encoded();
    Frame {
        left: area.min.x as u16,
        top: area.min.y as u16,
        width: area.width() as u16,
        height: area.height() as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(Palette::TRANSPARENT),
        buffer: pixels.buffer.into_owned().into(),
        ..Frame::default()
    }
}

fn extent(areas: &[Rect]) -> Rect {
    areas.iter().copied().fold(Rect::EMPTY, Rect::union)
}

/// The areas for each of up to two frames. A frame is one rectangle, and one that held both the caption and a
/// move at the foot of the board would hold the whole board.
fn clusters(areas: &mut [Rect]) -> impl Iterator<Item = &[Rect]> {
    areas.sort_by(|one, other| one.min.y.total_cmp(&other.min.y));
    let pixels = |areas: &[Rect]| if areas.is_empty() { 0 } else { pixel_count(extent(areas)) };
    let cost = |&cut: &usize| pixels(&areas[..cut]) + pixels(&areas[cut..]) + cut.min(1) * PIXELS_WORTH_A_FRAME;
    let (upper, lower) = areas.split_at((0..areas.len()).min_by_key(cost).unwrap_or(0));
    [upper, lower].into_iter().filter(|areas| !areas.is_empty())
}
