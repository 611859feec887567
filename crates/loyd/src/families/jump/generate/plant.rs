//! Planting a solution: lay one route through a Klondike, then number the other cells so that none leads back to it.
//!
//! With eight directions a random board is left in three or four moves, and annealing is slow to seal
//! every way out. Planting starts it from a maze that is already nearly right.

use super::template::Template;
use crate::random::Random;

/// The cells that one search for a route may try, for each move wanted.
const TRIES_PER_MOVE: usize = 200;

/// After this many routes could not be sealed, other cells may be pits: numbers too large for any jump. A narrow
/// outline needs them, since there nearly every number lands on an exit.
const ROUTES_WITHOUT_PITS: usize = 4;

/// Numbers with a planted route.
pub(super) struct Planted {
    pub numbers: Vec<i32>,
    /// Whether there is no other route.
    pub is_sealed: bool,
}

/// Numbers for `template` with a route of `length` moves, and few or no other routes.
pub(super) fn plant(
    template: &Template,
    moves_to_exit: &[usize],
    length: usize,
    random: &mut Random,
) -> Option<Planted> {
    let mut planted = None;
    for turn in 0..2 * ROUTES_WITHOUT_PITS {
        let Some(planter) = Planter::with_route(template, moves_to_exit, length, random) else { break };
        // Decoys take up room that the other cells may need.
        let max_decoys = length + template.exits.len() / 4;
        for decoys in std::iter::successors(Some(max_decoys), |&decoys| (decoys > 0).then_some(decoys / 2)) {
            planted = Some(planter.fill(decoys, turn >= ROUTES_WITHOUT_PITS, random));
            if planted.as_ref().is_some_and(|planted| planted.is_sealed) {
                return planted;
            }
        }
    }
    planted
}

/// For each cell, the fewest moves to an exit if every number could be chosen.
pub(super) fn moves_to_exit(template: &Template) -> Vec<usize> {
    let mut moves = vec![usize::MAX; template.size().area()];
    template.exits.iter().for_each(|&exit| moves[exit] = 0);
    let mut unknown = template.floor.clone();
    for distance in 1.. {
        let known_before = unknown.len();
        unknown.retain(|&cell| {
            let mut landings = (1..=template.highest(cell)).flat_map(|number| template.landings(cell, number));
            if landings.any(|landing| moves[landing] < distance) {
                moves[cell] = distance;
            }
            moves[cell] == usize::MAX
        });
        if unknown.len() == known_before {
            break;
        }
    }
    moves
}

struct Planter<'a> {
    template: &'a Template,
    moves_to_exit: &'a [usize],
    numbers: Vec<i32>,
    /// For each cell, the jumps from the route that land on it. The route may go on only to a cell with none.
    touches: Vec<u32>,
    route: Vec<usize>,
    tries_left: usize,
}

impl<'a> Planter<'a> {
    fn with_route(
        template: &'a Template,
        moves_to_exit: &'a [usize],
        length: usize,
        random: &mut Random,
    ) -> Option<Self> {
        let cells = template.size().area();
        let (numbers, touches, tries_left) = (vec![0; cells], vec![0; cells], TRIES_PER_MOVE * length);
        let mut planter = Self { template, moves_to_exit, numbers, touches, route: Vec::new(), tries_left };
        planter.touches[template.start] = 1;
        // Each search follows one landing for each number, so it can fail with tries to spare.
        while planter.tries_left > 0 {
            if planter.extend(template.start, length, random) {
                return Some(planter);
            }
        }
        None
    }

    /// Carries the route on from `cell` to an exit in exactly `moves` moves, by backtracking.
    fn extend(&mut self, cell: usize, moves: usize, random: &mut Random) -> bool {
        if self.tries_left == 0 {
            return false;
        }
        self.tries_left -= 1;
        self.route.push(cell);
        for number in self.shuffled_numbers(cell, random) {
            let landings: Vec<_> = self.template.landings(cell, number).collect();
            if landings.iter().filter(|&&landing| self.template.is_exit(landing)).count() != usize::from(moves == 1) {
                continue;
            }
            let is_open = |&&next: &&usize| self.touches[next] == 0 && self.moves_to_exit[next] < moves;
            let mut onward: Vec<_> = landings.iter().filter(is_open).copied().collect();
            random.shuffle(&mut onward);
            self.numbers[cell] = number;
            landings.iter().for_each(|&landing| self.touches[landing] += 1);
            if moves == 1 || onward.first().is_some_and(|&next| self.extend(next, moves - 1, random)) {
                return true;
            }
            landings.iter().for_each(|&landing| self.touches[landing] -= 1);
        }
        self.numbers[cell] = 0;
        self.route.pop();
        false
    }

    fn shuffled_numbers(&self, cell: usize, random: &mut Random) -> Vec<i32> {
        let mut numbers: Vec<_> = (1..=self.template.highest(cell)).collect();
        random.shuffle(&mut numbers);
        numbers
    }

    /// Numbers every other cell.
    ///
    /// A decoy jumps onto the route or an exit but cannot be reached, which misleads a player who works backward.
    fn fill(&self, decoys: usize, allows_pits: bool, random: &mut Random) -> Planted {
        let template = self.template;
        let mut numbers = self.numbers.clone();
        let mut is_forbidden = vec![false; numbers.len()];
        template.exits.iter().chain(&self.route[1..]).for_each(|&cell| is_forbidden[cell] = true);
        let mut off_route: Vec<_> = template.floor.iter().copied().filter(|&cell| numbers[cell] == 0).collect();
        random.shuffle(&mut off_route);
        for &cell in off_route.iter().filter(|&&cell| self.touches[cell] == 0).take(decoys) {
            let lures =
                |number: &i32| template.landings(cell, *number).filter(|&landing| is_forbidden[landing]).count();
            numbers[cell] = self.shuffled_numbers(cell, random).into_iter().max_by_key(lures).unwrap_or(1);
            is_forbidden[cell] = true;
        }
        off_route.retain(|&cell| !is_forbidden[cell]);
        // A cell with no safe number is forbidden too, which can spoil the numbers of others.
        let (mut is_sealed, mut is_settled) = (true, false);
        while !std::mem::replace(&mut is_settled, true) {
            off_route.retain(|&cell| {
                let leaks =
                    |number: &i32| template.landings(cell, *number).filter(|&landing| is_forbidden[landing]).count();
                if numbers[cell] != 0 && leaks(&numbers[cell]) == 0 {
                    return true;
                }
                numbers[cell] = self.shuffled_numbers(cell, random).into_iter().min_by_key(leaks).unwrap_or(1);
                if allows_pits && leaks(&numbers[cell]) > 0 {
                    numbers[cell] = template.pit(cell).unwrap_or(numbers[cell]);
                }
                let is_safe = leaks(&numbers[cell]) == 0;
                if !is_safe && self.touches[cell] == 0 {
                    (is_forbidden[cell], is_settled) = (true, false);
                } else if !is_safe {
                    is_sealed = false;
                }
                is_safe
            });
        }
        Planted { numbers, is_sealed }
    }
}
