//! What a process says about itself on connecting.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::checkpoint::FORMAT_VERSION;
use crate::options::Options;

/// Fields that are missing take their defaults, so that any other version is recognised as one.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Hello {
    version: String,
    space: String,
    pub rank: usize,
    ranks: usize,
    until_goal: bool,
    /// The silence that the sender puts up with.
    pub timeout: Duration,
    /// A challenge that is new for each connection, if the sender has a key.
    pub nonce: Option<[u8; 32]>,
}

impl Hello {
    pub fn new(options: &Options<'_>, identity: &str) -> Self {
        Self {
            version: format!("{} (format {FORMAT_VERSION})", env!("CARGO_PKG_VERSION")),
            space: format!("{:032x}", xxh3_128(identity.as_bytes())),
            rank: options.rank,
            ranks: options.ranks(),
            until_goal: options.until_goal,
            timeout: options.peer_timeout,
            nonce: None,
        }
    }

    /// What keeps the sender of `other` from sharing this search, if anything does.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if other.version != self.version {
            Some(format!("runs version {}, and this process {}", other.version, self.version))
        } else if other.space != self.space {
            Some("has another puzzle".into())
        } else if other.ranks != self.ranks {
            Some(format!("lists {} hosts, and this process {}", other.ranks, self.ranks))
        } else {
            (other.until_goal != self.until_goal).then(|| "differs on whether to stop at the goal".into())
        }
    }
}
