//! The annealer's fast measures, against the plain model.

use std::collections::{HashMap, HashSet};

use super::analyzer::Analyzer;
use super::anneal::Objective;
use super::mutable_maze::{MutableMaze, SINK};
use super::sums::SumObjective;
use super::*;
use crate::families::jump::model::State;
use crate::family::Family;
use crate::maze::Compass;
use crate::random::Random;

fn successors(maze: &Maze, from: State) -> Vec<State> {
    Compass::ALL.iter().filter_map(|&compass| maze.jump(from, compass).ok()).collect()
}

/// Each state that `from` reaches, with its distance and its number of shortest paths.
fn reach(maze: &Maze, from: State) -> HashMap<State, (u64, u32)> {
    let (mut known, mut queue) = (HashMap::from([(from, (0, 1))]), std::collections::VecDeque::from([from]));
    while let Some(state) = queue.pop_front() {
        let (depth, paths) = known[&state];
        for next in successors(maze, state) {
            let entry = known.entry(next).or_insert_with(|| {
                queue.push_back(next);
                (depth + 1, 0)
            });
            entry.1 += if entry.0 == depth + 1 { paths } else { 0 };
        }
    }
    known
}

/// The routes that go on from `path`, up to `most`.
fn count_routes(maze: &Maze, path: &mut Vec<State>, most: usize) -> usize {
    let here = path[path.len() - 1];
    let (mut open, mut seen) = (vec![here], path.iter().copied().collect::<HashSet<_>>());
    while let Some(state) = open.pop_if(|state| !maze.is_goal(state.cell)) {
        open.extend(successors(maze, state).into_iter().filter(|&next| seen.insert(next)));
    }
    let mut found = usize::from(maze.is_goal(here.cell));
    for next in successors(maze, here) {
        if !open.is_empty() && found < most && !path.contains(&next) {
            path.push(next);
            found += count_routes(maze, path, most - found);
            path.pop();
        }
    }
    found
}

fn random_template(random: &mut Random) -> Template {
    let size = Size::new(2 + random.below(4), 2 + random.below(4));
    let mut blank = match random.below(4) {
        0 => outline::from_drawing("####./#..##/#####/.###.".replace('/', "\n").as_str()).unwrap(),
        _ => Maze::new(size, vec![Square::Number(1); size.area()], Cell::new(0, 0), Vec::new()),
    };
    blank.directions = random.pick(&["rook", "queen", "bishop", "e s", "n s e w se"]).parse().unwrap();
    blank.turns = random.pick(Turns::ALL);
    Template::new(blank, 4)
}

/// A maze whose every number has been changed at least once.
fn mutated_maze<'a>(template: &'a Template, random: &mut Random) -> MutableMaze<'a> {
    let mut mutable = MutableMaze::new(template, &vec![0; template.size().area()]);
    for &cell in template.floor.iter().chain(&template.floor) {
        mutable.set(cell, template.random_number(cell, random));
    }
    if template.exits.is_empty() {
        mutable.set(random.pick(&template.floor[1..]), 0);
    }
    mutable
}

#[test]
fn the_analyzer_agrees_with_the_plain_model() {
    let (mut random, mut single_routes, mut with_dead_states) = (Random::new(1), 0, 0);
    for _ in 0..1500 {
        let template = random_template(&mut random);
        let mutable = mutated_maze(&template, &mut random);
        let (maze, mut analyzer) = (template.maze(mutable.numbers()), Analyzer::new(mutable.states()));
        let known = reach(&maze, maze.state());
        let goals = || known.iter().filter(|(state, _)| maze.is_goal(state.cell)).map(|(_, &facts)| facts);
        let shortest = goals().map(|(depth, _)| depth).min();
        assert_eq!(analyzer.search(&mutable), shortest, "{maze:?}");
        let Some(shortest) = shortest else { continue };

        let solutions: u32 = goals().filter(|&(depth, _)| depth == shortest).map(|(_, paths)| paths).sum();
        assert_eq!(analyzer.shortest_solutions(&mutable), solutions, "{maze:?}");

        let is_dead = |state: &&State| !reach(&maze, **state).keys().any(|end| maze.is_goal(end.cell));
        let mut dead = 0;
        analyzer.dead_states(&mutable, |_| dead += 1);
        assert_eq!(dead, known.keys().filter(is_dead).count(), "{maze:?}");

        let mut leaks = 0;
        analyzer.trace_route();
        analyzer.leaks(&mutable, |_| leaks += 1);
        assert_eq!(
            (analyzer.route().len() as u64, mutable.row(analyzer.route()[shortest as usize])[0]),
            (shortest + 1, SINK)
        );
        assert_eq!(leaks == 0, count_routes(&maze, &mut vec![maze.state()], 2) == 1, "{maze:?}");
        single_routes += usize::from(leaks == 0);
        with_dead_states += usize::from(dead > 0);
    }
    assert!(single_routes > 50 && with_dead_states > 50, "{single_routes} {with_dead_states}");
}

