//! SVG, animated with SMIL. It holds no script or style sheet, so it also plays inside an `<img>`.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use crate::drawing::{Align, Colour, Drawing, Group, Item, Motion, Path, Placement, Point, Segment, Shape, Text, Time};

const FONTS: &str = "Inter, 'Helvetica Neue', Helvetica, Arial, sans-serif";
/// The curve that [`Motion::at`] follows.
const EASING: &str = ".333 0 .667 1";
/// Every viewer has a font for the characters below this.
const END_OF_COMMON_LETTERS: char = '\u{500}';

pub(crate) fn encode(drawing: &Drawing, title: &str) -> String {
    Document { drawing, title }.to_string()
}

struct Document<'a> {
    drawing: &'a Drawing,
    title: &'a str,
}

impl Display for Document<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (Number(self.drawing.width), Number(self.drawing.height));
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(out, r#"viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" font-weight="500" "#)?;
        writeln!(out, r#"stroke-linecap="round" stroke-linejoin="round">"#)?;
        writeln!(out, "<title>{}</title>", Escaped(self.title))?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, Colour::WHITE)?;
        self.items(out, &self.drawing.items)?;
        writeln!(out, "</svg>")
    }
}

impl Document<'_> {
    fn items(&self, out: &mut Formatter<'_>, items: &[Item]) -> fmt::Result {
        items.iter().try_for_each(|item| match item {
            Item::Shape(shape) => write_shape(out, shape),
            Item::Text(text) => write_text(out, text),
            Item::Group(group) => self.group(out, group),
        })
    }

    fn group(&self, out: &mut Formatter<'_>, group: &Group) -> fmt::Result {
        write!(out, "<g")?;
        if group.placement != Placement::IN_PLACE {
            write!(out, r#" transform="translate({}) scale({})""#, group.placement.offset, group.placement.scale)?;
        }
        if group.motion.at(0).is_none() {
            write!(out, r#" visibility="hidden""#)?;
        }
        writeln!(out, ">")?;
        match &group.motion {
            Motion::Still => {}
            Motion::Slide(keys) => self.slide(out, keys)?,
            Motion::Shown(spans) => self.show(out, spans)?,
        }
        self.items(out, &group.items)?;
        writeln!(out, "</g>")
    }

    fn slide(&self, out: &mut Formatter<'_>, keys: &[(Time, Point)]) -> fmt::Result {
        let held = keys.last().map(|&(_, shift)| (self.drawing.duration, shift));
        let splines = vec![EASING; keys.len()].join(";");
        write!(out, r#"<animateTransform attributeName="transform" type="translate" additive="sum" "#)?;
        write!(out, r#"calcMode="spline" keySplines="{splines}" "#)?;
        self.keys(out, keys.iter().copied().chain(held))
    }

    fn show(&self, out: &mut Formatter<'_>, spans: &[Range<Time>]) -> fmt::Result {
        let hidden_at_first = spans.first().is_none_or(|span| span.start > 0).then_some((0, "hidden"));
        let changes = spans.iter().flat_map(|span| [(span.start, "visible"), (span.end, "hidden")]);
        write!(out, r#"<animate attributeName="visibility" calcMode="discrete" "#)?;
        self.keys(out, hidden_at_first.into_iter().chain(changes.filter(|change| change.0 < self.drawing.duration)))
    }

    /// Ends an animation element with its times and values.
    fn keys(&self, out: &mut Formatter<'_>, keys: impl Iterator<Item = (Time, impl Display)>) -> fmt::Result {
        let duration = f64::from(self.drawing.duration);
        let share = |time| (f64::from(time) / duration * 1e6).round() / 1e6;
        let (times, values): (Vec<_>, Vec<_>) =
            keys.map(|(time, value)| (share(time).to_string(), value.to_string())).unzip();
        write!(out, r#"keyTimes="{}" values="{}" "#, times.join(";"), values.join(";"))?;
        writeln!(out, r#"dur="{}s" repeatCount="indefinite"/>"#, duration / 100.0)
    }
}

fn write_shape(out: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    write!(out, r#"<path d="{}""#, shape.path)?;
    match shape.fill {
        Some(colour) => write!(out, r#" fill="{colour}""#)?,
        None => write!(out, r#" fill="none""#)?,
    }
    if let Some(stroke) = shape.stroke {
        write!(out, r#" stroke="{}" stroke-width="{}""#, stroke.colour, Number(stroke.width))?;
        stroke.dash.iter().try_for_each(|&dash| write!(out, r#" stroke-dasharray="{}""#, Number(dash)))?;
    }
    writeln!(out, "/>")
}

fn write_text(out: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    let (content, colour) = (Escaped(&text.content), text.colour);
    if text.content.chars().any(|letter| letter >= END_OF_COMMON_LETTERS && !"…−–—‘’“”".contains(letter))
    {
        return writeln!(out, r#"<path aria-label="{content}" fill="{colour}" d="{}"/>"#, text.outline());
    }
    let anchor = match text.align {
        Align::Left => "",
        Align::Centre => r#" text-anchor="middle""#,
        Align::Right => r#" text-anchor="end""#,
    };
    let (x, y, size) = (Number(text.anchor.x), Number(text.anchor.y), Number(text.size));
    writeln!(out, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{anchor}>{content}</text>"#)
}

/// Text that cannot become markup, without the characters that XML forbids.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => Ok(()),
            _ if letter.is_control() => Ok(()),
            _ => letter.fmt(out),
        })
    }
}

/// At most two decimal places.
struct Number(f32);

impl Display for Number {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(out)
    }
}

impl Display for Point {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Number(self.x), Number(self.y))
    }
}

impl Display for Colour {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

impl Display for Path {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Move(end) => write!(out, "M{end}"),
            Segment::Line(end) => write!(out, "L{end}"),
            Segment::Curve(first, second, end) => write!(out, "C{first} {second} {end}"),
            Segment::Close => out.write_str("Z"),
        })
    }
}
