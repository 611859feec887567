//! The drawing list that every format writes: shapes, text, and groups that may move.

pub(crate) mod font;
mod geometry;
mod motion;
mod path;

pub(crate) use self::geometry::{Placement, Point, Rect, point};
pub(crate) use self::motion::{FOR_EVER, Motion, Time};
pub(crate) use self::path::{Path, Segment, bounds_of};

/// Red, green and blue as `0xRRGGBB`. Nothing is translucent, which suits print and GIF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xff_ffff);

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

/// A line with round ends and joins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The length of each dash and of each gap.
    pub dash: Option<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub path: Path,
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

impl Path {
    pub fn filled(self, colour: Colour) -> Shape {
        Shape { path: self, fill: Some(colour), stroke: None }
    }

    pub fn stroked(self, colour: Colour, width: f32) -> Shape {
        Shape { path: self, fill: None, stroke: None }.edged(colour, width)
    }

    pub fn dashed(self, colour: Colour, width: f32, dash: f32) -> Shape {
        Shape { path: self, fill: None, stroke: Some(Stroke { colour, width, dash: Some(dash) }) }
    }
}

impl Shape {
    pub fn edged(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some(Stroke { colour, width, dash: None }), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// One line, which holds only characters that the font has.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub content: String,
    pub size: f32,
    pub colour: Colour,
    pub align: Align,
    /// The point on the baseline that it is aligned to.
    pub anchor: Point,
    pub width: f32,
}

impl Text {
    /// Text that starts at `at`, which is level with the middle of its capitals.
    pub fn new(content: &str, at: Point, size: f32, colour: Colour) -> Self {
        let content = font::writable(content);
        let (anchor, width) = (at + point(0.0, size * font::CAP_HEIGHT / 2.0), font::width(&content, size));
        Self { content, size, colour, align: Align::Left, anchor, width }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// The left end of the baseline.
    pub fn origin(&self) -> Point {
        let before = match self.align {
            Align::Left => 0.0,
            Align::Centre => self.width / 2.0,
            Align::Right => self.width,
        };
        self.anchor - point(before, 0.0)
    }

    pub fn outline(&self) -> Path {
        font::outline(&self.content, self.size, self.origin())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub items: Vec<Item>,
    pub placement: Placement,
    pub motion: Motion,
    /// Of the items, before they are placed or moved.
    pub bounds: Rect,
}

impl Group {
    pub fn placed(items: Vec<Item>, placement: Placement) -> Self {
        let bounds = items.iter().map(Item::bounds).fold(Rect::EMPTY, Rect::union);
        Self { items, placement, motion: Motion::Still, bounds }
    }

    pub fn moving(items: Vec<Item>, motion: Motion) -> Self {
        Self { motion, ..Self::placed(items, Placement::IN_PLACE) }
    }

    /// Where it is at `time`, or `None` while it is hidden.
    pub fn placement_at(&self, time: Time) -> Option<Placement> {
        self.motion.at(time).map(|shift| Placement::at(shift).of(self.placement))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Shape(Shape),
    Text(Text),
    Group(Group),
}

impl Item {
    /// A rectangle that holds it at all times.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Shape(shape) => bounds_of(&shape.path.0).grown(shape.stroke.map_or(0.0, |stroke| stroke.width / 2.0)),
            Self::Text(text) => {
                let origin = text.origin();
                Rect::new(origin.x, origin.y - 0.8 * text.size, text.width, 0.8 * text.size).grown(0.3 * text.size)
            }
            Self::Group(group) => {
                let at_rest = group.placement.of_rect(group.bounds);
                let Motion::Slide(keys) = &group.motion else { return at_rest };
                keys.iter().map(|&(_, shift)| Placement::at(shift).of_rect(at_rest)).fold(at_rest, Rect::union)
            }
        }
    }
}

impl From<Shape> for Item {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<Text> for Item {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<Group> for Item {
    fn from(group: Group) -> Self {
        Self::Group(group)
    }
}

/// Items on a white rectangle, back to front.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub items: Vec<Item>,
    /// The length of one loop of its motion; 0 if it is still.
    pub duration: Time,
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn add(&mut self, item: impl Into<Item>) {
        self.items.push(item.into());
    }

    /// Adds `part` with its top left corner at `offset`.
    pub fn place(&mut self, part: Self, offset: Point, scale: f32) {
        self.duration = self.duration.max(part.duration);
        self.add(Group::placed(part.items, Placement { offset, scale }));
    }

    /// Adds `part` at the bottom left, and grows to hold it.
    pub fn stack(&mut self, part: Self, scale: f32) {
        let corner = point(0.0, self.height);
        self.height += part.height * scale;
        self.place(part, corner, scale);
    }

    /// The scale at which it just fits in `room`.
    pub fn scale_to_fit(&self, room: Rect) -> f32 {
        (room.width() / self.width).min(room.height() / self.height)
    }

    /// Adds `part` at the top centre of `room`, as large as fits up to `largest_scale`. Returns where it went.
    pub fn fit(&mut self, part: Self, room: Rect, largest_scale: f32) -> Rect {
        let scale = part.scale_to_fit(room).min(largest_scale);
        let (width, height) = (part.width * scale, part.height * scale);
        let used = Rect::new(room.centre().x - width / 2.0, room.min.y, width, height);
        self.place(part, used.min, scale);
        used
    }
}
