//! The work folder: its lock, its checkpoint, and the runs of its levels.
//!
//! A level is finished once the checkpoint lists it, and the checkpoint is replaced only after the level's runs
//! are written. So whenever the process stops, the folder holds whole levels and unlisted runs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use xxhash_rust::xxh3::xxh3_64;

use crate::checkpoint::{Checkpoint, HEADING, Level, RunSize};
use crate::error::{Error, ErrorKind, Halt};
use crate::files::{CHECKPOINT, NEXT_CHECKPOINT, create, lock, remove_if_it_begins, save};
use crate::monitor::Monitor;
use crate::runs::{MAGIC, Run};

/// Less than this is about a second's work, which is not worth waiting for the disk at every level.
const MIN_SYNCED_BYTES: u64 = 16 << 20;
const PAGES_PER_CHECK: usize = 32;

pub(crate) struct Folder {
    path: PathBuf,
    checkpoint: Checkpoint,
    /// Listed runs that may not have reached the disk.
    unsynced: Vec<PathBuf>,
    /// Waiting for the disk overlaps the work on the next level.
    saving: Option<JoinHandle<Result<(), Error>>>,
    _lock: File,
}

impl Folder {
    /// Locks the folder, and checks that it is new or holds the search that `fresh` describes.
    pub fn open(path: &Path, fresh: Checkpoint) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|cause| Error::io("make the folder", path, &cause))?;
        let (lock, file) = (lock(path)?, path.join(CHECKPOINT));
        let checkpoint = match fs::read(&file) {
            Ok(bytes) => same_search(Checkpoint::parse(&bytes, &file)?, &fresh, path)?,
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(Error::io("read", &file, &cause)),
            Err(_) if runs_in(path)?.is_empty() => fresh,
            Err(_) => {
                let message = format!("{} holds levels but no {CHECKPOINT}", path.display());
                return Err(Error::new(ErrorKind::WrongFolder, message).with_help("restore it, or use another folder"));
            }
        };
        Ok(Self { path: path.into(), checkpoint, unsynced: Vec::new(), saving: None, _lock: lock })
    }

    /// Checks every page, forgets levels that lack a file, and clears away what an earlier run left unfinished.
    pub fn recover(&mut self, threads: usize, monitor: &Monitor<'_>) -> Result<(), Halt> {
        let is_whole = |depth: usize| {
            let Some(level) = self.level(depth) else { return Ok(false) };
            if (0..level.runs.len()).any(|part| matches!(self.run_path(depth, part).try_exists(), Ok(false))) {
                return Ok(false);
            }
            self.runs_of(depth).try_for_each(|run| check(&run?, monitor)).map(|()| true)
        };
        let whole = monitor.in_parallel(threads, 0..self.checkpoint.levels.len(), is_whole)?;
        self.checkpoint.levels.iter_mut().zip(whole).for_each(|(level, whole)| _ = level.take_if(|_| !whole));
        self.remove_unlisted(&self.checkpoint)?;
        if self.bytes() < MIN_SYNCED_BYTES {
            self.unsynced = runs_in(&self.path)?
                .into_iter()
                .filter(|&run| self.checkpoint.lists(run))
                .map(|(depth, part)| self.run_path(depth, part))
                .collect();
        }
        self.record()?;
        Ok(self.wait_for_disk()?)
    }

    pub fn level(&self, depth: usize) -> Option<&Level> {
        self.checkpoint.levels.get(depth)?.as_ref()
    }

    /// The size of the finished levels.
    pub fn bytes(&self) -> u64 {
        self.checkpoint.levels.iter().flatten().flat_map(|level| &level.runs).map(|run| run.bytes).sum()
    }

    pub fn open_level(&self, depth: usize) -> Result<Vec<Run>, Error> {
        self.runs_of(depth).collect()
    }

    fn runs_of(&self, depth: usize) -> impl Iterator<Item = Result<Run, Error>> {
        let open = move |(part, &RunSize { keys, bytes }): (usize, &RunSize)| {
            let path = self.run_path(depth, part);
            let opened = File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file)));
            let (length, file) = opened.map_err(|cause| Error::io("read", &path, &cause))?;
            let mut run = Run::empty(file, path, self.seed(depth, part));
            (run.keys, run.bytes) = (keys, bytes);
            if length == bytes { Ok(run) } else { Err(run.damage(&format!("it has {length} bytes, not {bytes}"))) }
        };
        self.level(depth).into_iter().flat_map(|level| &level.runs).enumerate().map(open)
    }

    pub fn create_run(&self, depth: usize, part: usize) -> Result<Run, Error> {
        let path = self.run_path(depth, part);
        Ok(Run::empty(create(&path)?, path, self.seed(depth, part)))
    }

    /// Begins to record `runs` as level `depth`.
    pub fn commit(&mut self, depth: usize, runs: Vec<Run>, goal: Option<Vec<u64>>) -> Result<(), Error> {
        self.wait_for_disk()?;
        let sizes = runs.iter().map(|run| RunSize { keys: run.keys, bytes: run.bytes }).collect();
        let levels = &mut self.checkpoint.levels;
        levels.resize(levels.len().max(depth + 1), None);
        levels[depth] = Some(Level { runs: sizes, goal });
        self.unsynced.extend(runs.into_iter().map(|run| run.path));
        self.record()
    }

    fn record(&mut self) -> Result<(), Error> {
        let (path, text) = (self.path.clone(), self.checkpoint.to_text());
        if self.bytes() < MIN_SYNCED_BYTES {
            return save(&path, &text, None);
        }
        let runs = std::mem::take(&mut self.unsynced);
        let save = move || save(&path, &text, Some(&runs));
        self.saving = std::thread::Builder::new().spawn(save.clone()).ok();
        if self.saving.is_some() { Ok(()) } else { save() }
    }

    pub fn wait_for_disk(&mut self) -> Result<(), Error> {
        let joined = self.saving.take().map_or(Ok(Ok(())), JoinHandle::join);
        joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Frees the room that an unfinished level takes. What cannot be removed now is removed by the next run.
    pub fn tidy(&self) {
        let file = self.path.join(CHECKPOINT);
        if let Some(saved) = fs::read(&file).ok().and_then(|bytes| Checkpoint::parse(&bytes, &file).ok()) {
            self.remove_unlisted(&saved).ok();
        }
    }

    fn remove_unlisted(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        for (depth, part) in runs_in(&self.path)? {
            if !checkpoint.lists((depth, part)) {
                remove_if_it_begins(&self.run_path(depth, part), MAGIC)?;
            }
        }
        remove_if_it_begins(&self.path.join(NEXT_CHECKPOINT), HEADING.as_bytes())
    }

    fn run_path(&self, depth: usize, part: usize) -> PathBuf {
        self.path.join(run_name(depth, part))
    }

    fn seed(&self, depth: usize, part: usize) -> u64 {
        let Checkpoint { identity, rank, ranks, .. } = &self.checkpoint;
        xxh3_64(format!("{depth} {part} {rank} {ranks} {identity}").as_bytes())
    }
}

