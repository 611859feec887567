//! The handshake: a hello each way and then, with a shared key, a mutual HMAC challenge-response.
//!
//! ```text
//! caller                                      listener
//!   hello with a fresh nonce            ◀──▶    hello with a fresh nonce
//!   HMAC(key, "caller", both hellos)     ──▶
//!                                       ◀──     HMAC(key, "listener", both hellos), or a refusal
//! ```
//!
//! The nonces stop a replay, and the roles a reflection. The listener answers last, so a stranger who calls it gets
//! nothing to test guesses against. Each message is a mark and one line of JSON.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use hmac::{Hmac, KeyInit, Mac};
use serde::Serialize;
use sha2::Sha256;

use super::hello::Hello;

const MARK: &[u8] = b"loyd explore ";
const MAX_MESSAGE_BYTES: usize = 1024;

/// An HMAC, or `None` to refuse the other end's.
type Proof = Option<[u8; 32]>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Caller,
    Listener,
}

pub(super) enum Step {
    Waiting,
    /// The other end has this key, or neither end has one.
    Done(Hello),
    /// The keys differ. The text follows the peer's name in a message.
    Refused(&'static str),
}

/// A connection whose other end has not yet proved who it is.
pub(super) struct Handshake<'a> {
    pub socket: TcpStream,
    role: Role,
    key: Option<&'a [u8]>,
    own_hello: Vec<u8>,
    /// As it was sent, and as it was understood.
    other_hello: Option<(Vec<u8>, Hello)>,
    /// The part of the next message that has arrived.
    heard: Vec<u8>,
}

impl<'a> Handshake<'a> {
    /// Sends `hello`, and leaves `socket` non-blocking.
    pub fn begin(socket: TcpStream, role: Role, hello: &Hello, key: Option<&'a [u8]>) -> io::Result<Self> {
        let mut hello = hello.clone();
        if key.is_some() {
            getrandom::fill(hello.nonce.insert([0; 32])).map_err(|cause| io::Error::other(cause.to_string()))?;
        }
        socket.set_nodelay(true)?;
        let own_hello = send(&socket, &hello)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, role, key, own_hello, other_hello: None, heard: Vec::new() })
    }

    /// Goes as far as what has arrived allows.
    pub fn advance(&mut self) -> io::Result<Step> {
        while let Some(line) = self.receive()? {
            if let Some((key, (_, hello))) = self.key.zip(self.other_hello.as_ref()) {
                let is_proved = self.check_proof(key, serde_json::from_slice(&line)?)?;
                return Ok(if is_proved { Step::Done(hello.clone()) } else { Step::Refused("has another key") });
            }
            let hello: Hello = serde_json::from_slice(&line)?;
            match (self.key, hello.nonce) {
                (None, None) => return Ok(Step::Done(hello)),
                (None, Some(_)) => return Ok(Step::Refused("has a key, and this process has none")),
                (Some(_), None) => return Ok(Step::Refused("has no key")),
                (Some(key), Some(_)) => {
                    self.other_hello = Some((line, hello));
                    if self.role == Role::Caller {
                        send(&self.socket, &self.own_proof(key))?;
                    }
                }
            }
        }
        Ok(Step::Waiting)
    }

    /// Verifies the other end's proof in constant time. The listener then answers it.
    fn check_proof(&self, key: &[u8], proof: Proof) -> io::Result<bool> {
        let prover = if self.role == Role::Caller { Role::Listener } else { Role::Caller };
        let is_proved = proof.is_some_and(|proof| self.mac(key, prover).verify_slice(&proof).is_ok());
        if self.role == Role::Listener {
            send(&self.socket, &self.own_proof(key).filter(|_| is_proved))?;
        }
        Ok(is_proved)
    }

    fn own_proof(&self, key: &[u8]) -> Proof {
        Some(self.mac(key, self.role).finalize().into_bytes().into())
    }

    fn mac(&self, key: &[u8], prover: Role) -> Hmac<Sha256> {
        let (own, other) = (&self.own_hello[..], self.other_hello.as_ref().map_or(&[][..], |(line, _)| line));
        let (caller, listener) = if self.role == Role::Caller { (own, other) } else { (other, own) };
        let label: &[u8] = if prover == Role::Caller { b"caller" } else { b"listener" };
        let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
        // No part holds a line break, so the joined text is unambiguous.
        mac.chain_update([MARK, label, caller, listener].join(&b'\n'))
    }

    /// The JSON of the next message, once it is whole.
    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        // A byte at a time, because what follows the handshake belongs to the dataflow.
        let (heard, mut byte) = (&mut self.heard, [0]);
        while heard.len() < MAX_MESSAGE_BYTES && MARK.starts_with(&heard[..heard.len().min(MARK.len())]) {
            match self.socket.read_exact(&mut byte) {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Ok(None),
                read => read?,
            }
            if byte == *b"\n" && heard.len() >= MARK.len() {
                return Ok(Some(std::mem::take(heard).split_off(MARK.len())));
            }
            heard.extend(byte);
        }
        Err(io::Error::other("what answers there is not loyd"))
    }
}

