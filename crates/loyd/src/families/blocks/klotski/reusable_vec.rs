//! A vector that grows without initialising its new items, since they are about to be written.

use std::ops::Deref;

#[derive(Default)]
pub struct ReusableVec<T> {
    items: Vec<T>,
    length: usize,
}

impl<T: Copy + Default> ReusableVec<T> {
    /// Leaves `first` as the only item.
    pub fn restart(&mut self, first: T) {
        self.clear();
        self.grow(1)[0] = first;
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Adds `count` items of any value, and returns them.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> &mut [T] {
        self.length += count;
        if self.items.len() < self.length {
            self.items.resize(self.length.next_power_of_two(), T::default());
        }
        &mut self.items[self.length - count..self.length]
    }
}

impl<T> Deref for ReusableVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}
