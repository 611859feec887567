//! Writing a state graph for other tools.

use std::collections::BTreeMap;
use std::io::{self, Write};

use hashbrown::HashMap;
use loyd_search::{Budget, Limit, Progress};

use super::format::{Edge, GraphFormat, Node};
use super::map::StateMap;
use crate::families::with_family;
use crate::family::Family;
use crate::puzzle::Puzzle;

/// A generous guess at one position of blocks or tiles in the plain model.
const BYTES_PER_POSITION: usize = 2048;

/// Why a graph was not written in full.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// The edges met so far. Moves have few different texts, so each is kept once.
#[derive(Default)]
struct Edges {
    list: Vec<[u32; 3]>,
    texts: Vec<String>,
    text_numbers: HashMap<String, u32>,
}

impl Edges {
    fn add(&mut self, source: u32, target: u32, text: String) {
        let number = self.text_numbers.entry(text).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() as u32 - 1
        });
        self.list.push([source, target, *number]);
    }
}

impl StateMap {
    /// Writes each state with its position, depth and distance to a goal, and each edge with its move.
    ///
    /// A move uses the labels of its source's position. Give it a buffered writer.
    pub fn write(&self, format: GraphFormat, out: &mut dyn Write, budget: &Budget) -> Result<(), ExportError> {
        format.begin_nodes(self.start.kind(), out)?;
        let edges = self.write_nodes(format, out, budget)?;
        format.begin_edges(out)?;
        for (index, &[source, target, text]) in edges.list.iter().enumerate() {
            format.write_edge(&Edge { index, source, target, text: &edges.texts[text as usize] }, out)?;
        }
        Ok(format.end(out)?)
    }

    /// Plays through the states level by level, because only a position knows the user's labels.
    fn write_nodes(&self, format: GraphFormat, out: &mut dyn Write, budget: &Budget) -> Result<Edges, ExportError> {
        let graph = self.graph();
        let mut edges = Edges::default();
        let mut waiting = BTreeMap::from([(0, self.start.clone())]);
        while let Some((id, position)) = waiting.pop_first() {
            budget.report(Progress::new("writing the graph", id.into()).of(graph.node_count().into()));
            budget.check()?;
            budget.check_memory(waiting.len() * BYTES_PER_POSITION + size_of_val(&edges.list[..]))?;
            let (depth, distance) = (graph.depth(id), graph.distance_to_goal(id));
            format.write_node(&Node { id, position: &one_line(&position), depth, distance }, out)?;
            for (text, target, after) in self.moves_from(&position) {
                edges.add(id, target, text);
                if target > id {
                    waiting.entry(target).or_insert(after);
                }
            }
        }
        Ok(edges)
    }

    /// Each legal move, with the state and the position that it leads to.
    fn moves_from(&self, position: &Puzzle) -> impl Iterator<Item = (String, u32, Puzzle)> {
        position.legal_moves().into_iter().filter_map(|legal| {
            let mut after = position.after(&legal.text).ok()?;
            with_family!(&mut after.model, family => family.drop_history());
            Some((legal.text, self.state_of(&after)?, after))
        })
    }
}

/// The family's name for a position, or its board with its rows joined by `/`.
fn one_line(position: &Puzzle) -> String {
    if let Some(name) = with_family!(&position.model, family => family.state_name()) {
        return name;
    }
    let text = position.to_string();
    let rows = text.lines().skip_while(|line| !line.is_empty()).skip(1).take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("/")
}
