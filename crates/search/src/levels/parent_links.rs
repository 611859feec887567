//! Parent links: how every state was reached, in four bytes each.

use super::batched::{Link, NO_LINK};

/// The states that one batch of parents led to. States are numbered in order of discovery.
#[derive(Clone, Copy)]
struct ChildRange {
    first_child: usize,
    first_parent: usize,
}

pub struct ParentLinks {
    links: Vec<Link>,
    ranges: Vec<ChildRange>,
}

impl ParentLinks {
    pub fn of_starts(count: usize) -> Self {
        Self { links: vec![NO_LINK; count], ranges: Vec::new() }
    }

    /// The link that reached each state.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.links[..]) + size_of_val(&self.ranges[..])
    }

    /// Adds the states that `links` reach from the batch that begins at state `first_parent`.
    pub fn add_children(&mut self, first_parent: usize, links: &[Link]) {
        self.ranges.push(ChildRange { first_child: self.links.len(), first_parent });
        self.links.extend_from_slice(links);
    }

    /// Of the states from number `first` on, which have no children yet, keeps those that are marked.
    pub fn retain(&mut self, first: usize, is_kept: &[bool]) {
        let mut range = self.ranges.partition_point(|range| range.first_child < first);
        let mut kept = first;
        for (number, &is_kept) in (first..).zip(is_kept.iter().chain([&false])) {
            while let Some(ChildRange { first_child, .. }) =
                self.ranges.get_mut(range).filter(|at| at.first_child == number)
            {
                (*first_child, range) = (kept, range + 1);
            }
            if is_kept {
                self.links[kept] = self.links[number];
                kept += 1;
            }
        }
        self.links.truncate(kept);
    }

    /// The links from a start to state `number`.
    pub fn links_to(&self, mut number: usize, batch: usize) -> Vec<Link> {
        let mut links = Vec::new();
        while self.links[number] != NO_LINK {
            let range = self.ranges[self.ranges.partition_point(|range| range.first_child <= number) - 1];
            links.push(self.links[number]);
            number = range.first_parent + self.links[number] as usize % batch;
        }
        links.reverse();
        links
    }
}
