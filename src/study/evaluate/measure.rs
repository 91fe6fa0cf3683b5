//! Works out a [`Quality`] from a heuristic's values.

use rustc_hash::FxHashMap;

use super::{
    AtDistance, Difference, Inconsistency, Intervals, Overestimate, Quality,
    domain::{Domain, Neighbour},
};
use crate::{
    heuristic::{TOLERANCE, round_up},
    puzzle::{Rules, Scale},
    study::intervals::{self, Moments},
};

/// `values` go by place, and are NaN where the heuristic has none. If they are of a sample,
/// `draws` is the most of its boards that were drawn independently.
pub fn measure(
    name: String,
    values: &[f64],
    domain: &Domain,
    rules: &Rules,
    draws: Option<usize>,
) -> Quality {
    let scale = rules.scale;
    let mut quality = Quality { name, scale, ..Quality::default() };
    let [mut estimates, mut errors, mut absolute, mut squared, mut best_moves] = [Moments::default(); 5];
    let (mut rows, mut spread) = (Vec::<AtDistance>::new(), FxHashMap::default());
    let mut total_distance = 0;
    for (place, estimate) in known(&values[..domain.measured()]) {
        let distance = domain.distance(place);
        let level = scale.level(distance);
        total_distance += u64::from(distance);
        if rows.len() <= level as usize {
            let empty = AtDistance { min: f64::INFINITY, max: f64::NEG_INFINITY, ..AtDistance::default() };
            rows.resize(level as usize + 1, empty);
        }
        let row = &mut rows[level as usize];
        (row.distance, row.boards, row.mean) = (level, row.boards + 1, row.mean + estimate);
        (row.min, row.max) = (row.min.min(estimate), row.max.max(estimate));
        *spread.entry((level, round_up(estimate).min(255.max(2 * level.min(5000) as u16)))).or_default() += 1;

        let error = scale.value(distance) - estimate;
        estimates.add(estimate);
        errors.add(error);
        absolute.add(error.abs());
        squared.add(error * error);
        quality.exact += u64::from(error.abs() <= TOLERANCE);
        if error < -TOLERANCE {
            quality.overestimates += 1;
            if quality.first_overestimate.as_ref().is_none_or(|first| distance <= first.distance) {
                quality.offer_overestimate(Overestimate { board: domain.board(place), distance, estimate });
            }
        }
        let neighbours = domain.neighbours(place, rules);
        // Each pair comes once, from its earlier board.
        for &Neighbour { place: other, there, back } in &neighbours {
            if let Some(other) = other.filter(|&other| other > place && !values[other].is_nan()) {
                check_pair([(place, there), (other, back)], values, domain, &mut quality);
            }
        }
        best_move_credit(distance, &neighbours, values, domain, scale)
            .inspect(|&credit| best_moves.add(credit));
    }

    rows.retain(|row| row.boards > 0);
    rows.iter_mut().for_each(|row| row.mean /= row.boards as f64);
    let mean_distance = scale.value(total_distance) / estimates.count;
    let best_move_rate = (best_moves.count > 0.0).then(|| best_moves.mean());
    let sampled = draws.is_some() || estimates.count < domain.len() as f64;
    let draws = draws.map_or(estimates.count, |draws| estimates.count.min(draws as f64));
    let not_negative = |ends: [f64; 2]| ends.map(|end| end.max(0.0));
    let intervals = (sampled && draws > 1.0).then(|| Intervals {
        mean: estimates.interval(draws),
        mean_error: errors.interval(draws),
        mean_absolute_error: not_negative(absolute.interval(draws)),
        rms_error: not_negative(squared.interval(draws)).map(f64::sqrt),
        best_move_rate: best_move_rate.map(|_| intervals::of_share(best_moves.sum, best_moves.count)),
    });
    Quality {
        boards: estimates.count as u64,
        sampled,
        mean: estimates.mean(),
        max: rows.iter().map(|row| row.max).fold(f64::NEG_INFINITY, f64::max),
        mean_distance,
        mean_error: mean_distance - estimates.mean(),
        mean_absolute_error: absolute.mean(),
        rms_error: squared.mean().sqrt(),
        best_move_rate,
        intervals,
        correlation: correlation(
            &values[..domain.measured()],
            domain,
            estimates.mean(),
            mean_distance * f64::from(scale.unit),
        ),
        by_distance: rows,
        spread: spread.into_iter().collect(),
        ..quality
    }
}

