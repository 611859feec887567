//! The lengths of the shortest solutions of many boards that share a goal.

use std::sync::Arc;

use hashbrown::HashMap;
use loyd_search::{Budget, Limit, Observer, Progress, run_in_order};

use super::board::Board;
use super::model::Tiles;
use super::{parity, solve};
use crate::error::{Error, ErrorCode};
use crate::families::{Kind, Model};
use crate::family::Family;
use crate::grid::{Direction, Size};
use crate::puzzle::Puzzle;
use crate::solve::{Outcome, SolveOptions};
use crate::text::ReadOptions;

/// The next size up, 12 cells, has 240 million positions.
const MAX_CELLS_TABULATED: usize = 10;
/// Solving one small board takes about as long as tabulating this many positions.
const POSITIONS_PER_SEARCH: usize = 100;
/// For an entry of the table at its emptiest, and its share of the two newest levels.
const BYTES_PER_POSITION: usize = 48;
/// Boards or positions between two looks at the budget, where each takes well under a microsecond.
const POLL_INTERVAL: usize = 1 << 12;

impl Puzzle {
    /// The length of a shortest solution of each of many tile boards, or `None` where there is none.
    ///
    /// `cells` holds boards of `size` one after another, each in reading order, and `rules` may give their goal and metric. Every
    /// length is proved, so a limit is an error. The budget is for all the boards together.
    ///
    /// ```
    /// use loyd::{Budget, Puzzle, ReadOptions, Size, SolveOptions};
    ///
    /// let (cells, size) = ([1, 2, 0, 3, 2, 1, 0, 3], Size::new(2, 2));
    /// let lengths = Puzzle::tile_distances(&cells, size, &ReadOptions::new(), &SolveOptions::new(), &Budget::new())?;
    /// assert_eq!(lengths, [Some(1), None]);
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn tile_distances(
        cells: &[i32],
        size: Size,
        rules: &ReadOptions,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Result<Vec<Option<u64>>, Error> {
        let Some(boards) = Boards::read(cells, size, rules, budget)? else {
            let board = |index| {
                read(&cells[index * size.area()..][..size.area()], size, rules).map_err(|error| in_board(index, error))
            };
            let solvable = |index| Ok(Some(board(index)?).filter(|tiles: &Tiles| tiles.obstacle().is_none()));
            return by_searching(cells.len() / size.area(), &solvable, options, budget);
        };
        let positions = (size.area() <= MAX_CELLS_TABULATED).then(|| (3..=size.area()).product::<usize>());
        let is_worth_a_table = |&positions: &usize| {
            boards.count() >= positions / POSITIONS_PER_SEARCH
                && budget.check_memory(positions * BYTES_PER_POSITION).is_ok()
        };
        match positions.filter(is_worth_a_table) {
            Some(positions) => Ok(by_table(&boards, positions, budget)?),
            None => by_searching(boards.count(), &|index| Ok(boards.solvable(index)), options, budget),
        }
    }
}

/// Sound boards, one after another.
struct Boards {
    size: Size,
    tiles: Vec<u32>,
    goal: Arc<[u32]>,
}

impl Boards {
    /// `None` if the rules are not those of a classic board.
    fn read(cells: &[i32], size: Size, rules: &ReadOptions, budget: &Budget) -> Result<Option<Self>, Error> {
        if size.rows.max(size.columns) > Board::MAX_SIDE {
            let message = format!("a {size} board is past the limit of {} tiles a side", Board::MAX_SIDE);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let area = size.area();
        let first = cells.get(..area).map(|first| read(first, size, rules));
        let template = read(&(0..area as i32).collect::<Vec<_>>(), size, rules)
            .or_else(|error| first.and_then(Result::ok).ok_or(error))?;
        if !cells.len().is_multiple_of(area) {
            return Err(Error::new(ErrorCode::RaggedRow, format!("the cells are not a whole number of {size} boards")));
        }
        if !template.is_classic() || template.names().is_some() {
            return Ok(None);
        }
        let goal = template.goal().into();
        let (mut tiles, mut last_seen_in) = (Vec::with_capacity(cells.len()), vec![usize::MAX; area]);
        for (index, board) in cells.chunks(area).enumerate() {
            if index.is_multiple_of(POLL_INTERVAL.div_ceil(area)) {
                budget.check()?;
            }
            let is_new = |&tile: &i32| {
                last_seen_in.get_mut(tile as usize).is_some_and(|seen| std::mem::replace(seen, index) != index)
            };
            if board.iter().all(is_new) {
                tiles.extend(board.iter().map(|&tile| tile as u32));
            } else {
                // The reader knows the other marks for a blank, and says what is wrong.
                tiles.extend(read(board, size, rules).map_err(|error| in_board(index, error))?.labels());
            }
        }
        Ok(Some(Self { size, tiles, goal }))
    }

    fn count(&self) -> usize {
        self.tiles.len() / self.size.area()
    }

    fn solvable(&self, index: usize) -> Option<Tiles> {
        let board = Board::new(self.size, self.each().nth(index)?.to_vec(), Arc::clone(&self.goal));
        parity::is_solvable(&board).then(|| board.into())
    }

    fn each(&self) -> std::slice::Chunks<'_, u32> {
        self.tiles.chunks(self.size.area())
    }
}

fn read(cells: &[i32], size: Size, rules: &ReadOptions) -> Result<Tiles, Error> {
    match Puzzle::from_grid(Kind::Tiles, cells.chunks(size.columns.max(1)), rules)?.model {
        Model::Tiles(tiles) => Ok(tiles),
        _ => unreachable!("the kind was stated"),
    }
}

fn in_board(index: usize, error: Error) -> Error {
    let (message, help) = (format!("in the board at index {index}, {error}"), error.help().map(Into::into));
    error.reworded(message, help)
}

/// Keeps the progress of each search from hiding that of the whole.
struct WarningsOnly(Budget);

impl Observer for WarningsOnly {
    fn warning(&self, message: &str) {
        self.0.warn(message);
    }
}

/// `solvable` gives the board at an index, unless it has no solution.
fn by_searching(
    count: usize,
    solvable: &(dyn Fn(usize) -> Result<Option<Tiles>, Error> + Sync),
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Vec<Option<u64>>, Error> {
    let workers = budget.threads().min(count);
    let quiet = budget.clone().with_observer(Arc::new(WarningsOnly(budget.clone())));
    let search = |index: usize| -> Result<Option<u64>, Error> {
        budget.check()?;
        let Some(board) = solvable(index)? else { return Ok(None) };
        let ahead = count - index - 1;
        let options = options.clone().optimal(true).puzzles_ahead(ahead);
        let outcome = Outcome::of_search(Kind::Tiles, solve::solve(&board, &options, &quiet.for_job(workers, ahead))?);
        match outcome.length.filter(|_| outcome.optimal) {
            Some(length) => Ok(Some(length)),
            None => Err(in_board(index, outcome.limit.unwrap_or(Limit::Effort).into())),
        }
    };
    let mut lengths = Vec::with_capacity(count);
    run_in_order(
        workers,
        0..count,
        |index| Some(search(index)),
        |index, length| {
            budget.report(Progress::new("solving the boards", index as u64 + 1).of(count as u64));
            length.map(|length| lengths.push(length))
        },
    )?;
    Ok(lengths)
}

/// One breadth-first search from the goal gives the distance of every board that has one.
fn by_table(boards: &Boards, positions: usize, budget: &Budget) -> Result<Vec<Option<u64>>, Limit> {
    const BITS: usize = 4;
    let pack = |tiles: &[u32]| tiles.iter().rev().fold(0, |packed, &tile| packed << BITS | u64::from(tile));
    let size = boards.size;
    let beside = |cell| Direction::ALL.iter().filter_map(|way| size.offset(cell, way.offset())).collect::<Vec<_>>();
    let neighbours: Vec<_> = size.cells().map(beside).collect();

    let mut table = HashMap::with_capacity(positions);
    table.insert(pack(&boards.goal), 0_u8);
    let goal = Board::new(size, boards.goal.to_vec(), Arc::clone(&boards.goal));
    let (mut level, mut distance) = (vec![(pack(goal.tiles()), goal.blank())], 0);
    while !level.is_empty() {
        budget.check()?;
        distance += 1;
        for (position, blank) in std::mem::take(&mut level) {
            for from in neighbours[blank].iter().map(|&cell| size.index(cell)) {
                let tile = position >> (from * BITS) & ((1 << BITS) - 1);
                let next = position ^ tile << (from * BITS) ^ tile << (blank * BITS);
                if table.try_insert(next, distance).is_ok() {
                    level.push((next, from));
                }
            }
        }
    }
    let look_up = |(index, tiles): (usize, &[u32])| {
        if index.is_multiple_of(POLL_INTERVAL) {
            budget.check()?;
        }
        Ok(table.get(&pack(tiles)).copied().map(u64::from))
    };
    boards.each().enumerate().map(look_up).collect()
}

#[cfg(test)]
mod tests {
    use loyd_search::Cancel;

    use super::*;

    fn distances(cells: &[i32], size: Size, budget: &Budget) -> Result<Vec<Option<u64>>, Error> {
        Puzzle::tile_distances(cells, size, &ReadOptions::new(), &SolveOptions::new(), budget)
    }

    fn permutations(length: i32) -> Vec<Vec<i32>> {
        (0..length).fold(vec![Vec::new()], |shorter, tile| {
            let insert = |order: &Vec<i32>, place| [&order[..place], &[tile], &order[place..]].concat();
            shorter.iter().flat_map(|order| (0..=order.len()).map(move |place| insert(order, place))).collect()
        })
    }

    #[test]
    fn the_table_and_the_searches_agree_on_every_board() {
        let (cells, budget) = (permutations(6).concat(), Budget::new().with_threads(2));
        for (rows, columns, goal, solvable) in [(2, 3, "standard", 360), (3, 2, "snail", 360), (1, 6, "standard", 6)] {
            let rules = ReadOptions::new().key("goal", goal);
            let boards = Boards::read(&cells, Size::new(rows, columns), &rules, &budget).unwrap().unwrap();
            let tabulated = by_table(&boards, 360, &budget).unwrap();
            assert_eq!(
                tabulated,
                by_searching(boards.count(), &|index| Ok(boards.solvable(index)), &SolveOptions::new(), &budget)
                    .unwrap()
            );
            assert_eq!(tabulated.iter().flatten().count(), solvable);
        }
    }

    #[test]
    fn slides_and_loose_goals_have_their_own_distances() {
        let lengths = |cells: [i32; 6], key, value| {
            let rules = ReadOptions::new().key(key, value);
            Puzzle::tile_distances(&cells, Size::new(2, 3), &rules, &SolveOptions::new(), &Budget::new()).unwrap()
        };
        assert_eq!(lengths([1, 2, 3, 0, 4, 5], "metric", "slides"), [Some(1)]);
        assert_eq!(lengths([0, 1, 3, 2, 4, 5], "goal", "1 ? ?/? ? ?"), [Some(1)]);
        assert_eq!(lengths([0, 1, 1, 2, 2, 2], "goal", "1 1 0/2 2 2"), [Some(2)]);
    }

    #[test]
    fn a_blank_has_the_marks_that_it_has_in_text() {
        let lengths = distances(&[1, 2, 0, 3, 1, 2, -1, 3, 1, 2, 4, 3], Size::new(2, 2), &Budget::new());
        assert_eq!(lengths.unwrap(), [Some(1); 3]);
    }

    #[test]
    fn bad_boards_and_limits_are_errors() {
        let error = distances(&[1, 2, 0, 3, 1, 1, 0, 3], Size::new(2, 2), &Budget::new()).unwrap_err();
        assert_eq!(error.to_string(), "in the board at index 1, tile 1 appears twice and 2 is missing");
        let code =
            |cells, rows, columns| distances(cells, Size::new(rows, columns), &Budget::new()).unwrap_err().code();
        let codes = [code(&[1, 2, 0], 2, 2), code(&[], 0, 3), code(&[], 3, 0), code(&[], usize::MAX, 2)];
        assert_eq!(codes, [ErrorCode::RaggedRow, ErrorCode::Empty, ErrorCode::Empty, ErrorCode::TooLarge]);
        let cancel = Cancel::default();
        cancel.cancel();
        let stopped = distances(&[1, 2, 0, 3], Size::new(2, 2), &Budget::new().with_cancel(cancel));
        assert_eq!(stopped.unwrap_err().limit(), Some(Limit::Cancelled));
    }
}
