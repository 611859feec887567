//! The sort, the merges and the runs against plain sets, at each width.

use std::collections::BTreeSet;

use loyd_search::Budget;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::checkpoint::Checkpoint;
use crate::folder::Folder;
use crate::key::Key;
use crate::level_merge::LevelMerge;
use crate::merge::Stream;
use crate::monitor::Monitor;
use crate::runs::{Run, Sorted, Span, write_run};
use crate::sort::sort_distinct;
use crate::space::Space;

/// Keys of up to `bits` bits and of every length, so that they have gaps of every size, and repeats.
fn random_keys<const W: usize>(random: &mut ChaCha8Rng, bits: usize, count: usize) -> Vec<Key<W>> {
    let key = |_| {
        let length = bits - (random.next_u32() as usize % 2) * (random.next_u32() as usize % bits);
        let mask = |word: usize| u64::MAX.unbounded_shr(64 - length.saturating_sub(64 * word).min(64) as u32);
        Key(std::array::from_fn(|word| random.next_u64() & mask(word)))
    };
    (0..count).map(key).collect()
}

fn in_order<const W: usize>(keys: impl IntoIterator<Item = Key<W>>) -> Vec<Key<W>> {
    BTreeSet::from_iter(keys).into_iter().collect()
}

fn drain<const W: usize>(mut stream: Stream<'_, W>) -> Vec<Key<W>> {
    std::iter::from_fn(|| stream.next_batch().unwrap().map(<[_]>::to_vec)).flatten().collect()
}

fn agrees_with_sets<const W: usize>(bits: usize, count: usize) {
    let mut random = ChaCha8Rng::seed_from_u64((bits * count) as u64);
    let [one, two, three] = [count, count / 3, count].map(|count| {
        let mut keys = random_keys::<W>(&mut random, bits, count);
        let expected = in_order(keys.clone());
        sort_distinct(&mut keys, &mut Vec::new());
        assert!(keys == expected, "sorting {count} keys of {bits} bits");
        keys
    });
    let merged = Stream::union(vec![Stream::new(&one[..]), Stream::new(&two[..])]).without(Stream::new(&three[..]));
    let expected = in_order(one.iter().chain(&two).copied().filter(|key| three.binary_search(key).is_err()));
    assert!(drain(merged) == expected, "merging {count} keys of {bits} bits");

    let (budget, words) = (Budget::new(), bits.div_ceil(64));
    let write = |keys: &[Key<W>]| {
        let run = Run::empty(tempfile::tempfile().unwrap(), "run".into(), 7);
        write_run(run, Stream::new(keys), words, &Monitor::new(&budget, None), &mut |_| ()).unwrap()
    };
    let runs = [&one[..one.len() / 3], &[], &one[one.len() / 3..]].map(write);
    let sorted = Sorted { runs: &runs, words };
    assert!(drain(sorted.stream(Span::ALL).unwrap()) == one, "reading {count} keys of {bits} bits");
    for pair in random_keys::<W>(&mut random, bits, 16).chunks(2) {
        let (from, until) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        let expected = in_order(one.iter().copied().filter(|key| (from..until).contains(key)));
        assert!(drain(sorted.stream(Span { from, until: Some(until) }).unwrap()) == expected);
        assert_eq!(sorted.contains(from).unwrap(), one.contains(&from));
    }
}

#[test]
fn keys_of_every_width_and_density_are_sorted_merged_and_stored_exactly() {
    for count in [0, 1, 2, 300, 40_000] {
        [1, 9, 16, 23, 40, 64].into_iter().for_each(|bits| agrees_with_sets::<1>(bits, count));
        [65, 128].into_iter().for_each(|bits| agrees_with_sets::<2>(bits, count));
        agrees_with_sets::<6>(200, count / 10);
        agrees_with_sets::<80>(5120, count / 100);
    }
}

/// Saved searches depend on this. If it changes, so must the format's version.
#[test]
fn keys_keep_their_owners() {
    let keyed = "1 2 3 4/5 6 7 8/9 10 11 0".parse::<loyd::Puzzle>().unwrap().keyed().unwrap();
    let space = Space::<1>::new(keyed.space(), 0, 5);
    let owners: Vec<_> = (1..=12).map(|index| space.owner(Key([index * 39_916_799]))).collect();
    assert_eq!(owners, [0, 3, 1, 1, 4, 1, 1, 2, 3, 4, 1, 3]);
}

#[cfg(target_os = "linux")]
#[test]
fn any_number_of_spills_share_a_few_open_files() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::new());
    let (monitor, mut random) = (Monitor::new(&budget, None), ChaCha8Rng::seed_from_u64(2));
    let (spills, mut all) = (crate::spills::Spills::new(folder.path(), 1, 64, &monitor), Vec::new());
    for _ in 0..64 * 4 - 1 {
        let keys = in_order(random_keys::<1>(&mut random, 40, 200));
        spills.add(Stream::new(&keys[..])).unwrap();
        all.extend(keys);
    }
    let open = std::fs::read_dir("/proc/self/fd").unwrap().filter_map(|file| file.ok()?.path().read_link().ok());
    assert_eq!(open.filter(|file| file.starts_with(folder.path().canonicalize().unwrap())).count(), 8);
    let runs = spills.take::<1>().unwrap();
    let streams = runs.chunks(1).map(|runs| Sorted::<1> { runs, words: 1 }.stream(Span::ALL).unwrap());
    assert!(drain(Stream::union(streams.collect())) == in_order(all));
}

/// Three levels are open at once.
#[test]
fn a_large_level_on_many_threads_is_at_most_48_files() {
    let keyed = "1 2 3 4/5 6 7 8/9 10 11 0".parse::<loyd::Puzzle>().unwrap().keyed().unwrap();
    let (path, budget, keys) = (tempfile::tempdir().unwrap(), Budget::new(), (0..5_000_000).map(|key| Key([key])));
    let checkpoint = Checkpoint { identity: String::new(), rank: 0, ranks: 1, levels: Vec::new() };
    let (folder, keys) = (Folder::open(path.path(), checkpoint).unwrap(), keys.collect::<Vec<_>>());
    let (space, monitor) = (Space::<1>::new(keyed.space(), 0, 1), &Monitor::new(&budget, None));
    let level =
        LevelMerge { space, in_memory: vec![&keys], spilled: vec![], known: vec![], seeks_goal: false, monitor };
    let (runs, _) = level.write(&folder, 0, 64).unwrap();
    assert_eq!((runs.len(), runs.iter().map(|run| run.keys).sum()), (48, 5_000_000u64));
}
