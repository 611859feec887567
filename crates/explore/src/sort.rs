//! Sorting keys and dropping repeats.

use crate::key::Key;

const DIGIT_BITS: usize = 11;
/// Shorter lists are sorted by comparison.
const MIN_RADIX_KEYS: usize = 256;

/// Sorts `keys` and removes repeats. `scratch` grows to the same length.
pub(crate) fn sort_distinct<const W: usize>(keys: &mut Vec<Key<W>>, scratch: &mut Vec<Key<W>>) {
    if W > 2 {
        keys.sort_unstable();
    } else {
        if scratch.len() < keys.len() {
            scratch.reserve_exact(keys.len() - scratch.len());
            scratch.resize(keys.len(), Key::ZERO);
        }
        let length = keys.len();
        radix_sort(keys, &mut scratch[..length], false);
    }
    let Some(&(mut last)) = keys.first() else { return };
    let mut end = 1;
    for index in 1..keys.len() {
        let key = keys[index];
        keys[end] = key;
        end += usize::from(key != last);
        last = key;
    }
    keys.truncate(end);
}

/// MSD radix sort, from the highest digit that differs. The result is in `other` if `moves`.
fn radix_sort<const W: usize>(keys: &mut [Key<W>], other: &mut [Key<W>], moves: bool) {
    let bits = if keys.len() < MIN_RADIX_KEYS { 0 } else { differing_bits(keys) };
    if bits == 0 {
        keys.sort_unstable();
        if moves {
            other.copy_from_slice(keys);
        }
    } else if bits <= 2 * DIGIT_BITS && keys.len() >= 1 << (bits / 2) {
        distribute(keys, other, 0, bits / 2);
        distribute(other, keys, bits / 2, bits - bits / 2);
        if moves {
            other.copy_from_slice(keys);
        }
    } else {
        let width = DIGIT_BITS.min(bits).min(keys.len().ilog2() as usize - 2);
        let mut start = 0;
        for end in distribute(keys, other, bits - width, width) {
            if end > start {
                radix_sort(&mut other[start as usize..end as usize], &mut keys[start as usize..end as usize], !moves);
            }
            start = end;
        }
    }
}

fn differing_bits<const W: usize>(keys: &[Key<W>]) -> usize {
    let first = keys[0].0;
    let add = |differences: [u64; W], key: &Key<W>| std::array::from_fn(|at| differences[at] | key.0[at] ^ first[at]);
    Key(keys.iter().fold([0; W], add)).length()
}

/// Copies `from` to `to` in the order of the digit of `width` bits at `shift`, and returns where each digit ends.
fn distribute<const W: usize>(from: &[Key<W>], to: &mut [Key<W>], shift: usize, width: usize) -> Vec<u32> {
    let mut places = vec![0u32; 1 << width];
    let mask = places.len() - 1;
    let digit = |key: &Key<W>| key.bits_from(shift) as usize & mask;
    from.iter().for_each(|key| places[digit(key)] += 1);
    let mut total = 0;
    for place in &mut places {
        (*place, total) = (total, total + *place);
    }
    for key in from {
        let place = &mut places[digit(key)];
        to[*place as usize] = *key;
        *place += 1;
    }
    places
}
