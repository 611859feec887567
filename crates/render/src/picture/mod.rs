//! A picture of one puzzle.

mod crop;
mod limits;
mod poster;
mod print;

use std::borrow::Cow;

use loyd::scene::{Move, Scene};
use loyd::{Budget, Cell, Error, ErrorCode, Limit, Size};

pub use self::limits::{check_board_size, check_move_count};
use self::poster::Poster;
use crate::drawing::Drawing;
use crate::figure::animation::{Timeline, animate};
use crate::figure::{Board, CELL, steps};
use crate::formats::{Format, gif, pdf, png, svg};
use crate::lettering::StandIns;
use crate::memory;
use crate::page::Paper;
use crate::phrases::{END, GOAL_BOARD};
use crate::survey::{check_moves_fit, extent, is_maze};

/// A position to draw, perhaps with moves made from it.
///
/// | moves | SVG | PNG | GIF | PDF |
/// |---|---|---|---|---|
/// | jumps | arrows | arrows | animation | arrows |
/// | slides | animation | sheet of steps | animation | pages of steps |
///
/// ```
/// use loyd_render::{Format, Picture};
///
/// let puzzle: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
/// let moves = puzzle.clone().play("RDRD")?;
/// let file = Picture::new(&puzzle.scene()).moves(&moves).caption("4 moves").encode(Format::Gif)?;
/// assert!(file.starts_with(b"GIF89a"));
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    scene: &'a Scene,
    moves: &'a [Move],
    first_number: usize,
    caption: String,
    cell_size: Option<u16>,
    crop: Option<[Cell; 2]>,
    paper: Paper,
    budget: Budget,
}

impl<'a> Picture<'a> {
    /// The most moves in one picture.
    pub const MOST_MOVES: usize = limits::MOST_MOVES;

    /// The position alone.
    pub fn new(scene: &'a Scene) -> Self {
        let (caption, paper, budget) = (String::new(), Paper::default(), Budget::new());
        Self { scene, moves: &[], first_number: 1, caption, cell_size: None, crop: None, paper, budget }
    }

    /// Shows these moves, which were played from the position. There may be up to [`MOST_MOVES`](Self::MOST_MOVES).
    pub fn moves(self, moves: &'a [Move]) -> Self {
        Self { moves, ..self }
    }

    /// Numbers the moves from here, for a part of a longer solution.
    pub fn first_number(self, first_number: usize) -> Self {
        Self { first_number, ..self }
    }

    /// Adds a line below the title.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Sets the side of a cell in pixels, which otherwise suits the board. PDF fits the paper instead.
    pub fn cell_size(self, pixels: u16) -> Self {
        Self { cell_size: Some(pixels.max(1)), ..self }
    }

    /// Shows only the cells between these opposite corners. Such a picture takes no moves.
    pub fn crop(self, corner: Cell, opposite: Cell) -> Self {
        Self { crop: Some([corner, opposite]), ..self }
    }

