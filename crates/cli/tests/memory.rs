//! The memory limit, by the peak resident size of real processes, and the limits that the system sets.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::process::{Command, Stdio};

const LOYD: &str = env!("CARGO_BIN_EXE_loyd");
/// The program's own code and data, unoptimised.
const PROGRAM_MIB: i64 = 24;

/// The exit status, and the peak resident size in MiB.
fn measure(arguments: &[&str]) -> (i32, i64) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(LOYD);
    command.args(arguments).current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null());
    let (child, mut status) = (command.env("LOYD_CACHE_DIR", folder.path()).spawn().unwrap(), 0);
    // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        assert!(libc::wait4(child.id() as i32, &mut status, 0, &mut usage) > 0);
        usage
    };
    assert!(libc::WIFEXITED(status), "{arguments:?} died by a signal");
    (libc::WEXITSTATUS(status), usage.ru_maxrss >> 10)
}

/// Scattered one-cell pieces, of which the goal names the first `named` and moves each to the next one's cell.
fn open_board(side: usize, pieces: usize, named: usize) -> String {
    let cell_of = |piece: usize| piece * (side * side / pieces);
    let grid = |count: usize, shift: usize| {
        let mut cells = vec!['.'; side * side];
        for (piece, label) in (0..count).zip('\u{4e00}'..) {
            cells[cell_of((piece + shift) % pieces)] = label;
        }
        cells.chunks(side).map(String::from_iter).collect::<Vec<_>>().join("\n")
    };
    format!("kind: blocks\n{}\ngoal:\n{}", grid(pieces, 0), grid(named, 1))
}

#[test]
fn searches_of_wide_open_boards_keep_the_memory_limit() {
    let commands: [&[&str]; 7] = [
        &["solve", "--time-limit", "0.5"],
        &["solve", "--threads", "64", "--optimal"],
        &["solve", "--algorithm", "astar"],
        &["solve", "--algorithm", "beam", "--threads", "64", "--time-limit", "0.5"],
        &["hint", "--time-limit", "0.5"],
        &["analyze"],
        &["explore", "--work-dir", "levels", "--time-limit", "0.5"],
    ];
    for (side, pieces, named) in [(32, 255, 8), (32, 255, 255), (19, 72, 30), (11, 30, 20)] {
        let board = open_board(side, pieces, named);
        for command in commands {
            let (code, peak) = measure(&[command, &[&board, "--memory-limit", "32M"]].concat());
            assert!(matches!(code, 0 | 3) && peak <= 32 + PROGRAM_MIB, "{command:?} {side} {named}: {code}, {peak}M");
        }
    }
}

#[test]
fn a_large_picture_is_drawn_within_the_limit_or_not_at_all() {
    let render = |file| measure(&["render", "klondike", "--cell-size", "240", "--memory-limit", "16M", "-o", file]);
    let [(png, png_peak), (gif, gif_peak)] = ["a.png", "a.gif"].map(render);
    assert_eq!((png, gif), (0, 3));
    assert!(png_peak.max(gif_peak) <= 16 + PROGRAM_MIB, "{png_peak}M, {gif_peak}M");
}

#[test]
fn a_cap_on_the_address_space_is_a_memory_limit() {
    for cap in ["ulimit -v 200000", "ulimit -d 120000"] {
        for command in [
            "analyze fifteen",
            "solve climb-12 --algorithm astar --memory-limit 4G",
            "solve \"$1\" --threads 200 --optimal",
        ] {
            let script = format!("{cap}; exec \"$0\" {command}");
            let output = Command::new("sh").args(["-c", &script, LOYD, &open_board(8, 20, 20)]).output().unwrap();
            let printed = String::from_utf8_lossy(&output.stdout);
            assert!(output.status.code() == Some(3) && printed.contains("memory limit"), "{script}: {output:?}");
        }
    }
}

#[test]
fn the_searches_of_a_book_share_one_limit() {
    let board = open_board(32, 255, 8);
    let limits = ["--threads", "3", "--memory-limit", "24M", "--time-limit", "3"];
    let (code, peak) = measure(&[&["book", &board, &board, &board, "-o", "a.pdf"], &limits[..]].concat());
    assert!(code == 0 && peak <= 24 + PROGRAM_MIB, "{code}, {peak}M");
}
