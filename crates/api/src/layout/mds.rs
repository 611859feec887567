//! Pivot MDS: the two directions in which the states' squared distances to the pivots vary most.

use super::Point;
use super::pivots::Pivot;

const POWER_STEPS: usize = 200;

/// A rough place for each state, in moves, with the widest spread along x.
pub(super) fn pivot_mds(pivots: &[Pivot]) -> Vec<Point> {
    let count = pivots[0].distances.len();
    let squared = |distance: u32| f64::from(distance).powi(2);
    let means: Vec<f64> =
        pivots.iter().map(|pivot| pivot.distances.iter().copied().map(squared).sum::<f64>() / count as f64).collect();
    let centred_row = |state: usize| {
        let row = pivots.iter().zip(&means).map(|(pivot, mean)| squared(pivot.distances[state]) - mean);
        let middle = row.clone().sum::<f64>() / pivots.len() as f64;
        row.map(|value| value - middle).collect::<Vec<_>>()
    };
    let mut scatter = vec![vec![0.0; pivots.len()]; pivots.len()];
    for row in (0..count).map(centred_row) {
        add_outer_product(&mut scatter, &row, 1.0);
    }
    let axes = [take_principal_axis(&mut scatter), take_principal_axis(&mut scatter)];
    let points = (0..count).map(centred_row).map(|row| axes.each_ref().map(|axis| dot(axis, &row) as f32));
    scaled_to_moves(points.collect(), &pivots[0])
}

/// Power iteration with deflation: removes the dominant eigenvector from `scatter`, and returns it scaled so that it
/// gives lengths, not their squares.
fn take_principal_axis(scatter: &mut [Vec<f64>]) -> Vec<f64> {
    let mut axis: Vec<f64> = (1..=scatter.len()).map(|index| (index as f64).sin()).collect();
    let mut eigenvalue = 1.0;
    for _ in 0..POWER_STEPS {
        axis = scatter.iter().map(|row| dot(row, &axis)).collect();
        eigenvalue = dot(&axis, &axis).sqrt().max(1e-9);
        axis.iter_mut().for_each(|part| *part /= eigenvalue);
    }
    add_outer_product(scatter, &axis, -eigenvalue);
    axis.into_iter().map(|part| part / eigenvalue.powf(0.25)).collect()
}

/// Scales the points so that on average they are as far from `pivot` as they are in moves.
fn scaled_to_moves(points: Vec<Point>, pivot: &Pivot) -> Vec<Point> {
    let [x, y] = points[pivot.state as usize];
    let drawn: f64 = points.iter().map(|point| f64::from((point[0] - x).hypot(point[1] - y))).sum();
    let scale = pivot.distances.iter().copied().map(f64::from).sum::<f64>() / drawn.max(1e-9);
    points.into_iter().map(|point| point.map(|at| at * scale as f32)).collect()
}

fn add_outer_product(matrix: &mut [Vec<f64>], vector: &[f64], times: f64) {
    for (row, factor) in matrix.iter_mut().zip(vector) {
        row.iter_mut().zip(vector).for_each(|(entry, part)| *entry += times * factor * part);
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
