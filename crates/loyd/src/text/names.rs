//! Reading the names of cells and sizes.

use std::str::FromStr;

use crate::error::{Error, ErrorCode};
use crate::grid::{Cell, Size};

impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let numbers = name.strip_prefix(['r', 'R']).and_then(|rest| positive_pair(rest, &['c', 'C']));
        numbers.map(|(row, column)| Self::new(row - 1, column - 1)).ok_or_else(|| {
            Error::new(ErrorCode::BadCell, format!("{name:?} is not a cell"))
                .with_help("name a cell by its row and column, counted from 1, such as r5c3")
        })
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        positive_pair(text, &['x', 'X', '×']).map(|(rows, columns)| Self::new(rows, columns)).ok_or_else(|| {
            Error::new(ErrorCode::BadValue, format!("{text:?} is not a size"))
                .with_help("write a size as ROWSxCOLUMNS, such as 5x4")
        })
    }
}

fn positive_pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let positive = |digits: &str| digits.trim().parse().ok().filter(|&number| number > 0);
    let (first, second) = text.split_once(separators)?;
    Some((positive(first)?, positive(second)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_count_from_one() {
        assert_eq!("R5c3".parse(), Ok(Cell::new(4, 2)));
        assert_eq!(Cell::new(4, 2).to_string(), "r5c3");
        assert!(["r0c1", "5,3", "r5", "r5c"].iter().all(|name| name.parse::<Cell>().is_err()));
    }

    #[test]
    fn sizes_give_rows_first() {
        assert_eq!("5x4".parse(), Ok(Size::new(5, 4)));
        assert!("0x4".parse::<Size>().is_err());
    }
}
