//! What follows from the list of families: their enums, dispatch to each, and what each declares.

use super::Family;
use crate::error::{Error, ErrorCode};
use crate::families::{Kind, Notation, with_kind};
use crate::solve::{Algorithm, Heuristic};

/// Declares `Kind`, `Style` and `Model`, and the two macros that dispatch on them. `$d` is a dollar sign for those.
macro_rules! register {
    ($d:tt $($kind:ident: $module:ident::$model:ident, styles [$($style:ident),+];)+) => {
        crate::keyword::keyword_enum! {
            /// A family of puzzles.
            #[non_exhaustive]
            pub enum Kind as "kind" {
                $(#[doc = concat!("`kind: ", stringify!($module), "` in puzzle text.")] $kind,)+
            }
        }

        crate::keyword::keyword_enum! {
            /// A sort of puzzle to generate. [`about`](Self::about) describes each.
            #[non_exhaustive]
            pub enum Style as "style" {
                $($(#[doc = concat!("A style of [`Kind::", stringify!($kind), "`].")] $style,)+)+
            }
        }

        /// The plain model of a puzzle of any family.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Model {
            $($kind($module::$model),)+
        }

        /// The models by kind, for `with_kind`.
        pub(crate) mod models {
            $(pub(crate) type $kind = super::$module::$model;)+
        }

        $(impl From<$module::$model> for Model {
            fn from(model: $module::$model) -> Self {
                Self::$kind(model)
            }
        })+

        /// Evaluates `body` with `family` bound to the concrete model inside `model`.
        macro_rules! with_family {
            ($d model:expr, $d family:ident => $d body:expr) => {
                match $d model {
                    $(crate::families::Model::$kind($d family) => $d body,)+
                }
            };
        }

        /// Evaluates `body` with `F` standing for the model type of `kind`.
        macro_rules! with_kind {
            ($d kind:expr, $d F:ident => $d body:expr) => {
                match $d kind {
                    $(crate::families::Kind::$kind => {
                        type $d F = crate::families::models::$kind;
                        $d body
                    })+
                }
            };
        }

        pub(crate) use {with_family, with_kind};
    };
}

pub(crate) use register;

impl Kind {
    /// The algorithms that suit this family.
    pub fn algorithms(self) -> &'static [Algorithm] {
        with_kind!(self, F => F::ALGORITHMS)
    }

    /// The heuristics that suit this family, from the weakest to the strongest.
    pub fn heuristics(self) -> &'static [Heuristic] {
        with_kind!(self, F => F::HEURISTICS)
    }

    /// The notations in which its moves can be written. The first is the default.
    pub fn notations(self) -> &'static [Notation] {
        with_kind!(self, F => F::NOTATIONS)
    }

    /// Whether [`Puzzle::routes`](crate::Puzzle::routes) suits this family.
    pub fn has_routes(self) -> bool {
        with_kind!(self, F => !F::IS_REVERSIBLE)
    }

    /// Whether [`AnalysisOptions::repair`](crate::analysis::AnalysisOptions::repair) suits this family.
    pub fn has_repairs(self) -> bool {
        with_kind!(self, F => F::HAS_REPAIRS)
    }

    /// Whether [`Algorithm::Auto`] settles for a short answer where it cannot prove one, within a default time limit.
    pub fn has_anytime_search(self) -> bool {
        with_kind!(self, F => F::HAS_ANYTIME_SEARCH)
    }

    pub(crate) fn stops_at_max_length(self) -> bool {
        with_kind!(self, F => F::STOPS_AT_MAX_LENGTH)
    }

    /// The error for asking a puzzle of this kind for `things` that it does not have.
    pub(crate) fn lacks(self, things: &str) -> Error {
        let article = if self.keyword().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        Error::new(ErrorCode::Unsupported, format!("{article} {self} puzzle has no {things}"))
    }
}
