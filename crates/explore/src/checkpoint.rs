//! The file that says which levels are finished: a line with the version, a line of JSON, and their checksum.

use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, ErrorKind};

/// Covers this file, the pages of runs, and the hash that gives each key its owner.
pub(crate) const FORMAT_VERSION: u32 = 1;
pub(crate) const HEADING: &str = "loyd explore checkpoint ";

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Checkpoint {
    pub identity: String,
    pub rank: usize,
    pub ranks: usize,
    /// By depth. A level whose file was deleted is `None` until it is rebuilt.
    pub levels: Vec<Option<Level>>,
}

/// This process's share of a level.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Level {
    pub runs: Vec<RunSize>,
    /// The least goal, if no earlier level has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Vec<u64>>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct RunSize {
    pub keys: u64,
    pub bytes: u64,
}

impl Checkpoint {
    /// Whether the run with this depth and part belongs to a finished level.
    pub fn lists(&self, (depth, part): (usize, usize)) -> bool {
        self.levels.get(depth).and_then(Option::as_ref).is_some_and(|level| part < level.runs.len())
    }

    pub fn to_text(&self) -> String {
        let json = serde_json::to_string(self).expect("a checkpoint has no maps");
        let text = format!("{HEADING}{FORMAT_VERSION}\n{json}\n");
        format!("{text}{:016x}\n", xxh3_64(text.as_bytes()))
    }

    /// Reads `bytes`, which came from `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let damaged = |why| Error::damaged(path, why).with_help("restore that file, or start again in another folder");
        let text = String::from_utf8_lossy(bytes);
        let mut lines = text.lines();
        let version = lines.next().and_then(|line| line.strip_prefix(HEADING)?.parse::<u32>().ok());
        let version = version.ok_or_else(|| damaged("it does not begin as a checkpoint does"))?;
        if version != FORMAT_VERSION {
            let message = format!("{} has format {version}, and this version reads {FORMAT_VERSION}", path.display());
            return Err(Error::new(ErrorKind::WrongFolder, message)
                .with_help("go on with the version that began the search, or use another folder"));
        }
        let (json, checksum) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        if checksum != format!("{:016x}", xxh3_64(format!("{HEADING}{version}\n{json}\n").as_bytes())) {
            return Err(damaged("it fails its checksum"));
        }
        serde_json::from_str(json).map_err(|_| damaged("its list of levels cannot be read"))
    }
}
