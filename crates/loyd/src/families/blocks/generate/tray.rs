//! A board on which pieces and walls are put down and picked up.

use super::shapes::{LABELS, Shape};
use crate::families::blocks::model::{Block, Blocks, Matching, Metric, Target};
use crate::grid::{Cell, Size};
use crate::scene::Ground;

#[derive(Clone, Debug)]
pub(super) struct Item {
    /// In reading order.
    pub cells: Vec<Cell>,
    pub is_wall: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tray {
    pub size: Size,
    /// The first is the piece that must reach the goal. It is never picked up.
    items: Vec<Item>,
    is_taken: Vec<bool>,
}

impl Tray {
    /// A tray that holds only the piece that must reach the goal.
    pub fn new(size: Size, hero: Vec<Cell>) -> Self {
        let mut tray = Self { size, items: Vec::new(), is_taken: vec![false; size.area()] };
        tray.put(Item { cells: hero, is_wall: false });
        tray
    }

    /// The position of a puzzle that has one target.
    pub fn of(blocks: &Blocks) -> Self {
        let hero = blocks.targets[0].piece;
        let mut tray = Self::new(blocks.size, blocks.pieces[hero].cells.clone());
        for (_, block) in blocks.pieces.iter().enumerate().filter(|&(piece, _)| piece != hero) {
            tray.put(Item { cells: block.cells.clone(), is_wall: false });
        }
        for cell in blocks.size.cells().filter(|&cell| blocks.ground_at(cell) == Ground::Wall) {
            tray.put(Item { cells: vec![cell], is_wall: true });
        }
        tray
    }

    pub fn hero(&self) -> &[Cell] {
        &self.items[0].cells
    }

    /// Everything but the hero.
    pub fn others(&self) -> &[Item] {
        &self.items[1..]
    }

    /// What stands in each row and column, in order. On rails no move changes this, so it nearly identifies a
    /// component.
    pub fn lanes(&self) -> Vec<(usize, usize)> {
        let entry = |item: &Item| match item.cells[..] {
            [first, second, ..] if first.row == second.row => (first.row, first.column, item.cells.len()),
            [first, _, ..] => (self.size.rows + first.column, first.row, item.cells.len()),
            _ => (self.size.rows + self.size.columns + self.size.index(item.cells[0]), 0, 1),
        };
        let mut entries: Vec<_> = self.items.iter().map(entry).collect();
        entries.sort_unstable();
        entries.into_iter().map(|(lane, _, length)| (lane, length)).collect()
    }

    pub fn gaps(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().zip(&self.is_taken).filter_map(|(cell, &is_taken)| (!is_taken).then_some(cell))
    }

    /// The cells that `shape` would cover with its anchor at `anchor`, if all are free.
    pub fn room_for(&self, shape: &Shape, anchor: Cell) -> Option<Vec<Cell>> {
        shape.at(anchor, self.size).filter(|cells| cells.iter().all(|&cell| !self.is_taken[self.size.index(cell)]))
    }

    pub fn put(&mut self, item: Item) {
        item.cells.iter().for_each(|&cell| self.is_taken[self.size.index(cell)] = true);
        self.items.push(item);
    }

    /// Picks up `others()[index]`. The last item takes its index.
    pub fn take(&mut self, index: usize) -> Item {
        let item = self.items.swap_remove(index + 1);
        item.cells.iter().for_each(|&cell| self.is_taken[self.size.index(cell)] = false);
        item
    }

    /// The puzzle of bringing the hero to `goal`. Labels follow reading order, so equal positions read the same.
    pub fn puzzle(&self, goal: &[Cell], metric: Metric, rails: bool) -> Blocks {
        let mut ground = vec![Ground::Floor; self.size.area()];
        let mut pieces = vec![self.hero()];
        for item in self.others() {
            match item.is_wall {
                true => ground[self.size.index(item.cells[0])] = Ground::Wall,
                false => pieces.push(&item.cells),
            }
        }
        pieces[1..].sort_unstable();
        debug_assert!(pieces.len() <= LABELS.len());
        let block = |(label, cells): (char, &[Cell])| Block { label: label.into(), cells: cells.to_vec() };
        let pieces = LABELS.chars().zip(pieces).map(block).collect();
        let targets = vec![Target { piece: 0, cells: goal.to_vec() }];
        Blocks { size: self.size, ground, pieces, targets, metric, matching: Matching::Label, rails }
    }
}