fn run_name(depth: usize, part: usize) -> String {
    format!("level-{depth:04}-{part:02}.run")
}

/// The depth and part of each file in `folder` that has a run's name.
fn runs_in(folder: &Path) -> Result<Vec<(usize, usize)>, Error> {
    let numbers = |name: &str| {
        let (depth, part) = name.strip_prefix("level-")?.strip_suffix(".run")?.split_once('-')?;
        Some((depth.parse().ok()?, part.parse().ok()?)).filter(|&(depth, part)| run_name(depth, part) == name)
    };
    let entries = fs::read_dir(folder).map_err(|cause| Error::io("list", folder, &cause))?;
    Ok(entries.flatten().filter_map(|entry| numbers(entry.file_name().to_str()?)).collect())
}

fn same_search(saved: Checkpoint, wanted: &Checkpoint, folder: &Path) -> Result<Checkpoint, Error> {
    let share = |checkpoint: &Checkpoint| match checkpoint.ranks {
        1 => "a single process".to_owned(),
        ranks => format!("rank {} of {ranks} processes", checkpoint.rank),
    };
    let holds = if saved.identity != wanted.identity {
        "the search of another puzzle".to_owned()
    } else if share(&saved) != share(wanted) {
        format!("the levels of {}, and this is {}", share(&saved), share(wanted))
    } else {
        return Ok(saved);
    };
    Err(Error::new(ErrorKind::WrongFolder, format!("{} holds {holds}", folder.display()))
        .with_help("repeat the command that began that search, or use another folder"))
}

fn check(run: &Run, monitor: &Monitor<'_>) -> Result<(), Halt> {
    let mut buffer = Vec::new();
    (0..run.pages()).step_by(PAGES_PER_CHECK).try_for_each(|page| {
        run.read(page, PAGES_PER_CHECK, &mut buffer)?;
        monitor.poll()
    })
}
