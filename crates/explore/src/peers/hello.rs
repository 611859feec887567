//! The handshake: a mark, then one line of JSON each way.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::checkpoint::FORMAT_VERSION;
use crate::options::Options;

const MARK: &[u8] = b"loyd explore ";
const LONGEST: usize = 1024;

/// Fields that are missing take their defaults, so that any other version is recognised as one.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Hello {
    version: String,
    space: String,
    pub rank: usize,
    ranks: usize,
    until_goal: bool,
    /// The silence that the sender puts up with.
    pub timeout: Duration,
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
        }
    }

    pub fn send(&self, mut socket: &TcpStream) -> io::Result<()> {
        socket.write_all(&[MARK, &serde_json::to_vec(self)?, b"\n"].concat())
    }

    /// Adds what has arrived on the non-blocking `socket` to `heard`, and returns the hello once it is whole.
    pub fn receive(mut socket: &TcpStream, heard: &mut Vec<u8>) -> io::Result<Option<Self>> {
        // A byte at a time, because what follows the line belongs to the dataflow.
        let mut byte = [0];
        while heard.len() < LONGEST && MARK.starts_with(&heard[..heard.len().min(MARK.len())]) {
            match socket.read_exact(&mut byte) {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Ok(None),
                read => read?,
            }
            if byte == *b"\n" && heard.len() >= MARK.len() {
                return Ok(Some(serde_json::from_slice(&heard[MARK.len()..])?));
            }
            heard.extend(byte);
        }
        Err(io::Error::other("what answers there is not loyd"))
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
