//! Drawings as pixels, one to a unit. They are painted a band at a time, so that no whole picture is held in colour.

use loyd::Error;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, StrokeDash, Transform};

use super::cannot_encode;
use crate::drawing::{Colour, Drawing, Item, Motion, Placement, Point, Rect, Segment, Shape, bounds_of};

const BAND_PIXELS: usize = 1 << 20;

pub(super) fn whole_area(drawing: &Drawing) -> Rect {
    Rect::new(0.0, 0.0, drawing.width.ceil(), drawing.height.ceil())
}

pub(super) fn pixel_count(area: Rect) -> usize {
    area.width() as usize * area.height() as usize
}

/// The memory of the largest of the [`bands`] of `area`.
pub(super) fn band_bytes(area: Rect) -> usize {
    4 * pixel_count(area).min(BAND_PIXELS)
}

/// `area` in runs of whole rows, from the top.
pub(super) fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    let (rows, height) = (BAND_PIXELS / (area.width() as usize).max(1), area.height() as usize);
    let band =
        move |top: usize| Rect::new(area.min.x, area.min.y + top as f32, area.width(), rows.min(height - top) as f32);
    (0..height).step_by(rows.max(1)).map(band)
}

/// The pixels of one area, whose corners must be whole.
pub(super) struct Canvas {
    pixmap: Pixmap,
    area: Rect,
}

impl Canvas {
    pub fn white(area: Rect) -> Result<Self, Error> {
        let pixmap = Pixmap::new(area.width() as u32, area.height() as u32);
        let mut pixmap = pixmap.ok_or_else(|| cannot_encode("it has no pixels"))?;
        pixmap.fill(Color::WHITE);
        Ok(Self { pixmap, area })
    }

    /// The part of `drawing` in `area`, without the groups that move.
    pub fn still(drawing: &Drawing, area: Rect) -> Result<Self, Error> {
        let mut canvas = Self::white(area)?;
        canvas.paint(&drawing.items, Placement::IN_PLACE);
        Ok(canvas)
    }

    /// Row by row, as red, green, blue and an opaque alpha.
    pub fn pixels(&mut self) -> &mut [[u8; 4]] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    pub fn shows(&self, bounds: Rect) -> bool {
        bounds.overlaps(self.area)
    }

    /// Paints `items`, less any groups among them that move.
    pub fn paint(&mut self, items: &[Item], placement: Placement) {
        let area = self.area;
        for item in items.iter().filter(|item| placement.of_rect(item.bounds()).overlaps(area)) {
            match item {
                Item::Shape(shape) => self.shape(shape, placement),
                Item::Text(text) => self.shape(&text.outline().filled(text.colour), placement),
                Item::Group(group) if matches!(group.motion, Motion::Still) => {
                    self.paint(&group.items, placement.of(group.placement));
                }
                Item::Group(_) => {}
            }
        }
    }

    fn shape(&mut self, shape: &Shape, placement: Placement) {
        // One path can hold the grid of a whole board. A subpath changes no pixel outside its own bounds.
        let reach = shape.stroke.map_or(0.0, |stroke| stroke.width / 2.0);
        let subpaths = shape.path.0.chunk_by(|_, next| !matches!(next, Segment::Move(_)));
        let is_seen = |subpath: &&[Segment]| self.shows(placement.of_rect(bounds_of(subpath).grown(reach)).grown(1.0));
        let Some(path) = skia_path(subpaths.filter(is_seen).flatten()) else { return };
        let Point { x, y } = placement.offset - self.area.min;
        let transform = Transform::from_row(placement.scale, 0.0, 0.0, placement.scale, x, y);
        if let Some(colour) = shape.fill {
            self.pixmap.fill_path(&path, &skia_paint(colour), FillRule::Winding, transform, None);
        }
        if let Some(stroke) = shape.stroke {
            let pen = tiny_skia::Stroke {
                width: stroke.width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash: stroke.dash.and_then(|dash| StrokeDash::new(vec![dash, dash], 0.0)),
                ..tiny_skia::Stroke::default()
            };
            self.pixmap.stroke_path(&path, &skia_paint(stroke.colour), &pen, transform, None);
        }
    }
}

fn skia_paint(colour: Colour) -> Paint<'static> {
    let ([red, green, blue], mut paint) = (colour.channels(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn skia_path<'a>(segments: impl Iterator<Item = &'a Segment>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for segment in segments {
        match segment {
            Segment::Move(end) => path.move_to(end.x, end.y),
            Segment::Line(end) => path.line_to(end.x, end.y),
            Segment::Curve(first, second, end) => path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::Board;

    #[test]
    fn painting_in_strips_gives_the_whole_picture() {
        for name in ["klondike", "climb-12", "fifteen"] {
            let drawing = Board::new(&loyd::catalogue::get(name).unwrap().scene()).with_route(&[], 1);
            let area = whole_area(&drawing);
            let strip = |top: usize| Rect::new(0.0, top as f32, area.width(), 37.0);
            let strips =
                (0..area.height() as usize).step_by(37).map(|top| Canvas::still(&drawing, strip(top)).unwrap());
            let joined = strips.flat_map(|mut canvas| canvas.pixels().to_vec());
            let mut whole = Canvas::still(&drawing, area).unwrap();
            let worst = whole.pixels().iter().zip(joined).map(|(one, other)| one[1].abs_diff(other[1])).max();
            // A curve that is cut at the edge of a strip is smoothed a little differently.
            assert!(worst < Some(80), "{name}: {worst:?}");
        }
    }

    #[test]
    fn bands_cover_an_area_once() {
        let tops: Vec<_> = bands(Rect::new(5.0, 10.0, 4096.0, 600.0)).map(|band| (band.min.y, band.max.y)).collect();
        assert_eq!(tops, [(10.0, 266.0), (266.0, 522.0), (522.0, 610.0)]);
    }
}
