//! The sum rule: the numbers visited reach a total, and no cell is visited twice.

use hashbrown::{HashMap, HashSet};
use loyd_search::{Budget, Graph, Limit, RouteRule, StateGraph};

use super::space::MazeSpace;
use crate::families::jump::model::Maze;

/// The table of bounds stops growing here, which takes a few hundredths of a second.
const MAX_BOUNDS: usize = 1 << 20;
const BYTES_PER_BOUND: usize = 128;

/// The rule over a maze's graph. Its tally is what the numbers still to be visited must add up to.
pub(crate) struct SumRule {
    /// The number under each node, or `None` if the player has been on that cell already.
    numbers: Vec<Option<i64>>,
    places: Vec<u32>,
    owed_at_start: i64,
    numbers_left: NumberBounds,
    /// A relaxation: the fewest moves from a node and a tally to the end, if cells could be visited twice.
    bounds: HashMap<(u32, i64), u32>,
    /// The fewest moves for any pair that `bounds` lacks; `None` if such a pair has no way to the end.
    beyond_bounds: Option<u32>,
}

/// What the numbers that can still be visited have in common.
#[derive(Default)]
struct NumberBounds {
    lowest_total: i64,
    highest_total: i64,
    largest: u64,
    common_divisor: u64,
}

impl NumberBounds {
    fn with(self, number: i64) -> Self {
        let (mut divisor, mut rest) = (self.common_divisor, number.unsigned_abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self {
            lowest_total: self.lowest_total + number.min(0),
            highest_total: self.highest_total + number.max(0),
            largest: self.largest.max(number.unsigned_abs()),
            common_divisor: divisor,
        }
    }

    fn spans(&self, total: i64) -> bool {
        (self.lowest_total..=self.highest_total).contains(&total)
    }
}

impl SumRule {
    pub fn new(
        maze: &Maze,
        sum: i64,
        space: &MazeSpace,
        states: &StateGraph<u32>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let graph = states.graph();
        let visited: HashSet<_> = maze.visited().collect();
        let mut first_on_cell = vec![None; maze.size.area()];
        let (mut numbers, mut places, mut numbers_left) = (Vec::new(), Vec::new(), NumberBounds::default());
        for node in 0..graph.node_count() {
            let cell = space.cell(states.state(node));
            let number = (!visited.contains(&cell)).then(|| i64::from(maze.number(cell)));
            let first = &mut first_on_cell[maze.size.index(cell)];
            if first.is_none() && graph.distance_to_goal(node).is_some() {
                *first = Some(node);
                numbers_left = numbers_left.with(number.unwrap_or(0));
            }
            numbers.push(number);
            places.push(first.unwrap_or(node));
        }
        let owed_at_start = sum.saturating_sub(maze.total());
        let mut rule =
            Self { numbers, places, owed_at_start, numbers_left, bounds: HashMap::new(), beyond_bounds: None };
        if rule.numbers_left.spans(owed_at_start)
            && owed_at_start.unsigned_abs().is_multiple_of(rule.numbers_left.common_divisor)
        {
            rule.fill_bounds(graph, budget)?;
        }
        Ok(rule)
    }

    /// Searches breadth first, backwards from the goals with nothing owed.
    fn fill_bounds(&mut self, graph: &Graph, budget: &Budget) -> Result<(), Limit> {
        let most = MAX_BOUNDS.min(budget.memory_limit() / BYTES_PER_BOUND);
        let goals = (0..graph.node_count()).filter(|&node| graph.distance_to_goal(node) == Some(0));
        let mut level: Vec<_> = goals.map(|goal| (goal, 0)).collect();
        self.bounds.extend(level.iter().map(|&pair| (pair, 0)));
        // A route has fewer moves than the graph has nodes.
        for moves in 1..graph.node_count() {
            budget.check()?;
            for (node, owed) in std::mem::take(&mut level) {
                if self.bounds.len() > most {
                    self.beyond_bounds = Some(moves);
                    return Ok(());
                }
                let Some(owed) = self.numbers[node as usize].map(|number| owed + number) else { continue };
                if self.numbers_left.spans(owed) && self.numbers_left.spans(self.owed_at_start - owed) {
                    let pairs = graph.predecessors(node).iter().map(|&before| (before, owed));
                    level.extend(pairs.filter(|&pair| self.bounds.try_insert(pair, moves).is_ok()));
                }
            }
            if level.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

impl RouteRule for SumRule {
    type Tally = i64;

    fn start(&self) -> i64 {
        self.owed_at_start
    }

    fn enter(&self, owed: i64, node: u32) -> Option<i64> {
        Some(owed - self.numbers[node as usize]?)
    }

    fn moves_needed(&self, owed: i64, node: u32) -> Option<u32> {
        self.bounds.get(&(node, owed)).copied().or_else(|| {
            let beyond = self.beyond_bounds.filter(|_| self.numbers_left.spans(owed))?;
            Some(beyond.max(owed.unsigned_abs().div_ceil(self.numbers_left.largest.max(1)) as u32))
        })
    }

    fn place(&self, node: u32) -> u32 {
        self.places[node as usize]
    }
}

/// The sum rule if the maze has one, and else no rule.
pub(crate) struct MazeRule(pub(crate) Option<SumRule>);

impl RouteRule for MazeRule {
    type Tally = i64;

    fn start(&self) -> i64 {
        self.0.as_ref().map_or(0, SumRule::start)
    }

    #[inline]
    fn enter(&self, owed: i64, node: u32) -> Option<i64> {
        self.0.as_ref().map_or(Some(0), |rule| rule.enter(owed, node))
    }

    #[inline]
    fn moves_needed(&self, owed: i64, node: u32) -> Option<u32> {
        self.0.as_ref().map_or(Some(0), |rule| rule.moves_needed(owed, node))
    }

    #[inline]
    fn place(&self, node: u32) -> u32 {
        self.0.as_ref().map_or(node, |rule| rule.place(node))
    }
}
