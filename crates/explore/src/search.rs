//! The search, level by level. Every process takes the same steps in the same order.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use loyd_search::{Budget, Keyed, Limit};

use crate::checkpoint::Checkpoint;
use crate::error::{Error, ErrorKind, Halt};
use crate::expand::{Expansion, Worker};
use crate::folder::Folder;
use crate::key::Key;
use crate::level_merge::LevelMerge;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::peers::{self, Peers};
use crate::plan::Plan;
use crate::runs::Sorted;
use crate::space::Space;
use crate::spills::Spills;

/// What a search found. All the processes that share one get the same states and path.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exploration {
    /// The number of states at each distance from the start, as far as the search went.
    pub depths: Vec<u64>,
    /// The keys along a shortest path from the start to a goal, if one was reached.
    pub path: Option<Vec<Vec<u64>>>,
    /// Whether `depths` counts every state that can be reached.
    pub complete: bool,
    /// The limit that ended the search early, if one did.
    pub limit: Option<Limit>,
    /// The last level that every process had finished when this run began; 0 on a fresh start.
    pub resumed_from_depth: usize,
    /// The size of this process's levels.
    pub disk_bytes: u64,
    /// The bytes of keys and counts that this process sent to its peers in this run.
    pub sent_bytes: u64,
}

pub(crate) fn search<const W: usize>(
    keyed: &dyn Keyed,
    options: &Options<'_>,
    budget: &Budget,
) -> Result<Exploration, Error> {
    let (rank, ranks, identity) = (options.rank, options.ranks(), keyed.identity());
    peers::check_hosts(options)?;
    let plan = Plan::new(budget, size_of::<Key<W>>(), ranks - 1)?;
    let folder = Folder::open(&options.folder, Checkpoint { identity: identity.clone(), rank, ranks, levels: vec![] })?;
    let (space, monitor) = (Space::<W>::new(keyed, rank, ranks), Monitor::new(budget, options.listener));
    monitor.disk_bytes.store(folder.bytes(), Relaxed);
    let peers = match Peers::join(options, &identity, &monitor) {
        Ok(peers) => peers,
        Err(halt) => return conclude(Exploration::default(), Err(halt)),
    };
    let workers = (0..plan.threads).map(|_| Worker::new(&space, &plan)).collect();
    let found = Exploration::default();
    let mut search = Search { space, options, plan, folder, peers, workers, monitor: &monitor, found };
    let ending = search.run();
    let Search { mut folder, peers, found, .. } = search;
    let ending = folder.wait_for_disk().map_err(Halt::from).and(ending);
    if ending.is_err() {
        folder.tidy();
    }
    let found = Exploration { disk_bytes: folder.bytes(), sent_bytes: peers.sent_bytes, ..found };
    peers.leave(ending.as_ref().err());
    conclude(found, ending)
}

fn conclude(found: Exploration, ending: Result<(), Halt>) -> Result<Exploration, Error> {
    match ending {
        Ok(()) => Ok(found),
        Err(Halt::Limit(limit)) => Ok(Exploration { limit: Some(limit), ..found }),
        Err(Halt::Failed(error)) => Err(error),
    }
}

struct Search<'a, const W: usize> {
    space: Space<'a, W>,
    options: &'a Options<'a>,
    plan: Plan,
    folder: Folder,
    peers: Peers,
    workers: Vec<Worker<W>>,
    monitor: &'a Monitor<'a>,
    found: Exploration,
}

