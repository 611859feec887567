//! Recording a search of sliding pieces.
//!
//! It searches the plain model, because a packed state forgets which piece is which. That is slow, so the search ends
//! with its record.

use std::cell::{self, RefCell};

use hashbrown::HashMap;
use loyd_search::{Budget, Heuristic, Limit, Search, Space};

use super::trace::{Spot, Trace, TraceStep, check_traceable, search_by};
use crate::error::{Error, ErrorCode};
use crate::family::Family;
use crate::scene::Move;
use crate::solve::{Algorithm, Moves, Outcome};

const MAX_CELLS: usize = 64;
/// An open board has hundreds of moves in each position, so the number of steps alone does not bound a record.
const MAX_STATES: usize = 50_000;

/// A family whose plain model can be searched.
pub(crate) trait PlainSearch: Family {
    /// Equal for positions of one puzzle that differ only by a swap of interchangeable pieces.
    fn key(&self) -> Vec<u32>;

    /// An admissible heuristic.
    fn estimate(&self) -> u32;
}

pub(crate) fn plain_trace<F: PlainSearch>(
    start: &F,
    algorithm: Algorithm,
    max_steps: usize,
    budget: &Budget,
) -> Result<Trace, Error> {
    check_traceable(algorithm)?;
    if start.size().area() > MAX_CELLS {
        let message = format!("a trace takes a {} board of at most {MAX_CELLS} cells", F::KIND);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let space = PlainSpace::new(start, max_steps);
    let search = search_by(algorithm, &space, budget);
    let (record, truncated) = (space.record.into_inner(), space.is_full.get());
    let search = if truncated { Search::stopped(Limit::Effort, 0, record.steps.len() as u64) } else { search };
    let mut route = Vec::new();
    let search = search.map(|path| {
        route = path;
        record.moves_along(start, &route)
    });
    Ok(Trace { steps: record.steps, truncated, route, outcome: Outcome::of_search(F::KIND, search) })
}

/// A position that has been seen. Few are expanded, so it is kept as the move that first led to it.
struct Node {
    spot: Spot,
    parent: u32,
    text: String,
    is_goal: bool,
    estimate: u32,
}

struct Record<F> {
    nodes: Vec<Node>,
    numbers: HashMap<Vec<u32>, u32>,
    /// The start, and the positions that have been expanded.
    positions: HashMap<u32, F>,
    steps: Vec<TraceStep>,
}

impl<F: PlainSearch> Record<F> {
    fn position(&mut self, state: u32) -> F {
        if !self.positions.contains_key(&state) {
            let Node { parent, text, .. } = &self.nodes[state as usize];
            self.positions.insert(state, after(&self.positions[parent], text));
        }
        self.positions[&state].clone()
    }

    /// Tries every move from `state`, notes the step, and gives the states reached.
    fn expand(&mut self, parent: u32) -> Vec<u32> {
        let (position, mut added) = (self.position(parent), Vec::new());
        let reach = |Move { text, piece, path, .. }| {
            let next = after(&position, &text);
            *self.numbers.entry(next.key()).or_insert_with(|| {
                let spot = Spot { state: self.nodes.len() as u32, piece, cell: path[path.len() - 1] };
                self.nodes.push(Node { spot, parent, text, is_goal: next.is_solved(), estimate: next.estimate() });
                added.push(spot);
                spot.state
            })
        };
        let reached = position.legal_moves().into_iter().map(reach).collect();
        self.steps.push(TraceStep { expanded: self.nodes[parent as usize].spot, added });
        reached
    }

    /// A route may come to a state by another way than the first, with other labels, so it is played afresh.
    fn moves_along(&self, start: &F, route: &[u32]) -> Moves {
        let mut position = start.clone();
        let texts = route.iter().skip(1).map(|state| {
            let leads_there = |text: &String| self.numbers.get(&after(&position, text).key()) == Some(state);
            let text = position.legal_moves().into_iter().map(|legal| legal.text).find(leads_there);
            let text = text.expect("a move joins two states of a route");
            position = after(&position, &text);
            text
        });
        Moves::joined(texts, start.move_separator())
    }
}

fn after<F: Family>(position: &F, legal_move: &str) -> F {
    let mut next = position.clone();
    next.play(legal_move).expect("the move is legal");
    next
}

/// States are numbered in the order in which they are seen. Once the record is full, every state is a dead end.
struct PlainSpace<F> {
    record: RefCell<Record<F>>,
    max_steps: usize,
    is_full: cell::Cell<bool>,
}

impl<F: PlainSearch> PlainSpace<F> {
    fn new(start: &F, max_steps: usize) -> Self {
        let cell = start.scene().pieces.first().map_or(start.size().cell(0), |piece| piece.cells[0]);
        let spot = Spot { state: 0, piece: 0, cell };
        let node =
            Node { spot, parent: 0, text: String::new(), is_goal: start.is_solved(), estimate: start.estimate() };
        let record = Record {
            nodes: vec![node],
            numbers: HashMap::from([(start.key(), 0)]),
            positions: HashMap::from([(0, start.clone())]),
            steps: Vec::new(),
        };
        Self { record: RefCell::new(record), max_steps, is_full: false.into() }
    }
}

impl<F: PlainSearch> Space for PlainSpace<F> {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, state: u32) -> bool {
        !self.is_full.get() && self.record.borrow().nodes[state as usize].is_goal
    }

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        let mut record = self.record.borrow_mut();
        self.is_full.set(record.steps.len() >= self.max_steps || record.nodes.len() >= MAX_STATES);
        let reached = if self.is_full.get() { Vec::new() } else { record.expand(state) };
        // The search looks at each successor as it comes.
        drop(record);
        reached.into_iter().for_each(emit);
    }
}

impl<F: PlainSearch> Heuristic for PlainSpace<F> {
    fn estimate(&self, state: u32) -> Option<u32> {
        Some(self.record.borrow().nodes[state as usize].estimate)
    }
}
