//! GIF. Each frame repaints only the groups that changed, and stores only the pixels that did.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use loyd::{Budget, Error};

use super::cannot_encode;
use super::palette::Palette;
use super::raster::{paint, placement_in_pixels, whole_area};
use crate::drawing::{Drawing, Item, Motion, Placement, Rect, Time, point};

const FRAME_TIME: Time = 5;

pub(crate) fn encode(drawing: &Drawing, budget: &Budget) -> Result<Vec<u8>, Error> {
    let mut screen = Screen::new(drawing)?;
    let (width, height) = (screen.area.width() as u16, screen.area.height() as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &screen.palette.table()).map_err(cannot_encode)?;
    if drawing.duration > 0 {
        encoder.set_repeat(Repeat::Infinite).map_err(cannot_encode)?;
    }
    // A frame is written only when the next one shows how long it lasts.
    let (mut waiting, mut since) = (Frame { transparent: None, ..frame(screen.area, screen.shown.clone()) }, 0);
    let mut write = |frame: Frame<'_>, delay: Time| {
        encoder.write_frame(&Frame { delay: delay as u16, ..frame }).map_err(cannot_encode)
    };
    for time in (FRAME_TIME..drawing.duration).step_by(FRAME_TIME as usize) {
        budget.check()?;
        if let Some(next) = screen.advance(time)? {
            write(std::mem::replace(&mut waiting, next), time - since)?;
            since = time;
        }
    }
    write(waiting, drawing.duration - since)?;
    encoder.into_inner().map_err(cannot_encode)
}

fn frame(area: Rect, indices: Vec<u8>) -> Frame<'static> {
    Frame {
        left: area.min.x as u16,
        top: area.min.y as u16,
        width: area.width() as u16,
        height: area.height() as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(Palette::TRANSPARENT),
        buffer: indices.into(),
        ..Frame::default()
    }
}

/// What a viewer shows after the frames so far.
struct Screen<'a> {
    drawing: &'a Drawing,
    area: Rect,
    palette: Palette,
    shown: Vec<u8>,
}

impl<'a> Screen<'a> {
    fn new(drawing: &'a Drawing) -> Result<Self, Error> {
        let area = whole_area(drawing);
        let first = paint(drawing, area, 0)?;
        let last = if drawing.duration > 0 { paint(drawing, area, drawing.duration - 1)? } else { Vec::new() };
        let mut palette = Palette::new(&drawing.items, &[&first, &last]);
        let shown = palette.indices(&first);
        Ok(Self { drawing, area, palette, shown })
    }

    /// The frame that leads from the one before to `time`, if anything has changed.
    fn advance(&mut self, time: Time) -> Result<Option<Frame<'static>>, Error> {
        let mut areas = Vec::new();
        find_changes(&self.drawing.items, Placement::IN_PLACE, [time - FRAME_TIME, time], &mut areas);
        let areas: Vec<_> = areas.into_iter().filter_map(|area| self.whole_pixels(area)).collect();
        let Some(extent) = areas.iter().copied().reduce(Rect::union) else { return Ok(None) };
        let mut changes = vec![Palette::TRANSPARENT; extent.width() as usize * extent.height() as usize];
        for area in areas {
            let indices = self.palette.indices(&paint(self.drawing, area, time)?);
            for (row, painted) in indices.chunks(area.width() as usize).enumerate() {
                let start = |within: Rect| {
                    let corner = area.min - within.min;
                    (corner.y as usize + row) * within.width() as usize + corner.x as usize
                };
                let pairs = self.shown[start(self.area)..].iter_mut().zip(&mut changes[start(extent)..]);
                for ((shown, change), &index) in pairs.zip(painted).filter(|((shown, _), index)| **shown != **index) {
                    (*shown, *change) = (index, index);
                }
            }
        }
        Ok(Some(frame(extent, changes)))
    }

    /// The pixels of the screen that `area` touches.
    fn whole_pixels(&self, area: Rect) -> Option<Rect> {
        let (Rect { min, max }, limit) = (area.grown(1.0), self.area.max);
        area.overlaps(self.area).then(|| Rect {
            min: point(min.x.floor().max(0.0), min.y.floor().max(0.0)),
            max: point(max.x.ceil().min(limit.x), max.y.ceil().min(limit.y)),
        })
    }
}

/// Adds the area of each group that is not the same at both `times`.
fn find_changes(items: &[Item], outer: Placement, times: [Time; 2], areas: &mut Vec<Rect>) {
    for item in items {
        let Item::Group(group) = item else { continue };
        if let Motion::Still = group.motion {
            find_changes(&group.items, outer.of(group.placement), times, areas);
            continue;
        }
        let [before, now] = times.map(|time| placement_in_pixels(group, outer, time));
        if before != now {
            areas.extend(before.into_iter().chain(now).map(|place| place.of_rect(group.bounds)).reduce(Rect::union));
        }
    }
}
