//! Making one connection to each peer: a process calls the lower ranks, and is called by the higher.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::handshake::{Handshake, Role, Step};
use super::hello::Hello;
use super::hosts::{is_loopback_address, listen};
use crate::error::{Error, ErrorKind, Halt};
use crate::monitor::Monitor;
use crate::options::Options;

const POLL_INTERVAL: Duration = Duration::from_millis(5);
const CALL_INTERVAL: Duration = Duration::from_millis(50);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
/// Callers that say nothing are dropped, the oldest first, when there are this many more than peers.
const MAX_SILENT_CALLERS: usize = 64;
const HEARTBEATS_PER_TIMEOUT: u32 = 8;
const SAME_KEY: &str = "give every process a copy of the same `key_file`";

struct Pending<'a> {
    handshake: Handshake<'a>,
    /// The rank that was called, if this end made the call.
    called: Option<usize>,
}

struct Rendezvous<'a> {
    hosts: &'a [String],
    hello: Hello,
    key: Option<&'a [u8]>,
    pending: Vec<Pending<'a>>,
    sockets: Vec<Option<TcpStream>>,
    /// Why the last call to each rank failed.
    failures: Vec<Option<io::Error>>,
    /// Why a caller was last turned away.
    refusal: Option<&'static str>,
    min_timeout: Duration,
}

/// Returns a socket for each rank but this one, and how often they must hear from this process.
pub(super) fn connect(
    options: &Options<'_>,
    identity: &str,
    monitor: &Monitor<'_>,
) -> Result<(Vec<Option<TcpStream>>, Duration), Halt> {
    let (hosts, listeners) = (&options.hosts[..], listen(options)?);
    let mut rendezvous = Rendezvous {
        hosts,
        hello: Hello::new(options, identity),
        key: options.key.as_deref(),
        refusal: None,
        pending: Vec::new(),
        sockets: hosts.iter().map(|_| None).collect(),
        failures: hosts.iter().map(|_| None).collect(),
        min_timeout: options.peer_timeout,
    };
    let (started, mut next_call) = (Instant::now(), Instant::now());
    loop {
        monitor.poll()?;
        if Instant::now() >= next_call {
            rendezvous.call_lower_ranks(started + options.peer_timeout);
            next_call = Instant::now() + CALL_INTERVAL;
        }
        for socket in listeners.iter().flat_map(|one| one.incoming().map_while(Result::ok)).take(MAX_SILENT_CALLERS) {
            rendezvous.greet(socket, None).ok();
        }
        rendezvous.listen()?;
        match (0..hosts.len()).find(|&rank| rank != options.rank && rendezvous.sockets[rank].is_none()) {
            None => return Ok((rendezvous.sockets, rendezvous.min_timeout / HEARTBEATS_PER_TIMEOUT)),
            Some(rank) if started.elapsed() > options.peer_timeout => {
                return Err(rendezvous.timeout_error(rank).into());
            }
            Some(_) => std::thread::sleep(POLL_INTERVAL),
        }
    }
}

impl Rendezvous<'_> {
    fn call_lower_ranks(&mut self, deadline: Instant) {
        for rank in 0..self.hello.rank {
            let is_called = self.sockets[rank].is_some() || self.pending.iter().any(|one| one.called == Some(rank));
            if !is_called && Instant::now() < deadline {
                let socket = call(&self.hosts[rank], self.key.is_some());
                self.failures[rank] = socket.and_then(|socket| self.greet(socket, Some(rank))).err();
            }
        }
    }

    fn greet(&mut self, socket: TcpStream, called: Option<usize>) -> io::Result<()> {
        let role = if called.is_some() { Role::Caller } else { Role::Listener };
        let handshake = Handshake::begin(socket, role, &self.hello, self.key)?;
        if self.pending.len() >= self.hosts.len() + MAX_SILENT_CALLERS {
            self.pending.remove(0);
        }
        self.pending.push(Pending { handshake, called });
        Ok(())
    }

    fn listen(&mut self) -> Result<(), Error> {
        for mut pending in std::mem::take(&mut self.pending) {
            match (pending.handshake.advance(), pending.called) {
                (Ok(Step::Waiting), _) => self.pending.push(pending),
                (Ok(Step::Done(hello)), _) => self.admit(&hello, pending)?,
                (Ok(Step::Refused(why)), Some(rank)) => {
                    let message = format!("rank {rank} ({}) {why}", self.hosts[rank]);
                    return Err(Error::new(ErrorKind::Peer, message).with_help(SAME_KEY));
                }
                // Anyone can call, so a caller without the key must not be able to end the search.
                (Ok(Step::Refused(why)), None) => self.refusal = Some(why),
                (Err(cause), Some(rank)) => self.failures[rank] = Some(cause),
                (Err(_), None) => {}
            }
        }
        Ok(())
    }

    fn admit(&mut self, hello: &Hello, pending: Pending<'_>) -> Result<(), Error> {
        let rank = pending.called.unwrap_or(hello.rank);
        let is_expected = rank == hello.rank
            && (pending.called.is_some() || rank > self.hello.rank)
            && self.sockets.get(rank).is_some_and(Option::is_none);
        let misplaced = || (!is_expected).then(|| "has another order of hosts, or a rank that is taken".to_owned());
        if let Some(difference) = self.hello.difference(hello).or_else(misplaced) {
            let host = self.hosts.get(rank).map(|host| format!(" ({host})")).unwrap_or_default();
            return Err(Error::new(ErrorKind::Peer, format!("rank {rank}{host} {difference}"))
                .with_help("give every process the same command and version, but for its rank, folder and limits"));
        }
        self.sockets[rank] = Some(pending.handshake.socket);
        self.min_timeout = self.min_timeout.min(hello.timeout);
        Ok(())
    }

    fn timeout_error(&self, rank: usize) -> Error {
        let cause = self.failures[rank].as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
        let (host, seconds) = (&self.hosts[rank], self.hello.timeout.as_secs_f64());
        let message = format!("rank {rank} ({host}) did not join within {seconds} s{cause}");
        match self.refusal {
            Some(why) => {
                Error::new(ErrorKind::Peer, format!("{message}; a process that called {why}")).with_help(SAME_KEY)
            }
            None => {
                Error::new(ErrorKind::Peer, message).with_help("start every process within that time, or allow more")
            }
        }
    }
}

fn call(host: &str, has_key: bool) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("the name has no address");
    // A name may have come to mean another machine since it was checked.
    for address in host.to_socket_addrs()?.filter(|address| has_key || is_loopback_address(address)) {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // A call to a local port where nothing listens yet can be given that very port, and reach itself.
            Ok(socket) if socket.local_addr()? == address => failure = io::ErrorKind::ConnectionRefused.into(),
            Ok(socket) => return Ok(socket),
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}
