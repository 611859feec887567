//! A forecast of the rest of a breadth-first proof, from the widths of its levels so far.

use loyd_search::levels::Standing;

/// Growth is measured over this many levels, because single levels vary.
const WINDOW: usize = 4;

/// How many times its work so far a search will still take to reach `depth`.
///
/// Growth slows as a search nears the edge of its space. This takes its logarithm to fall evenly to none at `depth`.
pub(super) fn remaining(standing: Standing, depth: u64) -> f64 {
    let (widths, done) = (standing.widths, standing.expanded.max(1) as f64);
    let recent = &widths[widths.len().saturating_sub(WINDOW + 1)..];
    let (Some(&first), Some(&last)) = (recent.first(), recent.last()) else { return 0.0 };
    let growth = (last as f64 / first as f64).ln() / (recent.len() - 1).max(1) as f64;
    let levels = depth.saturating_sub(widths.len() as u64) as f64;
    let width = |ahead: f64| last as f64 * (growth * ahead * (1.0 - ahead / levels / 2.0)).exp();
    let waiting = (widths.iter().sum::<u64>() as f64 - done).max(0.0);
    (waiting + (1..=levels as u64).map(|ahead| width(ahead as f64)).sum::<f64>()) / done
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steady_levels_go_on_and_growth_is_damped() {
        let ahead = |widths: &[u64], depth| {
            remaining(Standing { widths, expanded: widths.iter().sum(), work: 0, bytes: 0 }, depth)
        };
        assert_eq!([30, 10, 3].map(|depth| ahead(&[7; 10], depth)), [2.0, 0.0, 0.0]);
        let doubling: Vec<_> = (0..10).map(|depth| 1 << depth).collect();
        assert!((32.0..1024.0).contains(&ahead(&doubling, 20)));
    }
}
