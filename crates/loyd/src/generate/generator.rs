//! What a family's generator provides.

use loyd_search::{Budget, Limit};

use super::{Bands, CheckedGenerator, Lengths, Spec};
use crate::error::Error;
use crate::families::{Kind, Model, Style, with_kind};
use crate::family::Family;
use crate::grade::Grade;
use crate::grid::Size;
use crate::random::Random;

/// The flaw of a draft that `unique` rules out.
pub(crate) const NOT_UNIQUE: &str = "more than one shortest solution";
/// The flaw of a maze that `single_route` rules out.
pub(crate) const MANY_ROUTES: &str = "more than one route";

/// What a family declares about one of its styles.
pub(crate) struct StyleSpec {
    pub style: Style,
    pub about: &'static str,
    /// The options and keys that it takes, beyond those that all take.
    pub options: &'static [&'static str],
    pub build: fn(&Spec) -> Result<CheckedGenerator, Error>,
}

impl Style {
    /// What puzzles of this style are like.
    pub fn about(self) -> &'static str {
        self.style_spec().about
    }

    /// The options and keys that this style takes, beyond those that all take.
    pub fn options(self) -> &'static [&'static str] {
        self.style_spec().options
    }

    pub(super) fn style_spec(self) -> &'static StyleSpec {
        let mut specs = Kind::ALL.iter().flat_map(|&kind| with_kind!(kind, F => F::STYLES));
        specs.find(|spec| spec.style == self).expect("the conformance tests ask every style")
    }
}

/// Makes puzzles to one spec.
pub(crate) trait Generator: Send + Sync + 'static {
    type Model: Into<Model>;

    fn plan(&self) -> Plan;

    /// Does a bounded amount of work, and returns the best puzzle met, or [`Limit::Effort`] if it met none.
    ///
    /// Unless `context` ends it, the result must depend on nothing but `random`, the aim and the answers to its offers.
    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Self::Model>, Limit>;
}

/// How a generator's attempts are to be ranked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub size: Size,
    /// The lengths to aim for at each grade, unless any will do.
    pub bands: Option<Bands>,
    /// No solution is longer than this, as far as is known.
    pub ceiling: u64,
    /// Whether some puzzle is proved to be that long, where the generator looked for a proof.
    pub is_ceiling_reached: Option<bool>,
    /// Whether hard puzzles are so few that they must be made first: easy ones would use up their endings.
    pub is_scarce: bool,
    pub check: Check,
    /// After this many attempts, a puzzle whose length is allowed but not preferred will do.
    pub patience: u32,
    /// After this many attempts, the request counts as unmet.
    pub effort: u32,
    /// What it means if no attempt gave any puzzle.
    pub obstacle: Option<&'static str>,
}

impl Plan {
    /// The plan of a generator whose lengths are proved, and have no known ceiling.
    pub fn new(size: Size, bands: Bands, effort: u32, obstacle: &'static str) -> Self {
        let (bands, obstacle, check) = (Some(bands), Some(obstacle), Check::Shortest);
        Self {
            size,
            bands,
            ceiling: u64::MAX,
            is_ceiling_reached: None,
            is_scarce: false,
            check,
            patience: 2,
            effort,
            obstacle,
        }
    }
}

/// What the solver must establish about a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    /// The length of a shortest solution.
    Shortest,
    /// Some solution, for a board that is too large to prove.
    AnySolution,
    /// That it has no obstacle, in a family where that decides it, if a solution would take long to write down.
    NoObstacle,
}

/// A solvable puzzle that the solver has yet to check.
#[derive(Clone)]
pub(crate) struct Draft<M> {
    pub model: M,
    /// The length of its shortest solution, if the generator knows it.
    pub length: Option<u64>,
    /// What it has that the spec rules out, apart from its length.
    pub flaw: Option<&'static str>,
}

impl<M: Into<Model>> Draft<M> {
    pub(super) fn of_any_family(self) -> Draft<Model> {
        Draft { model: self.model.into(), length: self.length, flaw: self.flaw }
    }
}

/// Tells an attempt what to aim for, and when to stop.
pub(crate) struct AttemptContext<'a> {
    pub budget: &'a Budget,
    pub grade: Option<Grade>,
    pub lengths: Lengths,
    pub(super) judge: &'a dyn Fn(Draft<Model>) -> bool,
    /// Whether earlier attempts have made this one needless.
    pub is_needless: &'a dyn Fn() -> bool,
}

impl AttemptContext<'_> {
    /// Whether `draft` meets the aim and is like no other puzzle of the set. If so it is the attempt's result, whatever that
    /// returns. This is for a search that often meets the same puzzles, and can go on from there.
    pub fn offer(&self, draft: Draft<impl Into<Model>>) -> bool {
        (self.judge)(draft.of_any_family())
    }

    /// Whether to stop now. It reads the clock.
    pub fn should_stop(&self) -> bool {
        (self.is_needless)() || self.budget.check().is_err()
    }
}