impl<const W: usize> Search<'_, W> {
    fn run(&mut self) -> Result<(), Halt> {
        self.folder.recover(self.plan.threads, self.monitor)?;
        self.plan.payload_bytes = self.least(self.plan.payload_bytes as u64)? as usize;
        let (started, mut new_states, mut is_resuming) = (Instant::now(), 0, true);
        for depth in 0.. {
            let is_saved = self.least(self.folder.level(depth).is_some().into())? == 1;
            if !is_saved {
                is_resuming = false;
                self.build(depth)?;
            }
            let (states, goal) = self.tally(depth)?;
            if states == 0 {
                self.found.complete = true;
                break;
            }
            if let Some(goal) = goal.filter(|_| self.found.path.is_none()) {
                self.found.path = Some(self.trace(goal, depth)?);
            }
            self.found.depths.push(states);
            self.found.resumed_from_depth = if is_resuming { depth } else { self.found.resumed_from_depth };
            new_states += if is_saved { 0 } else { states };
            let rate = new_states as f64 / started.elapsed().as_secs_f64().max(1e-9);
            self.monitor.reached(depth, self.found.depths.iter().sum(), rate);
            if self.options.until_goal && self.found.path.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// The least `value` of any process.
    fn least(&mut self, value: u64) -> Result<u64, Halt> {
        Ok(self.peers.gather(vec![value], self.monitor)?.into_iter().flatten().fold(value, u64::min))
    }

    /// The number of states at `depth` in all processes, and their least goal.
    fn tally(&mut self, depth: usize) -> Result<(u64, Option<Key<W>>), Halt> {
        let level = self.folder.level(depth).expect("the level was saved or built");
        let mut words = level.goal.clone().unwrap_or_default();
        words.push(level.runs.iter().map(|run| run.keys).sum());
        let mut shares = self.peers.gather(words, self.monitor)?;
        let states = shares.iter_mut().filter_map(Vec::pop).sum();
        Ok((states, self.space.widen(&shares.concat()).min()))
    }

    /// Makes level `depth`. A process that has its share already still expands, for the sake of the others.
    fn build(&mut self, depth: usize) -> Result<(), Halt> {
        let Self { space, plan, monitor, .. } = *self;
        let open = |back: usize| depth.checked_sub(back).map_or(Ok(Vec::new()), |depth| self.folder.open_level(depth));
        let (level, before, words) = (open(1)?, open(2)?, space.words());
        let (level, before) = (Sorted { runs: &level, words }, Sorted { runs: &before, words });
        let spills = Spills::new(&self.options.folder, words, plan.fan_in, monitor);
        let expansion =
            Expansion { space, plan, level, before, spills: &spills, monitor, next_page: AtomicU64::new(0) };
        expansion.run(&mut self.workers, &mut self.peers)?;
        let start = Key::of(&space.keyed.start());
        if depth == 0 && space.owner(start) == space.rank {
            self.workers[0].kept.push(start);
        }
        let spilled = spills.take::<W>()?;
        if self.folder.level(depth).is_none() {
            let merge = LevelMerge {
                space,
                in_memory: self.workers.iter().map(|worker| &worker.kept[..]).collect(),
                spilled: spilled.chunks(1).map(|runs| Sorted { runs, words }).collect(),
                known: if space.keyed.is_bipartite() { vec![before] } else { vec![before, level] },
                seeks_goal: self.found.path.is_none(),
                monitor,
            };
            let (runs, goal) = merge.write(&self.folder, depth, plan.threads)?;
            self.folder.commit(depth, runs, goal.map(|goal| space.narrow(&goal).to_vec()))?;
        }
        spills.discard(spilled);
        Ok(())
    }

    /// Walks back from `goal` at `depth`, always to the least neighbour in the level before.
    fn trace(&mut self, goal: Key<W>, depth: usize) -> Result<Vec<Vec<u64>>, Halt> {
        let space = self.space;
        let mut path = vec![space.narrow(&goal).to_vec()];
        for depth in (0..depth).rev() {
            let (runs, mut neighbours, mut least) = (self.folder.open_level(depth)?, Vec::new(), None);
            let level = Sorted { runs: &runs, words: space.words() };
            for part in 0..space.keyed.parts() {
                neighbours.clear();
                space.keyed.expand_part(&path[path.len() - 1], part, &mut neighbours);
                for key in space.widen(&neighbours).filter(|&key| space.owner(key) == space.rank) {
                    if least.is_none_or(|least| key < least) && level.contains(key)? {
                        least = Some(key);
                    }
                }
                self.monitor.poll()?;
            }
            let own = least.map_or(Vec::new(), |key| space.narrow(&key).to_vec());
            let parent = space.widen(&self.peers.gather(own, self.monitor)?.concat()).min().ok_or_else(|| {
                Error::new(ErrorKind::Usage, format!("a move from depth {depth} cannot be undone, and all must be"))
            })?;
            path.push(space.narrow(&parent).to_vec());
        }
        path.reverse();
        Ok(path)
    }
}
