//! What the caller chooses.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crate::monitor::{Listener, Status};

/// Where a search keeps its levels, how far it goes, and who shares it.
#[derive(Clone)]
pub struct Options<'a> {
    pub(crate) folder: PathBuf,
    pub(crate) until_goal: bool,
    pub(crate) hosts: Vec<String>,
    pub(crate) rank: usize,
    pub(crate) peer_timeout: Duration,
    pub(crate) key: Option<Vec<u8>>,
    pub(crate) listener: Option<Listener<'a>>,
}

impl<'a> Options<'a> {
    /// One process that searches every level, in `folder`. The folder is made if it does not exist.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let (hosts, peer_timeout) = (Vec::new(), Duration::from_secs(30));
        Self { folder: folder.into(), until_goal: false, hosts, rank: 0, peer_timeout, key: None, listener: None }
    }

    /// Stops after the first level that holds a goal.
    pub fn until_goal(self, until_goal: bool) -> Self {
        Self { until_goal, ..self }
    }

    /// Shares the search among one process at each `HOST:PORT` of `hosts`, of which this is number `rank`, from 0.
    ///
    /// Unless every host is a loopback address, the processes need a [`shared_key`](Self::shared_key).
    pub fn peers(self, hosts: Vec<String>, rank: usize) -> Self {
        Self { hosts, rank, ..self }
    }

    /// Admits only peers that prove that they have this secret, of at least 16 bytes. It is never sent.
    ///
    /// What follows the handshake is not encrypted.
    pub fn shared_key(self, key: impl Into<Vec<u8>>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// How long to wait for a peer to start, and how long one may be silent. The default is 30 seconds.
    pub fn peer_timeout(self, timeout: Duration) -> Self {
        Self { peer_timeout: timeout.clamp(Duration::from_millis(100), Duration::from_secs(u32::MAX.into())), ..self }
    }

    /// Calls `listener` about ten times a second, from any thread.
    pub fn on_progress(self, listener: &'a (dyn Fn(&Status) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    pub(crate) fn ranks(&self) -> usize {
        self.hosts.len().max(1)
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Options")
            .field("folder", &self.folder)
            .field("until_goal", &self.until_goal)
            .field("hosts", &self.hosts)
            .field("rank", &self.rank)
            .finish_non_exhaustive()
    }
}
