//! Drawings as pixels, one to a unit, and PNG.

use loyd::Error;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, StrokeDash, Transform};

use super::cannot_encode;
use crate::drawing::{Colour, Drawing, Group, Item, Motion, Placement, Point, Rect, Segment, Shape, Time};

/// The pixels of `area` at `time`, row by row, as red, green, blue and an opaque alpha. Its corners must be whole.
pub(super) fn paint(drawing: &Drawing, area: Rect, time: Time) -> Result<Vec<u8>, Error> {
    let pixmap = Pixmap::new(area.width() as u32, area.height() as u32);
    let mut painter = Painter { pixmap: pixmap.ok_or_else(|| cannot_encode("it has no pixels"))?, area, time };
    painter.pixmap.fill(Color::WHITE);
    painter.items(&drawing.items, Placement::IN_PLACE);
    Ok(painter.pixmap.take())
}

pub(super) fn whole_area(drawing: &Drawing) -> Rect {
    Rect::new(0.0, 0.0, drawing.width.ceil(), drawing.height.ceil())
}

/// Where `group` is in pixels. It slides by whole pixels, which keeps it sharp and lets GIF compress it.
pub(super) fn placement_in_pixels(group: &Group, outer: Placement, time: Time) -> Option<Placement> {
    let placement = outer.of(group.placement_at(time)?);
    let Motion::Slide(_) = group.motion else { return Some(placement) };
    let at_rest = outer.of(group.placement).offset;
    Some(Placement { offset: at_rest + (placement.offset - at_rest).rounded(), ..placement })
}

pub(crate) fn encode_png(drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let area = whole_area(drawing);
    let mut pixels = paint(drawing, area, 0)?;
    let count = pixels.len() / 4;
    (0..count).for_each(|pixel| pixels.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, area.width() as u32, area.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours and repeated shapes compress best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(cannot_encode)?;
    writer.write_image_data(&pixels[..3 * count]).and_then(|()| writer.finish()).map_err(cannot_encode)?;
    Ok(file)
}

struct Painter {
    pixmap: Pixmap,
    area: Rect,
    time: Time,
}

impl Painter {
    fn items(&mut self, items: &[Item], placement: Placement) {
        let area = self.area;
        for item in items.iter().filter(|item| placement.of_rect(item.bounds()).overlaps(area)) {
            match item {
                Item::Shape(shape) => self.shape(shape, placement),
                Item::Text(text) => self.shape(&text.outline().filled(text.colour), placement),
                Item::Group(group) => {
                    if let Some(inner) = placement_in_pixels(group, placement, self.time) {
                        self.items(&group.items, inner);
                    }
                }
            }
        }
    }

    fn shape(&mut self, shape: &Shape, placement: Placement) {
        let Some(path) = skia_path(&shape.path.0) else { return };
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

fn skia_path(segments: &[Segment]) -> Option<tiny_skia::Path> {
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
