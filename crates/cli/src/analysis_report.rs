//! An analysis as text for people.

use std::fmt::Display;

use indicatif::HumanCount;
use loyd::Puzzle;
use loyd::analysis::{Analysis, Count, Difficulty, Hardest, MazeFigures, SparePieces};
use loyd::scene::PieceStyle;
use loyd_api::counted;

use crate::exit::Failure;
use crate::output::{BAD, CAUTION, FAINT, GOOD, Output, STRONG, text_width};
use crate::report;

/// With more depths than this, a bar of the histogram covers several.
const MAX_BARS: usize = 32;
/// A longer solution is left to `solve`.
const MAX_MOVES_SHOWN: u64 = 40;

pub fn write(output: &mut Output, puzzle: &Puzzle, analysis: &Analysis) -> Result<(), Failure> {
    report::heading(output, puzzle, &[])?;
    if let Some(limit) = analysis.limit {
        writeln!(output, "{CAUTION}Not finished:{CAUTION:#} {limit}. This is what was learnt.\n")?;
    }
    write_states(output, analysis)?;
    write_shortest(output, analysis)?;
    analysis.maze.iter().try_for_each(|maze| write_routes(output, analysis, maze))?;
    analysis.difficulty.iter().try_for_each(|difficulty| write_difficulty(output, difficulty))?;
    analysis.spare.iter().try_for_each(|spare| write_spare_pieces(output, spare))?;
    analysis.hardest.iter().try_for_each(|hardest| write_hardest(output, hardest))?;
    write_histogram(output, &analysis.depths)?;
    analysis.maze.iter().try_for_each(|maze| write_repairs(output, analysis, maze))
}

/// The main figures on one line.
pub fn summary(analysis: &Analysis) -> String {
    let ways = analysis.shortest_solutions.as_ref().map(ways).unwrap_or_default();
    let length = match (analysis.shortest, analysis.lower_bound) {
        (Some(shortest), _) => format!("{}{ways}", counted(shortest, "move")),
        (_, Some(bound)) => format!("at least {}", counted(bound, "move")),
        _ => "unsolvable".into(),
    };
    let grade = analysis.difficulty.map(|difficulty| format!("; {}", difficulty.grade)).unwrap_or_default();
    let states = counted(analysis.states, "state");
    match analysis.limit {
        Some(limit) => format!("{length}{grade}; at least {states}. Not finished: {limit}."),
        None => format!("{length}{grade}; {states}."),
    }
}

fn row(output: &mut Output, name: &str, value: impl Display) -> Result<(), Failure> {
    writeln!(output, "{STRONG}{name:<19}{STRONG:#}{value}")
}

fn sum_caveat(analysis: &Analysis) -> &'static str {
    if analysis.maze.as_ref().is_some_and(|maze| maze.has_sum) { ", if the sum is ignored" } else { "" }
}

fn write_states(output: &mut Output, analysis: &Analysis) -> Result<(), Failure> {
    let states = HumanCount(analysis.states);
    let Some(dead) = analysis.dead_states else { return row(output, "States", format_args!("at least {states}")) };
    let share = match dead {
        0 => "all of which can".into(),
        _ if dead == analysis.states => "none of which can".into(),
        _ => format!("of which {} cannot", HumanCount(dead)),
    };
    row(output, "States", format_args!("{states}, {share} reach a goal{}", sum_caveat(analysis)))?;
    let unreachable = analysis.maze.as_ref().and_then(|maze| maze.unreachable_cells);
    unreachable.iter().try_for_each(|&cells| row(output, "Unreachable cells", HumanCount(cells)))
}

fn write_shortest(output: &mut Output, analysis: &Analysis) -> Result<(), Failure> {
    let Some(shortest) = analysis.shortest else {
        return match analysis.lower_bound {
            None => row(output, "Shortest", format_args!("{BAD}unsolvable{BAD:#}")),
            Some(bound) => row(output, "Shortest", format_args!("not known; at least {}", counted(bound, "move"))),
        };
    };
    let ways = analysis.shortest_solutions.as_ref().map(ways).unwrap_or_default();
    row(output, "Shortest", format_args!("{GOOD}{}{GOOD:#}{ways}", counted(shortest, "move")))?;
    let shown = analysis.moves.as_ref().filter(|moves| (1..=MAX_MOVES_SHOWN).contains(&moves.length()));
    shown.iter().try_for_each(|moves| row(output, "", moves))
}

fn write_spare_pieces(output: &mut Output, spare: &SparePieces) -> Result<(), Failure> {
    let caveat = if spare.spare_pieces_complete { "" } else { "; others were too large to judge" };
    match spare.spare_pieces.join(" ") {
        labels if labels.is_empty() => row(output, "Spare pieces", format_args!("none found{caveat}")),
        labels => {
            row(output, "Spare pieces", format_args!("{labels} (without any one, the solution is no shorter{caveat})"))
        }
    }
}

fn ways(count: &Count) -> String {
    match count.to_u64() {
        Some(count) => format!(", in {}", counted(count, "way")),
        None => format!(", in {count} ways"),
    }
}

