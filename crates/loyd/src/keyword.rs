//! Enums whose values are single words in puzzle text, flags and JSON.

/// Declares an enum whose variants are written in kebab case and read in any case. `$noun` names it in errors.
macro_rules! keyword_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident as $noun:literal $variants:tt) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[serde(into = "&str", try_from = "String")]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        #[strum(parse_err_ty = crate::Error, parse_err_fn = Self::unknown)]
        $(#[$attribute])*
        $visibility enum $name $variants

        #[allow(dead_code, reason = "a private enum may need only some of these")]
        impl $name {
            /// Every value.
            $visibility const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The word for this value.
            $visibility fn keyword(self) -> &'static str {
                self.into()
            }

            fn unknown(word: &str) -> crate::Error {
                crate::Error::unknown_keyword($noun, word, <Self as strum::VariantNames>::VARIANTS)
            }
        }

        impl TryFrom<String> for $name {
            type Error = crate::Error;

            fn try_from(word: String) -> Result<Self, crate::Error> {
                word.parse()
            }
        }
    };
}

pub(crate) use keyword_enum;
