//! The `loyd` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    loyd_cli::run(std::env::args_os().collect()).into()
}
