//! A picture or a book takes no more memory than its budget allows.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use loyd::scene::{Move, Scene};
use loyd::{Budget, Error, Limit, Puzzle};
use loyd_render::{Book, Entry, Format, Picture};

/// For the font and the compressors' tables, which are the same for every picture.
const FIXED: usize = 1 << 20;

thread_local! {
    /// This thread's bytes in use, and their peak.
    static USE: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(change: isize) {
    USE.with(|bytes| bytes.update(|(now, peak)| (now + change, peak.max(now + change))));
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Raises the limit until `encode` fits. No attempt may pass its limit, nor may the last be far above the need.
#[track_caller]
fn keeps_every_limit(name: &str, encode: impl Fn(&Budget) -> Result<Vec<u8>, Error>) {
    let mut limit = 1 << 18;
    loop {
        USE.set((0, 0));
        let (result, peak) = (encode(&Budget::new().with_memory_limit(limit)), USE.get().1 as usize);
        assert!(peak <= limit + FIXED, "{name}: {peak} bytes under a limit of {limit}");
        match result {
            Ok(_) => return assert!(limit < 6 * (peak + FIXED), "{name}: needs a limit of {limit} for {peak} bytes"),
            Err(error) => assert_eq!(error.limit(), Some(Limit::Memory), "{name}: {error}"),
        }
        limit += limit / 8;
    }
}

fn grid(side: usize, cell: impl Fn(usize) -> String) -> String {
    let row = |row| (0..side).map(|column| cell(row * side + column)).collect::<Vec<_>>().join(" ") + "\n";
    (0..side).map(row).collect()
}

/// Boards of `side` rows that are dear to draw in different ways, each with some moves.
fn boards(side: usize) -> Vec<(&'static str, Scene, Vec<Move>)> {
    let cells = side * side;
    let tiles = grid(side, |cell| cell.to_string());
    let walls = grid(side, |cell| if cell > side && cell % 2 == cell / side % 2 { "_" } else { "1" }.into());
    let arrows = grid(side, |cell| if cell == cells - 1 { "G" } else { ["R-e+w+se", "e+w", "B-w"][cell % 3] }.into());
    let blocks = |floor| {
        grid(32, |cell| {
            if cell == 0 {
                "A"
            } else if cell % 5 == 4 {
                "b"
            } else {
                floor
            }
            .into()
        })
    };
    let goal = grid(32, |cell| if cell == 1023 { "A" } else { "." }.into());
    let texts = [
        ("maze", format!("kind: jump\n{}", grid(side, |cell| u8::from(cell < cells - 1).to_string())), "e w "),
        ("walls", format!("kind: jump\ngoal: r1c3\n{walls}"), "e w "),
        ("arrows", format!("kind: arrows\nrule: free\n{arrows}"), "e1 w1 "),
        ("tiles", format!("kind: tiles\ngoal: snail\n{tiles}"), "RL"),
        ("blocks", format!("kind: blocks\nsingles: b\n{}goal:\n{goal}", blocks(".")), "A:R A:L "),
        ("gates", format!("kind: blocks\nsingles: b\n{}goal:\n{goal}", blocks("-")), "A:R A:L "),
    ];
    let played = |(name, text, moves): (_, String, &str)| {
        let mut puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        (name, puzzle.scene(), puzzle.play(&moves.repeat(2)).unwrap())
    };
    texts.map(played).into()
}

#[test]
fn pictures_keep_the_memory_limit() {
    for (name, scene, moves) in boards(70) {
        for &format in Format::ALL {
            let picture = Picture::new(&scene).moves(&moves).cell_size(if format == Format::Gif { 20 } else { 6 });
            keeps_every_limit(&format!("{name} {format:?}"), |budget| picture.clone().budget(budget).encode(format));
        }
    }
}

#[test]
fn books_keep_the_memory_limit() {
    for (name, scene, moves) in boards(30) {
        let entries = vec![Entry::new(&scene).unwrap().moves(&moves).unwrap(); 25];
        keeps_every_limit(name, |budget| Book::new().budget(budget).encode(&entries));
    }
}
