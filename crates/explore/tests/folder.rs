//! Resuming the committed checkpoints, whole and damaged.

use std::fs;
use std::path::Path;

use loyd::{Budget, Puzzle};
use loyd_explore::{Error, ErrorKind, Exploration, Options, explore};
use tempfile::TempDir;

/// Each fixture is what `loyd explore PUZZLE --until-goal` left in format 1. Never rewrite one: add another.
const TILES: &str = "1 2 3 4/0 5 6 7";
const BLOCKS: &str = "AB./CCD/E..\ngoal:\n.../.../.CC";

fn copy_of(fixture: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture)).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn run(text: &str, folder: &TempDir) -> Result<Exploration, Error> {
    let keyed = text.parse::<Puzzle>().unwrap().keyed().unwrap();
    explore(keyed.space(), &Options::new(folder.path()), &Budget::new())
}

#[track_caller]
fn assert_refused(text: &str, folder: &TempDir, kind: ErrorKind, words: &str) {
    let error = run(text, folder).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn checkpoints_of_format_1_resume() {
    for (fixture, text) in [("tiles-1", TILES), ("blocks-1", BLOCKS)] {
        let (resumed, fresh) = (run(text, &copy_of(fixture)).unwrap(), run(text, &TempDir::new().unwrap()).unwrap());
        assert_eq!(resumed.resumed_from_depth + 1, fresh.path.as_ref().unwrap().len());
        assert!(resumed.resumed_from_depth + 1 < resumed.depths.len());
        assert_eq!((resumed.depths, resumed.path), (fresh.depths, fresh.path));
    }
}

#[test]
fn any_changed_byte_or_length_is_found() {
    for name in ["level-0002-00.run", "explore.checkpoint"] {
        let folder = copy_of("tiles-1");
        let (path, whole) = (folder.path().join(name), fs::read(folder.path().join(name)).unwrap());
        for at in 0..whole.len() - 1 {
            let mut changed = whole.clone();
            changed[at] ^= 0x40;
            for bytes in [&changed[..], &whole[..at]] {
                fs::write(&path, bytes).unwrap();
                assert_refused(TILES, &folder, ErrorKind::Damaged, name);
            }
        }
    }
}

#[test]
fn a_deleted_level_is_rebuilt_and_later_ones_are_kept() {
    let folder = copy_of("tiles-1");
    let whole = run(TILES, &folder).unwrap();
    let written = || fs::metadata(folder.path().join("level-0003-00.run")).unwrap().modified().unwrap();
    let before = written();
    fs::remove_file(folder.path().join("level-0002-00.run")).unwrap();
    let rebuilt = run(TILES, &folder).unwrap();
    assert_eq!((rebuilt.resumed_from_depth, written()), (1, before));
    assert_eq!((rebuilt.depths, rebuilt.path), (whole.depths, whole.path));
}

#[test]
fn a_folder_that_is_not_this_searchs_is_refused() {
    let folder = copy_of("tiles-1");
    assert_refused(BLOCKS, &folder, ErrorKind::WrongFolder, "another puzzle");
    let lock = fs::File::create(folder.path().join("explore.lock")).unwrap();
    lock.lock().unwrap();
    assert_refused(TILES, &folder, ErrorKind::InUse, "in use");
    drop(lock);
    let checkpoint = folder.path().join("explore.checkpoint");
    fs::write(&checkpoint, "loyd explore checkpoint 2\n").unwrap();
    assert_refused(TILES, &folder, ErrorKind::WrongFolder, "format 2");
    fs::remove_file(&checkpoint).unwrap();
    assert_refused(TILES, &folder, ErrorKind::WrongFolder, "no explore.checkpoint");
    assert!(folder.path().join("level-0003-00.run").exists());
}

#[test]
fn only_the_searchs_own_leftovers_are_deleted() {
    let folder = copy_of("tiles-1");
    let theirs = ["notes.txt", "level-5-0.run", "level-0005-00.run"].map(|name| folder.path().join(name));
    let leftover = folder.path().join("level-0004-07.run");
    theirs.iter().for_each(|path| fs::write(path, "mine").unwrap());
    fs::copy(folder.path().join("level-0003-00.run"), &leftover).unwrap();
    assert_refused(TILES, &folder, ErrorKind::WrongFolder, "level-0005-00.run is in the way");
    assert!(theirs.iter().all(|path| fs::read(path).unwrap() == b"mine") && !leftover.exists());
}