fn write_routes(output: &mut Output, analysis: &Analysis, maze: &MazeFigures) -> Result<(), Failure> {
    let shortest = analysis.shortest_solutions.as_ref().and_then(Count::to_u64);
    let longer = shortest.map_or(0, |shortest| maze.routes.saturating_sub(shortest));
    let routes = HumanCount(maze.routes);
    match (maze.routes_complete, longer) {
        (true, 0) => row(output, "Routes", routes),
        (true, _) => {
            row(output, "Routes", format_args!("{routes}, {} of them longer than the shortest", HumanCount(longer)))
        }
        (false, _) if maze.routes == 0 => row(output, "Routes", "not counted"),
        (false, _) => row(output, "Routes", format_args!("at least {routes} {FAINT}(counting stopped){FAINT:#}")),
    }?;
    if longer > 0 && maze.repairs.is_none() && analysis.kind.has_repairs() {
        row(output, "", format_args!("{FAINT}--repair looks for a change that removes the longer ones{FAINT:#}"))?;
    }
    Ok(())
}

fn write_difficulty(output: &mut Output, difficulty: &Difficulty) -> Result<(), Failure> {
    let Difficulty { grade, score, forward_decisions, backward_decisions, forced_opening, forced_ending, .. } =
        difficulty;
    row(output, "Difficulty", format_args!("{grade} {FAINT}(an estimate, from a score of {score}){FAINT:#}"))?;
    row(output, "  Decisions", format_args!("{forward_decisions} forward, {backward_decisions} backward"))?;
    row(output, "  Forced moves", format_args!("{forced_opening} at the start, {forced_ending} at the goal"))?;
    row(output, "  Traps", difficulty.traps)
}

fn write_hardest(output: &mut Output, hardest: &Hardest) -> Result<(), Failure> {
    let length = counted(hardest.length, "move");
    if hardest.reached_by.length() == 0 {
        return row(output, "Hardest state", format_args!("the start, {length} from a goal"));
    }
    let scene = hardest.puzzle.scene();
    if let Some(marker) = scene.pieces.iter().find(|piece| piece.style == PieceStyle::Marker) {
        row(output, "Hardest state", format_args!("{}, {length} from a goal", marker.cells[0]))?;
        // Under a turns, sum or Alice rule, the cell alone is not the state.
        let is_shown = hardest.reached_by.length() <= MAX_MOVES_SHOWN;
        return if is_shown { row(output, "  Reached by", &hardest.reached_by) } else { Ok(()) };
    }
    row(output, "Hardest state", format_args!("{length} from a goal"))?;
    let text = hardest.puzzle.to_string();
    let board = text.lines().skip_while(|line| !line.is_empty()).skip(1).take_while(|line| !line.is_empty());
    board.into_iter().try_for_each(|line| row(output, "", line))
}

fn write_histogram(output: &mut Output, depths: &[u64]) -> Result<(), Failure> {
    let span = depths.len().div_ceil(MAX_BARS).max(1);
    let bar = |(index, counts): (usize, &[u64])| {
        let (first, last) = (index * span, index * span + counts.len() - 1);
        (if first == last { first.to_string() } else { format!("{first}-{last}") }, counts.iter().sum::<u64>())
    };
    let bars: Vec<_> = depths.chunks(span).enumerate().map(bar).collect();
    let most = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let label_width = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0) + 2;
    let count_width = HumanCount(most).to_string().len();
    let room = text_width().saturating_sub(label_width + count_width + 4).clamp(10, 60) as u64;
    writeln!(output, "\n{STRONG}States by moves from the start{STRONG:#}")?;
    for (label, count) in bars {
        let eighths = (count * room * 8).div_ceil(most) as usize;
        let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let count = HumanCount(count).to_string();
        writeln!(
            output,
            "{FAINT}{label:>label_width$}{FAINT:#}  {count:>count_width$} {}{tip}",
            "█".repeat(eighths / 8)
        )?;
    }
    Ok(())
}

fn write_repairs(output: &mut Output, analysis: &Analysis, maze: &MazeFigures) -> Result<(), Failure> {
    let Some(repairs) = &maze.repairs else { return Ok(()) };
    writeln!(output, "\n{STRONG}Repairs{STRONG:#}")?;
    for repair in repairs {
        writeln!(output, "  {GOOD}{} = {}{GOOD:#} (now {})", repair.cell, repair.to, repair.from)?;
    }
    let is_sound = maze.routes_complete && analysis.shortest_solutions == Some(maze.routes.into());
    let summary = match repairs.len() {
        _ if maze.repairs_complete == Some(false) => "The search was cut short, so it may have missed some.",
        _ if analysis.shortest.is_none() => "There is no solution to keep.",
        0 if is_sound => "None is needed: every route is a shortest one.",
        0 => "No change to one cell keeps the shortest solutions and removes every other route.",
        _ => "Each keeps the shortest solutions and removes every other route.",
    };
    writeln!(output, "  {summary}")
}
