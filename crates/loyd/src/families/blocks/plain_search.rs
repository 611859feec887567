//! For tests: random small puzzles, and their facts by a search of the plain model.

use std::collections::HashSet;

use super::model::{Block, Blocks, Matching, Metric, Target, shape};
use crate::grid::{Cell, Direction, Size};
use crate::random::Random;
use crate::scene::Ground;

pub struct Facts {
    pub states: usize,
    pub shortest: Option<u64>,
}

/// `count` puzzles that have few enough states for the plain model.
pub fn random_puzzles(seed: u64, count: usize) -> impl Iterator<Item = (Blocks, Facts)> {
    let mut random = Random::new(seed);
    let attempt = move || {
        let blocks = random_puzzle(&mut random)?;
        let facts = facts(&blocks, 600).filter(|facts| facts.shortest > Some(1) || random.below(8) == 0)?;
        Some((blocks, facts))
    };
    std::iter::repeat_with(attempt).flatten().take(count)
}

fn random_puzzle(random: &mut Random) -> Option<Blocks> {
    let size = Size::new(2 + random.below(3), 3 + random.below(2));
    let mut ground = vec![Ground::Floor; size.area()];
    let mut free: Vec<Cell> = size.cells().collect();
    random.shuffle(&mut free);
    for cell in free.split_off(free.len() - 2 - random.below(4)).into_iter().skip(2) {
        ground[size.index(cell)] = random.pick(&[Ground::Floor, Ground::Floor, Ground::Wall, Ground::Gate]);
    }
    let mut pieces = Vec::new();
    while let Some(first) = free.pop() {
        let mut cells = vec![first];
        for _ in 0..random.below(5) {
            let next = size.offset(random.pick(&cells), random.pick(&Direction::ALL).offset());
            cells.extend(free.iter().position(|&cell| Some(cell) == next).map(|index| free.remove(index)));
        }
        // A further cell from anywhere usually makes a joined piece.
        if random.below(8) == 0 {
            cells.extend(free.pop());
        }
        cells.sort_unstable();
        pieces.push(Block { label: char::from(b'A' + pieces.len() as u8).into(), cells });
    }
    let (metric, matching, rails) = (random.pick(Metric::ALL), random.pick(Matching::ALL), random.below(4) == 0);
    let mut blocks = Blocks { size, ground, pieces, targets: Vec::new(), metric, matching, rails };
    blocks.targets = if random.below(4) == 0 { far_target(&blocks, random)? } else { walked_targets(&blocks, random) };
    Some(blocks)
}

/// The first piece anywhere, whether or not it can get there.
fn far_target(blocks: &Blocks, random: &mut Random) -> Option<Vec<Target>> {
    let anchor = blocks.size.cell(random.below(blocks.size.area()));
    let cells = shape(&blocks.pieces[0].cells).map(|offset| blocks.size.offset(anchor, offset));
    Some(vec![Target { piece: 0, cells: cells.collect::<Option<_>>()? }])
}

/// One, two or all pieces, where a random walk leaves them.
fn walked_targets(blocks: &Blocks, random: &mut Random) -> Vec<Target> {
    let mut walked = blocks.clone();
    for _ in 0..300 {
        let piece = random.below(walked.pieces.len());
        if let Ok(cells) = walked.slid(piece, &[random.pick(&Direction::ALL)]) {
            walked.pieces[piece].cells = cells;
        }
    }
    let targets = walked.pieces.into_iter().enumerate().map(|(piece, block)| Target { piece, cells: block.cells });
    targets.take(random.pick(&[1, 1, 2, usize::MAX])).collect()
}

/// `None` past `max_states` states.
fn facts(start: &Blocks, max_states: usize) -> Option<Facts> {
    let identity = |blocks: &Blocks| {
        let own_name = |piece| (blocks.matching == Matching::Label && blocks.is_named(piece)).then_some(piece);
        let mut pieces: Vec<_> =
            (0..).zip(&blocks.pieces).map(|(at, block)| (own_name(at), block.cells.clone())).collect();
        pieces.sort_unstable();
        pieces
    };
    let (mut seen, mut queue) = (HashSet::from([identity(start)]), vec![(start.clone(), 0)]);
    let mut next = 0;
    while let Some((blocks, depth)) = queue.get(next).cloned() {
        for piece in 0..blocks.pieces.len() {
            for path in blocks.paths(piece) {
                let mut after = blocks.clone();
                after.pieces[piece].cells = blocks.slid(piece, &path).unwrap();
                if seen.insert(identity(&after)) {
                    queue.push((after, depth + 1));
                }
            }
        }
        next += 1;
        if seen.len() > max_states {
            return None;
        }
    }
    let shortest = queue.iter().find(|(blocks, _)| blocks.meets_goal()).map(|&(_, depth)| depth);
    Some(Facts { states: seen.len(), shortest })
}
