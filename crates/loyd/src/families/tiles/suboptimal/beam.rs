//! The beam search that every suboptimal method uses.
//!
//! It runs on a small window of the board, so that a position is a few cache lines of bytes. Each
//! layer holds the `width` cheapest positions that are one move deeper than the layer before:
//!
//! ```text
//!   3 evaluated moves a position -> cost limit -> drop duplicates -> copy and play -> evaluate the new moves
//! ```
//!
//! Each stage is a loop of its own with no unpredictable branch.

use crate::cpu::with_best_instructions;
use crate::grid::Direction;

/// A window's cells are numbered below this.
pub(super) const MAX_CELLS: usize = 512;
/// A position's size is a multiple of this many bytes.
pub(super) const BLOCK: usize = 32;
/// Bytes that can be read from the start of any position, so that a masked cell number needs no bounds check.
pub(super) const READABLE: usize = 2 * MAX_CELLS;
/// The cost of a move that cannot be made.
pub(super) const ILLEGAL: i32 = i32::MAX;
/// Positions are evaluated in batches of this many, while they are still in the nearest cache.
const BATCH: usize = 64;

/// The three ways on from a move in each direction.
const ONWARD: [[Direction; 3]; 4] = {
    use Direction::{Down, Left, Right, Up};
    [[Up, Left, Right], [Down, Left, Right], [Up, Down, Left], [Up, Down, Right]]
};

/// A window of the board, with a cost for each position in it.
/// A position is a string of bytes in which byte `cell` names the tile in that cell.
pub(super) trait Window {
    /// The first position, a multiple of [`BLOCK`] long, and its blank's cell.
    fn start(&self) -> (&[u8], usize);

    /// The cell that the blank reaches from `cell`; `cell` itself if the way is barred.
    fn neighbour(&self, cell: usize, step: Direction) -> usize;

    /// Makes `child` the position after the tile in `next` slides into `blank`.
    fn play(&self, parent: &[u8], child: &mut [u8], blank: usize, next: usize);

    /// Sets the cost after each [`onward`](Node::onward) move of each node, or [`ILLEGAL`], and the node's `movers`.
    fn evaluate(&self, positions: Positions<'_>, nodes: &mut [Node], costs: &mut [[i32; 3]]);
}

/// What is known of a position besides its bytes.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) hash: u64,
    /// Relative to the first position.
    pub(super) cost: i32,
    pub(super) blank: u16,
    /// The tile that each onward move slides, kept here so that choosing moves need not touch the bytes.
    pub(super) movers: [u8; 3],
    last: Direction,
    /// The changes of direction so far, whose cost is part of `cost`.
    turns: u16,
}

impl Node {
    #[inline(always)]
    pub(super) fn onward(&self) -> [Direction; 3] {
        ONWARD[self.last as usize]
    }
}

/// Positions that lie end to end.
#[derive(Clone, Copy)]
pub(super) struct Positions<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl<'a> Positions<'a> {
    #[inline(always)]
    pub(super) fn get(self, index: usize) -> &'a [u8; READABLE] {
        self.bytes[index * self.size..].first_chunk().expect("layers have spare bytes at their end")
    }
}

const fn random_keys<const N: usize>(mut state: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut index = 0;
    while index < N {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index] = mixed ^ mixed >> 31;
        index += 1;
    }
    keys
}

static TILE_KEYS: [u64; 256] = random_keys(1);
static CELL_KEYS: [u64; MAX_CELLS] = random_keys(2);

/// Zobrist-style hashing: what moving `tile` between two cells adds to a position's hash.
#[inline(always)]
pub(super) fn hash_change(tile: u8, from: usize, to: usize) -> u64 {
    TILE_KEYS[usize::from(tile)].wrapping_mul(CELL_KEYS[to % MAX_CELLS].wrapping_sub(CELL_KEYS[from % MAX_CELLS]))
}

