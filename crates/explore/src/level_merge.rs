//! The second half of a step, delayed duplicate detection: merging the sorted successors, less the states already
//! known, into the next level.

use crate::error::{Error, Halt};
use crate::folder::Folder;
use crate::key::Key;
use crate::merge::Stream;
use crate::monitor::Monitor;
use crate::runs::{Run, Sorted, Span, write_run};
use crate::space::Space;

/// Fewer keys than this are not worth a thread and a file.
const MIN_PART_KEYS: u64 = 1 << 16;
/// The files of three levels are open at once, and macOS allows a process 256 by default.
const MAX_PARTS: usize = 48;
const SAMPLES_PER_PART: usize = 16;

pub(crate) struct LevelMerge<'a, const W: usize> {
    pub space: Space<'a, W>,
    pub in_memory: Vec<&'a [Key<W>]>,
    pub spilled: Vec<Sorted<'a, W>>,
    /// The levels in which a successor can already be.
    pub known: Vec<Sorted<'a, W>>,
    pub seeks_goal: bool,
    pub monitor: &'a Monitor<'a>,
}

impl<const W: usize> LevelMerge<'_, W> {
    /// Writes level `depth` as one run for each span of keys. Returns them, and the least goal if one was sought.
    pub fn write(&self, folder: &Folder, depth: usize, threads: usize) -> Result<(Vec<Run>, Option<Key<W>>), Halt> {
        let parts =
            self.monitor.in_parallel(threads, self.spans(threads)?.into_iter().enumerate(), |(part, span)| {
                let (mut goal, mut words) = (None, Vec::new());
                let mut seek_goal = |keys: &[Key<W>]| {
                    if self.seeks_goal && goal.is_none() {
                        self.space.flatten(keys, &mut words);
                        goal = self.space.keyed.find_goal(&words).map(|index| keys[index]);
                    }
                };
                let run = folder.create_run(depth, part)?;
                Ok((write_run(run, self.new_keys(span)?, self.space.words(), self.monitor, &mut seek_goal)?, goal))
            })?;
        let goal = parts.iter().find_map(|(_, goal)| *goal);
        Ok((parts.into_iter().map(|(run, _)| run).collect(), goal))
    }

    fn new_keys(&self, span: Span<W>) -> Result<Stream<'_, W>, Error> {
        let in_memory = self.in_memory.iter().map(|keys| Ok(Stream::new(&keys[span.within(keys)])));
        let spilled = self.spilled.iter().map(|run| run.stream(span));
        let successors = Stream::union(in_memory.chain(spilled).collect::<Result<_, _>>()?);
        self.known.iter().try_fold(successors, |keys, level| Ok(keys.without(level.stream(span)?)))
    }

    /// Cuts the keys into spans of about equal work, going by evenly spaced samples of every input.
    fn spans(&self, threads: usize) -> Result<Vec<Span<W>>, Error> {
        let on_disk = || self.spilled.iter().chain(&self.known);
        let total = on_disk().map(Sorted::keys).chain(self.in_memory.iter().map(|keys| keys.len() as u64)).sum::<u64>();
        let parts = (total / MIN_PART_KEYS).min((4 * threads).min(MAX_PARTS) as u64) as usize;
        if parts <= 1 || threads == 1 {
            return Ok(vec![Span::ALL]);
        }
        let (stride, mut samples) = (total / (parts * SAMPLES_PER_PART) as u64, Vec::new());
        for keys in &self.in_memory {
            samples.extend(keys.iter().skip(stride as usize / 2).step_by(stride as usize));
        }
        for sorted in on_disk() {
            let count = (sorted.keys() + stride / 2) / stride;
            for index in 0..count {
                samples.extend(sorted.first_key(sorted.pages() * (2 * index + 1) / (2 * count))?);
            }
        }
        samples.sort_unstable();
        let mut cuts: Vec<_> =
            (1..parts).filter_map(|part| samples.get(samples.len() * part / parts).copied()).collect();
        cuts.dedup();
        let starts = std::iter::once(Key::ZERO).chain(cuts.iter().copied());
        Ok(starts.enumerate().map(|(part, from)| Span { from, until: cuts.get(part).copied() }).collect())
    }
}
