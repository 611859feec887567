//! Enums whose values are single words in puzzle text, flags and JSON.

/// Declares an enum with `ALL`, `keyword`, `Display`, `Serialize` and a `FromStr` that ignores case.
macro_rules! keyword_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident as $noun:literal {
            $($(#[$variant_attribute:meta])* $variant:ident = $keyword:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        $visibility enum $name {
            $($(#[$variant_attribute])* #[serde(rename = $keyword)] $variant,)+
        }

        impl $name {
            /// Every value.
            $visibility const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word for this value.
            $visibility fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.keyword())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let known = Self::ALL.iter().find(|value| value.keyword().eq_ignore_ascii_case(word));
                known.copied().ok_or_else(|| $crate::error::Error::unknown_keyword($noun, word, &[$($keyword),+]))
            }
        }
    };
}

pub(crate) use keyword_enum;
