//! The timely dataflow that carries payloads between processes. It has one worker in each, and one epoch a round.

use std::cell::RefCell;
use std::io;
use std::net::TcpStream;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use loyd_search::Limit;
use serde::{Deserialize, Serialize};
use timely::WorkerConfig;
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::{Allocator, ProcessBuilder};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::InputHandle;
use timely::dataflow::channels::pact;
use timely::dataflow::operators::Operator;
use timely::worker::Worker;

use super::connection::Connection;
use crate::error::{Error, ErrorKind, Halt};
use crate::monitor::FirstHalt;

/// How long a process that failed waits for the others to hear why.
const LINGER: Duration = Duration::from_secs(1);
const RESTART: &str = "start every process again, and they go on from the last level that all finished";

pub(super) enum Request {
    /// One payload for each rank.
    Exchange(Vec<Vec<u64>>),
    Leave(Option<Halt>),
}

#[derive(Clone, Deserialize, Serialize)]
enum Message {
    Payload(Vec<u64>),
    Heartbeat,
    Farewell { rank: usize, reason: Reason },
}

#[derive(Clone, Deserialize, Serialize)]
enum Reason {
    Finished,
    OutOfTime,
    Cancelled,
    Failed(String),
}

/// Each message goes with the rank that it is for.
type Input = InputHandle<u64, CapacityContainerBuilder<Vec<(usize, Message)>>>;

/// What has arrived and is not yet dealt with.
#[derive(Default)]
struct Arrivals {
    /// With their epochs.
    messages: Vec<(u64, Message)>,
    /// The first epoch from which more can come.
    frontier: u64,
}

/// The two ends of an exchange among all ranks.
struct Channel {
    input: Input,
    arrivals: Rc<RefCell<Arrivals>>,
}

impl Channel {
    fn new(worker: &mut Worker) -> Self {
        let (mut input, arrivals) = (Input::new(), Rc::new(RefCell::new(Arrivals::default())));
        let sink = Rc::clone(&arrivals);
        worker.dataflow(|scope| {
            let by_rank = pact::Exchange::new(|(rank, _): &(usize, Message)| *rank as u64);
            input.to_stream(scope).sink(by_rank, "Deliver", move |(messages, frontier)| {
                let mut arrivals = sink.borrow_mut();
                messages.for_each(|time, batch| {
                    let epoch = time.least().copied().unwrap_or_default();
                    arrivals.messages.extend(batch.drain(..).map(|(_, message)| (epoch, message)));
                });
                arrivals.frontier = frontier.frontier().first().copied().unwrap_or(u64::MAX);
            });
        });
        Self { input, arrivals }
    }

    /// Sends one message to each rank in turn, and ends the epoch.
    fn send(&mut self, messages: impl Iterator<Item = Message>) {
        self.input.send_batch(&mut messages.enumerate().collect());
        self.input.advance_to(self.input.time() + 1);
    }

    /// The payloads of the last epoch that was sent, once it is over.
    fn take_round(&self, ranks: usize) -> Option<Vec<Vec<u64>>> {
        let (mut arrivals, next) = (self.arrivals.borrow_mut(), *self.input.time());
        let words = |(_, message)| if let Message::Payload(words) = message { Some(words) } else { None };
        // A process that leaves also lets the frontier pass, so the payloads are counted as well.
        let is_whole = arrivals.messages.iter().filter(|(epoch, _)| *epoch < next).count() == ranks;
        (arrivals.frontier >= next && is_whole)
            .then(|| arrivals.messages.extract_if(.., |(epoch, _)| *epoch < next).filter_map(words).collect())
    }
}

pub(super) struct Exchange {
    pub hosts: Vec<String>,
    pub rank: usize,
    pub timeout: Duration,
    pub heartbeat: Duration,
    pub first_halt: FirstHalt,
    pub requests: Receiver<Request>,
    pub replies: Sender<Vec<Vec<u64>>>,
}

impl Exchange {
    pub fn run(self, sockets: Vec<Option<TcpStream>>) {
        if let Err(cause) = self.serve(sockets) {
            self.raise(Error::new(ErrorKind::Io, format!("cannot set up the connections: {cause}")).into());
        }
    }

