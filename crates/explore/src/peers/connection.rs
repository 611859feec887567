//! A connection that reports its failure, and hides it from timely, which would panic.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};
use std::thread::Thread;
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

struct Shared {
    socket: TcpStream,
    /// Set once everything that arrived before the failure has been passed on.
    failure: OnceLock<io::ErrorKind>,
    closed: OnceLock<()>,
    /// Woken by a failure.
    owner: Thread,
}

#[derive(Clone)]
pub(super) struct Connection(Arc<Shared>);

impl Connection {
    /// A connection that fails after a silence of `timeout`.
    pub fn new(socket: TcpStream, timeout: Duration) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(timeout))?;
        let owner = std::thread::current();
        Ok(Self(Arc::new(Shared { socket, failure: OnceLock::new(), closed: OnceLock::new(), owner })))
    }

    pub fn failure(&self) -> Option<io::ErrorKind> {
        self.0.failure.get().copied()
    }

    /// Ends timely's threads for this connection. Its worker must be gone by now.
    pub fn close(&self) {
        self.0.closed.set(()).ok();
        self.0.socket.shutdown(Shutdown::Both).ok();
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let failure = loop {
            match (&self.0.socket).read(buffer) {
                Ok(0) => break io::ErrorKind::UnexpectedEof,
                Ok(count) => return Ok(count),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => break cause.kind(),
            }
        };
        self.0.failure.set(failure).ok();
        self.0.owner.unpark();
        // Unwinding is the only way out of timely's loop. It poisons the worker's queues, so it waits until the
        // worker is gone; and unlike a panic, it prints nothing.
        self.0.closed.wait();
        std::panic::resume_unwind(Box::new(failure))
    }
}

/// A failure to write is left for the reading side to find.
impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (&self.0.socket).write_all(bytes).is_err() {
            self.0.socket.shutdown(Shutdown::Both).ok();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Connection {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.0.socket.shutdown(how).ok();
        Ok(())
    }
}
