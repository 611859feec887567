//! Breadth-first search from the start and from every goal at once, in a space whose moves can be undone.

use std::hash::Hash;

use hashbrown::HashSet;

use crate::budget::{Budget, Limit, Progress};
use crate::finding::{Finding, Search};
use crate::space::Space;

/// States that are expanded between two looks at the budget.
const CHUNK: usize = 1 << 10;

/// Frontier search: a successor can only repeat a state of the last two levels, so older ones are mere lists.
struct Side<T> {
    levels: Vec<Vec<T>>,
    /// The states of the last level, and of the one before.
    recent: [HashSet<T>; 2],
}

impl<T: Copy + Eq + Hash> Side<T> {
    fn new(roots: Vec<T>) -> Self {
        Self { recent: [roots.iter().copied().collect(), HashSet::new()], levels: vec![roots] }
    }

    fn last(&self) -> &[T] {
        &self.levels[self.levels.len() - 1]
    }

    fn states(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    fn bytes(&self) -> usize {
        self.states() * size_of::<T>() + self.recent.iter().map(HashSet::allocation_size).sum::<usize>()
    }

    /// From `state` to a root, through each of the first `depth` levels.
    fn path_back(&self, space: &impl Space<State = T>, state: T, depth: usize) -> Vec<T> {
        let mut path = vec![state];
        for level in self.levels[..depth].iter().rev() {
            let mut neighbours = Vec::new();
            space.successors(path[path.len() - 1], |next| neighbours.push(next));
            path.extend(level.iter().find(|state| neighbours.contains(state)));
        }
        path
    }
}

/// A shortest path. `goals` holds every goal state, or none for a search from the start alone. It stops with
/// [`Limit::Effort`] once every path must be longer than `max_length`, or it holds more than `max_states`.
pub fn bidirectional_bfs<S: Space>(
    space: &S,
    goals: Vec<S::State>,
    max_length: u64,
    max_states: usize,
    budget: &Budget,
) -> Search<Vec<S::State>> {
    if space.is_goal(space.start()) {
        return Search::new(Finding::Shortest(vec![space.start()]), 0);
    }
    let (has_goals, mut expanded) = (!goals.is_empty(), 0);
    let mut sides = [Side::new(vec![space.start()]), Side::new(goals)];
    for length in 1.. {
        let is_backward = has_goals && sides[1].last().len() < sides[0].last().len();
        let [side, other] = sides.get_disjoint_mut([is_backward, !is_backward].map(usize::from)).expect("two sides");
        let (held, bytes) = (side.states() + other.states(), side.bytes() + other.bytes());
        let (mut level, mut seen, mut meeting) = (Vec::new(), HashSet::new(), None);
        for states in side.last().chunks(CHUNK) {
            budget.report(Progress::new("searching", expanded).at_depth(length));
            // Each may double as it grows.
            let growing = 2 * (seen.allocation_size() + size_of_val(&level[..]));
            let effort =
                if length > max_length || held + level.len() > max_states { Err(Limit::Effort) } else { Ok(()) };
            if let Err(limit) = effort.and(budget.check()).and(budget.check_memory(bytes + growing)) {
                return Search::stopped(limit, length, expanded);
            }
            let first = level.len();
            for &state in states {
                space.successors(state, |next| {
                    if !side.recent[1].contains(&next) && !side.recent[0].contains(&next) && seen.insert(next) {
                        level.push(next);
                    }
                });
            }
            expanded += states.len() as u64;
            let meets =
                |&state: &S::State| if has_goals { other.recent[0].contains(&state) } else { space.is_goal(state) };
            meeting = level[first..].iter().copied().find(meets);
            if meeting.is_some() {
                break;
            }
        }
        if let Some(state) = meeting {
            let mut path = side.path_back(space, state, side.levels.len());
            path.reverse();
            path.extend(&other.path_back(space, state, other.levels.len() - 1)[1..]);
            if is_backward {
                path.reverse();
            }
            return Search::new(Finding::Shortest(path), expanded);
        } else if level.is_empty() {
            break;
        }
        side.recent[1] = std::mem::replace(&mut side.recent[0], seen);
        side.levels.push(level);
    }
    Search::new(Finding::Unsolvable, expanded)
}
