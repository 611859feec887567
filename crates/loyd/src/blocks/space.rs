//! A search space over the plain model.

use loyd_search::Space;

use super::model::{Blocks, Matching, shape};
use super::view;
use crate::family::MoveSpace;
use crate::grid::Cell;
use crate::moves::Moves;

type Anchors = [u16; 32];

pub(super) struct PlainSpace(pub Blocks);

impl PlainSpace {
    fn alike(&self, piece: usize) -> Vec<usize> {
        let blocks = &self.0;
        let unique = |piece| blocks.matching == Matching::Label && blocks.is_named(piece);
        let same_shape = |other: usize| shape(&blocks.pieces[piece].cells).eq(shape(&blocks.pieces[other].cells));
        (0..blocks.pieces.len())
            .filter(|&other| other == piece || (!unique(piece) && !unique(other) && same_shape(other)))
            .collect()
    }

    fn pack(&self, blocks: &Blocks) -> Anchors {
        let mut anchors = [0; 32];
        for piece in 0..blocks.pieces.len() {
            let alike = self.alike(piece);
            let rank = alike.iter().filter(|&&other| blocks.pieces[other].cells < blocks.pieces[piece].cells).count();
            anchors[alike[rank]] = blocks.size.index(blocks.pieces[piece].cells[0]) as u16;
        }
        anchors
    }

    fn unpack(&self, anchors: Anchors) -> Blocks {
        let mut blocks = self.0.clone();
        for (block, anchor) in blocks.pieces.iter_mut().zip(anchors) {
            let anchor: Cell = self.0.size.cell(anchor.into());
            block.cells = shape(&block.cells).filter_map(|offset| self.0.size.offset(anchor, offset)).collect();
        }
        blocks
    }

    fn next(&self, blocks: &Blocks) -> Vec<(String, Blocks)> {
        let mut all = Vec::new();
        for piece in 0..blocks.pieces.len() {
            for path in blocks.paths(piece) {
                let mut after = blocks.clone();
                after.pieces[piece].cells = blocks.slid(piece, &path).unwrap_or_default();
                all.push((view::describe(blocks, piece, &path).text, after));
            }
        }
        all
    }
}

impl Space for PlainSpace {
    type State = Anchors;

    fn start(&self) -> Anchors {
        self.pack(&self.0)
    }

    fn is_goal(&self, anchors: Anchors) -> bool {
        self.unpack(anchors).meets_goal()
    }

    fn successors(&self, anchors: Anchors, emit: impl FnMut(Anchors)) {
        self.next(&self.unpack(anchors)).iter().map(|(_, after)| self.pack(after)).for_each(emit);
    }
}

impl MoveSpace for PlainSpace {
    fn moves(&self, path: &[Anchors]) -> Moves {
        let mut blocks = self.0.clone();
        let texts = path[1..].iter().filter_map(|&wanted| {
            let (text, after) = self.next(&blocks).into_iter().find(|(_, after)| self.pack(after) == wanted)?;
            blocks = after;
            Some(text)
        });
        Moves::joined(texts, " ")
    }
}
