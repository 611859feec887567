//! Exact counts that outgrow every machine word.

use std::fmt;

use num_bigint::BigUint;

/// A whole number of any size. It prints in decimal.
///
/// ```
/// let count = loyd_search::Count::from(81);
/// assert_eq!((count.to_string().as_str(), count.to_u64()), ("81", Some(81)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