#[derive(Default)]
struct Layer {
    bytes: Vec<u8>,
    nodes: Vec<Node>,
    costs: Vec<[i32; 3]>,
}

impl Layer {
    fn make_room(&mut self, positions: usize, size: usize) {
        if self.bytes.len() < positions * size + READABLE {
            self.bytes.resize(positions * size + READABLE, 0);
        }
        self.costs.resize(positions, [ILLEGAL; 3]);
    }
}

/// A search and its memory, which later searches reuse.
#[derive(Default)]
pub(super) struct Beam {
    layer: Layer,
    next: Layer,
    size: usize,
    /// Indices into the layer's flattened costs.
    chosen: Vec<u32>,
    /// A direct-mapped cache of recent hashes. An eviction at worst lets a duplicate through.
    seen: Vec<u32>,
    /// The hash of the first position, new for each search so that `seen` need not be cleared.
    salt: u64,
    /// For each position of each layer after the first: its parent's index times 4, plus its move.
    links: Vec<u32>,
    layer_starts: Vec<usize>,
    /// The last cost limit, and how far it moved; the next is looked for there first.
    limit: (i32, i32),
    /// What each change of direction adds to a cost.
    pub(super) turn_cost: i32,
    pub(super) expanded: u64,
}

impl Beam {
    /// The bytes needed for each unit of width, for positions of `size` bytes and `depth` layers.
    pub(super) fn bytes_per_width(size: usize, depth: usize) -> usize {
        2 * (size + size_of::<Node>() + 12) + 12 + 32 + 4 * depth
    }

    /// Makes room for the links of `positions` positions at once, so that growth does not double it.
    pub(super) fn reserve(&mut self, positions: usize) {
        self.links.clear();
        self.links.reserve_exact(positions);
    }

    /// Begins a search of at most about `width`.
    pub(super) fn start(&mut self, window: &impl Window, width: usize) {
        let (position, blank) = window.start();
        self.size = position.len();
        self.salt = self.salt.wrapping_add(TILE_KEYS[0] | 1);
        self.seen.resize((4 * width).next_power_of_two().max(1 << 10), 0);
        self.links.clear();
        self.layer_starts.clear();
        self.limit = (0, 0);
        // A node has three moves, so two copies of the start cover all four; repeats drop out.
        let node = |last| Node { hash: self.salt, cost: 0, blank: blank as u16, movers: [0; 3], last, turns: 0 };
        self.layer.nodes.clear();
        self.layer.nodes.extend([node(Direction::Up), node(Direction::Down)]);
        self.layer.make_room(2, self.size);
        self.layer.bytes.chunks_exact_mut(self.size).take(2).for_each(|copy| copy.copy_from_slice(position));
        window.evaluate(
            Positions { bytes: &self.layer.bytes, size: self.size },
            &mut self.layer.nodes,
            &mut self.layer.costs,
        );
    }

    /// Goes one move deeper, unless no new position is left.
    pub(super) fn advance(&mut self, window: &impl Window, width: usize) -> bool {
        let chosen = self.choose(width);
        let fresh = self.drop_duplicates(window, chosen);
        if fresh > 0 {
            self.build_layer(window);
            self.expanded += fresh as u64;
            std::mem::swap(&mut self.layer, &mut self.next);
        }
        fresh > 0
    }

    /// Lists about the `width` cheapest moves in `chosen`, and returns how many.
    fn choose(&mut self, width: usize) -> usize {
        let costs = self.layer.costs.as_flattened();
        let guess = self.limit.0.saturating_add(self.limit.1);
        let (limit, below) = with_best_instructions(
            #[inline(always)]
            || cost_limit(costs, width, guess),
        );
        if limit != ILLEGAL {
            self.limit = (limit, limit - self.limit.0);
        }
        self.chosen.resize(self.chosen.len().max(costs.len() + 1), 0);
        let mut count = 0;
        for (index, &cost) in costs.iter().enumerate() {
            self.chosen[count] = index as u32;
            count += usize::from(cost < limit);
        }
        if below < width - width / 8 && limit != ILLEGAL {
            let ties = costs.iter().enumerate().filter(|&(_, &cost)| cost == limit).take(width - below);
            for (index, _) in ties {
                self.chosen[count] = index as u32;
                count += 1;
            }
        }
        count
    }

