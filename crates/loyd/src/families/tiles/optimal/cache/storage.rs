//! Tables saved by the host program, where there are no files.

use loyd_search::{Budget, Limit};

use super::format::{HEADER_BYTES, Header, PIECE_WORDS, header_of};
use super::words::{Buffer, Words};

/// Named byte strings that outlive the process, such as a browser keeps. loyd checks all that it reads.
#[doc(hidden)]
pub trait TableStorage: Send + Sync {
    /// Whether anything is saved under `name`.
    fn contains(&self, name: &str) -> bool;

    /// Fills `bytes` from `offset` on, and says whether it could.
    fn read(&self, name: &str, offset: usize, bytes: &mut [u8]) -> bool;

    /// Saves `header` and then `body`, in place of whatever `name` had.
    fn write(&self, name: &str, header: &[u8], body: &[u8]);
}

pub(super) fn load(
    storage: &dyn TableStorage,
    name: &str,
    count: usize,
    budget: &Budget,
) -> Result<Option<Words>, Limit> {
    let mut found = Header::default();
    if !storage.read(name, 0, bytemuck::bytes_of_mut(&mut found)) {
        return Ok(None);
    }
    let mut words = Buffer::zeroed(count)?;
    for (piece, offset) in words.chunks_mut(PIECE_WORDS).zip((HEADER_BYTES..).step_by(8 * PIECE_WORDS)) {
        budget.check()?;
        if !storage.read(name, offset, bytemuck::cast_slice_mut(piece)) {
            return Ok(None);
        }
    }
    Ok((found == header_of(name, &words, budget)?).then_some(Words::Built(words)))
}

pub(super) fn save(storage: &dyn TableStorage, name: &str, words: &[u64], budget: &Budget) -> Result<(), Limit> {
    storage.write(name, bytemuck::bytes_of(&header_of(name, words, budget)?), bytemuck::cast_slice(words));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Holds one byte string, under every name.
    struct Slot(Mutex<Vec<u8>>);

    impl TableStorage for Slot {
        fn contains(&self, _: &str) -> bool {
            true
        }

        fn read(&self, _: &str, offset: usize, bytes: &mut [u8]) -> bool {
            self.0.lock().unwrap().get(offset..offset + bytes.len()).map(|part| bytes.copy_from_slice(part)).is_some()
        }

        fn write(&self, _: &str, header: &[u8], body: &[u8]) {
            *self.0.lock().unwrap() = [header, body].concat();
        }
    }

    #[test]
    fn only_the_exact_bytes_load() {
        let (slot, words) = (Slot(Mutex::default()), Vec::from_iter(0..PIECE_WORDS as u64 + 3));
        let loads = |name| load(&slot, name, words.len(), &Budget::new()).unwrap().map(|found| *found == *words);
        save(&slot, "a", &words, &Budget::new()).unwrap();
        assert_eq!((loads("a"), loads("b")), (Some(true), None));
        for place in [0, 8, HEADER_BYTES, HEADER_BYTES + 8 * PIECE_WORDS] {
            slot.0.lock().unwrap()[place] ^= 1;
            assert_eq!(loads("a"), None, "damage at byte {place}");
            slot.0.lock().unwrap()[place] ^= 1;
        }
        slot.0.lock().unwrap().pop();
        assert_eq!(loads("a"), None, "a cut");
    }
}
