//! PNG, compressed as each band is painted.

use std::cell::RefCell;
use std::io::{self, Write};

use loyd::{Budget, Error};

use super::cannot_encode;
use super::raster::{Canvas, band_bytes, bands, whole_area};
use crate::drawing::Drawing;

const CHUNK_BYTES: usize = 1 << 16;

pub(crate) fn encode(drawing: &Drawing, budget: &Budget) -> Result<Vec<u8>, Error> {
    let (area, file) = (whole_area(drawing), RefCell::new(Vec::new()));
    let budget = budget.reserve(band_bytes(area))?;
    let mut encoder = png::Encoder::new(Shared(&file), area.width() as u32, area.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours and repeated shapes compress best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(cannot_encode)?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES).map_err(cannot_encode)?;
    for band in bands(area) {
        budget.check()?;
        budget.check_memory(file.borrow().capacity())?;
        let mut canvas = Canvas::still(drawing, band)?;
        let (count, bytes) = (canvas.pixels().len(), canvas.pixels().as_flattened_mut());
        (0..count).for_each(|pixel| bytes.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
        stream.write_all(&bytes[..3 * count]).map_err(cannot_encode)?;
    }
    stream.finish().map_err(cannot_encode)?;
    writer.finish().map_err(cannot_encode)?;
    Ok(file.into_inner())
}

/// Lets the file be measured while the encoder holds it.
struct Shared<'a>(&'a RefCell<Vec<u8>>);

impl Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
