//! Subgoal search, for trays where a large piece moves only after dozens of moves by small ones.
//!
//! It is a best-first search whose actions are single steps of the pieces that are hard to move, each made possible by
//! [`clear_way`]. Two queues take turns: one rearranges the large pieces, and the other loosens a jam of middling ones
//! in front of the named piece.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;
use loyd_search::Limit;

use super::clearing::{clear_way, gather};
use super::meter::Meter;
use super::priority::{Priorities, Queue};
use super::tray::{Move, Position, Tray};
use crate::families::blocks::packed::{NOWHERE, PlaceId};
use crate::random::Random;

/// The states for a first try at an action, times the square of the cells to clear, of which up to five count.
const EFFORT: usize = 200;
const MAX_EFFORT_FACTOR: usize = 4;
/// Of later tries at a step of a large piece, those that first gather small ones.
const GATHERING_SHARE: f32 = 0.6;
/// Priorities are whole numbers of this fraction.
const PRIORITY_UNIT: f32 = 0.25;
/// What an action's priority loses by a try, and by one that soon ran out of positions.
const PENALTIES: [i32; 2] = [2, 12];

#[derive(Clone)]
struct Node {
    places: Vec<PlaceId>,
    parent: Option<usize>,
    moves: Vec<Move>,
    length: usize,
    /// By queue.
    tries: [u32; 2],
}

/// A step of one piece from one node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Action {
    priority: i32,
    node: usize,
    step: Move,
    /// The part of its priority that its own tries have added.
    penalty: i32,
}

#[derive(Clone)]
pub(super) struct SubgoalSearch {
    nodes: Vec<Node>,
    known: HashSet<u64>,
    priorities: Priorities,
    /// By queue. Priorities only worsen, so each is checked when it comes first.
    actions: [BinaryHeap<Reverse<Action>>; 2],
    work_by_queue: [u64; 2],
    bytes: usize,
    /// The fewest steps that it has left the named pieces.
    pub nearest: u32,
}

impl SubgoalSearch {
    /// A search for solutions that begin with `opening`.
    pub fn new(tray: &Tray, opening: &[Move]) -> Self {
        let ((nodes, known, actions, work_by_queue), priorities) = (Default::default(), Priorities::new(tray));
        let mut search = Self { nodes, known, priorities, actions, work_by_queue, bytes: 0, nearest: u32::MAX };
        search.add(tray, None, opening.to_vec(), tray.after(opening));
        search
    }

    pub fn work(&self) -> u64 {
        self.work_by_queue.iter().sum()
    }

    /// Goes on until it has a solution of at most `max_length` moves.
    pub fn resume(
        &mut self,
        tray: &Tray,
        max_length: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Limit> {
        while self.bytes <= meter.memory_limit() / 4 {
            let is_jams_turn = self.work_by_queue[1] < self.work_by_queue[0] && !self.actions[1].is_empty();
            let queue = if is_jams_turn { Queue::Jam } else { Queue::Large };
            let Some(Reverse(mut action)) = self.actions[queue as usize].pop() else { break };
            let (promised, before) = (action.priority, meter.work);
            action.priority = self.priority(tray, queue, action.node, action.step) + action.penalty;
            let tried = match meter.spend(2 * tray.sizes.len() as u64) {
                Ok(()) if action.priority <= promised + 1 => self.attempt(tray, queue, &mut action, random, meter),
                spent => spent.map(|()| None),
            };
            // Even a step that was made is tried again, as the small pieces may then lie better.
            self.actions[queue as usize].push(Reverse(action));
            self.work_by_queue[queue as usize] += meter.work - before;
            let Some((moves, position)) =
                tried?.filter(|(moves, _)| self.nodes[action.node].length + moves.len() <= max_length)
            else {
                continue;
            };
            self.nearest = self.nearest.min(tray.steps_left(&position.places));
            if self.nearest == 0 {
                return Ok([self.path(action.node), moves].concat());
            }
            self.add(tray, Some(action), moves, position);
        }
        Err(Limit::Memory)
    }

    fn attempt(
        &mut self,
        tray: &Tray,
        queue: Queue,
        action: &mut Action,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<(Vec<Move>, Position)>, Limit> {
        let (step, Node { places, tries: node_tries, .. }) = (action.step, &mut self.nodes[action.node]);
        let (mut position, tries) = (tray.position(places.clone()), self.priorities.tries(tray, places, step));
        let front = tray.front_size(places[step.slot()], step.to());
        let least_effort = (EFFORT * front.min(5).pow(2)).min(meter.memory_limit() >> 10);
        // The ruler sequence 1, 2, 1, 4, ... spends as much on each size of effort, as the right one is unknown.
        let (effort, mut moves) =
            (least_effort * (1 << (tries + 1).trailing_zeros()).min(MAX_EFFORT_FACTOR), Vec::new());
        if tries > 0 && self.priorities.is_large(step) && random.fraction() < GATHERING_SHARE {
            moves = gather(tray, &position, step, effort, random, meter)?;
            tray.play(&mut position, &moves);
        }
        let before = meter.expanded;
        let cleared = clear_way(tray, &position, step, effort, random, meter)?;
        // A search that soon ran out of positions tells against this node, and not against others like it.
        let is_stuck = cleared.is_none() && meter.expanded - before < least_effort as u64 / 2;
        node_tries[queue as usize] += 1;
        action.penalty += PENALTIES[usize::from(is_stuck)];
        if !is_stuck {
            self.priorities.count_try(tray, places, step);
        }
        Ok(cleared.map(|rest| {
            tray.play(&mut position, &rest);
            ([moves, rest].concat(), position)
        }))
    }

    fn add(&mut self, tray: &Tray, by: Option<Action>, moves: Vec<Move>, Position { places, hash, .. }: Position) {
        if !self.known.insert(hash) {
            return;
        }
        let (node, parent) = (self.nodes.len(), by.map(|action| action.node));
        let length = parent.map_or(0, |parent| self.nodes[parent].length) + moves.len();
        self.bytes += 4 * size_of::<Node>() + size_of_val(&places[..]) + size_of_val(&moves[..]);
        self.nodes.push(Node { places, parent, moves, length, tries: [0; 2] });
        // Nodes that differ only in their middling pieces would swamp the queue of the large ones.
        let is_rearranged = by.is_none_or(|action| self.priorities.is_large(action.step));
        for queue in is_rearranged.then_some(Queue::Large).into_iter().chain([Queue::Jam]) {
            for slot in self.priorities.slots(tray, queue) {
                for to in tray.next(self.nodes[node].places[slot]).into_iter().filter(|&to| to != NOWHERE) {
                    let step = Move::new(slot, to);
                    let priority = self.priority(tray, queue, node, step);
                    self.actions[queue as usize].push(Reverse(Action { priority, node, step, penalty: 0 }));
                    self.bytes += 2 * size_of::<Action>();
                }
            }
        }
    }

    fn priority(&self, tray: &Tray, queue: Queue, node: usize, step: Move) -> i32 {
        let Node { places, tries, .. } = &self.nodes[node];
        (self.priorities.of(tray, queue, places, step, tries[queue as usize]) / PRIORITY_UNIT) as i32
    }

    fn path(&self, last: usize) -> Vec<Move> {
        let nodes: Vec<_> = std::iter::successors(Some(last), |&node| self.nodes[node].parent).collect();
        nodes.into_iter().rev().flat_map(|node| self.nodes[node].moves.iter().copied()).collect()
    }
}
