use loyd_search::Finding;

use super::search::search_inlined;
use super::*;
use crate::families::blocks::model::{Block, Matching, Target};
use crate::families::blocks::tests::{blocks_of, replayed, shortest};
use crate::family::Family;
use crate::grid::Direction;
use crate::random::Random;
use crate::solve::Algorithm;

/// A full tray but for two cells. Its goal is where a random walk leaves some pieces, or the classic one.
fn random_tray(random: &mut Random) -> Blocks {
    let mut taken = bits(&[KLOTSKI_SIZE.cell(random.below(10)), KLOTSKI_SIZE.cell(10 + random.below(10))]);
    let mut pieces = Vec::new();
    while taken != EVERY_CELL {
        let cells = random.pick(&places::CELLS[..63]);
        if cells & taken == 0 {
            taken |= cells;
            let cells = KLOTSKI_SIZE.cells().filter(|&cell| cells & bits(&[cell]) != 0).collect();
            pieces.push(Block { label: char::from(b'A' + pieces.len() as u8).into(), cells });
        }
    }
    let mut blocks = Blocks { pieces, metric: random.pick(Metric::ALL), ..blocks_of("huarong-dao") };
    blocks.matching = Matching::Shape;
    let mut walked = blocks.clone();
    for _ in 0..3000 {
        let piece = random.below(walked.pieces.len());
        if let Ok(cells) = walked.slid(piece, &[random.pick(&Direction::ALL)]) {
            walked.pieces[piece].cells = cells;
        }
    }
    let targets = walked.pieces.into_iter().enumerate().map(|(piece, block)| Target { piece, cells: block.cells });
    match blocks.pieces.iter().position(|block| block.cells.len() == 4) {
        Some(piece) if random.below(3) > 0 => blocks.targets[0].piece = piece,
        _ => blocks.targets = targets.take(random.pick(&[2, 5, 20])).collect(),
    }
    blocks
}

#[test]
fn random_trays_agree_with_the_general_path() {
    let (mut random, mut solved, mut unsolvable) = (Random::new(1), 0, 0);
    for blocks in (0..200).map(|_| random_tray(&mut random)) {
        let Some(search) = solve(&blocks, &Budget::new()) else { continue };
        let length = match search.finding {
            Finding::Shortest(moves) => Some(replayed(&blocks, &moves)),
            Finding::Unsolvable => None,
            other => panic!("no proof: {other:?}"),
        };
        assert_eq!(length, shortest(&blocks, Algorithm::Bfs), "{blocks:?}");
        *(if length.is_some() { &mut solved } else { &mut unsolvable }) += 1;
    }
    assert!(solved > 80 && unsolvable > 5, "{solved} solved, {unsolvable} unsolvable");
}

#[test]
fn the_table_holds_exactly_the_legal_moves() {
    let mut random = Random::new(2);
    for blocks in (0..200).map(|_| random_tray(&mut random)) {
        let Problem { start, gaps, table, .. } = problem(&blocks).unwrap();
        let choices = table.by_gaps[usize::from(gaps)].choices(start);
        let shifts = (0..64).filter(|choice| choices >> choice & 1 == 1);
        let text = |choice| moves(&blocks, &[table.shifts[64 * usize::from(gaps) + choice]]).to_string();
        let mut found: Vec<_> = shifts.map(text).collect();
        let mut legal: Vec<_> = blocks.legal_moves().into_iter().map(|one| one.text).collect();
        found.sort();
        legal.sort();
        assert_eq!(found, legal, "{blocks:?}");
    }
}

#[test]
fn the_vector_build_matches_the_portable_one() {
    let blocks = blocks_of("super-century");
    let (problem, budget) = (problem(&blocks).unwrap(), Budget::new());
    let [fast, portable] = [search(&problem, &budget), search_inlined(&problem, &mut <_>::default(), &budget)]
        .map(|search| format!("{:?}", search.unwrap().map(|shifts| moves(&blocks, &shifts))));
    assert_eq!(fast, portable);
}

#[test]
fn a_named_piece_with_a_twin_needs_the_general_path() {
    let twin = "kind: blocks\nBAAC/BAAC/DEEF/DGHF/I..J\ngoal:\n..../..../..../..../.G..\n";
    assert!(problem(&blocks_of(twin)).is_none() && problem(&blocks_of("huarong-dao")).is_some());
}

#[test]
fn a_joined_piece_needs_the_general_path() {
    let joined = blocks_of("joined: G\nBAAC/BAAC/DEEF/DGHF/I..G");
    assert!(problem(&joined).is_none());
    assert_eq!(shortest(&joined, Algorithm::Auto), shortest(&joined, Algorithm::Bfs));
}
