//! How every state was reached, in four bytes each.

use super::batched::{Link, NO_LINK};

/// The states that one batch of parents led to. States are numbered in order of discovery.
#[derive(Clone, Copy)]
struct Brood {
    first_child: usize,
    first_parent: usize,
}

pub struct Trail {
    links: Vec<Link>,
    broods: Vec<Brood>,
}

impl Trail {
    pub fn of_starts(count: usize) -> Self {
        Self { links: vec![NO_LINK; count], broods: Vec::new() }
    }

    /// The link that reached each state.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.links[..]) + size_of_val(&self.broods[..])
    }

    /// Adds the states that `links` reach from the batch that begins at state `first_parent`.
    pub fn add_brood(&mut self, first_parent: usize, links: &[Link]) {
        self.broods.push(Brood { first_child: self.links.len(), first_parent });
        self.links.extend_from_slice(links);
    }

    /// Of the states from number `first` on, which have no children yet, keeps those that are marked.
    pub fn narrow(&mut self, first: usize, is_kept: &[bool]) {
        let mut brood = self.broods.partition_point(|brood| brood.first_child < first);
        let mut kept = first;
        for (number, &is_kept) in (first..).zip(is_kept.iter().chain([&false])) {
            while let Some(Brood { first_child, .. }) = self.broods.get_mut(brood).filter(|at| at.first_child == number)
            {
                (*first_child, brood) = (kept, brood + 1);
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
            let brood = self.broods[self.broods.partition_point(|brood| brood.first_child <= number) - 1];
            links.push(self.links[number]);
            number = brood.first_parent + self.links[number] as usize % batch;
        }
        links.reverse();
        links
    }
}
