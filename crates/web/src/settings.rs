//! What a server may use.

use std::num::NonZeroUsize;
use std::time::Duration;

use loyd::Tables;

/// Where a [`Server`](crate::Server) listens, and the caps on its work.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) threads: usize,
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: usize,
    pub(crate) queue: usize,
    pub(crate) tables: Tables,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl Settings {
    /// The year of the Klondike puzzle. A browser keeps saved games for each port, so it pays to stay on one.
    pub const DEFAULT_PORT: u16 = 1898;

    /// Loopback, all cores, 28 seconds a request, 2 GiB for all searches, and 64 requests waiting.
    pub fn new() -> Self {
        Self {
            host: "127.0.0.1".into(),
            port: Self::DEFAULT_PORT,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            // Leaves time to free a large search and still answer within 30 s.
            time_limit: Duration::from_secs(28),
            memory_limit: 2 << 30,
            queue: 64,
            tables: Tables::default(),
        }
    }

    /// Listens on this address or name. Whoever can reach it can use the server.
    pub fn host(self, host: impl Into<String>) -> Self {
        Self { host: host.into(), ..self }
    }

    /// Listens on this port; 0 picks a free one.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Shares this many threads among the searches that run at once.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Ends the work on a request after this long, its wait in the queue included.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Shares this many bytes among the searches that can run at once.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Lets this many requests wait for their turn, and refuses more.
    pub fn queue(self, queue: usize) -> Self {
        Self { queue, ..self }
    }

    /// Uses and adds to these pattern databases.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }
}