fn known(values: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    values.iter().copied().enumerate().filter(|(_, value)| !value.is_nan())
}

/// Each of the two places comes with the cost of its step to the other.
fn check_pair([a, b]: [(usize, u32); 2], values: &[f64], domain: &Domain, quality: &mut Quality) {
    quality.pairs += 1;
    let ((high, step_cost), (low, _)) = if values[a.0] > values[b.0] { (a, b) } else { (b, a) };
    if values[high] - values[low] <= quality.scale.value(step_cost) + TOLERANCE {
        return;
    }
    quality.inconsistent_edges += 1;
    let distance = domain.distance(high);
    if quality.first_inconsistency.as_ref().is_none_or(|first| distance <= first.distance) {
        let (board, neighbour) = (domain.board(high), domain.board(low));
        quality.offer_inconsistency(Inconsistency {
            board,
            distance,
            estimate: values[high],
            neighbour,
            neighbour_estimate: values[low],
        });
    }
}

/// The share of the neighbours with the lowest cost and estimate that are on an optimal path. The goal has
/// none, and nor has a board with a neighbour that has no value.
fn best_move_credit(
    distance: u32,
    neighbours: &[Neighbour],
    values: &[f64],
    domain: &Domain,
    scale: Scale,
) -> Option<f64> {
    let value = |next: &Neighbour| {
        Some(scale.value(next.there) + values[next.place?]).filter(|value| !value.is_nan())
    };
    let lowest = neighbours.iter().try_fold(f64::INFINITY, |lowest, next| Some(lowest.min(value(next)?)))?;
    let best = || neighbours.iter().filter(|next| value(next) <= Some(lowest + TOLERANCE));
    let is_optimal =
        |next: &&Neighbour| next.place.is_some_and(|place| next.there + domain.distance(place) == distance);
    (distance > 0).then(|| best().filter(is_optimal).count() as f64 / best().count() as f64)
}

fn correlation(values: &[f64], domain: &Domain, mean: f64, mean_distance: f64) -> Option<f64> {
    let (mut both, mut estimates, mut distances) = (0.0, 0.0, 0.0);
    for (place, value) in known(values) {
        let (x, y) = (value - mean, f64::from(domain.distance(place)) - mean_distance);
        (both, estimates, distances) = (both + x * y, estimates + x * x, distances + y * y);
    }
    (estimates > TOLERANCE * TOLERANCE && distances > 0.0).then(|| both / (estimates * distances).sqrt())
}

/// Never below `others`, and somewhere above. A missing value counts as below.
pub fn dominates(values: &[f64], others: &[f64]) -> bool {
    let pairs = || values.iter().zip(others).filter(|(_, other)| !other.is_nan());
    pairs().all(|(value, other)| *value >= other - TOLERANCE)
        && pairs().any(|(value, other)| *value > other + TOLERANCE)
}

/// The shallowest board to which two heuristics give different values. `earlier` is the other one, with its name.
pub fn first_difference(
    values: &[f64],
    (name, earlier): (&str, &[f64]),
    domain: &Domain,
) -> Option<Difference> {
    let differing = || (0..values.len()).filter(|&place| (values[place] - earlier[place]).abs() > TOLERANCE);
    let distance = differing().map(|place| domain.distance(place)).min()?;
    let shallowest = differing().filter(|&place| domain.distance(place) == distance);
    let (board, place) = shallowest.map(|place| (domain.board(place), place)).min()?;
    Some(Difference {
        other: name.into(),
        board,
        distance,
        estimate: values[place],
        other_estimate: earlier[place],
    })
}
