//! Making one connection to each peer: a process calls the lower ranks, and is called by the higher.

use std::io;
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::hello::Hello;
use crate::error::{Error, ErrorKind, Halt};
use crate::options::Options;
use crate::watch::Watch;

const POLL_INTERVAL: Duration = Duration::from_millis(5);
const CALL_INTERVAL: Duration = Duration::from_millis(50);
const LONGEST_CALL: Duration = Duration::from_secs(1);
/// Callers that say nothing are dropped, the oldest first, when there are this many more than peers.
const MOST_STRANGERS: usize = 64;
const HEARTBEATS_A_TIMEOUT: u32 = 8;

pub(crate) fn check_hosts(options: &Options<'_>) -> Result<(), Error> {
    let refuse = |message| Err(Error::new(ErrorKind::Usage, message));
    for (index, host) in options.hosts.iter().enumerate() {
        let is_port = |port: &str| port.parse::<u16>().is_ok_and(|port| port > 0);
        if !host.rsplit_once(':').is_some_and(|(name, port)| !name.is_empty() && is_port(port)) {
            return refuse(format!("the host {host:?} is not of the form HOST:PORT, with a port from 1 to 65535"));
        } else if options.hosts[..index].contains(host) {
            return refuse(format!("the host {host} is listed twice, and each process needs its own port"));
        }
    }
    match options.ranks() - 1 {
        last if options.rank > last => refuse(format!("there is no rank {}: ranks run from 0 to {last}", options.rank)),
        _ => Ok(()),
    }
}

/// A connection whose other end has not yet said who it is.
struct Pending {
    socket: TcpStream,
    heard: Vec<u8>,
    /// The rank that was called, if this end made the call.
    called: Option<usize>,
}

struct Meeting<'a> {
    hosts: &'a [String],
    hello: Hello,
    pending: Vec<Pending>,
    sockets: Vec<Option<TcpStream>>,
    /// Why the last call to each rank failed.
    failures: Vec<Option<io::Error>>,
    least_timeout: Duration,
}

/// Returns a socket for each rank but this one, and how often they must hear from this process.
pub(super) fn connect(
    options: &Options<'_>,
    identity: &str,
    watch: &Watch<'_>,
) -> Result<(Vec<Option<TcpStream>>, Duration), Halt> {
    let (hosts, own) = (&options.hosts[..], &options.hosts[options.rank]);
    let listener = TcpListener::bind(own).and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot listen on {own}: {cause}"))
            .with_help("the host at this process's rank must be an address of this machine, with a free port")
    })?;
    let mut meeting = Meeting {
        hosts,
        hello: Hello::new(options, identity),
        pending: Vec::new(),
        sockets: hosts.iter().map(|_| None).collect(),
        failures: hosts.iter().map(|_| None).collect(),
        least_timeout: options.peer_timeout,
    };
    let (started, mut next_call) = (Instant::now(), Instant::now());
    loop {
        watch.pulse()?;
        if Instant::now() >= next_call {
            meeting.call_lower_ranks(started + options.peer_timeout);
            next_call = Instant::now() + CALL_INTERVAL;
        }
        for socket in listener.incoming().map_while(Result::ok).take(MOST_STRANGERS) {
            meeting.greet(socket, None).ok();
        }
        meeting.listen()?;
        match (0..hosts.len()).find(|&rank| rank != options.rank && meeting.sockets[rank].is_none()) {
            None => return Ok((meeting.sockets, meeting.least_timeout / HEARTBEATS_A_TIMEOUT)),
            Some(rank) if started.elapsed() > options.peer_timeout => return Err(meeting.absence(rank).into()),
            Some(_) => std::thread::sleep(POLL_INTERVAL),
        }
    }
}

impl Meeting<'_> {
    fn call_lower_ranks(&mut self, deadline: Instant) {
        for rank in 0..self.hello.rank {
            let is_called = self.sockets[rank].is_some() || self.pending.iter().any(|one| one.called == Some(rank));
            if !is_called && Instant::now() < deadline {
                self.failures[rank] = call(&self.hosts[rank]).and_then(|socket| self.greet(socket, Some(rank))).err();
            }
        }
    }

    fn greet(&mut self, socket: TcpStream, called: Option<usize>) -> io::Result<()> {
        socket.set_nodelay(true)?;
        self.hello.send(&socket)?;
        socket.set_nonblocking(true)?;
        if self.pending.len() >= self.hosts.len() + MOST_STRANGERS {
            self.pending.remove(0);
        }
        self.pending.push(Pending { socket, heard: Vec::new(), called });
        Ok(())
    }

    fn listen(&mut self) -> Result<(), Error> {
        for mut pending in std::mem::take(&mut self.pending) {
            match (Hello::receive(&pending.socket, &mut pending.heard), pending.called) {
                (Ok(None), _) => self.pending.push(pending),
                (Ok(Some(hello)), _) => self.admit(&hello, pending)?,
                (Err(cause), Some(rank)) => self.failures[rank] = Some(cause),
                (Err(_), None) => {}
            }
        }
        Ok(())
    }

    fn admit(&mut self, hello: &Hello, pending: Pending) -> Result<(), Error> {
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
        self.sockets[rank] = Some(pending.socket);
        self.least_timeout = self.least_timeout.min(hello.timeout);
        Ok(())
    }

    fn absence(&self, rank: usize) -> Error {
        let cause = self.failures[rank].as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
        let (host, seconds) = (&self.hosts[rank], self.hello.timeout.as_secs_f64());
        Error::new(ErrorKind::Peer, format!("rank {rank} ({host}) did not join within {seconds} s{cause}"))
            .with_help("start every process within that time, or allow more")
    }
}

fn call(host: &str) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("the name has no address");
    for address in host.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, LONGEST_CALL) {
            // A call to a local port where nothing listens yet can be given that very port, and reach itself.
            Ok(socket) if socket.local_addr()? == address => failure = io::ErrorKind::ConnectionRefused.into(),
            Ok(socket) => return Ok(socket),
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}
