use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::*;
use crate::finding::Finding;

/// A random undirected graph. A link holds the edge's far end.
struct Web {
    edges: Vec<Vec<u32>>,
    goal: u32,
}

impl Web {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let nodes = 2 + random.next_u32() % 3000;
        let mut edges = vec![Vec::new(); nodes as usize];
        for _ in 0..nodes + nodes / 4 {
            let (one, other) = (random.next_u32() % nodes, random.next_u32() % nodes);
            edges[one as usize].push(other);
            edges[other as usize].push(one);
        }
        Self { edges, goal: random.next_u32() % nodes }
    }

    fn distance(&self) -> Option<usize> {
        let path = pathfinding::prelude::bfs(&0, |&at| self.edges[at as usize].clone(), |&at| at == self.goal);
        path.map(|path| path.len() - 1)
    }

    fn assert_reaches_the_goal(&self, path: &[u32]) {
        assert!(path.windows(2).all(|step| self.edges[step[0] as usize].contains(&step[1])));
        assert_eq!((path[0], path[path.len() - 1]), (0, self.goal));
    }

    fn assert_exact(&self, finding: &Finding<Vec<u32>>) {
        match finding {
            Finding::Shortest(path) => {
                self.assert_reaches_the_goal(path);
                assert_eq!(Some(path.len() - 1), self.distance());
            }
            other => assert_eq!((other, self.distance()), (&Finding::Unsolvable, None)),
        }
    }
}

/// Searches to the end, with a pause wherever one is possible.
fn search(web: &Web, only_goal: Option<u32>, budget: &Budget) -> Finding<Vec<u32>> {
    let mut search = LevelSearch::new(web, 0, only_goal);
    loop {
        return match search.resume(None, &|_| true, budget) {
            Ok(None) => continue,
            Ok(Some(Ended::Shortest(path))) => Finding::Shortest(path),
            Ok(Some(ended)) => (ended == Ended::Unsolvable).then_some(Finding::Unsolvable).unwrap(),
            Err(limit) => Finding::Stopped { limit, lower_bound: search.standing().lower_bound() },
        };
    }
}

impl Batched for Web {
    type State = u32;
    type Key = [u64; 1];
    type Scratch = ();
    const BATCH: usize = 4;

    fn key(&self, &node: &u32) -> [u64; 1] {
        [u64::from(node) + 1]
    }

    fn is_goal(&self, &node: &u32, _: Link) -> bool {
        node == self.goal
    }

    fn expand(&self, parents: &[u32], _: &[Link], (): &mut (), successors: &mut Successors<[u64; 1]>) {
        let mut count = 0;
        for (&parent, index) in parents.iter().zip(0..) {
            for next in &self.edges[parent as usize] {
                let (keys, links) = successors.places(count + 1);
                (keys[count], links[count]) = (self.key(next), next * Self::BATCH as u32 + index);
                count += 1;
            }
        }
        successors.set_count(count);
    }

    fn apply(&self, node: &mut u32, link: Link) {
        *node = link / Self::BATCH as u32;
    }
}

#[test]
fn one_path_on_any_number_of_threads() {
    for seed in 0..40 {
        let web = Web::new(seed);
        let findings = [1, 2, 5].map(|threads| search(&web, None, &Budget::new().with_threads(threads)));
        web.assert_exact(&findings[0]);
        assert!(findings.iter().all(|finding| *finding == findings[0]), "seed {seed}");
    }
}

#[test]
fn one_path_from_both_ends_on_any_number_of_threads() {
    for seed in 0..80 {
        let web = Web::new(seed);
        let findings = [1, 3].map(|threads| search(&web, Some(web.goal), &Budget::new().with_threads(threads)));
        web.assert_exact(&findings[0]);
        assert_eq!(findings[0], findings[1], "seed {seed}");
    }
}

#[test]
fn visits_each_state_once() {
    for seed in 0..40 {
        let web = Web::new(seed);
        let mut visited = Vec::new();
        let collect = |level: &[u32]| {
            visited.extend_from_slice(level);
            ControlFlow::Continue(())
        };
        visit(&web, &[0, 0], &Budget::new().with_threads(1 + seed as usize % 2), collect).unwrap();
        let mut reachable: Vec<_> = pathfinding::prelude::bfs_reach(0, |&at| web.edges[at as usize].clone()).collect();
        reachable.sort_unstable();
        visited.sort_unstable();
        assert_eq!(visited, reachable, "seed {seed}");
    }
}

#[test]
fn a_memory_limit_gives_a_true_bound() {
    let mut stopped = 0;
    for seed in 0..40 {
        let web = Web::new(seed);
        match search(&web, None, &Budget::new().with_memory_limit(12_000)) {
            Finding::Stopped { limit, lower_bound } => {
                assert_eq!(limit, Limit::Memory);
                assert!(web.distance().is_none_or(|distance| lower_bound <= distance as u64));
                stopped += 1;
            }
            finding => web.assert_exact(&finding),
        }
    }
    assert!(stopped > 0);
}

#[test]
fn a_bound_keeps_the_path_or_says_that_it_is_too_long() {
    let mut saved = 0;
    for seed in 0..40 {
        let web = Web::new(seed);
        let Some(distance @ 2..) = web.distance() else { continue };
        let successors = |&at: &u32| web.edges[at as usize].iter().map(|&next| (next, 1)).collect::<Vec<_>>();
        let exact = pathfinding::prelude::dijkstra_all(&web.goal, successors);
        // Admissible, but not consistent.
        let estimate = |node: &u32| exact.get(node).map(|&(_, moves): &(_, u32)| moves.saturating_sub(node % 3));
        let within = |max_length: usize, threads| {
            let (mut search, budget) = (LevelSearch::new(&web, 0, None), Budget::new().with_threads(threads));
            (search.resume(Some((max_length as u64, &estimate)), &|_| false, &budget), search.standing().expanded)
        };
        assert_eq!(within(distance - 1, 1).0, Ok(Some(Ended::TooLong)));
        let (whole, expanded) = within(usize::MAX, 1);
        assert!((0..3).all(|slack| within(distance + slack, 1 + slack).0 == whole), "seed {seed}");
        saved += expanded - within(distance, 1).1;
    }
    assert!(saved > 1000, "{saved}");
}

/// Hubs with hundreds of edges, met late, overflow rounds that were sized on the quiet states before them.
#[test]
fn a_round_that_does_not_fit_is_tried_again_and_loses_no_state() {
    let mut finished = 0;
    for seed in 0..30 {
        let mut web = Web::new(seed);
        let nodes = web.edges.len() as u32;
        for (hub, spoke) in (1..nodes).step_by(97).flat_map(|hub| (0..600).map(move |spoke| (hub, spoke))) {
            let leaf = web.edges.len() as u32;
            web.edges[hub as usize].push(leaf);
            web.edges.push(vec![hub; 1 + spoke % 2]);
        }
        let levels = |budget: Budget| {
            let mut levels = Vec::new();
            let visited = visit(&web, &[0], &budget, |level| {
                levels.push(level.to_vec());
                ControlFlow::Continue(())
            });
            visited.map(|()| levels)
        };
        let expected = levels(Budget::new());
        for kib in [400, 600, 900] {
            if let Ok(cramped) = levels(Budget::new().with_threads(3).with_memory_limit(kib << 10)) {
                assert_eq!(Ok(cramped), expected, "seed {seed}");
                finished += 1;
            }
        }
    }
    assert!(finished > 30, "{finished}");
}
