use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{HumanBytes, HumanCount};
use loyd::{Budget, Error, ErrorCode, Moves, Notation, Progress, Puzzle};
use loyd_api::{Limits, NotationOption, PuzzleInput, TimeSpan, counted};
use loyd_explore::{ErrorKind, Exploration, Options, Status, explore};
use serde::Serialize;

use crate::exit::{Exit, Failure};
use crate::output::{BAD, CAUTION, FAINT, GOOD, Output, STRONG, message};
use crate::{input, limits, report};

/// Without a terminal, progress is a line this often.
const LOG_INTERVAL_SECONDS: u64 = 10;

/// Search every state on disk, resumably, on one machine or several
#[derive(clap::Args)]
#[command(
    mut_arg("memory_limit", |arg| arg.help("Keep within this, such as 512M or 4G (default: half of what is available)")),
    after_help = "\
Each finished level is saved. After a stop of any kind, the same command goes on from the last one.
Hosts beyond loopback need --key-file. The key admits peers; what they then send is not encrypted.

Examples:
  loyd explore climb-12 --work-dir climb --until-goal
  loyd explore '1 2 3 4/5 6 7 8/9 10 11 0' --work-dir eleven --memory-limit 128M
  loyd explore climb-12 --work-dir half-0 --hosts 127.0.0.1:7001,127.0.0.1:7002 --rank 0"
)]
pub struct Explore {
    /// The folder that holds the levels; each process needs its own
    #[arg(long, value_name = "DIR")]
    work_dir: PathBuf,

    /// Stop after the first level that holds a goal
    #[arg(long)]
    until_goal: bool,

    #[command(flatten)]
    notation: NotationOption,

    #[command(flatten)]
    input: PuzzleInput,

    #[command(flatten)]
    peers: PeerArgs,

    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Several processes")]
struct PeerArgs {
    /// The address of every process, in the same order for all
    #[arg(long, value_name = "HOST:PORT,...", value_delimiter = ',', requires = "rank")]
    hosts: Vec<String>,

    /// This process's place in --hosts, from 0; rank 0 prints the result
    #[arg(long, value_name = "K", requires = "hosts")]
    rank: Option<usize>,

    /// A secret of at least 16 bytes that every process has; required beyond loopback
    #[arg(long, value_name = "FILE", requires = "hosts")]
    key_file: Option<String>,

    /// Give up on a peer that has not started, or has been silent, for this long (default: 30s)
    #[arg(long, value_name = "TIME", requires = "hosts")]
    peer_timeout: Option<TimeSpan>,
}

#[derive(Serialize)]
struct Summary<'a> {
    states: u64,
    depths: &'a [u64],
    shortest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    resumed_from_depth: usize,
    stats: Stats,
}

#[derive(Serialize)]
struct Stats {
    seconds: f64,
    disk_bytes: u64,
    sent_bytes: u64,
}

impl Explore {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let puzzle = input::load(&self.input)?;
        let key = self.peers.key_file.as_deref().map(input::contents).transpose()?;
        let budget = puzzle.reserve_space(&limits::context(&self.limits).budget).map_err(|limit| {
            Error::from(limit).with_help("the tables of this puzzle's moves alone need more; raise --memory-limit")
        })?;
        let (keyed, rank, notation) = (puzzle.keyed()?, self.peers.rank.unwrap_or(0), self.notation.get()?);
        let in_notation = |path: &[Vec<u64>]| puzzle.rewrite(&keyed.moves(path), notation);
        // A notation that does not suit the puzzle is refused before the search, not after it.
        in_notation(&[keyed.space().start()])?;
        let show_progress = progress(&budget);
        let mut options = Options::new(self.work_dir).until_goal(self.until_goal).on_progress(&show_progress);
        if let Some(timeout) = self.peers.peer_timeout {
            options = options.peer_timeout(timeout.0);
        }
        if let Some(key) = key {
            // Editors and copies differ in how they end a line.
            options = options.shared_key(key.trim_ascii());
        }
        let found = explore(keyed.space(), &options.peers(self.peers.hosts, rank), &budget).map_err(library_error)?;
        let moves = found.path.as_deref().map(|path| replayed(&puzzle, in_notation(path)?, notation)).transpose()?;
        let summary = Summary::new(&found, moves, &budget);
        let exit = output.earn(if found.limit.is_some() { Exit::Limit } else { Exit::Done });
        match (rank, &summary.reason) {
            (0, _) if output.is_json() => output.json_line(&summary)?,
            (0, _) => summary.write(output, &puzzle)?,
            (_, Some(reason)) => message(format_args!("{CAUTION}Stopped:{CAUTION:#} {reason}.")),
            (_, None) => {}
        }
        Ok(exit)
    }
}

