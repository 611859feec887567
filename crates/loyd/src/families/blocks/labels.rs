//! The user's labels, apart from the canonical text, which has one character for each.

use super::model::Block;
use crate::error::{Error, ErrorCode};
use crate::families::Model;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Each block's label and first cell, in the order of the [`scene`](Self::scene). Other families have none.
    #[doc(hidden)]
    pub fn labels(&self) -> Vec<(&str, Cell)> {
        let Model::Blocks(blocks) = &self.model else { return Vec::new() };
        blocks.pieces.iter().map(|piece| (piece.label.as_str(), piece.cells[0])).collect()
    }

    /// The same position with these [`labels`](Self::labels), in their order.
    #[doc(hidden)]
    pub fn with_labels(mut self, labels: &[(&str, Cell)]) -> Result<Self, Error> {
        let refuse = || Error::new(ErrorCode::BadValue, "each block needs a label of its own");
        let blocks = match &mut self.model {
            Model::Blocks(blocks) if blocks.pieces.len() == labels.len() => blocks,
            Model::Blocks(_) => return Err(refuse()),
            _ => return if labels.is_empty() { Ok(self) } else { Err(refuse()) },
        };
        let mut pieces: Vec<Block> = Vec::new();
        for &(label, first) in labels {
            let is_taken = pieces.iter().any(|piece| piece.label == label || piece.cells[0] == first);
            let is_sound = !is_taken && !label.is_empty() && !label.contains(char::is_whitespace);
            let piece = blocks.pieces.iter().find(|piece| is_sound && piece.cells[0] == first).ok_or_else(refuse)?;
            pieces.push(Block { label: label.into(), cells: piece.cells.clone() });
        }
        for target in &mut blocks.targets {
            let cells = &blocks.pieces[target.piece].cells;
            target.piece = pieces.iter().position(|piece| piece.cells == *cells).ok_or_else(refuse)?;
        }
        blocks.pieces = pieces;
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Puzzle};

    #[test]
    fn labels_bring_back_what_the_canonical_text_lost() {
        let start: Puzzle = "kind: blocks\ngoal: red\n\nred blue .\n. . .".parse().unwrap();
        let game = start.after("red:D").unwrap();
        let (red, blue) = (("red", Cell::new(1, 0)), ("blue", Cell::new(0, 1)));
        assert_eq!(game.labels(), [blue, red]);
        let reread = || game.to_string().parse::<Puzzle>().unwrap();
        assert!(reread().after("red:RR").is_err());
        assert_eq!(reread().with_labels(&game.labels()).unwrap(), game);
        for second in
            [("red", blue.1), ("light blue", blue.1), ("", blue.1), ("blue", red.1), ("blue", Cell::new(0, 0))]
        {
            assert!(reread().with_labels(&[red, second]).is_err());
        }
        assert!(reread().with_labels(&[red]).is_err());
    }
}
