//! Results as text for people.

use loyd::scene::Move;
use loyd::{Notation, Outcome, Puzzle, Stats, Status};
use loyd_api::counted;
use loyd_render::terminal;
use unicode_width::UnicodeWidthStr;

use crate::advice::shell_word;
use crate::exit::Failure;
use crate::output::{BAD, CAUTION, FAINT, GOOD, Output, STRONG, text_width, warn};

/// Longer solutions are given in notation alone.
const MAX_MOVES_IN_WORDS: u64 = 300;
/// Larger boards would not fit a terminal.
const MAX_SIDE_DRAWN: usize = 40;
const MAX_STEPS_DRAWN: u64 = 10_000;

fn fits_terminal(puzzle: &Puzzle) -> bool {
    puzzle.size().rows.max(puzzle.size().columns) <= MAX_SIDE_DRAWN
}

/// The name, the board with `route` marked on it, the rules, and what was guessed.
pub fn heading(output: &mut Output, puzzle: &Puzzle, route: &[Move]) -> Result<(), Failure> {
    let size = puzzle.size();
    match puzzle.name() {
        Some(name) => writeln!(output, "{STRONG}{name}{STRONG:#} {FAINT}({}, {}){FAINT:#}", puzzle.kind(), size)?,
        None => writeln!(output, "{STRONG}{}, {}{STRONG:#}", puzzle.kind(), size)?,
    }
    if fits_terminal(puzzle) {
        write!(output, "\n{}", terminal::draw(&puzzle.scene(), route))?;
    }
    writeln!(output)?;
    puzzle.rules().iter().try_for_each(|rule| writeln!(output, "{FAINT}{rule}{FAINT:#}"))?;
    if !puzzle.assumed().is_empty() {
        let flags: String =
            puzzle.assumed().iter().map(|(key, value)| format!(" --{key} {}", shell_word(value))).collect();
        writeln!(output, "{CAUTION}Assumed:{CAUTION:#}{flags}")?;
    }
    writeln!(output)
}

/// A solved or unsolved puzzle, with its moves in words. With `steps`, the board after each move.
pub fn outcome(output: &mut Output, puzzle: &Puzzle, outcome: &Outcome, steps: bool) -> Result<(), Failure> {
    let is_too_long = outcome.length.is_some_and(|length| length > MAX_STEPS_DRAWN);
    let is_too_much = steps && (is_too_long || !fits_terminal(puzzle));
    if is_too_much {
        warn(format_args!(
            "--steps draws at most {MAX_STEPS_DRAWN} moves on a board of at most \
             {MAX_SIDE_DRAWN}x{MAX_SIDE_DRAWN}; `loyd serve` plays back larger answers"
        ));
    }
    let steps = steps && !is_too_much;
    let in_words = outcome.moves.as_ref().filter(|moves| steps || moves.length() <= MAX_MOVES_IN_WORDS);
    let played = in_words.map_or(Ok(Vec::new()), |moves| puzzle.clone().play(&moves.to_string()))?;
    heading(output, puzzle, &played)?;
    writeln!(output, "{} {FAINT}({}){FAINT:#}", verdict(outcome), work_done(outcome))?;
    counts(&outcome.stats).iter().try_for_each(|counts| writeln!(output, "{FAINT}{counts}{FAINT:#}"))?;
    if steps { board_after_each(output, puzzle.clone(), &played) } else { moves_in_words(output, &played) }
}

/// The solution in `notation`, as `verify` reads it.
pub fn moves(output: &mut Output, outcome: &Outcome, notation: Notation) -> Result<(), Failure> {
    let Some(moves) = outcome.moves.as_ref().filter(|moves| moves.length() > 0) else { return Ok(()) };
    // The moves in words name the tile's direction, so the default letters would seem to contradict them.
    if notation == Notation::Blank
        && outcome.kind.notations().contains(&Notation::Tile)
        && !moves.opening(1).contains(':')
    {
        let note = "The letters below give the blank's direction; --notation tile gives the tile's.";
        writeln!(output, "\n{FAINT}{note}{FAINT:#}")?;
    }
    writeln!(output, "\n{STRONG}Moves:{STRONG:#} {moves}")
}

/// One sentence on how the search ended.
pub fn verdict(outcome: &Outcome) -> String {
    let reason = outcome.reason.as_deref().unwrap_or_default();
    let bound = match outcome.lower_bound {
        None | Some(0) => String::new(),
        Some(bound) => format!(" A solution needs at least {}.", counted(bound, "move")),
    };
    let length = counted(outcome.length.unwrap_or_default(), "move");
    match outcome.status {
        Status::Solved if outcome.length == Some(0) => format!("{GOOD}Already solved.{GOOD:#}"),
        Status::Solved if outcome.optimal => format!("{GOOD}Solved in {length}{GOOD:#}, proved shortest."),
        Status::Solved => format!("{GOOD}Solved in {length}{GOOD:#}, not proved shortest.{bound}"),
        Status::Unsolvable => format!("{BAD}Unsolvable:{BAD:#} {reason}."),
        _ => format!("{CAUTION}No answer:{CAUTION:#} {reason}.{bound}"),
    }
}

fn work_done(outcome: &Outcome) -> String {
    let time = match outcome.stats.seconds {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    };
    match outcome.stats.expanded {
        0 => time,
        states => format!("{} searched in {time}", counted(states, "state")),
    }
}

/// The figures by which searches are compared, as far as the search kept them.
fn counts(stats: &Stats) -> Option<String> {
    let heuristic = stats.heuristic.map(|name| match stats.initial_estimate {
        Some(estimate) => format!("Heuristic: {name}, {estimate} at the start."),
        None => format!("Heuristic: {name}."),
    });
    let sizes = stats.generated.zip(stats.peak_frontier).map(|(generated, frontier)| {
        format!(
            "Generated {}, with at most {} in the frontier.",
            counted(generated, "state"),
            counted(frontier, "state")
        )
    });
    heuristic.into_iter().chain(sizes).reduce(|first, second| format!("{first} {second}"))
}

/// Numbered moves, running down each column of as many as fit.
fn moves_in_words(output: &mut Output, played: &[Move]) -> Result<(), Failure> {
    const SHORTEST_COLUMN: usize = 12;
    let Some(words_width) = played.iter().map(|one| one.words.width()).max() else { return Ok(()) };
    let digits = played.len().to_string().len() + 2;
    let columns = (text_width() / (digits + 2 + words_width)).clamp(1, played.len().div_ceil(SHORTEST_COLUMN));
    let rows = played.len().div_ceil(columns);
    writeln!(output)?;
    for row in 0..rows {
        let entries = played.iter().zip(1..).skip(row).step_by(rows).map(|(one, number): (_, usize)| {
            format!("{FAINT}{number:>digits$}.{FAINT:#} {}{}", one.words, " ".repeat(words_width - one.words.width()))
        });
        writeln!(output, "{}", entries.collect::<String>().trim_end())?;
    }
    Ok(())
}

fn board_after_each(output: &mut Output, mut position: Puzzle, played: &[Move]) -> Result<(), Failure> {
    for (one, number) in played.iter().zip(1u64..) {
        position.play(&one.text)?;
        write!(output, "\n{STRONG}{number}. {}{STRONG:#}\n{}", one.words, terminal::draw(&position.scene(), &[]))?;
    }
    Ok(())
}
