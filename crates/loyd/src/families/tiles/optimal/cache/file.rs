//! Tables as files. A file is written under a temporary name and then renamed; it is never changed in place.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use loyd_search::{Budget, Durability, Limit, write_atomically};
use memmap2::Mmap;

use super::format::{HEADER_BYTES, Header, PIECE_WORDS, header, header_of};
use super::words::Words;

const PREFIX: &str = "tiles-";
const SUFFIX: &str = ".pdb";
const UNFINISHED_SUFFIX: &str = ".pdb-part";

/// Why a table was not saved.
pub(crate) enum SaveError {
    Stopped(Limit),
    Failed(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

fn path_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{PREFIX}{name}{SUFFIX}"))
}

/// Whether a file of this name is a table, or what an interrupted save left of one.
pub(super) fn is_ours(file_name: &str) -> bool {
    file_name.starts_with(PREFIX) && (file_name.ends_with(SUFFIX) || file_name.ends_with(UNFINISHED_SUFFIX))
}

/// Opens a file whose header is this version's and fits its length.
fn open_current(path: &Path) -> Option<File> {
    // Opening anything else, such as a pipe, could block.
    let bytes = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let mut file = File::open(path).ok()?;
    let mut found = Header::default();
    file.read_exact(bytemuck::bytes_of_mut(&mut found)).ok()?;
    let words = usize::try_from(bytes).ok()?.checked_sub(HEADER_BYTES)? / 8;
    (bytes.is_multiple_of(8) && found == header(words, found[3])).then_some(file)
}

pub(super) fn is_current(path: &Path) -> bool {
    !path.to_string_lossy().ends_with(UNFINISHED_SUFFIX) && open_current(path).is_some()
}

/// Whether [`load`] is likely to succeed. It reads the header only.
pub(super) fn is_present(folder: &Path, name: &str) -> bool {
    is_current(&path_of(folder, name))
}

/// Maps and checks a table of `count` words. Warns of a file that exists but cannot be used, and
/// deletes one that fails its checksum.
pub(super) fn load(folder: &Path, name: &str, count: usize, budget: &Budget) -> Result<Option<Words>, Limit> {
    let path = path_of(folder, name);
    if !path.exists() {
        return Ok(None);
    }
    if let Some(map) = open_current(&path).and_then(|file| map(&file))
        && map.len() == HEADER_BYTES + 8 * count
    {
        let (found, words) = bytemuck::cast_slice(&map).split_at(HEADER_BYTES / 8);
        if found == header_of(name, words, budget)? {
            return Ok(Some(Words::Mapped(map, HEADER_BYTES)));
        }
        // Its header looks sound, so every later run would read it all and warn again.
        drop(map);
        fs::remove_file(&path).ok();
    }
    budget.warn(&format!("{} is damaged, unreadable or from another version, and is not used", path.display()));
    Ok(None)
}

fn map(file: &File) -> Option<Mmap> {
    // SAFETY: a mapping is sound while its file does not change. loyd replaces and deletes cache
    // files only by name, which leaves the mapped contents as they were.
    let map = unsafe { Mmap::map(file) }.ok()?;
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    Some(map)
}

/// Creates the folder, tidies it, and checks that it can be written to.
pub(crate) fn prepare_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    remove_abandoned(folder);
    tempfile::tempfile_in(folder).map(drop)
}

/// Deletes the unfinished files of processes that were killed while saving, which the system has unlocked.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // An empty file may be one that its writer is about to lock.
        if entry.file_name().to_str().is_some_and(|name| is_ours(name) && name.ends_with(UNFINISHED_SUFFIX))
            && entry.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock_shared().is_ok())
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub(super) fn save(folder: &Path, name: &str, words: &[u64], budget: &Budget) -> Result<(), SaveError> {
    prepare_folder(folder)?;
    let header = header_of(name, words, budget).map_err(SaveError::Stopped)?;
    write_locked(folder, name, |mut file| {
        file.write_all(bytemuck::bytes_of(&header))?;
        words.chunks(PIECE_WORDS).try_for_each(|piece| {
            budget.check().map_err(SaveError::Stopped)?;
            Ok(file.write_all(bytemuck::cast_slice(piece))?)
        })
    })
}

/// The lock tells [`remove_abandoned`] that the file is still being written. The checksum makes syncing needless.
fn write_locked(
    folder: &Path,
    name: &str,
    write: impl FnOnce(&File) -> Result<(), SaveError>,
) -> Result<(), SaveError> {
    write_atomically(&path_of(folder, name), &format!("{PREFIX}*{UNFINISHED_SUFFIX}"), Durability::Buffered, |file| {
        file.lock().ok();
        write(file)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: [u64; 3] = [7, 0, u64::MAX];

    fn loaded(folder: &Path, name: &str) -> Option<Vec<u64>> {
        load(folder, name, WORDS.len(), &Budget::new()).unwrap().map(|words| words.to_vec())
    }

    #[test]
    fn a_save_removes_what_a_killed_one_left_but_not_one_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let [abandoned, foreign] = ["tiles-x.pdb-part", "mine.pdb-part"].map(|name| folder.path().join(name));
        let under_way = write_locked(folder.path(), "b", |mut file| {
            file.write_all(b"half")?;
            [&abandoned, &foreign].iter().for_each(|path| fs::write(path, b"half").unwrap());
            save(folder.path(), "a", &WORDS, &Budget::new())
        });
        assert!(under_way.is_ok());
        assert_eq!([abandoned, foreign, path_of(folder.path(), "b")].map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn only_the_exact_file_loads() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), path_of(folder.path(), "a"));
        assert!(save(folder, "a", &WORDS, &Budget::new()).is_ok());
        assert_eq!(loaded(folder, "a"), Some(WORDS.to_vec()));
        let whole = fs::read(&path).unwrap();

        fs::write(path_of(folder, "b"), &whole).unwrap();
        assert_eq!(loaded(folder, "b"), None, "another table's file");
        assert!(!path_of(folder, "b").exists());
        for place in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[place] ^= 1;
            for damaged in [&flipped, &whole[..place], &[&whole, &whole[..=place]].concat()] {
                fs::write(&path, damaged).unwrap();
                assert_eq!(loaded(folder, "a"), None, "damage at byte {place}");
            }
        }
    }
}
