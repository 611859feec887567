//! An animation as sprites over a background that is painted once, so that a frame costs only its dirty rectangles.
//!
//! Every group that moves is taken to lie over all that is still.

use loyd::{Budget, Error};

use super::palette::{Histogram, Palette};
use super::raster::{Canvas, band_bytes, bands, pixel_count, whole_area};
use crate::drawing::{Drawing, Group, Item, Motion, Placement, Rect, Time, point};

/// A large board repeats itself, so this many of its bands are enough to choose a palette.
const SAMPLED_BANDS: usize = 4;

/// A group that moves or blinks.
struct Sprite<'a> {
    group: &'a Group,
    outer: Placement,
    /// Where it is now, or `None` while it is hidden.
    placement: Option<Placement>,
}

impl Sprite<'_> {
    /// It slides by whole pixels, which keeps it sharp and lets GIF compress it.
    fn placement_at(&self, time: Time) -> Option<Placement> {
        let placement = self.outer.of(self.group.placement_at(time)?);
        let at_rest = self.outer.of(self.group.placement).offset;
        Some(Placement { offset: at_rest + (placement.offset - at_rest).rounded(), ..placement })
    }

    fn paint(&self, placement: Option<Placement>, canvas: &mut Canvas) {
        if let Some(placement) = placement.filter(|placement| canvas.shows(placement.of_rect(self.group.bounds))) {
            canvas.paint(&self.group.items, placement);
        }
    }
}

fn find_sprites<'a>(items: &'a [Item], outer: Placement, sprites: &mut Vec<Sprite<'a>>) {
    for item in items {
        let Item::Group(group) = item else { continue };
        match group.motion {
            Motion::Still => find_sprites(&group.items, outer.of(group.placement), sprites),
            _ => sprites.push(Sprite { group, outer, placement: None }),
        }
    }
}

/// What a viewer shows, as indices into a palette.
pub(super) struct Screen<'a> {
    pub area: Rect,
    pub palette: Palette,
    pub shown: Vec<u8>,
    /// Empty if there are no sprites.
    background: Vec<u8>,
    sprites: Vec<Sprite<'a>>,
    /// What is left beside this screen.
    pub budget: Budget,
}

impl<'a> Screen<'a> {
    /// The screen at time 0.
    pub fn new(drawing: &'a Drawing, budget: &Budget) -> Result<Self, Error> {
        let (area, mut sprites) = (whole_area(drawing), Vec::new());
        find_sprites(&drawing.items, Placement::IN_PLACE, &mut sprites);
        let planes = if sprites.is_empty() { 1 } else { 2 };
        let budget = budget.reserve(planes * pixel_count(area) + band_bytes(area) / 4 * 5)?;
        // The palette suits the first frame, and the last painted over it.
        let mut samples = Histogram::default();
        for band in bands(area).step_by(bands(area).count().div_ceil(SAMPLED_BANDS).max(1)) {
            budget.check()?;
            let mut canvas = Canvas::still(drawing, band)?;
            let last = drawing.duration.saturating_sub(1);
            sprites.iter().for_each(|sprite| sprite.paint(sprite.placement_at(0), &mut canvas));
            samples.add(canvas.pixels());
            sprites.iter().for_each(|sprite| sprite.paint(sprite.placement_at(last), &mut canvas));
            samples.add(canvas.pixels());
        }
        let (mut palette, mut shown) = (Palette::new(&drawing.items, samples), Vec::with_capacity(pixel_count(area)));
        let mut background = Vec::with_capacity((planes - 1) * pixel_count(area));
        sprites.iter_mut().for_each(|sprite| sprite.placement = sprite.placement_at(0));
        for band in bands(area) {
            budget.check()?;
            let mut canvas = Canvas::still(drawing, band)?;
            if !sprites.is_empty() {
                palette.quantize(canvas.pixels(), &mut background);
            }
            sprites.iter().for_each(|sprite| sprite.paint(sprite.placement, &mut canvas));
            palette.quantize(canvas.pixels(), &mut shown);
        }
        Ok(Self { area, palette, shown, background, sprites, budget })
    }

    /// Moves the sprites on to `time`, and returns the areas that need to be [repainted](Self::repaint).
    pub fn advance(&mut self, time: Time) -> Vec<Rect> {
        let mut dirty: Vec<Rect> = Vec::new();
        for sprite in &mut self.sprites {
            let (before, now) = (sprite.placement, sprite.placement_at(time));
            if before != now {
                sprite.placement = now;
                let places = before.into_iter().chain(now).map(|place| place.of_rect(sprite.group.bounds));
                let Some(area) = whole_pixels(places.fold(Rect::EMPTY, Rect::union), self.area) else { continue };
                // A caption lies where the last one did, and the two are cheaper to repaint as one.
                match dirty.last_mut() {
                    Some(last) if pixel_count(last.union(area)) <= pixel_count(*last) + pixel_count(area) => {
                        *last = last.union(area);
                    }
                    _ => dirty.push(area),
                }
            }
        }
        dirty
    }

    /// Repaints `areas`, and returns the pixels of `extent`, which holds them all. Those that are as before are
    /// transparent.
    pub fn repaint(&mut self, areas: &[Rect], extent: Rect) -> Result<Vec<u8>, Error> {
        let (mut changes, mut painted) = (vec![Palette::TRANSPARENT; pixel_count(extent)], Vec::new());
        for band in areas.iter().copied().flat_map(bands) {
            self.budget.check()?;
            let (mut canvas, width) = (Canvas::white(band)?, band.width() as usize);
            let start = |row: usize, within: Rect| {
                let corner = band.min - within.min;
                (corner.y as usize + row) * within.width() as usize + corner.x as usize
            };
            for (row, pixels) in canvas.pixels().chunks_mut(width).enumerate() {
                let behind = &self.background[start(row, self.area)..];
                pixels.iter_mut().zip(behind).for_each(|(pixel, &index)| *pixel = self.palette.pixel(index));
            }
            self.sprites.iter().for_each(|sprite| sprite.paint(sprite.placement, &mut canvas));
            painted.clear();
            self.palette.quantize(canvas.pixels(), &mut painted);
            for (row, painted) in painted.chunks(width).enumerate() {
                let shown = &mut self.shown[start(row, self.area)..][..width];
                if shown == painted {
                    continue;
                }
                let pairs = shown.iter_mut().zip(&mut changes[start(row, extent)..]);
                for ((shown, change), &index) in pairs.zip(painted).filter(|((shown, _), index)| **shown != **index) {
                    (*shown, *change) = (index, index);
                }
            }
        }
        Ok(changes)
    }
}

/// The pixels of `screen` that `area` touches.
fn whole_pixels(area: Rect, screen: Rect) -> Option<Rect> {
    let Rect { min, max } = area.grown(1.0);
    area.overlaps(screen).then(|| Rect {
        min: point(min.x.floor().max(0.0), min.y.floor().max(0.0)),
        max: point(max.x.ceil().min(screen.max.x), max.y.ceil().min(screen.max.y)),
    })
}