/// The length of every solution, by playing every legal move.
fn solution_lengths(maze: &Maze) -> Vec<u64> {
    let after = |text: String| {
        let mut next = maze.clone();
        next.play(&text).unwrap();
        solution_lengths(&next)
    };
    let own = maze.is_solved().then_some(maze.trail.len() as u64);
    own.into_iter().chain(maze.legal_moves().into_iter().flat_map(|legal| after(legal.text))).collect()
}

#[test]
fn the_sum_objective_agrees_with_the_plain_model() {
    let mut spec = Spec::new(Style::Sum);
    (spec.size, spec.single_route) = (Some(Size::new(3, 4)), true);
    let (generator, mut random, mut flawless) = (sum(&spec).unwrap(), Random::new(2), 0);
    for _ in 0..600 {
        let mut mutable = mutated_maze(&generator.template, &mut random);
        mutable.set(generator.template.start, 1);
        let evaluation = SumObjective::new(generator.constraints, 0, 4, &mutable).evaluate(&mutable);
        let maze = generator.template.maze(mutable.numbers());
        let lengths = solution_lengths(&maze);
        assert_eq!(evaluation.length, lengths.iter().copied().min(), "{maze:?}");
        if evaluation.length.is_some() {
            let is_flawless = lengths.len() == 1 && count_routes(&maze, &mut vec![maze.state()], 5) == 5;
            assert_eq!(evaluation.flaw.is_none(), is_flawless, "{maze:?}");
            flawless += usize::from(is_flawless);
        }
    }
    assert!(flawless > 5, "{flawless}");
}

#[test]
fn a_sealed_planting_has_one_route_of_its_length() {
    let (generator, mut random) = (klondike(&Spec::new(Style::Klondike)).unwrap(), Random::new(3));
    let moves_to_exit = plant::moves_to_exit(&generator.template);
    let plantings = (4..20)
        .filter_map(|length| Some((length, plant::plant(&generator.template, &moves_to_exit, length, &mut random)?)));
    let sealed: Vec<_> = plantings.filter(|(_, planted)| planted.is_sealed).collect();
    assert!(sealed.len() > 8);
    for (length, planted) in sealed {
        let maze = generator.template.maze(&planted.numbers);
        assert_eq!(count_routes(&maze, &mut vec![maze.state()], 2), 1);
        let exits: Vec<_> = reach(&maze, maze.state()).into_iter().filter(|(end, _)| maze.is_goal(end.cell)).collect();
        assert_eq!(exits[0].1, (length as u64, 1));
    }
}

fn outline_of(maze: &Maze) -> String {
    let mark = |cell| match maze.square(cell) {
        Square::Number(_) if cell == maze.start => 'S',
        Square::Number(_) => '#',
        Square::Exit => 'x',
        Square::Outside => '_',
    };
    let marks: Vec<_> = maze.size.cells().map(mark).collect();
    marks.chunks(maze.size.columns).map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[test]
fn the_usual_disc_is_loyds_and_his_board_serves_as_a_mask() {
    let loyds = crate::catalogue::get("klondike").unwrap();
    let crate::families::Model::Jump(maze) = &loyds.model else { panic!("Klondike is a maze") };
    assert_eq!(outline_of(&outline::disc(Size::new(23, 23)).unwrap()), outline_of(maze));
    let text = loyds.to_string();
    let (_, grid) = text.split_once("\n\n").unwrap();
    assert_eq!(outline_of(&outline::from_drawing(grid).unwrap()), outline_of(maze));
}

#[test]
fn a_mask_gets_exits_outside_and_none_in_its_holes() {
    let maze = outline::from_drawing("\n  xxxS\n  x xx\n  xxx\n").unwrap();
    assert_eq!(outline_of(&maze), "_xxxx_/x###Sx/x#_##x/x###x_/_xxx__");
}

#[test]
fn a_bad_mask_is_refused() {
    let wide = "#".repeat(300);
    let faults =
        [("", "has 0 cells"), ("#####..#\n#####", "r1c8"), ("###\t###\n######", "tab"), (&wide, "at most 253")];
    for (drawing, fault) in faults {
        assert!(outline::from_drawing(drawing).unwrap_err().to_string().contains(fault), "{drawing}");
    }
}
