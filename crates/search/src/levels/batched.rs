//! What the level-by-level search needs to know about a space.

use crate::budget::Limit;

/// One move of one state in a batch. The space chooses its meaning, except that `link % BATCH` is the
/// state's place in the batch.
pub type Link = u32;

/// Stands for the move that reached a start.
pub const NO_LINK: Link = Link::MAX;

/// An exact encoding of a state, never a hash that two states could share.
pub trait Key: Copy + Eq + std::hash::Hash + Send + Sync {
    /// A value that no state has. All zeros make large tables cheaper to set up.
    const VACANT: Self;

    /// A hash whose high bits depend on the whole key.
    fn hash64(&self) -> u64;

    /// Zero if and only if the keys are equal.
    #[inline(always)]
    fn difference(&self, other: &Self) -> u64 {
        u64::from(self != other)
    }
}

impl<const WORDS: usize> Key for [u64; WORDS] {
    const VACANT: Self = [0; WORDS];

    #[inline(always)]
    fn hash64(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.iter().fold(0, |hash, &word| {
            let word = hash ^ word;
            // A 32-bit target, such as WebAssembly, makes a 128-bit product in software.
            if usize::BITS == 32 {
                return (word ^ word >> 32).wrapping_mul(ODD);
            }
            let product = u128::from(word) * u128::from(ODD);
            (product >> 64) as u64 ^ product as u64
        })
    }

    #[inline(always)]
    fn difference(&self, other: &Self) -> u64 {
        (0..WORDS).fold(0, |difference, word| difference | self[word] ^ other[word])
    }
}

/// A space in which every move can be undone, and that expands many states in one call.
///
/// Only the keys of successors are computed at first. A whole state is built only if its key is new.
pub trait Batched: Sync {
    /// A position.
    type State: Copy + Send + Sync;
    /// States with one key are as far from a goal, and their successors have the same keys.
    type Key: Key;
    /// Working memory that is kept between calls of [`expand`](Self::expand).
    type Scratch: Default + Send + Sync;
    /// The most states that one call expands.
    const BATCH: usize;

    /// The key of `state`.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Whether `state` is a goal. Unless `link` is [`NO_LINK`], it led here from a state that is none.
    fn is_goal(&self, state: &Self::State, link: Link) -> bool;

    /// Replaces the contents of `successors` with the moves of `parents`. Repeats are allowed.
    ///
    /// `arrivals` holds the link that reached each parent. A move may be left out if its state is still
    /// reached as early, by a move that is not left out. A space whose states can have very many moves should
    /// stop early if it is refused [`room`](Successors::has_room).
    fn expand(
        &self,
        parents: &[Self::State],
        arrivals: &[Link],
        scratch: &mut Self::Scratch,
        successors: &mut Successors<Self::Key>,
    );

    /// Makes the move `link` in `state`.
    fn apply(&self, state: &mut Self::State, link: Link);
}

/// Moves with the keys that they lead to.
#[derive(Debug)]
pub struct Successors<K> {
    keys: Vec<K>,
    links: Vec<Link>,
    count: usize,
    max_count: usize,
    is_cut: bool,
}

impl<K> Default for Successors<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), links: Vec::new(), count: 0, max_count: usize::MAX, is_cut: false }
    }
}

impl<K: Key> Successors<K> {
    /// A key and a link, and as much as four links of the space's scratch.
    pub(crate) const BYTES_PER_MOVE: usize = size_of::<K>() + 5 * size_of::<Link>();

    /// Whether `count` moves fit in the memory that the search has left. If not, the search discards this batch.
    #[inline]
    pub fn has_room(&mut self, count: usize) -> bool {
        self.is_cut = count > self.max_count;
        !self.is_cut
    }

    /// Lets the next batch grow the lists by `spare_bytes`.
    #[inline]
    pub(crate) fn allow(&mut self, spare_bytes: usize) {
        (self.max_count, self.is_cut) = (self.keys.len() + spare_bytes / Self::BYTES_PER_MOVE, false);
    }

    /// Fails if the last batch was refused room.
    #[inline]
    pub(crate) fn check_whole(&self) -> Result<(), Limit> {
        if self.is_cut { Err(Limit::Memory) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.keys.len() * Self::BYTES_PER_MOVE
    }

    /// The first `room` places, for writing in any order. What was written before stays.
    #[inline]
    pub fn places(&mut self, room: usize) -> (&mut [K], &mut [Link]) {
        if room > self.keys.len() {
            self.keys.resize(room, K::VACANT);
            self.links.resize(room, NO_LINK);
        }
        (&mut self.keys[..room], &mut self.links[..room])
    }

    /// Says how many of the places hold a move.
    #[inline]
    pub fn set_count(&mut self, count: usize) {
        self.count = count;
    }

    /// Where each move leads.
    #[inline]
    pub fn keys(&self) -> &[K] {
        &self.keys[..self.count]
    }

    /// The moves.
    #[inline]
    pub fn links(&self) -> &[Link] {
        &self.links[..self.count]
    }
}

/// Gives the index of the first wanted one of some new states, each with the link that reached it.
///
/// It is called once a batch, so `dyn` costs nothing and the search is compiled once for all its uses.
pub(crate) type Wanted<'a, State> = &'a (dyn Fn(&[State], &[Link]) -> Option<usize> + Sync);

/// The [`Wanted`] of a search for a goal.
pub(crate) fn first_goal<S: Batched>(space: &S) -> impl Fn(&[S::State], &[Link]) -> Option<usize> + Sync {
    |states, links| states.iter().zip(links).position(|(state, &link)| space.is_goal(state, link))
}

/// Appends the states that `links` lead to from the batch `parents`, and gives the index of the first wanted one.
#[inline]
pub(crate) fn push_children<S: Batched>(
    space: &S,
    parents: &[S::State],
    links: &[Link],
    children: &mut Vec<S::State>,
    wanted: Wanted<S::State>,
) -> Option<usize> {
    let first = children.len();
    children.extend(links.iter().map(|&link| parents[link as usize % S::BATCH]));
    children[first..].iter_mut().zip(links).for_each(|(child, &link)| space.apply(child, link));
    wanted(&children[first..], links).map(|index| first + index)
}
