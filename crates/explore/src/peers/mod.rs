//! The processes that share a search. They talk in rounds, in which each sends one parcel to each.

mod connect;
mod dataflow;
mod handshake;
mod hello;
mod hosts;
mod link;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use self::dataflow::{Courier, Request};
pub(crate) use self::hosts::check_hosts;
use crate::error::{Error, ErrorKind, Halt};
use crate::options::Options;
use crate::watch::Watch;

const PULSE_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Peers {
    /// `None` for a process that works alone.
    line: Option<Line>,
    rank: usize,
    ranks: usize,
    pub sent_bytes: u64,
}

/// The way to the thread that runs the dataflow. It has a thread of its own so that peers hear from this process
/// however long a sort or a merge takes.
struct Line {
    requests: Sender<Request>,
    replies: Receiver<Vec<Vec<u64>>>,
    thread: JoinHandle<()>,
}

impl Line {
    fn ask(&self, request: Request) {
        // If the thread has gone, it has raised the alarm or the reply will say so.
        self.requests.send(request).ok();
        self.thread.thread().unpark();
    }
}

impl Peers {
    /// Connects to every peer, and checks that each is searching the space that `identity` names.
    pub fn join(options: &Options<'_>, identity: &str, watch: &Watch<'_>) -> Result<Self, Halt> {
        let alone = Self { line: None, rank: options.rank, ranks: options.ranks(), sent_bytes: 0 };
        if alone.ranks == 1 {
            return Ok(alone);
        }
        let (sockets, heartbeat) = connect::connect(options, identity, watch)?;
        let ((requests, inbound), (outbound, replies)) = (mpsc::channel(), mpsc::channel());
        let courier = Courier {
            hosts: options.hosts.clone(),
            rank: options.rank,
            timeout: options.peer_timeout,
            heartbeat,
            alarm: Arc::clone(&watch.alarm),
            requests: inbound,
            replies: outbound,
        };
        let thread = std::thread::Builder::new().spawn(move || courier.run(sockets));
        let thread = thread.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start a thread: {cause}")))?;
        Ok(Self { line: Some(Line { requests, replies, thread }), ..alone })
    }

    /// Sends each rank its parcel, and returns the parcels that all ranks sent to this one, in any order.
    pub fn exchange(&mut self, parcels: Vec<Vec<u64>>, watch: &Watch<'_>) -> Result<Vec<Vec<u64>>, Halt> {
        let Some(line) = &self.line else { return Ok(parcels) };
        self.sent_bytes += 8 * (parcels.iter().map(Vec::len).sum::<usize>() - parcels[self.rank].len()) as u64;
        line.ask(Request::Exchange(parcels));
        loop {
            match line.replies.recv_timeout(PULSE_INTERVAL) {
                Ok(parcels) => return Ok(parcels),
                Err(RecvTimeoutError::Timeout) => watch.pulse()?,
                Err(RecvTimeoutError::Disconnected) => {
                    watch.pulse()?;
                    return Err(Error::new(ErrorKind::Peer, "the connection to the peers failed".into()).into());
                }
            }
        }
    }

    /// Every rank's `words`, in any order.
    pub fn gather(&mut self, words: Vec<u64>, watch: &Watch<'_>) -> Result<Vec<Vec<u64>>, Halt> {
        self.exchange(vec![words; self.ranks], watch)
    }

    /// Tells the peers that this process has finished, or why it cannot, and closes the connections.
    pub fn leave(self, halt: Option<&Halt>) {
        if let Some(line) = self.line {
            line.ask(Request::Leave(halt.cloned()));
            line.thread.join().ok();
        }
    }
}
