//! The families' keys, against the plain models of their rules.

use std::collections::BTreeSet;

use loyd::Puzzle;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

fn start_of(text: &str) -> (usize, Vec<u64>) {
    let keyed = text.parse::<Puzzle>().unwrap().keyed().unwrap();
    (keyed.space().key_bits(), keyed.space().start())
}

/// Saved searches hold keys. If these change, so must the number in the family's identity.
#[test]
fn keys_keep_their_meaning() {
    assert_eq!(start_of("8 6 7/2 5 4/3 0 1"), (19, vec![355_750]));
    assert_eq!(start_of("BAAC/BAAC/DEEF/DGHF/I..J"), (32, vec![389_067_196]));
}

/// Walks at random, and at each position compares the keys' successors with the plain model's moves.
fn agrees_with_the_plain_model(text: &str) {
    let puzzle: Puzzle = text.parse().unwrap();
    let keyed = puzzle.keyed().unwrap();
    let (space, mut random) = (keyed.space(), ChaCha8Rng::seed_from_u64(5));
    let mut path = vec![space.start()];
    for _ in 0..25 {
        let (position, mut words) = (puzzle.after(&keyed.moves(&path).to_string()).unwrap(), Vec::new());
        let key = &path[path.len() - 1];
        assert_eq!(space.find_goal(key).is_some(), position.is_solved(), "{position}");
        space.expand(key, &mut words);
        let successors: BTreeSet<_> = words.chunks(key.len()).collect();
        assert_eq!(successors.len(), position.legal_moves().len(), "{position}");
        let next = successors.iter().nth(random.next_u32() as usize % successors.len()).unwrap().to_vec();
        words.clear();
        space.expand(&next, &mut words);
        assert!(words.chunks(key.len()).any(|back| back == key), "{position}");
        path.push(next);
    }
}

#[test]
fn tile_keys_of_every_width_follow_the_rules() {
    for (rows, columns) in [(1, 4), (4, 1), (2, 2), (2, 5), (5, 3), (4, 5), (5, 5), (3, 11), (16, 16)] {
        let cells = rows * columns;
        let tiles: Vec<_> = (0..cells).map(|cell| ((cell + cells / 2) % cells).to_string()).collect();
        agrees_with_the_plain_model(&format!("kind: tiles\nsize: {rows}x{columns}\n{}", tiles.join(" ")));
    }
}

#[test]
fn block_keys_of_every_width_follow_the_rules() {
    for (side, singles) in [(4, 11), (8, 3), (9, 30), (14, 60), (32, 200)] {
        let grid = |mark: &dyn Fn(usize) -> char| {
            let row = |row| (0..side).map(|column| mark(row * side + column)).collect::<String>();
            (0..side).map(row).collect::<Vec<_>>().join("\n")
        };
        let board = grid(&|cell| if cell < 2 { 'A' } else { ['.', 'b'][usize::from(cell < 2 + singles)] });
        let goal = grid(&|cell| if cell >= side * side - 2 { 'A' } else { '.' });
        agrees_with_the_plain_model(&format!("singles: b\nmetric: steps\n{board}\ngoal:\n{goal}"));
    }
}
