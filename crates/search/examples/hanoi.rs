//! The Towers of Hanoi, a puzzle that loyd does not know, solved and analysed through the public traits.
//!
//! Run it with `cargo run -p loyd-search --example hanoi`.

use loyd_search::{Budget, Finding, Heuristic, Limit, Space, astar, survey};

const DISCS: usize = 5;
const LAST_PEG: u8 = 2;

/// The peg of each disc, smallest disc first.
type Pegs = [u8; DISCS];

struct Hanoi;

impl Space for Hanoi {
    type State = Pegs;

    fn start(&self) -> Pegs {
        [0; DISCS]
    }

    fn is_goal(&self, pegs: Pegs) -> bool {
        pegs == [LAST_PEG; DISCS]
    }

    fn successors(&self, pegs: Pegs, mut emit: impl FnMut(Pegs)) {
        for disc in 0..DISCS {
            // A disc can leave or join a peg only if no smaller disc is on it.
            let is_clear = |peg: &u8| !pegs[..disc].contains(peg);
            for peg in (0..=LAST_PEG).filter(|peg| *peg != pegs[disc] && is_clear(peg) && is_clear(&pegs[disc])) {
                let mut next = pegs;
                next[disc] = peg;
                emit(next);
            }
        }
    }
}

impl Heuristic for Hanoi {
    /// Each disc that is not home must move at least once.
    fn estimate(&self, pegs: Pegs) -> Option<u32> {
        Some(pegs.iter().filter(|&&peg| peg != LAST_PEG).count() as u32)
    }
}

/// The move between two positions, such as `AC` for the top disc of the first peg to the third.
fn name_move(from: Pegs, to: Pegs) -> String {
    let moved = from.into_iter().zip(to).filter(|(before, after)| before != after);
    moved.flat_map(|(before, after)| [before, after].map(|peg| char::from(b'A' + peg))).collect()
}

fn main() -> Result<(), Limit> {
    let budget = Budget::new();
    let Finding::Shortest(path) = astar(&Hanoi, &budget).finding else { panic!("no limit was set") };
    let moves: Vec<_> = path.windows(2).map(|step| name_move(step[0], step[1])).collect();
    println!("{} moves, proved shortest: {}", moves.len(), moves.join(" "));

    let found = survey(&Hanoi, &budget);
    println!("States: {}, by moves from the start: {:?}", found.states, found.depths);
    println!("Shortest solutions: {}", found.shortest_solutions.unwrap_or_default());

    let states = found.graph?;
    let graph = states.graph();
    let farthest = graph.hardest().and_then(|node| graph.distance_to_goal(node)).unwrap_or_default();
    println!("Dead states: {}. No state is over {farthest} moves from the goal.", graph.dead_count());
    Ok(())
}

#[test]
fn the_figures_are_the_known_ones() {
    let (found, discs) = (survey(&Hanoi, &Budget::new()), DISCS as u32);
    assert_eq!((found.states, found.shortest), (3u64.pow(discs), Some(2u64.pow(discs) - 1)));
    assert_eq!(astar(&Hanoi, &Budget::new()).map(|path| path.len()).finding, Finding::Shortest(1 << DISCS));
}
