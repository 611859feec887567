//! Listing every shortest solution, or every route.

use std::ops::ControlFlow;

use loyd_search::{Budget, Limit, RouteRule, Routes, StateGraph};

use super::{Moves, SolveOptions};
use crate::error::Error;
use crate::families::with_family;
use crate::family::{Family, Job, MoveSpace};
use crate::puzzle::Puzzle;

/// How a list ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListEnd {
    /// Nothing is left to list.
    Complete,
    /// The visitor asked to stop.
    Stopped,
    /// A limit ended the work.
    Limit(Limit),
}

pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Moves) -> ControlFlow<()>;

impl Puzzle {
    /// Gives `visit` each shortest solution as it is found: one for each sequence of states, always in one order.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let board: loyd::Puzzle = "kind: tiles\n0 3/2 1".parse()?;
    /// let mut found = Vec::new();
    /// let end = board.shortest_solutions(&loyd::SolveOptions::new(), &loyd::Budget::new(), |moves| {
    ///     found.push(moves.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((end, found), (loyd::ListEnd::Complete, vec!["DRULDR".into(), "RDLURD".into()]));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn shortest_solutions(
        &self,
        options: &SolveOptions,
        budget: &Budget,
        mut visit: impl FnMut(Moves) -> ControlFlow<()>,
    ) -> Result<ListEnd, Error> {
        self.list_checked(
            &mut visit,
            |visit| with_family!(&self.model, family => family.shortest_solutions(self, options, budget, visit)),
        )
    }

    /// Gives `visit` each route of a maze as it is found. A route is a solution that repeats no state.
    pub fn routes(&self, budget: &Budget, mut visit: impl FnMut(Moves) -> ControlFlow<()>) -> Result<ListEnd, Error> {
        self.list_checked(&mut visit, |visit| with_family!(&self.model, family => family.routes(budget, visit)))
    }

    /// Runs `list`, and passes on to `visit` what the plain model accepts.
    fn list_checked(
        &self,
        visit: Visitor,
        list: impl FnOnce(Visitor) -> Result<ListEnd, Error>,
    ) -> Result<ListEnd, Error> {
        let mut checked = Ok(None);
        let end = list(&mut |moves| {
            checked = self.check_solution(&moves);
            if checked.is_ok() { visit(moves) } else { ControlFlow::Break(()) }
        });
        checked.and(end)
    }
}

/// Lists the shortest paths of the state graph, which is explored as deep as the goal.
pub(crate) fn list_from_graph(puzzle: &Puzzle, budget: &Budget, visit: Visitor) -> Result<ListEnd, Error> {
    let listed = match puzzle.reserve_space(budget) {
        Ok(budget) => puzzle.with_space(ListShortest { budget: &budget, visit })?,
        Err(limit) => Err(limit),
    };
    Ok(listed.unwrap_or_else(ListEnd::Limit))
}

pub(crate) fn list(
    mut routes: Routes<impl RouteRule>,
    budget: &Budget,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> ListEnd {
    loop {
        // Writing out a route can take far longer than finding it.
        match budget.check().and_then(|()| routes.next_route(budget)) {
            Ok(Some(route)) if visit(route).is_break() => return ListEnd::Stopped,
            Ok(Some(_)) => {}
            Ok(None) => return ListEnd::Complete,
            Err(limit) => return ListEnd::Limit(limit),
        }
    }
}

struct ListShortest<'a> {
    budget: &'a Budget,
    visit: Visitor<'a>,
}

impl Job for ListShortest<'_> {
    type Output = Result<ListEnd, Limit>;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output {
        let states = StateGraph::explore_to_goal(&space, self.budget)?;
        let shortest = Routes::new(states.graph(), &()).no_longer_than(states.graph().distance_to_goal(0).unwrap_or(0));
        Ok(list(shortest, self.budget, |path| (self.visit)(space.moves(&states.states_along(path)))))
    }
}
