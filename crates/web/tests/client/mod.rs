//! A server of the test's own, and just enough HTTP/1.0 to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

use loyd::Cancel;
use loyd_web::{Server, Settings};
use serde_json::Value;

pub const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

/// Two small pieces cannot change places in the corridor at the bottom, and the room above has countless positions.
pub const HOPELESS: &str = "kind: blocks\n\n\
    AA.BB.CC/A..B...C/.DD.EEE./.DD..E../FFF.G.HH/F...G..H/.I.JJ.K./########/Y.....Z.\n\ngoal:\n\
    ......../......../......../......../......../......../......../......../Z.....Y.";

pub struct TestServer {
    pub address: SocketAddr,
    stop: Cancel,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl TestServer {
    pub fn start() -> Self {
        Self::with(Settings::new())
    }

    pub fn with(settings: Settings) -> Self {
        let server = Server::bind(settings.port(0)).unwrap();
        let (address, stop) = (server.address(), Cancel::default());
        let stop_in_thread = stop.clone();
        std::thread::spawn(move || server.run_until(&stop_in_thread).unwrap());
        Self { address, stop }
    }

    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> Reply {
        Reply::read(self.send("GET", path, headers, ""))
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        Reply::read(self.send("POST", path, &[], &body.to_string()))
    }

    /// The lines of an answer with progress. Dropping them closes the connection.
    pub fn follow(&self, path: &str, body: &Value) -> impl Iterator<Item = Value> + use<> {
        let stream = self.send("POST", path, &[("Accept", "application/x-ndjson")], &body.to_string());
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines.skip_while(|line| !line.starts_with('{')).map(|line| serde_json::from_str(&line).unwrap())
    }

    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let mut request = format!("{method} {path} HTTP/1.0\r\nContent-Length: {}\r\n", body.len());
        if headers.iter().all(|(name, _)| *name != "Host") {
            request += &format!("Host: {}\r\n", self.address);
        }
        request.extend(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(format!("{request}\r\n{body}").as_bytes()).unwrap();
        stream
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

impl Reply {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let head_length = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap() + 4;
        let body = bytes.split_off(head_length);
        let head = String::from_utf8(bytes).unwrap();
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The HTTP status and the error's code.
    pub fn refusal(&self) -> (u16, String) {
        (self.status, self.json()["error"]["code"].as_str().unwrap_or_default().into())
    }
}
