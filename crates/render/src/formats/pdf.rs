//! PDF, one point to a unit. Text is set in the embedded font, so it can be searched and copied.

use std::collections::BTreeMap;

use loyd::{Budget, Error};
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use ttf_parser::GlyphId;

use crate::drawing::{Colour, Drawing, Item, Placement, Point, Segment, Shape, Text, font};
use crate::theme;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const INFORMATION: Ref = Ref::new(3);
const FONT: Ref = Ref::new(4);
const GLYPHS: Ref = Ref::new(5);
const FONT_DESCRIPTOR: Ref = Ref::new(6);
const FONT_FILE: Ref = Ref::new(7);
const TO_UNICODE: Ref = Ref::new(8);
/// Each page is followed by its contents.
const FIRST_PAGE: i32 = 9;

const FONT_NAME: Name<'static> = Name(b"LoydSans");
const GLYPH_ORDER: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The characters used so far, by their glyphs.
type Letters = BTreeMap<GlyphId, char>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Document<'a> {
    pub title: &'a str,
    pub author: &'a str,
    /// Whether every colour becomes a grey, which a printer makes with black ink alone.
    pub is_greyscale: bool,
}

pub(crate) fn encode(
    pages: impl IntoIterator<Item = Drawing>,
    document: Document<'_>,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let (mut pdf, mut letters, mut references) = (Pdf::new(), Letters::new(), Vec::new());
    for (drawing, number) in pages.into_iter().zip((FIRST_PAGE..).step_by(2)) {
        budget.check()?;
        budget.check_memory(pdf.len())?;
        let (reference, contents) = (Ref::new(number), Ref::new(number + 1));
        let mut page = pdf.page(reference);
        page.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, drawing.width, drawing.height)).contents(contents);
        page.resources().fonts().pair(FONT_NAME, FONT);
        page.finish();
        pdf.stream(contents, &compressed(&page_content(&drawing, document.is_greyscale, &mut letters)))
            .filter(Filter::FlateDecode);
        references.push(reference);
    }
    pdf.catalog(CATALOG).pages(PAGE_TREE);
    pdf.pages(PAGE_TREE).count(references.len() as i32).kids(references);
    let mut information = pdf.document_info(INFORMATION);
    information.title(TextStr(document.title)).creator(TextStr("loyd"));
    if !document.author.is_empty() {
        information.author(TextStr(document.author));
    }
    information.finish();
    embed_font(&mut pdf, &letters);
    Ok(pdf.finish())
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

fn page_content(drawing: &Drawing, is_greyscale: bool, letters: &mut Letters) -> Vec<u8> {
    let mut painter = Painter { content: Content::new(), is_greyscale, letters };
    // PDF's y grows upwards.
    painter.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, drawing.height]);
    painter.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    painter.items(&drawing.items);
    painter.content.finish().into_vec()
}

struct Painter<'a> {
    content: Content,
    is_greyscale: bool,
    letters: &'a mut Letters,
}

impl Painter<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(text) => self.text(text),
                Item::Group(group) => {
                    let Some(Placement { offset, scale }) = group.placement_at(0) else { continue };
                    self.content.save_state().transform([scale, 0.0, 0.0, scale, offset.x, offset.y]);
                    self.items(&group.items);
                    self.content.restore_state();
                }
            }
        }
    }

    fn set_fill(&mut self, colour: Colour) {
        match shares(colour) {
            _ if self.is_greyscale => self.content.set_fill_gray(luma(colour)),
            [red, green, blue] => self.content.set_fill_rgb(red, green, blue),
        };
    }

    fn shape(&mut self, shape: &Shape) {
        if shape.path.0.is_empty() {
            return;
        }
        shape.fill.into_iter().for_each(|colour| self.set_fill(colour));
        let content = &mut self.content;
        if let Some(stroke) = shape.stroke {
            match shares(stroke.colour) {
                _ if self.is_greyscale => content.set_stroke_gray(luma(stroke.colour)),
                [red, green, blue] => content.set_stroke_rgb(red, green, blue),
            };
            content.set_line_width(stroke.width).set_dash_pattern(stroke.dash, 0.0);
        }
        for segment in &shape.path.0 {
            match segment {
                Segment::Move(end) => content.move_to(end.x, end.y),
                Segment::Line(end) => content.line_to(end.x, end.y),
                Segment::Curve(one, two, end) => content.cubic_to(one.x, one.y, two.x, two.y, end.x, end.y),
                Segment::Close => content.close_path(),
            };
        }
        match (shape.fill, shape.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
    }

    fn text(&mut self, text: &Text) {
        let mut codes = Vec::new();
        for (glyph, letter) in text.content.chars().filter_map(|letter| Some((font::glyph(letter)?, letter))) {
            self.letters.insert(glyph, letter);
            codes.extend(glyph.0.to_be_bytes());
        }
        let Point { x, y } = text.origin();
        self.set_fill(text.colour);
        self.content.begin_text().set_font(FONT_NAME, text.size).set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
        self.content.show(Str(&codes)).end_text();
    }
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.channels().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

/// The grey of Rec. 601. Ink is made solid black, since a halftone would blur small print.
fn luma(colour: Colour) -> f32 {
    let [red, green, blue] = shares(colour);
    if colour == theme::INK { 0.0 } else { (299.0 * red + 587.0 * green + 114.0 * blue).round() / 1000.0 }
}

fn embed_font(pdf: &mut Pdf, letters: &Letters) {
    pdf.type0_font(FONT)
        .base_font(FONT_NAME)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(GLYPHS)
        .to_unicode(TO_UNICODE);
    let mut glyphs = pdf.cid_font(GLYPHS);
    glyphs.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(GLYPH_ORDER).font_descriptor(FONT_DESCRIPTOR);
    glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
    let (mut widths, mut to_unicode) = (glyphs.widths(), UnicodeCmap::new(Name(b"LoydSans-Unicode"), GLYPH_ORDER));
    for (&glyph, &letter) in letters {
        widths.consecutive(glyph.0, [font::advance(glyph)]);
        to_unicode.pair(glyph.0, letter);
    }
    widths.finish();
    glyphs.finish();
    pdf.cmap(TO_UNICODE, &to_unicode.finish());
    describe_font(pdf);
}

fn describe_font(pdf: &mut Pdf) {
    const STEM_WIDTH: f32 = 110.0;
    let bounds = font::FACE.global_bounding_box();
    pdf.font_descriptor(FONT_DESCRIPTOR)
        .name(FONT_NAME)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(bounds.x_min.into(), bounds.y_min.into(), bounds.x_max.into(), bounds.y_max.into()))
        .italic_angle(0.0)
        .ascent(font::FACE.ascender().into())
        .descent(font::FACE.descender().into())
        .cap_height(font::CAP_HEIGHT * font::EM)
        .stem_v(STEM_WIDTH)
        .font_file2(FONT_FILE);
    let file = compressed(font::FILE);
    pdf.stream(FONT_FILE, &file).filter(Filter::FlateDecode).pair(Name(b"Length1"), font::FILE.len() as i32);
}