    fn serve(&self, sockets: Vec<Option<TcpStream>>) -> io::Result<()> {
        let connection =
            |socket: Option<TcpStream>| socket.map(|socket| Connection::new(socket, self.timeout)).transpose();
        let connections = sockets.into_iter().map(connection).collect::<io::Result<Vec<_>>>()?;
        let mut hooks = Hooks::default();
        hooks.refill.limit = Some(1);
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (builders, threads) = initialize_networking_from_sockets(local, connections.clone(), self.rank, 1, hooks)?;
        // Dropping this would join threads that end by unwinding, and panic.
        std::mem::forget(threads);
        for builder in builders {
            // A worker that has no clock never sleeps.
            let (config, clock) = (WorkerConfig::default().idle_spin(Duration::ZERO), Some(Instant::now()));
            self.event_loop(&mut Worker::new(config, Allocator::Tcp(builder.build()), clock), &connections);
        }
        connections.iter().flatten().for_each(Connection::close);
        Ok(())
    }

    /// Serves requests until every process has said farewell or is lost.
    fn event_loop(&self, worker: &mut Worker, connections: &[Option<Connection>]) {
        let (mut rounds, mut notices) = (Channel::new(worker), Channel::new(worker));
        let to_all = |message: Message| std::iter::repeat_n(message, connections.len());
        let mut has_left = vec![false; connections.len()];
        let (mut next_heartbeat, mut deadline) = (Instant::now(), None);
        while has_left.contains(&false) && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let mut ending = self.first_halt.get().cloned().map(Some);
            match self.requests.try_recv() {
                Ok(Request::Exchange(payloads)) if deadline.is_none() => {
                    rounds.send(payloads.into_iter().map(Message::Payload));
                }
                Ok(Request::Leave(halt)) => ending = Some(halt),
                Err(TryRecvError::Disconnected) => return,
                _ => {}
            }
            if let Some(halt) = ending.filter(|_| deadline.is_none()) {
                deadline = Some(Instant::now() + if halt.is_some() { LINGER } else { self.timeout });
                notices.send(to_all(Message::Farewell { rank: self.rank, reason: reason(halt) }));
            } else if Instant::now() >= next_heartbeat {
                notices.send(to_all(Message::Heartbeat));
                next_heartbeat = Instant::now() + self.heartbeat;
            }
            // Failures are read first, so that a farewell that came before one is seen before it.
            let failures: Vec<_> = connections.iter().map(|connection| connection.as_ref()?.failure()).collect();
            let is_quiet = failures.iter().zip(&has_left).all(|(failure, &has_left)| failure.is_none() || has_left);
            worker.step_or_park(Some(if is_quiet { self.heartbeat.min(LINGER / 4) } else { Duration::ZERO }));
            if let Some(payloads) = rounds.take_round(connections.len()) {
                self.replies.send(payloads).ok();
            }
            for (_, notice) in notices.arrivals.borrow_mut().messages.drain(..) {
                if let Message::Farewell { rank, reason } = notice {
                    has_left[rank] = true;
                    self.hear_farewell(rank, reason);
                }
            }
            for (rank, failure) in failures.into_iter().enumerate() {
                if let Some(failure) = failure.filter(|_| !has_left[rank]) {
                    has_left[rank] = true;
                    self.raise_lost_peer(rank, failure);
                }
            }
        }
    }

    fn hear_farewell(&self, rank: usize, reason: Reason) {
        match reason {
            Reason::Finished => {}
            Reason::OutOfTime => self.raise(Limit::Time.into()),
            Reason::Cancelled => self.raise(Limit::Cancelled.into()),
            Reason::Failed(why) => self.raise_peer_error(rank, &format!("stopped: {why}")),
        }
    }

    fn raise_lost_peer(&self, rank: usize, failure: io::ErrorKind) {
        match failure {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => {
                self.raise_peer_error(rank, &format!("has been silent for {} s", self.timeout.as_secs_f64()));
            }
            _ => self.raise_peer_error(rank, "has gone: its connection closed"),
        }
    }

    fn raise_peer_error(&self, rank: usize, what: &str) {
        let message = format!("rank {rank} ({}) {what}", self.hosts[rank]);
        self.raise(Error::new(ErrorKind::Peer, message).with_help(RESTART).into());
    }

    fn raise(&self, halt: Halt) {
        self.first_halt.set(halt).ok();
    }
}

fn reason(halt: Option<Halt>) -> Reason {
    match halt {
        None => Reason::Finished,
        Some(Halt::Limit(Limit::Time)) => Reason::OutOfTime,
        Some(Halt::Limit(_)) => Reason::Cancelled,
        Some(Halt::Failed(error)) => Reason::Failed(error.to_string()),
    }
}