    /// Makes the nodes and links of the next layer from the first `count` chosen moves, and returns how many.
    fn drop_duplicates(&mut self, window: &impl Window, count: usize) -> usize {
        let costs = self.layer.costs.as_flattened();
        let first_link = self.links.len();
        self.links.resize(first_link + count, 0);
        self.next.nodes.resize(count, self.layer.nodes[0]);
        let (links, nodes, mask) = (&mut self.links[first_link..], &mut self.next.nodes[..], self.seen.len() - 1);
        for ((&choice, node), link) in self.chosen.iter().zip(&mut *nodes).zip(&mut *links) {
            let (index, way) = (choice as usize / 3, choice as usize % 3);
            let parent = &self.layer.nodes[index];
            let last = ONWARD[parent.last as usize][way];
            let next = window.neighbour(parent.blank.into(), last);
            let tile = parent.movers[way];
            let hash = parent.hash.wrapping_add(hash_change(tile, next, parent.blank.into()));
            let turns = parent.turns.wrapping_add((last != parent.last && first_link > 0).into());
            *node = Node { hash, cost: costs[choice as usize], blank: next as u16, movers: [0; 3], last, turns };
            *link = (index * 4) as u32 + last as u32;
        }
        // A loop of its own, so that many of its cache misses are under way at once.
        let mut fresh = 0;
        for index in 0..count {
            let hash = nodes[index].hash;
            (nodes[fresh], links[fresh]) = (nodes[index], links[index]);
            let mark = (hash >> 8) as u32;
            fresh += usize::from(std::mem::replace(&mut self.seen[(hash >> 40) as usize & mask], mark) != mark);
        }
        self.next.nodes.truncate(fresh);
        self.links.truncate(first_link + fresh);
        if fresh > 0 {
            self.layer_starts.push(first_link);
        }
        fresh
    }

    /// Fills in the positions and move costs of the next layer.
    fn build_layer(&mut self, window: &impl Window) {
        let (size, count) = (self.size, self.next.nodes.len());
        self.next.make_room(count, size);
        let links = &self.links[self.links.len() - count..];
        let batches = links.chunks(BATCH).zip(self.next.nodes.chunks_mut(BATCH)).zip(self.next.costs.chunks_mut(BATCH));
        for (batch, ((links, nodes), costs)) in batches.enumerate() {
            let bytes = &mut self.next.bytes[batch * BATCH * size..];
            for ((&link, node), child) in links.iter().zip(&*nodes).zip(bytes.chunks_exact_mut(size)) {
                let parent = link as usize / 4;
                let blank = self.layer.nodes[parent].blank.into();
                window.play(&self.layer.bytes[parent * size..][..size], child, blank, node.blank.into());
            }
            window.evaluate(Positions { bytes, size }, nodes, costs);
            charge_turns(nodes, costs, self.turn_cost);
        }
    }

    /// Gives the deepest layer the costs of a changed `window`. The cheapest position's stays, so progress still shows.
    pub(super) fn reevaluate(&mut self, window: &impl Window, cost: impl Fn(&[u8; READABLE]) -> i32) {
        let (cheapest, positions) = (self.cheapest(), Positions { bytes: &self.layer.bytes, size: self.size });
        let offset = cheapest.1 - cost(positions.get(cheapest.0));
        for (index, node) in self.layer.nodes.iter_mut().enumerate() {
            node.cost = cost(positions.get(index)) + offset + i32::from(node.turns) * self.turn_cost;
        }
        window.evaluate(positions, &mut self.layer.nodes, &mut self.layer.costs);
        charge_turns(&self.layer.nodes, &mut self.layer.costs, self.turn_cost);
    }

