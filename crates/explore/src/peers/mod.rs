//! The processes that share a search. They talk in rounds, in which each sends one payload to each.

mod connect;
mod connection;
mod dataflow;
mod handshake;
mod hello;
mod hosts;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use self::dataflow::{Exchange, Request};
pub(crate) use self::hosts::check_hosts;
use crate::error::{Error, ErrorKind, Halt};
use crate::monitor::Monitor;
use crate::options::Options;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Peers {
    /// `None` for a process that works alone.
    exchange_thread: Option<ExchangeThread>,
    rank: usize,
    ranks: usize,
    pub sent_bytes: u64,
}

/// The thread that runs the dataflow. It is separate so that heartbeats go on however long a sort or a merge takes.
struct ExchangeThread {
    requests: Sender<Request>,
    replies: Receiver<Vec<Vec<u64>>>,
    thread: JoinHandle<()>,
}

impl ExchangeThread {
    fn ask(&self, request: Request) {
        // If the thread has gone, it has recorded why, or the reply will say so.
        self.requests.send(request).ok();
        self.thread.thread().unpark();
    }
}

impl Peers {
    /// Connects to every peer, and checks that each is searching the space that `identity` names.
    pub fn join(options: &Options<'_>, identity: &str, monitor: &Monitor<'_>) -> Result<Self, Halt> {
        let alone = Self { exchange_thread: None, rank: options.rank, ranks: options.ranks(), sent_bytes: 0 };
        if alone.ranks == 1 {
            return Ok(alone);
        }
        let (sockets, heartbeat) = connect::connect(options, identity, monitor)?;
        let ((requests, inbound), (outbound, replies)) = (mpsc::channel(), mpsc::channel());
        let exchange = Exchange {
            hosts: options.hosts.clone(),
            rank: options.rank,
            timeout: options.peer_timeout,
            heartbeat,
            first_halt: Arc::clone(&monitor.first_halt),
            requests: inbound,
            replies: outbound,
        };
        let thread = std::thread::Builder::new().spawn(move || exchange.run(sockets));
        let thread = thread.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start a thread: {cause}")))?;
        Ok(Self { exchange_thread: Some(ExchangeThread { requests, replies, thread }), ..alone })
    }

    /// Begins a round, by sending each rank its payload. The last round must have been collected.
    pub fn post(&mut self, payloads: Vec<Vec<u64>>) {
        let Some(exchange_thread) = &self.exchange_thread else { return };
        self.sent_bytes += 8 * (payloads.iter().map(Vec::len).sum::<usize>() - payloads[self.rank].len()) as u64;
        exchange_thread.ask(Request::Exchange(payloads));
    }

    /// Ends the round, with the payloads that all ranks sent to this one, in any order.
    pub fn collect(&self, monitor: &Monitor<'_>) -> Result<Vec<Vec<u64>>, Halt> {
        let Some(exchange_thread) = &self.exchange_thread else { return Ok(Vec::new()) };
        loop {
            match exchange_thread.replies.recv_timeout(POLL_INTERVAL) {
                Ok(payloads) => return Ok(payloads),
                Err(RecvTimeoutError::Timeout) => monitor.poll()?,
                Err(RecvTimeoutError::Disconnected) => {
                    monitor.poll()?;
                    return Err(Error::new(ErrorKind::Peer, "the connection to the peers failed".into()).into());
                }
            }
        }
    }

    /// Every rank's `words`, in any order.
    pub fn gather(&mut self, words: Vec<u64>, monitor: &Monitor<'_>) -> Result<Vec<Vec<u64>>, Halt> {
        if self.ranks == 1 {
            return Ok(vec![words]);
        }
        self.post(vec![words; self.ranks]);
        self.collect(monitor)
    }

    /// Tells the peers that this process has finished, or why it cannot, and closes the connections.
    pub fn leave(self, halt: Option<&Halt>) {
        if let Some(exchange_thread) = self.exchange_thread {
            exchange_thread.ask(Request::Leave(halt.cloned()));
            exchange_thread.thread.join().ok();
        }
    }
}
