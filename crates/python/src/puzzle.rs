//! What `loyd.Puzzle` holds, and all that it does without a search.

use std::sync::Arc;

use loyd::{Cell, Error, Form, Kind, Notation, Puzzle};
use loyd_api::{PuzzleInput, Rules};
use pyo3::prelude::*;

use crate::board::{self, Content, Places};
use crate::error::Failure;
use crate::options::parse;

/// Reading or playing less text than this is over sooner than another thread would give the GIL back.
const QUICK_BYTES: usize = 1 << 12;

#[pyclass(frozen, module = "loyd._native")]
pub struct Position(pub Arc<Puzzle>);

impl From<Puzzle> for Position {
    fn from(puzzle: Puzzle) -> Self {
        Self(Arc::new(puzzle))
    }
}

fn on_input(py: Python<'_>, bytes: usize, work: impl Send + FnOnce() -> Result<Puzzle, Error>) -> PyResult<Position> {
    Ok(if bytes < QUICK_BYTES { work() } else { py.detach(work) }.map_err(Failure::from)?.into())
}

#[pymethods]
impl Position {
    /// Reads puzzle text or a catalogue name.
    #[staticmethod]
    fn from_text(py: Python<'_>, text: String, rules: &str) -> PyResult<Self> {
        on_input(py, text.len(), || {
            let mut input: PuzzleInput = parse("{}", &["puzzle"])?;
            (input.puzzle, input.rules) = (text, parse(rules, &[])?);
            input.read()
        })
    }

    /// Reads the contents of a file.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8], rules: &str) -> PyResult<Self> {
        on_input(py, bytes.len(), || Puzzle::read(bytes, &parse::<Rules>(rules, &[])?.options()))
    }

    #[pyo3(signature = (moves, notation = None))]
    fn after(&self, py: Python<'_>, moves: &str, notation: Option<&str>) -> PyResult<Self> {
        let notation = || notation.map_or(Ok(Notation::default()), str::parse);
        on_input(py, moves.len(), || self.0.after(&self.0.read_moves(moves, notation()?)?))
    }

    fn split_moves(&self, moves: &str) -> Vec<String> {
        self.0.split_moves(moves).map(Into::into).collect()
    }

    fn with_labels(&self, labels: Vec<(String, usize, usize)>) -> Result<Self, Failure> {
        let labels: Vec<_> = labels.iter().map(|(label, row, column)| (&**label, Cell::new(*row, *column))).collect();
        Ok(Puzzle::clone(&self.0).with_labels(&labels)?.into())
    }

    fn labels(&self) -> Vec<(&str, usize, usize)> {
        self.0.labels().into_iter().map(|(label, cell)| (label, cell.row, cell.column)).collect()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// The text of an earlier position and the moves since, or this one's and none.
    fn history(&self) -> (String, String) {
        self.0.history().map_or_else(|| (self.text(), String::new()), |(start, moves)| (start.to_string(), moves))
    }

    fn write_as(&self, py: Python<'_>, form: &str) -> Result<String, Failure> {
        Ok(py.detach(|| self.0.write_as(form.parse::<Form>()?))?)
    }

    fn kind(&self) -> &'static str {
        self.0.kind().keyword()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.size().rows, self.0.size().columns)
    }

    fn assumed(&self) -> Vec<(&str, &str)> {
        self.0.assumed().iter().collect()
    }

    fn rules(&self) -> Vec<String> {
        self.0.rules()
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn legal_moves(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        if self.0.kind() != Kind::Blocks {
            return Ok(self.0.legal_moves().into_iter().map(|one| one.text).collect());
        }
        // A large open tray has so many moves that Ctrl-C must be seen on the way.
        let mut moves = Vec::new();
        for piece in self.0.movable_pieces() {
            py.check_signals()?;
            moves.extend(self.0.legal_moves_of(piece).into_iter().map(|one| one.text));
        }
        Ok(moves)
    }

    fn rows(&self, py: Python<'_>) -> Result<Vec<Vec<Content>>, Failure> {
        if self.0.kind() != Kind::Jump {
            return Ok(board::rows(&self.0.scene()));
        }
        // Under a sum, the scene keeps the numbers left behind, where the text has 0. Equal puzzles need equal rows.
        let reread = || self.0.to_string().parse::<Puzzle>();
        let puzzle = if self.0.size().area() < QUICK_BYTES { reread() } else { py.detach(reread) }?;
        Ok(board::rows(&puzzle.scene()))
    }

    fn pieces(&self) -> Places {
        board::pieces(&self.0.scene())
    }

    fn targets(&self) -> Places {
        board::targets(&self.0.scene())
    }
}
