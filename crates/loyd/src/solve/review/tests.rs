use std::time::Duration;

use loyd_search::Cancel;

use super::*;
use crate::random::Random;
use crate::solve::Algorithm;

const GATED: &str = "kind: blocks\nAB../C.#./..-.\ngoal:\n..../..../...A";

fn review(puzzle: &Puzzle, moves: &str, options: &SolveOptions, budget: &Budget) -> Result<Review, Error> {
    puzzle.review(moves, Notation::DEFAULT, options, budget)
}

/// Up to `count` random moves, then, if asked and possible, a shortest way to the goal.
fn wander(start: &Puzzle, count: usize, finishes: bool, random: &mut Random) -> String {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    while let legal = position.legal_moves()
        && moves.len() < count
        && !legal.is_empty()
    {
        moves.push(legal[random.below(legal.len())].text.clone());
        position.play(&moves[moves.len() - 1]).unwrap();
    }
    let rest = finishes.then(|| position.solve(&SolveOptions::new(), &Budget::new()).unwrap().moves);
    moves.extend(rest.flatten().map(|rest| rest.to_string()));
    moves.join(" ")
}

#[test]
fn the_losses_are_those_found_by_solving_every_position() {
    let (options, budget, mut random) = (SolveOptions::new(), Budget::new(), Random::new(1));
    let named = ["schoenbrunn", "schoenbrunn-sum", "drink-me"].map(|name| crate::catalogue::get(name).unwrap());
    let (mut costly, mut fatal) = (0, 0);
    for start in named.into_iter().chain(["kind: tiles\n4 1 2/0 5 3", GATED].map(|text| text.parse().unwrap())) {
        for round in 0..8 {
            let moves = wander(&start, random.below(14), round % 2 == 0, &mut random);
            let played: Vec<_> = start.split_moves(&moves).collect();
            let after = |count: usize| start.after(&played[..count].join(" ")).unwrap();
            let left = |position: &Puzzle| position.solve(&options, &budget).unwrap().length;
            let wanted = (1..=played.len()).filter_map(|number| {
                let before = left(&after(number - 1))?;
                let cost = left(&after(number)).map(|after| after + 1 - before);
                (cost != Some(0)).then_some((number as u64, cost))
            });
            let review = review(&start, &moves, &options, &budget).unwrap();
            let found: Vec<_> = review.losses.iter().map(|loss| (loss.number, loss.cost)).collect();
            assert_eq!((found, review.judged), (wanted.collect(), review.length), "{moves} on {start}");
            for loss in &review.losses {
                let before = after(loss.number as usize - 1);
                let improved = loss.better.as_ref().map(|better| left(&before.after(better).unwrap()).unwrap() + 1);
                assert_eq!(improved.unwrap_or(0), left(&before).unwrap());
                *(if loss.cost.is_some() { &mut costly } else { &mut fatal }) += 1;
            }
            assert!(!review.solved || review.shortest == Some(review.length - review.saved));
        }
    }
    assert!(costly > 30 && fatal > 2, "{costly} and {fatal}");
}

#[test]
fn each_shortcut_is_legal_and_leads_where_its_stretch_did() {
    let (mut random, mut taken) = (Random::new(2), 0);
    // Depth-first search proves nothing, so these small boards stand for large ones.
    let (unproved, budget) = (SolveOptions::new().algorithm(Algorithm::Dfs), Budget::new());
    for start in ["kind: tiles\n4 1 2/0 5 3", GATED].map(|text| text.parse::<Puzzle>().unwrap()) {
        for round in 0..6 {
            let moves = wander(&start, 10 + random.below(40), round % 2 == 0, &mut random);
            let played: Vec<_> = start.split_moves(&moves).collect();
            let after = |count: u64| start.after(&played[..count as usize].join(" ")).unwrap();
            let game = Game { start: &start, solved: after(played.len() as u64).is_solved(), moves: played.clone() };
            let (found, limit) = shortcuts::find(&game, &unproved, &budget).unwrap();
            assert!(limit.is_none() && found.is_sorted_by(|one, next| one.last < next.first));
            for Shortcut { first, last, moves, saved } in &found {
                let reached = after(first - 1).after(moves).unwrap();
                assert!(reached == after(*last) || reached.is_solved() && *last == played.len() as u64);
                assert_eq!(start.split_moves(moves).count() as u64 + saved, last + 1 - first);
            }
            let saved: u64 = found.iter().map(|shortcut| shortcut.saved).sum();
            assert_eq!(shortcuts::take(&game, &found).unwrap().length() + saved, played.len() as u64);
            taken += found.len();
        }
    }
    assert!(taken >= 12, "{taken}");
}

#[test]
fn an_unproved_solution_is_shortened() {
    let board: Puzzle = "kind: tiles\n8 6 7/2 5 4/3 0 1".parse().unwrap();
    let options = SolveOptions::new().algorithm(Algorithm::Constructive);
    let long = format!("UD{}", board.solve(&options, &Budget::new()).unwrap().solution().unwrap());
    let review = review(&board, &format!(r#"{{"moves": "{long}"}}"#), &options, &Budget::new()).unwrap();
    let verdict = board.verify(review.moves.unwrap().to_string().as_bytes(), Notation::DEFAULT).unwrap();
    assert!(verdict.valid && review.saved >= 2 && review.shortest.is_none());
    assert_eq!(verdict.length + review.saved, long.len() as u64);
}

#[test]
fn limits_and_bad_moves_are_reported() {
    let (board, options) = ("kind: tiles\n8 6 7/2 5 4/3 0 1".parse().unwrap(), SolveOptions::new());
    let cancel = Cancel::default();
    cancel.cancel();
    let ended = [
        (Budget::new().with_cancel(cancel), Limit::Cancelled),
        (Budget::new().with_time_limit(Duration::ZERO), Limit::Time),
    ];
    for (budget, limit) in ended {
        let review = review(&board, "UDUD", &options, &budget).unwrap();
        assert_eq!((review.limit, review.judged, review.saved), (Some(limit), 0, 0));
    }
    let code = |moves: &str| review(&board, moves, &options, &Budget::new()).unwrap_err().code();
    assert_eq!([code("UDD"), code(&"UD".repeat(500_001))], [ErrorCode::IllegalMove, ErrorCode::TooLarge]);
    let lost = review(&"kind: tiles\n2 1/3 0".parse().unwrap(), "UL", &options, &Budget::new()).unwrap();
    assert!(lost.lower_bound.is_none() && lost.losses.is_empty() && lost.reason.is_some());
}
