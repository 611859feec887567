//! Hints against the plain models.

use loyd_search::Budget;

use crate::families::Model;
use crate::families::jump::testing::{length_of, plain_routes, random_maze};
use crate::random::Random;
use crate::{Mistake, Puzzle, SolveOptions};

fn plain_distance(position: &Puzzle) -> Option<u64> {
    let Model::Jump(maze) = &position.model else { unreachable!() };
    plain_routes(maze).iter().map(|route| length_of(route)).min()
}

#[test]
fn random_games_are_judged_as_the_plain_model_judges_them() {
    let (mut mistakes, mut losses) = (0, 0);
    for seed in 0..500 {
        let (start, mut random) = (Puzzle::unnamed(random_maze(seed)), Random::new(seed));
        let (mut position, mut played, mut left) = (start.clone(), Vec::new(), vec![plain_distance(&start)]);
        while let legal @ [_, ..] = &position.legal_moves()[..]
            && played.len() < 6
        {
            played.push(legal[random.below(legal.len())].text.clone());
            position.play(&played[played.len() - 1]).unwrap();
            left.push(plain_distance(&position));
        }
        let hint = start.hint(&played.join(" "), &SolveOptions::new(), &Budget::new()).unwrap();
        assert_eq!((hint.remaining, hint.shortest, hint.reviewed), (left[played.len()], left[0], true));
        let after_hint = hint.next.map(|next| plain_distance(&position.after(&next).unwrap()).unwrap() + 1);
        assert_eq!(after_hint, hint.remaining.filter(|&left| left > 0), "seed {seed}");
        let first_step = |is_bad: fn(u64, Option<u64>) -> bool| {
            left.windows(2).position(|step| step[0].is_some_and(|before| is_bad(before, step[1])))
        };
        let index = |mistake: Option<Mistake>| mistake.map(|mistake| mistake.number as usize - 1);
        mistakes += usize::from(hint.first_mistake != hint.lost_by);
        losses += usize::from(hint.lost_by.is_some());
        assert_eq!(index(hint.first_mistake), first_step(|before, after| after != Some(before - 1)), "{seed}");
        assert_eq!(index(hint.lost_by), first_step(|_, after| after.is_none()), "seed {seed}");
    }
    assert!(mistakes > 20 && losses > 20, "{mistakes} {losses}");
}
