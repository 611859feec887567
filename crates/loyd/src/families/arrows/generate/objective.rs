//! The objective for an arrow maze: first the constraints, then measures of a good design.

use loyd_search::Space;

use crate::families::arrows::model::{Rule, Square};
use crate::families::arrows::space::ArrowSpace;
use crate::generate::{Lengths, MANY_ROUTES, NOT_UNIQUE, Rank};
use crate::scene::Colour;

/// The cost of one move of length. Every other weight is set against this.
const MOVE: i64 = 64;

// The cost of each violation of a constraint.
const LEAK: i64 = 48;
const DOUBLING_OF_SOLUTIONS: i64 = 40;

// The cost of each fault of style.
const STEP_WITHOUT_CHOICE: i64 = 8;
const UNREACHED_CELL: i64 = 4;
const MISSING_CHANGE_OF_STRIDE: i64 = 24;
const UNEVEN_COLOUR: i64 = 2;

/// What a maze must be.
#[derive(Clone, Copy)]
pub(super) struct Constraints {
    pub lengths: Lengths,
    pub unique: bool,
    pub single_route: bool,
}

/// The value of the objective for one maze.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    /// Lower is better.
    pub cost: i64,
    /// `None` if it cannot be solved.
    pub length: Option<u64>,
    pub flaw: Option<&'static str>,
}

/// What the search knows of a state.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The number of shortest paths to it. It is 0 for a state that was not reached.
    paths: u32,
    depth: u32,
    parent: u32,
    /// Whether it is on the route, or was met on the way from it.
    is_marked: bool,
}

pub(super) struct Objective {
    constraints: Constraints,
    /// How much faults of style count, in quarters.
    style_weight: i64,
    /// By state.
    nodes: Vec<Node>,
    reached: Vec<u32>,
    /// A shortest solution's states, from the start.
    route: Vec<u32>,
    /// The states from which a second route joins it.
    leaks: Vec<u32>,
}

impl Objective {
    pub fn new(constraints: Constraints, style_weight: i64, space: &ArrowSpace) -> Self {
        let nodes = vec![Node::default(); space.state_count()];
        Self { constraints, style_weight, nodes, reached: Vec::new(), route: Vec::new(), leaks: Vec::new() }
    }

    pub fn evaluate(&mut self, space: &ArrowSpace) -> Evaluation {
        self.search(space);
        let Some(&goal) = self.route.last() else {
            // Worse than any maze that can be solved, and a little less bad for each state reached.
            return Evaluation { cost: (1 << 50) - self.reached.len() as i64 * MOVE, length: None, flaw: None };
        };
        let (length, Constraints { lengths, unique, single_route }) = (self.route.len() as u64 - 1, self.constraints);
        let (faults, weight, flaw) = if single_route {
            self.find_leaks(space);
            (self.leaks.len() as i64, LEAK, Some(MANY_ROUTES))
        } else {
            let doublings = (2 * u64::from(self.nodes[goal as usize].paths) - 1).ilog2();
            let weight = if unique || self.style_weight > 0 { DOUBLING_OF_SOLUTIONS } else { 0 };
            (doublings.into(), weight, unique.then_some(NOT_UNIQUE))
        };
        let style = if self.style_weight > 0 { self.style_cost(space) * self.style_weight / 4 } else { 0 };
        let cost = MOVE * lengths.preferred.gap(length) as i64 + faults * weight + style;
        Evaluation { cost, length: Some(length), flaw: flaw.filter(|_| faults > 0) }
    }

    pub fn rank(&self, evaluation: Evaluation) -> Option<Rank> {
        Some(self.constraints.lengths.rank(evaluation.length?, evaluation.flaw))
    }

    /// The cells that are most worth changing in the maze that was evaluated last.
    pub fn focus_cells(&self, space: &ArrowSpace) -> Vec<usize> {
        let states = [&self.leaks, &self.route].into_iter().find(|states| !states.is_empty()).unwrap_or(&self.reached);
        states.iter().map(|&state| space.index(state)).collect()
    }

    /// Breadth-first search of every state, counting shortest paths.
    fn search(&mut self, space: &ArrowSpace) {
        let Self { nodes, reached, route, leaks, .. } = self;
        reached.drain(..).for_each(|state| nodes[state as usize] = Node::default());
        reached.push(space.start());
        nodes[space.start() as usize].paths = 1;
        let mut next = 0;
        while let Some(&parent) = reached.get(next) {
            let Node { paths, depth, .. } = nodes[parent as usize];
            space.successors(parent, |child| match &mut nodes[child as usize] {
                node if node.paths == 0 => {
                    *node = Node { paths, depth: depth + 1, parent, is_marked: false };
                    reached.push(child);
                }
                node if node.depth == depth + 1 => node.paths = node.paths.saturating_add(paths),
                _ => {}
            });
            next += 1;
        }
        let goal = reached.iter().copied().find(|&state| space.is_goal(state));
        let parent = |&state: &u32| (state != space.start()).then(|| nodes[state as usize].parent);
        route.clear();
        route.extend(std::iter::successors(goal, parent));
        route.reverse();
        leaks.clear();
    }

    /// There is a second route just if some way leaves the first and joins it further on. A state that was met from an
    /// earlier step has shown its leaks already, so one flood serves all the steps.
    fn find_leaks(&mut self, space: &ArrowSpace) {
        let Self { nodes, route, leaks, .. } = self;
        route.iter().for_each(|&state| nodes[state as usize].is_marked = true);
        let mut stack = Vec::new();
        for (step, &origin) in route.iter().enumerate() {
            stack.push(origin);
            while let Some(from) = stack.pop() {
                space.successors(from, |to| {
                    let node = &mut nodes[to as usize];
                    let is_further_on = node.depth as usize > step && route.get(node.depth as usize) == Some(&to);
                    if is_further_on && from != origin {
                        leaks.push(from);
                    } else if !std::mem::replace(&mut node.is_marked, true) {
                        stack.push(to);
                    }
                });
            }
        }
    }

    fn style_cost(&self, space: &ArrowSpace) -> i64 {
        let has_choice = |step: usize| {
            let (back, mut moves) = (self.route[step.saturating_sub(1)], 0);
            space.successors(self.route[step], |next| moves += u32::from(next != back));
            moves > 1
        };
        let length = self.route.len() - 1;
        let mut is_missed = vec![true; space.squares.len()];
        self.reached.iter().for_each(|&state| is_missed[space.index(state)] = false);
        STEP_WITHOUT_CHOICE * (0..length).filter(|&step| !has_choice(step)).count() as i64
            + UNREACHED_CELL * is_missed.into_iter().map(i64::from).sum::<i64>()
            + self.colour_cost(space)
    }

    /// An Alice maze whose solution keeps one stride makes no use of its rule. Red and blue should be about even.
    fn colour_cost(&self, space: &ArrowSpace) -> i64 {
        let count = |colour| {
            let is_so = |square: &&Square| matches!(square, Square::Arrows(arrows) if arrows.colour == Some(colour));
            space.squares.iter().filter(is_so).count() as i64
        };
        match space.rule {
            Rule::Alice => {
                let moves = self.route[..self.route.len() - 1].windows(2);
                let changes = moves.filter(|step| space.stride(step[0]) != space.stride(step[1])).count();
                MISSING_CHANGE_OF_STRIDE * (self.route.len() / 3).saturating_sub(changes) as i64
            }
            Rule::Alternate => UNEVEN_COLOUR * (count(Colour::Red) - count(Colour::Blue)).abs(),
            Rule::Free => 0,
        }
    }
}
