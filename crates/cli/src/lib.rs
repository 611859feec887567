//! The `loyd` command: flags in, results out.
//!
//! It is a library too, so that the Python package can hold the whole command and use the machine as it does.

mod advice;
mod analysis_report;
mod arguments;
mod batch;
mod commands;
mod exit;
mod input;
mod input_files;
mod interrupt;
mod limits;
mod listing;
mod memory;
mod moves_input;
mod output;
mod picture_file;
mod progress;
mod report;
mod save;
mod spelling;
mod table_cache;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::commands::Command;
use crate::exit::{Exit, Failure};
use crate::output::Output;
#[doc(hidden)]
pub use crate::{
    limits::{budget, threads},
    picture_file::format_of,
    save::{check_destination, save},
    table_cache::tables,
};

/// Solves, analyses, generates and draws number jump mazes, arrow mazes, sliding blocks and sliding tiles.
#[derive(Parser)]
#[command(name = "loyd", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  loyd list
  loyd solve klondike
  loyd solve BAAC/BAAC/DEEF/DGHF/I..J

Exit status: 0 done, 1 unsolvable or not a solution, 2 bad input, 3 a limit came first.";

/// Runs the command line `arguments`, whose first is the program's name, and returns the exit status.
///
/// It takes over the process: it handles Ctrl-C if that has its default action, and it may exit and not return.
pub fn run(arguments: Vec<OsString>) -> u8 {
    save::survive_file_size_limit();
    let cli: Cli = arguments::parse(arguments);
    let mut output = Output::new(cli.json);
    let finished = cli.command.run(Cli::command, &mut output).and_then(|exit| {
        let exit = output.earn(exit);
        output.flush().map(|()| exit)
    });
    progress::clear();
    let exit = match finished {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => output.earn(Exit::Done),
        Err(Failure::Error(error)) => {
            output.report_error(&error);
            if error.limit().is_some() { Exit::Limit } else { Exit::BadInput }
        }
    };
    interrupt::reraise();
    exit.code()
}
