//! Incremental keys, like Zobrist hashes but with no collisions: a move changes a key by two XORs.
//!
//! Each class has a field in the key, each place has a code in that field, and a position's key is the XOR
//! of its places' codes, so swapping two pieces of a class changes nothing. The field is the shorter of:
//!
//! - one bit for each place;
//! - for `k` pieces, the powers `x, x³, …, x^(2k-1)` of the place's number in a binary field. These are the
//!   columns of a BCH code's check matrix, any `2k` of which are independent, so no two sets of `k` places
//!   have one XOR.

use super::bits::Bits;
use super::geometry::{Class, Geometry};

/// An irreducible polynomial of each degree up to 10, which covers the 1024 places of a 32x32 board.
const IRREDUCIBLE: [u32; 11] = [1, 0b11, 0b111, 0b1011, 0x13, 0x25, 0x43, 0x83, 0x11b, 0x211, 0x409];

/// Set in every key, because the search keeps zero for vacant slots.
pub(super) const PRESENT_BIT: usize = 0;

pub(super) fn key_bits(geometry: &Geometry) -> usize {
    1 + geometry.classes.iter().map(field_bits).sum::<usize>()
}

/// The code of every place.
pub(super) fn codes<K: Bits>(geometry: &Geometry) -> Vec<K> {
    codes_of(geometry, geometry.classes.iter())
}

/// The codes of keys that leave one class out, if those fit a word.
///
/// The pieces that move least have the highest bits, so a move seldom changes which of two mirror images is the lesser.
pub(crate) fn codes_without(geometry: &Geometry, class: usize) -> Option<Vec<u64>> {
    let mut others: Vec<_> = geometry.classes[..class].iter().chain(&geometry.classes[class + 1..]).collect();
    others.sort_by_key(|other| (other.is_named, geometry.cells(geometry.start[other.slots.start]).count()));
    (key_bits(geometry) - field_bits(&geometry.classes[class]) <= 64)
        .then(|| codes_of::<[u64; 1]>(geometry, others.into_iter()).concat())
}

fn codes_of<'a, K: Bits>(geometry: &Geometry, classes: impl Iterator<Item = &'a Class>) -> Vec<K> {
    let mut codes = vec![K::NONE; geometry.places.len()];
    let mut offset = PRESENT_BIT + 1;
    for class in classes {
        for (number, code) in codes[class.places.clone()].iter_mut().enumerate() {
            if field_bits(class) == class.places.len() {
                code.insert(offset + number);
            } else {
                write_odd_powers(code, offset, number as u32, class.slots.len(), degree(class));
            }
        }
        offset += field_bits(class);
    }
    codes
}

fn degree(class: &Class) -> usize {
    class.places.len().next_power_of_two().trailing_zeros() as usize
}

fn field_bits(class: &Class) -> usize {
    class.places.len().min(class.slots.len() * degree(class))
}

fn write_odd_powers(code: &mut impl Bits, offset: usize, number: u32, count: usize, degree: usize) {
    let mut power = number;
    for term in 0..count {
        if term > 0 {
            power = multiply(power, multiply(number, number, degree), degree);
        }
        let mut bits = [u64::from(power)];
        while let Some(bit) = bits.pop() {
            code.insert(offset + term * degree + bit);
        }
    }
}

/// The product in the field of `2^degree` elements.
fn multiply(one: u32, other: u32, degree: usize) -> u32 {
    (0..degree).rev().fold(0, |product, bit| {
        let doubled = (product << 1) ^ ((product >> (degree - 1)) * IRREDUCIBLE[degree]);
        doubled ^ ((other >> bit & 1) * one)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_polynomial_gives_a_field() {
        for degree in 1..IRREDUCIBLE.len() {
            let nonzero = || 1..1 << degree;
            assert!(nonzero().all(|one| nonzero().all(|other| multiply(one, other, degree) != 0)), "degree {degree}");
        }
    }

    #[test]
    fn no_two_sets_of_four_places_share_a_key() {
        let code = |number| {
            let mut code = [0];
            write_odd_powers(&mut code, 0, number, 4, 5);
            code[0]
        };
        let mut keys = HashSet::new();
        for first in 0..32 {
            for second in 0..first {
                for third in 0..second {
                    assert!((0..third).all(|last| keys.insert(code(first) ^ code(second) ^ code(third) ^ code(last))));
                }
            }
        }
        assert_eq!(keys.len(), 35_960);
    }
}
