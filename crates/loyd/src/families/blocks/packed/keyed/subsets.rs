//! The combinatorial number system: the places `a < b < c` have the number `C(a, 1) + C(b, 2) + C(c, 3)`.

/// The most places that share one number.
pub(super) const GROUP: usize = 4;
/// Larger numbers are decoded by binary search.
const MAX_LISTED: usize = 1 << 16;

pub(super) struct Subsets {
    /// `C(place, member + 1)`, by member and then by place.
    terms: [Vec<u64>; GROUP],
    /// The highest place of each small number, by the index of that last member.
    highest: [Vec<u16>; GROUP],
}

impl Subsets {
    /// For subsets of `0..places`.
    pub fn new(places: usize) -> Self {
        let choose = |from: u64, count: u64| (0..count).fold(1, |ways, at| ways * from.saturating_sub(at) / (at + 1));
        let terms: [Vec<u64>; GROUP] =
            std::array::from_fn(|member| (0..=places as u64).map(|place| choose(place, member as u64 + 1)).collect());
        let highest = terms.each_ref().map(|terms| {
            let repeated = |place: usize| std::iter::repeat_n(place as u16, (terms[place + 1] - terms[place]) as usize);
            (0..places).flat_map(repeated).take(MAX_LISTED).collect()
        });
        Self { terms, highest }
    }

    /// What `place` adds to the number of a subset in which `member` places are lower.
    #[inline(always)]
    pub fn term(&self, member: usize, place: usize) -> u64 {
        self.terms[member][place]
    }

    /// A function that removes the highest place from the number of a subset of `member + 1` places, and returns it.
    #[inline(always)]
    pub fn popper(&self) -> impl Fn(usize, &mut u64) -> usize {
        let (terms, highest) = (self.terms.each_ref().map(Vec::as_slice), self.highest.each_ref().map(Vec::as_slice));
        #[inline(always)]
        move |member, number| {
            let place = match highest[member].get(*number as usize) {
                Some(&place) => place.into(),
                None => search(terms[member], *number),
            };
            *number -= terms[member][place];
            place
        }
    }
}

#[cold]
fn search(terms: &[u64], number: u64) -> usize {
    terms.partition_point(|&term| term <= number) - 1
}