    /// Sets the paper for PDF.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Draws within the time and memory of `budget`. Past them, the error has a [`limit`](Error::limit).
    pub fn budget(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// The bytes of the file. A picture past a limit is refused with [`ErrorCode::TooLarge`].
    pub fn encode(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.draw(format).map_err(|error| match error.limit() {
            Some(Limit::Memory) => {
                error.with_help("raise `memory_limit`, or draw less with `cell_size`, `crop` or `range`")
            }
            Some(Limit::Time) => {
                error.with_help("raise `time_limit`, or draw less with `cell_size`, `crop` or `range`")
            }
            _ => error,
        })
    }

    fn draw(&self, format: Format) -> Result<Vec<u8>, Error> {
        let (scene, names_from) = self.checked_scene()?;
        let has_steps = !self.moves.is_empty() && !is_maze(&scene) && matches!(format, Format::Png | Format::Pdf);
        if has_steps {
            limits::check_steps(scene.size, self.moves.len())?;
        }
        let budget = self.budget.reserve(self.drawing_bytes(&scene, format, has_steps))?;
        let stand_ins = StandIns::new(&scene);
        let (scene, moves) = (stand_ins.scene(&scene), stand_ins.moves(self.moves));
        let board = Board { names_from, goal_board: self.crop.is_none().then_some(GOAL_BOARD.english), scene: &scene };
        let title = self.scene.title.clone().unwrap_or_else(|| format!("A {} puzzle", self.scene.size));
        let drawing = match format {
            Format::Pdf => {
                return pdf::encode(
                    self.pages(board, &moves, has_steps),
                    pdf::Document { title: &title, ..<_>::default() },
                    &budget,
                );
            }
            _ if has_steps => self.sheet(&scene, &moves),
            _ if moves.is_empty() || (is_maze(&scene) && format != Format::Gif) => {
                self.poster(&scene).around(board.with_route(&moves, self.first_number), self.scale(80.0))
            }
            _ => self.animation(board, &moves),
        };
        budget.check()?;
        if format == Format::Svg {
            return Ok(svg::encode(&drawing, &title).into_bytes());
        }
        limits::check_pixels(&drawing, has_steps)?;
        if format == Format::Gif { gif::encode(&drawing, &budget) } else { png::encode(&drawing, &budget) }
    }

    /// The memory of the drawing, and of its text in a vector format. Pixels are counted by their encoders.
    fn drawing_bytes(&self, scene: &Scene, format: Format, has_steps: bool) -> usize {
        let steps = if has_steps { self.moves.len() * memory::board_bytes(scene) } else { 0 };
        let drawing = memory::figure_bytes(scene, self.moves) + steps;
        drawing + if matches!(format, Format::Svg | Format::Pdf) { drawing } else { memory::edge_bytes(scene) }
    }

    /// The part of the scene to draw and, if it is cropped, its top left cell.
    fn checked_scene(&self) -> Result<(Cow<'a, Scene>, Option<Cell>), Error> {
        check_move_count(self.moves.len() as u64)?;
        check_moves_fit(self.scene, self.moves)?;
        let (scene, first) = match self.crop {
            None => (Cow::Borrowed(self.scene), None),
            Some(_) if !self.moves.is_empty() => {
                return Err(Error::new(ErrorCode::Unsupported, "a cropped picture cannot show moves"));
            }
            Some(corners) => {
                let (part, whole) = (extent(&corners).1, self.scene.size);
                check_board_size(Size::new(part.rows.min(whole.rows), part.columns.min(whole.columns)))?;
                crop::crop(self.scene, corners).map(|(part, first)| (Cow::Owned(part), Some(first)))?
            }
        };
        check_board_size(scene.size).map(|()| (scene, first))
    }

    /// Pixels to a unit. Unless it is set, a cell is `largest` pixels on a small board and shrinks on a large one.
    fn scale(&self, largest: f32) -> f32 {
        let size = self.crop.map_or(self.scene.size, |corners| extent(&corners).1);
        let side = size.rows.max(size.columns) as f32;
        // Multiples of 8 put the edges of cells on whole pixels.
        let (fitting, smallest) = ((120.0 / side).floor() * 8.0, if side <= 128.0 { 32.0 } else { 24.0 });
        self.cell_size.map_or(fitting.clamp(smallest, largest), f32::from) / CELL
    }

    fn poster<'b>(&'b self, scene: &'b Scene) -> Poster<'b> {
        Poster { scene, caption: &self.caption, commentary: Vec::new() }
    }

    fn animation(&self, board: Board<'_>, moves: &[Move]) -> Drawing {
        let timeline = Timeline::new(board, moves);
        let lines = moves.iter().zip(self.first_number..).map(|(one, number)| format!("Move {number}: {}", one.words));
        let poster = Poster { commentary: timeline.turns().zip(lines).collect(), ..self.poster(board.scene) };
        poster.around(animate(board, &timeline, self.first_number), self.scale(64.0))
    }

    fn sheet(&self, scene: &Scene, moves: &[Move]) -> Drawing {
        let panels = steps::panels(scene, moves, self.first_number, END.english);
        let squarish = (panels.len() as f32 * panels[0].height / panels[0].width).sqrt().ceil() as usize;
        // Rows of five or ten make a step easy to find.
        let columns = if panels.len() <= 5 { panels.len() } else { squarish.next_multiple_of(5).min(20) };
        let columns = if scene.size.columns > 20 { squarish } else { columns };
        self.poster(scene).around(steps::grid(panels, columns), self.scale(if moves.len() > 200 { 32.0 } else { 40.0 }))
    }

    fn pages(&self, board: Board<'_>, moves: &[Move], has_steps: bool) -> Vec<Drawing> {
        let poster = self.poster(board.scene);
        if has_steps {
            print::pages_of_steps(
                &poster,
                steps::panels(board.scene, moves, self.first_number, END.english),
                self.paper,
            )
        } else {
            vec![print::one_page(&poster, board.with_route(moves, self.first_number), self.paper)]
        }
    }
}
