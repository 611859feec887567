//! Whole searches in one process, against searches in memory.

use std::collections::HashSet;

use loyd::analysis::AnalysisOptions;
use loyd::{Budget, Limit, Puzzle};
use loyd_explore::{Keyed, Options, explore};

/// The numbers below `size`, joined by jumps that scatter them, each in the top bits of a key of any width.
struct Ring {
    words: usize,
    size: u64,
}

impl Ring {
    const GOAL: u64 = 777;

    fn neighbours(&self, number: u64) -> [u64; 6] {
        let size = self.size;
        // The size is odd, so doubling can be undone.
        let half = (number + number % 2 * size) / 2;
        [number + 1, number + size - 1, 2 * number, half, number + 1000, number + size - 1000].map(|next| next % size)
    }

    fn key(&self, number: u64) -> impl Iterator<Item = u64> {
        std::iter::repeat_n(number % 7, self.words - 1).chain([number << 40])
    }

    fn numbers(&self, keys: &[u64]) -> impl Iterator<Item = u64> {
        keys.chunks(self.words).map(|key| key[key.len() - 1] >> 40)
    }

    fn levels(&self) -> Vec<Vec<u64>> {
        let mut seen = HashSet::from([1]);
        let next = |level: &Vec<u64>| {
            let new = level.iter().flat_map(|&number| self.neighbours(number)).filter(|&number| seen.insert(number));
            Some(new.collect::<Vec<_>>()).filter(|level| !level.is_empty())
        };
        std::iter::successors(Some(vec![1]), next).collect()
    }
}

impl Keyed for Ring {
    fn identity(&self) -> String {
        format!("ring {} {}", self.words, self.size)
    }

    fn key_bits(&self) -> usize {
        64 * self.words
    }

    fn start(&self) -> Vec<u64> {
        self.key(1).collect()
    }

    fn expand(&self, keys: &[u64], successors: &mut Vec<u64>) {
        successors
            .extend(self.numbers(keys).flat_map(|number| self.neighbours(number)).flat_map(|next| self.key(next)));
    }

    fn find_goal(&self, keys: &[u64]) -> Option<usize> {
        self.numbers(keys).position(|number| number == Self::GOAL)
    }
}

#[test]
fn counts_and_paths_do_not_depend_on_width_threads_or_memory() {
    for (words, size) in [(1, 500_001), (2, 60_001), (3, 20_001), (7, 3_001)] {
        let ring = Ring { words, size };
        let levels = ring.levels();
        let paths = [(1, 1 << 20), (3, 12 << 20), (2, usize::MAX)].map(|(threads, memory)| {
            let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::new().with_memory_limit(memory));
            let found = explore(&ring, &Options::new(folder.path()), &budget.with_threads(threads)).unwrap();
            assert_eq!(found.depths, levels.iter().map(|level| level.len() as u64).collect::<Vec<_>>());
            assert!(found.complete && found.resumed_from_depth == 0);
            ring.numbers(&found.path.unwrap().concat()).collect::<Vec<_>>()
        });
        let path = &paths[0];
        assert!(paths.iter().all(|other| other == path));
        assert!(path.windows(2).all(|step| ring.neighbours(step[0]).contains(&step[1])));
        assert_eq!((path[0], path[path.len() - 1]), (1, Ring::GOAL));
        assert!(levels[path.len() - 1].contains(&Ring::GOAL));
    }
}

#[test]
fn puzzles_have_the_levels_and_lengths_that_analysis_finds() {
    for text in [
        "4 1 3/2 0 5",
        "2 1/3 4/5 0",
        "kind: tiles\n1 0 2 3",
        "kind: tiles\n1/0/2/3",
        "AB./CCD/E..\ngoal:\n.../.../.CC",
        "metric: slides\n#-##/AAB./CDB./.EEF\ngoal:\n.F../..../..../....",
        "metric: steps\nmatch: shape\nABC/DEF/GG.\ngoal:\n.../GG./..A",
        "rails: yes\nAAB./C.B./CDD./.E..\ngoal:\n..AA/..../..../....",
    ] {
        let (puzzle, folder): (Puzzle, _) = (text.parse().unwrap(), tempfile::tempdir().unwrap());
        let (keyed, budget) = (puzzle.keyed().unwrap(), Budget::new());
        let found = explore(keyed.space(), &Options::new(folder.path()), &budget).unwrap();
        let expected = serde_json::to_value(puzzle.analyze(&AnalysisOptions::new(), &budget).unwrap()).unwrap();
        assert_eq!(serde_json::json!(found.depths), expected["depths"], "{text}");
        let moves = found.path.map(|path| keyed.moves(&path));
        assert_eq!(moves.as_ref().map(loyd::Moves::length), expected["shortest"].as_u64(), "{text}");
        assert!(moves.is_none_or(|moves| puzzle.after(&moves.to_string()).unwrap().is_solved()), "{text}");
    }
}

#[test]
fn a_search_stops_at_the_goal_or_a_limit_and_goes_on_from_there() {
    let (ring, folder) = (Ring { words: 1, size: 50_001 }, tempfile::tempdir().unwrap());
    let run = |until_goal, budget: &Budget| {
        explore(&ring, &Options::new(folder.path()).until_goal(until_goal), budget).unwrap()
    };
    let cancel = loyd::Cancel::default();
    cancel.cancel();
    let stopped = run(false, &Budget::new().with_cancel(cancel));
    assert_eq!((stopped.limit, stopped.complete, stopped.path), (Some(Limit::Cancelled), false, None));
    let (near, all, again) = (run(true, &Budget::new()), run(false, &Budget::new()), run(true, &Budget::new()));
    assert_eq!((near.depths.len(), near.complete), (near.path.as_ref().unwrap().len(), false));
    assert_eq!((all.resumed_from_depth + 1, all.depths.iter().sum()), (near.depths.len(), ring.size));
    assert_eq!((&all.path, &again.path, &again.depths), (&near.path, &near.path, &near.depths));
}

/// A [`Ring`] that gives its moves one at a time.
struct Divided(Ring);

impl Keyed for Divided {
    fn identity(&self) -> String {
        self.0.identity()
    }

    fn key_bits(&self) -> usize {
        self.0.key_bits()
    }

    fn start(&self) -> Vec<u64> {
        self.0.start()
    }

    fn expand(&self, _: &[u64], _: &mut Vec<u64>) {
        panic!("a space that has parts is never expanded whole");
    }

    fn parts(&self) -> usize {
        6
    }

    fn expand_part(&self, keys: &[u64], part: usize, successors: &mut Vec<u64>) {
        successors.extend(self.0.numbers(keys).flat_map(|number| self.0.key(self.0.neighbours(number)[part])));
    }

    fn find_goal(&self, keys: &[u64]) -> Option<usize> {
        self.0.find_goal(keys)
    }
}

#[test]
fn moves_that_come_in_parts_give_the_same_levels_and_path() {
    let (ring, [whole, divided]) = (Ring { words: 7, size: 20_001 }, [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let budget = Budget::new().with_memory_limit(1 << 20);
    let expected = explore(&ring, &Options::new(whole.path()), &budget).unwrap();
    let found = explore(&Divided(ring), &Options::new(divided.path()), &budget).unwrap();
    assert!(expected.path.is_some());
    assert_eq!((found.depths, found.path), (expected.depths, expected.path));
}
