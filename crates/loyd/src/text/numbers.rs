//! Cells as numbers, and how near they come to being a set of tiles.

/// The longest number, in digits.
pub(crate) const MAX_DIGITS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotANumber {
    Malformed,
    TooLong,
}

/// A whole number, perhaps with a sign, leading zeros, or the `.0` that a spreadsheet adds.
pub(crate) fn number(cell: &str) -> Result<i32, NotANumber> {
    let (sign, unsigned) = match cell.as_bytes() {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let (digits, fraction) = unsigned.split_at(unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let is_whole = match fraction {
        [] => true,
        // `1.000` and `1,000` are a thousand in some countries.
        [b'.' | b',', zeros @ ..] => zeros.len() != 3 && zeros.iter().all(|&byte| byte == b'0'),
        _ => false,
    };
    if !is_whole && !digits.is_empty() && cell.contains(['e', 'E']) {
        return scientific(cell).ok_or(NotANumber::Malformed);
    }
    match digits.len() {
        length if length == 0 || !is_whole => Err(NotANumber::Malformed),
        length if length > MAX_DIGITS => Err(NotANumber::TooLong),
        _ => Ok(sign * digits.iter().fold(0, |number, digit| number * 10 + i32::from(digit - b'0'))),
    }
}

/// `1.2E+01`, as spreadsheets and NumPy write 12. Without its sign, `1E5` is more likely a label or a slip.
fn scientific(cell: &str) -> Option<i32> {
    let value: f64 = cell.parse().ok().filter(|_| cell[1..].contains(['+', '-']))?;
    (value.fract() == 0.0 && value.abs() < 10f64.powi(MAX_DIGITS as i32)).then_some(value as i32)
}

/// How programming languages print a missing value.
pub(crate) fn is_null(cell: &str) -> bool {
    ["null", "none", "nil", "nan"].iter().any(|null| null.eq_ignore_ascii_case(cell))
}

/// The tile that `cell` names, with 0 for any mark of a blank.
pub(crate) fn tile(cell: &str) -> Option<u32> {
    match number(cell) {
        Ok(-1) => Some(0),
        Ok(number) => number.try_into().ok(),
        Err(_) if matches!(cell, "B" | "b") => Some(0),
        Err(_) => (cell.bytes().all(|byte| b"_xX.*-".contains(&byte)) || is_null(cell)).then_some(0),
    }
}

/// Which of the tiles that a board of this many cells needs are on it.
pub(crate) struct TileSet {
    present: Vec<bool>,
    /// Whether the blank is written as the number of cells, such as 16.
    blank_is_last: bool,
}

impl TileSet {
    pub fn of(cells: &[&str]) -> Self {
        let mut present = vec![false; cells.len() + 1];
        for tile in cells.iter().filter_map(|cell| tile(cell)) {
            present.get_mut(tile as usize).into_iter().for_each(|present| *present = true);
        }
        let blank_is_last = !present[0] && present[cells.len()];
        present[0] |= blank_is_last;
        present.pop();
        Self { present, blank_is_last }
    }

    /// The tile that `cell` names, if the board should have it.
    pub fn tile(&self, cell: &str) -> Option<u32> {
        match tile(cell)? {
            tile if (tile as usize) < self.present.len() => Some(tile),
            tile => (self.blank_is_last && tile as usize == self.present.len()).then_some(0),
        }
    }

    pub fn missing(&self) -> impl Iterator<Item = usize> {
        self.present.iter().enumerate().filter(|&(_, present)| !present).map(|(tile, _)| tile)
    }

    pub fn is_complete(&self) -> bool {
        self.missing().next().is_none()
    }

    /// Whether the cells are more likely a mistyped tiles board than anything else.
    pub fn is_nearly_complete(&self) -> bool {
        self.present.len() >= 9 && self.missing().nth(2).is_none()
    }
}