/// `moves`, if they solve `puzzle` on its plain model, so that a fault in the keys or on the disk gives no wrong answer.
fn replayed(puzzle: &Puzzle, moves: Moves, notation: Notation) -> Result<Moves, Error> {
    let Some(why) = puzzle.verify(moves.to_string().as_bytes(), notation)?.reason else { return Ok(moves) };
    Err(Error::new(ErrorCode::Internal, format!("the search gave moves that do not solve the puzzle: {why}"))
        .with_help("this is a bug in loyd; please report it with the puzzle"))
}

fn library_error(error: loyd_explore::Error) -> Error {
    let code = if error.kind() == ErrorKind::Usage { ErrorCode::BadValue } else { ErrorCode::Io };
    error.help().into_iter().fold(Error::new(code, error.to_string()), Error::with_help)
}

fn progress(budget: &Budget) -> impl Fn(&Status) + Sync {
    let (is_terminal, lines) = (io::stderr().is_terminal(), AtomicU64::new(0));
    move |status| {
        let rate = HumanCount(status.states_per_second as u64);
        let task = format!("{rate} states/s, {} on disk", HumanBytes(status.disk_bytes));
        let due = budget.elapsed().unwrap_or_default().as_secs() / LOG_INTERVAL_SECONDS;
        if is_terminal {
            budget.report(Progress::new(&task, status.states).at_depth(status.depth as u64));
        } else if lines.fetch_max(due, Ordering::Relaxed) < due {
            message(format_args!("depth {}, {}, {task}", status.depth, counted(status.states, "state")));
        }
    }
}

impl<'a> Summary<'a> {
    fn new(found: &'a Exploration, moves: Option<Moves>, budget: &Budget) -> Self {
        let seconds = budget.elapsed().unwrap_or_default().as_secs_f64();
        Self {
            states: found.depths.iter().sum(),
            depths: &found.depths,
            shortest: moves.as_ref().map(Moves::length),
            moves,
            complete: found.complete,
            reason: found.limit.map(|limit| limit.to_string()),
            resumed_from_depth: found.resumed_from_depth,
            stats: Stats { seconds, disk_bytes: found.disk_bytes, sent_bytes: found.sent_bytes },
        }
    }

    fn write(&self, output: &mut Output, puzzle: &Puzzle) -> Result<(), Failure> {
        report::heading(output, puzzle, &[])?;
        if let Some(last) = self.depths.len().checked_sub(1) {
            self.write_depths(output)?;
            let extent = if self.complete { "in all; the greatest depth is" } else { "up to depth" };
            writeln!(output, "\n{STRONG}{}{STRONG:#} {extent} {last}.", counted(self.states, "state"))?;
            let resumed = Some(self.resumed_from_depth).filter(|&depth| depth > 0);
            let resumed = resumed.map(|depth| format!(", resumed from depth {depth}")).unwrap_or_default();
            let Stats { seconds, disk_bytes, .. } = self.stats;
            writeln!(output, "{FAINT}{seconds:.1} s{resumed}; {} in this folder.{FAINT:#}", HumanBytes(disk_bytes))?;
        }
        if let Some(reason) = &self.reason {
            writeln!(output, "{CAUTION}Stopped:{CAUTION:#} {reason}. Run the command again to go on.")?;
        }
        match &self.moves {
            Some(moves) if moves.length() == 0 => writeln!(output, "{GOOD}Already solved.{GOOD:#}"),
            Some(moves) => {
                writeln!(output, "{GOOD}Solved in {}{GOOD:#}, proved shortest.", counted(moves.length(), "move"))?;
                writeln!(output, "\n{STRONG}Moves:{STRONG:#} {moves}")
            }
            None if self.complete => writeln!(output, "{BAD}Unsolvable:{BAD:#} none of these states is a goal."),
            None => Ok(()),
        }
    }

    fn write_depths(&self, output: &mut Output) -> Result<(), Failure> {
        const LONGEST_BAR: f64 = 40.0;
        let most = self.depths.iter().copied().max().unwrap_or(1);
        let width = HumanCount(most).to_string().len().max("States".len());
        writeln!(output, "{STRONG}Depth  {:>width$}{STRONG:#}", "States")?;
        self.depths.iter().enumerate().try_for_each(|(depth, &states)| {
            let bar = "█".repeat((states as f64 / most as f64 * LONGEST_BAR).round() as usize);
            writeln!(output, "{}", format!("{depth:>5}  {:>width$}  {bar}", HumanCount(states).to_string()).trim_end())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_that_do_not_solve_the_puzzle_are_not_an_answer() {
        let [puzzle, other] = ["1 2/0 3", "1 0/3 2"].map(|text| text.parse::<Puzzle>().unwrap());
        let moves = puzzle.solve(&loyd::SolveOptions::new(), &Budget::new()).unwrap().moves.unwrap();
        assert_eq!(replayed(&puzzle, moves.clone(), Notation::Blank).unwrap().to_string(), "R");
        assert_eq!(replayed(&other, moves, Notation::Blank).unwrap_err().code(), ErrorCode::Internal);
    }
}
