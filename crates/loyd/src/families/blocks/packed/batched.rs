//! A packed puzzle as the level-by-level search sees it, with symmetries folded.

use loyd_search::levels::{Batched, Link, NO_LINK, Successors};

use super::Packed;
use super::bits::Bits;
use super::codes::PRESENT_BIT;
use super::link::LinkFields;
use super::open::{Portable, Stepper};
use super::passes::{Passes, Scratch};
use super::width::{Places, Width};

impl<W: Width> Batched for Packed<W> {
    type State = W::Places;
    type Key = W::Key;
    type Scratch = Scratch<W>;
    const BATCH: usize = LinkFields::<W::Places>::BATCH;

    fn key(&self, state: &W::Places) -> W::Key {
        let code = |fold: usize, place: u32| &self.codes[place as usize * self.folds + fold];
        let image =
            |fold| state.first(self.slots).fold(W::Key::only(PRESENT_BIT), |key, place| key.xor(code(fold, place)));
        (1..self.symmetry_count).map(image).fold(image(0), Bits::lesser)
    }

    #[inline(always)]
    fn is_goal(&self, state: &W::Places, link: Link) -> bool {
        (link == NO_LINK || self.infos[LinkFields::<W::Places>::place(link) as usize].is_goal) && self.meets_goal(state)
    }

    fn expand(&self, parents: &[W::Places], arrivals: &[Link], scratch: &mut Scratch<W>, out: &mut Successors<W::Key>) {
        #[cfg(target_arch = "x86_64")]
        if const { W::Board::COUNT == 64 }
            && let Some(avx2) = crate::cpu::Avx2::detect()
        {
            return self.expand_with(avx2, parents, arrivals, scratch, out);
        }
        self.expand_with(Portable, parents, arrivals, scratch, out);
    }

    #[inline(always)]
    fn apply(&self, state: &mut W::Places, link: Link) {
        state.set(LinkFields::<W::Places>::slot(link), LinkFields::<W::Places>::place(link));
    }
}

impl<W: Width> Packed<W> {
    pub(super) fn expand_with<S: Stepper<W::Board>>(
        &self,
        stepper: S,
        parents: &[W::Places],
        arrivals: &[Link],
        scratch: &mut Scratch<W>,
        out: &mut Successors<W::Key>,
    ) {
        match self.folds {
            1 => Passes::<W, S, 1> { packed: self, stepper, parents }.run(arrivals, scratch, out),
            2 => Passes::<W, S, 2> { packed: self, stepper, parents }.run(arrivals, scratch, out),
            _ => Passes::<W, S, 8> { packed: self, stepper, parents }.run(arrivals, scratch, out),
        }
    }
}
