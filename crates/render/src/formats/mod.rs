//! The file formats. Each writes a [`Drawing`](crate::drawing::Drawing), and knows nothing of puzzles.

pub(crate) mod gif;
mod palette;
pub(crate) mod pdf;
pub(crate) mod png;
mod raster;
mod screen;
pub(crate) mod svg;

use loyd::{Error, ErrorCode};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Format {
    /// Vectors for the screen. Slides are animated.
    Svg,
    /// Pixels. Slides become a sheet of steps.
    Png,
    /// Pixels. Slides and jumps are animated.
    Gif,
    /// Vectors on paper. Slides become pages of steps.
    Pdf,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The format whose files end in `extension`, which has no dot and may be in any case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        extension.parse().ok()
    }

    /// How its file names end, without the dot.
    pub fn extension(self) -> &'static str {
        self.into()
    }

    /// Its `Content-Type` in HTTP.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Gif => "image/gif",
            Self::Pdf => "application/pdf",
        }
    }
}

fn cannot_encode(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Io, format!("cannot finish the picture: {cause}"))
}
