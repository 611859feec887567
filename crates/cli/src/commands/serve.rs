use std::io;
use std::process::{Command, Stdio};

use loyd::{Error, ErrorCode};
use loyd_api::{Context, Limits};
use loyd_web::{Server, Settings};

use crate::exit::{Exit, Failure};
use crate::output::{Output, message, warn};
use crate::{interrupt, limits};

/// Play, edit and explore puzzles in your browser
#[derive(clap::Args)]
#[command(after_help = "\
The time limit is for each request [default: 28], and the memory limit is for all searches together.

Examples:
  loyd serve
  loyd serve --port 0 --no-open")]
pub struct Serve {
    /// The port to listen on; 0 picks a free one. A browser keeps separate saved games for each port
    #[arg(long, default_value_t = Settings::DEFAULT_PORT)]
    port: u16,

    /// The address to listen on. Whoever can reach it can use the server
    #[arg(long, default_value = "127.0.0.1")]
    host: String,

    /// Do not open the browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Serve {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let server = self.bind()?;
        let url = server.url();
        if output.is_json() {
            output.json_line(&serde_json::json!({"url": url}))?;
        } else {
            writeln!(output, "loyd is at {url} (Ctrl-C stops it)")?;
        }
        output.flush()?;
        let address = server.address();
        if !address.ip().is_loopback() {
            warn(format_args!("anyone who can reach {address} can use this server"));
        }
        if !self.no_open {
            std::thread::spawn(move || open_browser(&url));
        }
        server
            .run_until(&interrupt::cancel())
            .map_err(|error| Error::new(ErrorCode::Io, format!("the server failed: {error}")))?;
        Ok(Exit::Done)
    }

    fn settings(&self) -> Settings {
        let Context { budget, tables, .. } = limits::context(&self.limits);
        let settings = Settings::new()
            .host(&self.host)
            .threads(budget.threads())
            .memory_limit(budget.memory_limit())
            .tables(tables);
        budget.time_limit().into_iter().fold(settings, Settings::time_limit)
    }

    /// Never falls back to another port, where the browser would show none of the saved games.
    fn bind(&self) -> Result<Server, Error> {
        let (host, port) = (self.host.escape_debug(), self.port);
        Server::bind(self.settings().port(port)).map_err(|error| {
            let help = match error.kind() {
                io::ErrorKind::AddrInUse => format!(
                    "if loyd is already running, open http://{host}:{port}/. If not, stop the program \
                     that has the port, or choose another --port; a browser keeps separate saved games for each port"
                ),
                _ => "choose another --port or --host; --port 0 picks a free port".into(),
            };
            Error::new(ErrorCode::Io, format!("cannot listen on {host} port {port}: {error}")).with_help(help)
        })
    }
}

fn open_browser(url: &str) {
    let (program, arguments): (_, &[&str]) = match std::env::consts::OS {
        "macos" => ("open", &[]),
        "windows" => ("cmd", &["/C", "start", ""]),
        _ => ("xdg-open", &[]),
    };
    let mut opener = Command::new(program);
    opener.args(arguments).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if !opener.status().is_ok_and(|status| status.success()) {
        message(format_args!("No browser could be started. Open {url} in one."));
    }
}
