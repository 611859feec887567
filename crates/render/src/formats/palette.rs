//! The few colours that a GIF may use.

use std::collections::HashMap;

use crate::drawing::{Colour, Item};

/// With the transparent index, they fit in six bits, which compress better than eight.
const MAX_COLOURS: usize = 63;

/// How many pixels of each colour some samples hold.
#[derive(Default)]
pub(super) struct Histogram(HashMap<Colour, u64>);

impl Histogram {
    pub fn add(&mut self, pixels: &[[u8; 4]]) {
        runs(pixels).for_each(|(colour, count)| *self.0.entry(colour).or_default() += count as u64);
    }
}

pub(super) struct Palette {
    colours: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    /// The index of a pixel that keeps its colour from the frame before.
    pub const TRANSPARENT: u8 = MAX_COLOURS as u8;

    /// The colours that `items` name, and the blends in `samples` of their pixels that would be missed most.
    pub fn new(items: &[Item], samples: Histogram) -> Self {
        let mut colours = vec![Colour::WHITE];
        add_named_colours(items, &mut colours);
        colours.truncate(MAX_COLOURS);
        let missed = |(colour, count)| (colour, count, difference(colour, colours[nearest(&colours, colour)]));
        let mut blends: Vec<_> = samples.0.into_iter().map(missed).collect();
        while colours.len() < MAX_COLOURS
            && let Some(&(worst, _, 1..)) = blends.iter().max_by_key(|&&(colour, count, miss)| (count * miss, colour))
        {
            colours.push(worst);
            blends.iter_mut().for_each(|(colour, _, miss)| *miss = difference(*colour, worst).min(*miss));
        }
        Self { colours, nearest: HashMap::new() }
    }

    /// Red, green and blue for every index, the transparent one too.
    pub fn table(&self) -> Vec<u8> {
        let mut table: Vec<_> = self.colours.iter().flat_map(|colour| colour.channels()).collect();
        table.resize(3 * (MAX_COLOURS + 1), u8::MAX);
        table
    }

    pub fn pixel(&self, index: u8) -> [u8; 4] {
        let [red, green, blue] = self.colours[usize::from(index)].channels();
        [red, green, blue, u8::MAX]
    }

    /// Appends the index of the nearest colour to each of `pixels`.
    pub fn quantize(&mut self, pixels: &[[u8; 4]], indices: &mut Vec<u8>) {
        for (colour, count) in runs(pixels) {
            let index = *self.nearest.entry(colour).or_insert_with(|| nearest(&self.colours, colour) as u8);
            indices.resize(indices.len() + count, index);
        }
    }
}

fn add_named_colours(items: &[Item], colours: &mut Vec<Colour>) {
    for item in items {
        let named = match item {
            Item::Shape(shape) => [shape.fill, shape.stroke.map(|stroke| stroke.colour)],
            Item::Text(text) => [Some(text.colour), None],
            Item::Group(group) => {
                add_named_colours(&group.items, colours);
                continue;
            }
        };
        for colour in named.into_iter().flatten() {
            if !colours.contains(&colour) {
                colours.push(colour);
            }
        }
    }
}

/// Each run of like pixels, and its length.
fn runs(pixels: &[[u8; 4]]) -> impl Iterator<Item = (Colour, usize)> {
    let colour = |&[red, green, blue, _]: &[u8; 4]| Colour(u32::from_be_bytes([0, red, green, blue]));
    pixels.chunk_by(|one, next| one == next).map(move |run| (colour(&run[0]), run.len()))
}

fn nearest(colours: &[Colour], colour: Colour) -> usize {
    (0..colours.len()).min_by_key(|&index| difference(colours[index], colour)).unwrap_or(0)
}

fn difference(one: Colour, other: Colour) -> u64 {
    one.channels().into_iter().zip(other.channels()).map(|(one, other)| u64::from(one.abs_diff(other)).pow(2)).sum()
}