    /// One of the deepest layer.
    pub(super) fn first_position(&self) -> &[u8; READABLE] {
        Positions { bytes: &self.layer.bytes, size: self.size }.get(0)
    }

    pub(super) fn depth(&self) -> usize {
        self.layer_starts.len()
    }

    /// The deepest layer.
    pub(super) fn nodes(&self) -> &[Node] {
        &self.layer.nodes
    }

    /// The index and cost of the deepest layer's cheapest position. The cost leaves out the turns, so it shows progress.
    pub(super) fn cheapest(&self) -> (usize, i32) {
        let costs = self.nodes().iter().map(|node| node.cost).enumerate();
        let (index, cost) = costs.min_by_key(|&(_, cost)| cost).expect("a layer is never empty");
        (index, cost - i32::from(self.nodes()[index].turns) * self.turn_cost)
    }

    /// The index in the deepest layer of the position whose hash is `change` more than the first's.
    pub(super) fn find(&self, change: u64) -> Option<usize> {
        let hash = self.salt.wrapping_add(change);
        self.nodes().iter().position(|node| node.hash == hash)
    }

    /// The moves to position `index` of the layer at `depth`.
    pub(super) fn path(&self, depth: usize, mut index: usize) -> Vec<Direction> {
        let mut path = vec![Direction::Up; depth];
        for (step, start) in path.iter_mut().zip(&self.layer_starts).rev() {
            let link = self.links[start + index] as usize;
            (index, *step) = (link / 4, Direction::ALL[link % 4]);
        }
        path
    }
}

#[inline(always)]
fn charge_turns(nodes: &[Node], costs: &mut [[i32; 3]], turn_cost: i32) {
    if turn_cost != 0 {
        for (node, costs) in nodes.iter().zip(costs) {
            for (step, cost) in node.onward().into_iter().zip(costs) {
                *cost = cost.saturating_add(i32::from(step != node.last) * turn_cost);
            }
        }
    }
}

/// A limit that at most `width` of `costs` are below, and how many are. That is at least seven eighths
/// of `width`, unless there are too few costs or many equal the limit.
///
/// Counting vectorises well, so a few counts that home in from `guess` beat any selection algorithm.
#[inline(always)]
fn cost_limit(costs: &[i32], width: usize, guess: i32) -> (i32, usize) {
    let possible = count_below(costs, ILLEGAL);
    if possible <= width {
        return (ILLEGAL, possible);
    }
    let (mut low, mut high) = ((i64::from(i32::MIN), 0), (i64::from(ILLEGAL), possible));
    let (mut limit, mut leap) = (i64::from(guess), 16);
    while high.0 - low.0 > 1 {
        limit = limit.clamp(low.0 + 1, high.0 - 1);
        let count = count_below(costs, limit as i32);
        if (width - width / 8..=width).contains(&count) {
            return (limit as i32, count);
        }
        if count > width {
            high = (limit, count)
        } else {
            low = (limit, count)
        }
        leap = (leap * 2).min((high.0 - low.0) / 2);
        limit += if count > width { -leap } else { leap };
    }
    (low.0 as i32, low.1)
}

#[inline(always)]
fn count_below(costs: &[i32], limit: i32) -> usize {
    costs.iter().map(|&cost| u32::from(cost < limit)).sum::<u32>() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_cost_limit_agrees_with_sorting() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let (spread, width) = (1 << random.below(30), 1 + random.below(60));
            let mut costs: Vec<_> = (0..100).map(|_| random.below(spread) as i32 - 1000).collect();
            costs[..random.below(90)].fill(ILLEGAL);
            let (limit, count) = cost_limit(&costs, width, random.next_u64() as i32);
            costs.sort_unstable();
            assert_eq!(count, costs.partition_point(|&cost| cost < limit));
            assert!(count <= width && (count >= width - width / 8 || costs[width] == limit));
        }
    }
}
