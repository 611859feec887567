//! Draws a [`loyd::scene::Scene`] in the terminal, as a [`Picture`] or in a [`Book`]. It knows no puzzle family.
//!
//! ```text
//! Scene + Moves ──► figure ──► picture, book ──► formats
//!                   boards,    titles, keys,     SVG, PNG,
//!                   arrows     pages             GIF, PDF
//! ```
//!
//! Each stage hands on the same small drawing list, so the formats agree.

mod book;
mod drawing;
mod figure;
mod formats;
mod lettering;
mod memory;
mod page;
mod phrases;
mod picture;
mod survey;
pub mod terminal;
mod theme;
mod wording;

pub use book::{Book, Entry};
pub use formats::Format;
pub use lettering::font_warnings;
pub use page::{Length, Paper};
pub use picture::Picture;
#[doc(hidden)]
pub use picture::{check_board_size, check_move_count};
pub use wording::Wording;