/// Returns the JSON that was sent. A message is far smaller than a socket's buffer, so this never waits.
fn send(mut socket: &TcpStream, message: &impl Serialize) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(message)?;
    socket.write_all(&[MARK, &json, b"\n"].concat()).map(|()| json)
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    const KEY: &[u8] = b"a key of enough bytes";

    fn connection() -> [TcpStream; 2] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        [TcpStream::connect(listener.local_addr().unwrap()).unwrap(), listener.accept().unwrap().0]
    }

    /// Runs one end to its finish, and gives why it refused the other, if it did.
    fn refusal(socket: TcpStream, role: Role, key: Option<&[u8]>) -> Option<&'static str> {
        let mut handshake = Handshake::begin(socket, role, &Hello::default(), key).unwrap();
        handshake.socket.set_nonblocking(false).unwrap();
        match handshake.advance().unwrap() {
            Step::Refused(why) => Some(why),
            Step::Done(_) => None,
            Step::Waiting => unreachable!("the socket blocks"),
        }
    }

    /// Copies until `from` closes, and returns what passed.
    fn tap(mut from: &TcpStream, mut to: &TcpStream) -> Vec<u8> {
        let (mut passed, mut buffer) = (Vec::new(), [0; 256]);
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            to.write_all(&buffer[..count]).ok();
            passed.extend(&buffer[..count]);
        }
        passed
    }

    /// Each end's refusal and what it sent, the caller first.
    fn meet(keys: [Option<&[u8]>; 2]) -> ([Option<&'static str>; 2], [Vec<u8>; 2]) {
        let ([caller, near], [far, listener]) = (connection(), connection());
        std::thread::scope(|scope| {
            let taps = [(&near, &far), (&far, &near)].map(|(from, to)| scope.spawn(move || tap(from, to)));
            let caller = scope.spawn(move || refusal(caller, Role::Caller, keys[0]));
            let listener = refusal(listener, Role::Listener, keys[1]);
            ([caller.join().unwrap(), listener], taps.map(|tap| tap.join().unwrap()))
        })
    }

    #[test]
    fn both_ends_need_the_same_key_or_none() {
        assert_eq!(meet([None, None]).0, [None, None]);
        assert_eq!(meet([Some(KEY), Some(KEY)]).0, [None, None]);
        let (refusals, [_, from_listener]) = meet([Some(b"another key, as long"), Some(KEY)]);
        assert_eq!(refusals, [Some("has another key"); 2]);
        assert!(from_listener.ends_with(b"loyd explore null\n"), "a stranger is given no proof");
        assert_eq!(meet([None, Some(KEY)]).0, [Some("has a key, and this process has none"), Some("has no key")]);
    }

    #[test]
    fn a_recorded_handshake_holds_no_key_and_admits_nobody() {
        let [from_caller, from_listener] = meet([Some(KEY), Some(KEY)]).1;
        for (recorded, role) in [(from_caller, Role::Listener), (from_listener, Role::Caller)] {
            let as_json = serde_json::to_string(KEY).unwrap();
            let text = String::from_utf8(recorded).unwrap();
            assert!(!text.contains("enough") && !text.contains(as_json.trim_matches(['[', ']'])));
            let [mut replayer, socket] = connection();
            replayer.write_all(text.as_bytes()).unwrap();
            assert_eq!(refusal(socket, role, Some(KEY)), Some("has another key"));
        }
    }

    #[test]
    fn an_echo_of_the_callers_own_proof_is_refused() {
        let [socket, mirror] = connection();
        std::thread::scope(|scope| {
            scope.spawn(|| tap(&mirror, &mirror));
            assert_eq!(refusal(socket, Role::Caller, Some(KEY)), Some("has another key"));
        });
    }
}
