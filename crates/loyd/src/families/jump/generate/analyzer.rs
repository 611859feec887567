//! Graph searches that measure a maze at each step of annealing. They reuse their buffers, so a step allocates nothing.

use super::mutable_maze::{MutableMaze, NOWHERE, Node, SINK};

const UNSEEN: u32 = u32::MAX;

/// The results of the last [`search`](Self::search), and scratch space.
pub(super) struct Analyzer {
    /// For each state, its distance from the start.
    depths: Vec<u32>,
    /// The states in order of discovery, and a spare slot.
    queue: Vec<Node>,
    /// For each place in the queue, the place of the state that led there.
    parents: Vec<u32>,
    reached: usize,
    /// A shortest route, from the start to a goal; empty if there is none.
    route: Vec<Node>,
    /// For each state, one more than its place on the route, or 0.
    places: Vec<u32>,
    marks: Vec<u32>,
    links: Vec<(Node, u32)>,
    stack: Vec<Node>,
}

impl Analyzer {
    pub fn new(states: usize) -> Self {
        Self {
            depths: vec![UNSEEN; states],
            queue: vec![NOWHERE; states + 1],
            parents: vec![0; states + 1],
            reached: 0,
            route: Vec::new(),
            places: vec![0; states],
            marks: vec![0; states],
            links: Vec::new(),
            stack: Vec::new(),
        }
    }

    /// Finds every reachable state, and returns the length of a shortest solution.
    pub fn search(&mut self, maze: &MutableMaze<'_>) -> Option<u64> {
        self.reached = if maze.width() == 4 { self.breadth_first::<4>(maze) } else { self.breadth_first::<8>(maze) };
        let depth = self.depths[SINK as usize];
        (depth != UNSEEN).then(|| u64::from(depth) - 1)
    }

    /// Breadth-first search with no branch on the data: every successor is queued, and kept only if it is new.
    fn breadth_first<const WIDTH: usize>(&mut self, maze: &MutableMaze<'_>) -> usize {
        let (rows, _) = maze.rows().as_chunks::<WIDTH>();
        let (depths, queue, parents) = (&mut self.depths[..], &mut self.queue[..], &mut self.parents[..]);
        depths.fill(UNSEEN);
        (depths[NOWHERE as usize], depths[maze.start() as usize], queue[0]) = (0, 0, maze.start());
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let state = queue[head] as usize;
            let depth = depths[state] + 1;
            for next in rows[state] {
                let known = depths[next as usize];
                (queue[tail], parents[tail]) = (next, head as u32);
                tail += usize::from(known == UNSEEN);
                depths[next as usize] = known.min(depth);
            }
            head += 1;
        }
        tail
    }

    /// The reachable states, nearest first, with [`SINK`] among them if it is reached.
    pub fn reached(&self) -> &[Node] {
        &self.queue[..self.reached]
    }

    pub fn reaches(&self, state: usize) -> bool {
        self.depths[state] != UNSEEN
    }

    /// Marks one shortest route, which [`route`](Self::route) and the measures after it need.
    pub fn trace_route(&mut self) {
        for state in self.route.drain(..) {
            self.places[state as usize] = 0;
        }
        let mut place = self.reached().iter().rposition(|&state| state == SINK).unwrap_or(0);
        while place != 0 {
            place = self.parents[place] as usize;
            self.route.push(self.queue[place]);
        }
        self.route.reverse();
        for (&state, place) in self.route.iter().zip(1..) {
            self.places[state as usize] = place;
        }
    }

    pub fn route(&self) -> &[Node] {
        &self.route
    }

    /// Whether the player has a real choice at this state of the route: two jumps that do not go back along it.
    pub fn has_choice(&self, maze: &MutableMaze<'_>, state: Node) -> bool {
        let behind = 1..=self.places[state as usize];
        let leads_on = |&&next: &&Node| next != NOWHERE && !behind.contains(&self.places[next as usize]);
        maze.row(state).iter().filter(leads_on).count() >= 2
    }

    /// The number of shortest solutions, up to `u32::MAX`.
    pub fn shortest_solutions(&mut self, maze: &MutableMaze<'_>) -> u32 {
        let paths = &mut self.marks;
        paths.fill(0);
        paths[maze.start() as usize] = 1;
        for &state in &self.queue[..self.reached] {
            let (depth, own) = (self.depths[state as usize] + 1, paths[state as usize]);
            for &next in maze.row(state) {
                let more = if self.depths[next as usize] == depth { own } else { 0 };
                paths[next as usize] = paths[next as usize].saturating_add(more);
            }
        }
        paths[SINK as usize]
    }

    /// Calls `found` with each reachable state that has no way to a goal.
    pub fn dead_states(&mut self, maze: &MutableMaze<'_>, found: impl FnMut(Node)) {
        const END: u32 = u32::MAX;
        const ALIVE: u32 = u32::MAX - 1;
        // Each state's mark heads the list of its predecessors, until the state is known to be alive.
        let (heads, reached) = (&mut self.marks, &self.queue[..self.reached]);
        heads.fill(END);
        self.links.clear();
        for &state in reached {
            for &next in maze.row(state) {
                let older = std::mem::replace(&mut heads[next as usize], self.links.len() as u32);
                self.links.push((state, older));
            }
        }
        self.stack.push(std::mem::replace(&mut heads[SINK as usize], ALIVE));
        while let Some(mut link) = self.stack.pop() {
            while let Some(&(before, older)) = self.links.get(link as usize) {
                if heads[before as usize] != ALIVE {
                    self.stack.push(std::mem::replace(&mut heads[before as usize], ALIVE));
                }
                link = older;
            }
        }
        reached.iter().copied().filter(|&state| heads[state as usize] != ALIVE).for_each(found);
    }

    /// Calls `found` with the source of each jump that makes a second route. With none, the route is the only one.
    ///
    /// Another route must leave this one and rejoin it further on, or reach another goal. So flood the
    /// side branches of each state in turn: a jump from them is harmless if it lands at or behind that state.
    ///
    /// ```text
    ///   start --> a --> b --> c --> goal
    ///     ^       |           ^
    ///     `------ x --> y ----'       x -> start is harmless; y -> c is a leak
    /// ```
    pub fn leaks(&mut self, maze: &MutableMaze<'_>, mut found: impl FnMut(Node)) {
        let flooded = &mut self.marks;
        flooded.fill(0);
        flooded[NOWHERE as usize] = 1;
        for (step, place) in self.route.windows(2).zip(1..) {
            self.stack.push(step[0]);
            while let Some(state) = self.stack.pop() {
                for &next in maze.row(state) {
                    let rejoins = self.places[next as usize];
                    if rejoins == 0 && maze.row(next)[0] != SINK {
                        if std::mem::replace(&mut flooded[next as usize], 1) == 0 {
                            self.stack.push(next);
                        }
                    } else if (rejoins == 0 || rejoins > place) && [state, next] != *step {
                        found(state);
                    }
                }
            }
        }
    }
}
