//! The orders in which a pattern's tiles can be read off the board, and how a slide changes them.
//!
//! A sideways slide keeps the reading order. A slide up or down carries one tile past the few
//! that lie between its two cells:
//!
//! ```text
//!   . a b .        . . b .
//!   c . d .   ->   c a d .        a b c d  ->  b c a d       (place 0 to place 2)
//! ```

/// The most tiles that a pattern may have. Their 40,320 orders fit a `u16`.
pub(super) const MAX_PATTERN_TILES: usize = 8;

/// An order, numbered lexicographically. Order 0 is the goal's.
pub(super) type Order = u16;

pub(super) fn order_count(tiles: usize) -> usize {
    (1..=tiles).product()
}

/// The lexicographic rank of `tiles`, from their Lehmer code.
pub(super) fn order_of(tiles: &[u8]) -> Order {
    let smaller_after = |place: usize| tiles[place..].iter().filter(|&&tile| tile < tiles[place]).count();
    (0..tiles.len()).fold(0, |order, place| order * (tiles.len() - place) + smaller_after(place)) as Order
}

/// For each way to carry a tile from one place to another, a row that maps old orders to new.
pub(super) struct Carries {
    /// The rows, end to end. The first leaves every order alone.
    rows: Vec<Order>,
    /// Where each row starts, by [`Carries::number`].
    starts: [u32; MAX_PATTERN_TILES * MAX_PATTERN_TILES],
    pub orders: usize,
}

impl Carries {
    /// The rows for `tiles` tiles, of which one passes at most `reach` others.
    pub fn new(tiles: usize, reach: usize) -> Self {
        let orders = order_count(tiles);
        let mut rows = Vec::with_capacity(orders * (1 + 2 * reach * tiles) + 63);
        rows.extend((0..orders).map(|order| order as Order));
        let mut carries = Self { rows, starts: [0; _], orders };
        for place in 1..tiles {
            let start = carries.rows.len() as u32;
            carries.starts[Self::number(place - 1, place)] = start;
            carries.starts[Self::number(place, place - 1)] = start;
            push_swap(&mut carries.rows, tiles, place - 1);
        }
        for passed in 2..=reach {
            for high in passed..tiles {
                carries.push_composed(high - passed, high - 1, high);
                carries.push_composed(high, high - passed + 1, high - passed);
            }
        }
        // So that the last row can be read in whole words, as the others can.
        carries.rows.resize(carries.rows.len() + 63, 0);
        carries
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }

    #[inline(always)]
    pub fn number(from_place: usize, to_place: usize) -> usize {
        from_place * MAX_PATTERN_TILES + to_place
    }

    /// What the carry with the given number makes of `order`.
    #[inline(always)]
    pub fn entry(&self, number: usize, order: Order) -> &Order {
        &self.rows[self.starts[number % self.starts.len()] as usize + usize::from(order)]
    }

    /// The row with the given number, cut up to match words of bits, or `None` if it changes nothing.
    /// Entries past the last order mean nothing.
    #[inline(always)]
    pub fn row(&self, number: usize) -> Option<&[[Order; 64]]> {
        let start = self.starts[number] as usize;
        (start != 0).then(|| self.rows[start..][..self.orders.next_multiple_of(64)].as_chunks().0)
    }

    fn push_composed(&mut self, from: usize, via: usize, to: usize) {
        let first = self.starts[Self::number(from, via)] as usize;
        let second = self.starts[Self::number(via, to)] as usize;
        let start = self.rows.len();
        self.starts[Self::number(from, to)] = start as u32;
        self.rows.resize(start + self.orders, 0);
        let (known, row) = self.rows.split_at_mut(start);
        for (new, &halfway) in row.iter_mut().zip(&known[first..]) {
            *new = known[second + usize::from(halfway)];
        }
    }
}

/// Appends the row that swaps the tiles at `place` and `place + 1`. An order's digits count the
/// smaller tiles after each place, so a swap changes two digits only.
fn push_swap(rows: &mut Vec<Order>, tiles: usize, place: usize) {
    let radix = tiles - place;
    let (block, tail) = (order_count(radix), order_count(radix - 2));
    for block_start in (0..order_count(tiles)).step_by(block) {
        for left in 0..radix {
            for right in 0..radix - 1 {
                let (left, right) = if left > right { (right, left - 1) } else { (right + 1, left) };
                let start = block_start + (left * (radix - 1) + right) * tail;
                rows.extend((start..start + tail).map(|order| order as Order));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn permutations(tiles: u8) -> Vec<Vec<u8>> {
        let mut all = vec![vec![]];
        for tile in 0..tiles {
            let with_tile = |old: &Vec<u8>, place| [&old[..place], &[tile], &old[place..]].concat();
            all = all.iter().flat_map(|old| (0..=old.len()).map(move |place| with_tile(old, place))).collect();
        }
        all.sort();
        all
    }

    #[test]
    fn rows_agree_with_moving_a_tile_in_a_list() {
        let carries = Carries::new(6, 4);
        for (order, tiles) in permutations(6).into_iter().enumerate() {
            assert_eq!(usize::from(order_of(&tiles)), order);
            for from in 0..6_usize {
                for to in (0..6).filter(|&to| from.abs_diff(to) <= 4) {
                    let mut moved = tiles.clone();
                    let tile = moved.remove(from);
                    moved.insert(to, tile);
                    let got =
                        carries.row(Carries::number(from, to)).map_or(order as Order, |row| row.as_flattened()[order]);
                    assert_eq!(got, order_of(&moved));
                }
            }
        }
    }
}
