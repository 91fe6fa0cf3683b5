//! How close one heuristic's values are to the distances.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    Board,
    heuristic::{TOLERANCE, round_up},
    solver::Oracle,
};

/// One heuristic, measured. Fractions are compared with a tolerance of 0.0001.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Quality {
    /// The heuristic's name.
    pub name: String,
    /// How many boards it was measured on.
    pub boards: u64,
    /// Whether those are only some of the solvable boards.
    pub sampled: bool,
    /// Its mean value.
    pub mean: f64,
    /// Its greatest value.
    pub max: f64,
    /// On how many boards it equals the distance.
    pub exact: u64,
    /// The mean of distance minus estimate.
    pub mean_error: f64,
    /// Pearson's correlation with the distance, unless either is constant.
    pub correlation: Option<f64>,
    /// On how many boards it is above the distance. An admissible heuristic has 0.
    pub overestimates: u64,
    /// The shallowest of those.
    pub first_overestimate: Option<Overestimate>,
    /// How many pairs of neighbours differ by more than 1. A consistent heuristic has 0.
    pub inconsistent_edges: u64,
    /// The one of those whose higher estimate is on the shallowest board.
    pub first_inconsistency: Option<Inconsistency>,
    /// The heuristics measured with it that it is never below and somewhere above.
    pub dominates: Vec<String>,
    /// Its values and search cost at each distance that it was measured at.
    pub by_distance: Vec<AtDistance>,
    /// How many boards have each distance and rounded-up estimate.
    #[serde(skip)]
    pub(crate) spread: BTreeMap<(u32, u16), u64>,
}

/// A board on which a heuristic is above the distance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// Its distance.
    pub distance: u32,
    /// The heuristic's value.
    pub estimate: f64,
}

/// A move across which a heuristic falls by more than 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The board with the higher estimate.
    pub board: Board,
    /// Its distance.
    pub distance: u32,
    /// Its estimate.
    pub estimate: f64,
    /// The board one move away.
    pub neighbour: Board,
    /// That board's estimate.
    pub neighbour_estimate: f64,
}

/// A heuristic on the boards at one distance. The cost fields are `None` where no search ran.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct AtDistance {
    /// The distance.
    pub distance: u32,
    /// How many boards were measured.
    pub boards: u64,
    /// The mean estimate.
    pub mean: f64,
    /// The least estimate.
    pub min: f64,
    /// The greatest estimate.
    pub max: f64,
    /// How many boards A* solved.
    pub searches: u64,
    /// The mean number of boards expanded.
    pub expanded: Option<f64>,
    /// The mean number of boards generated.
    pub generated: Option<f64>,
    /// The `b` for which `b + b^2 + ... + b^distance` is `generated`.
    pub branching_factor: Option<f64>,
    /// How many of the searches gave a longer solution than the distance.
    pub longer_solutions: Option<u64>,
}

/// The boards that heuristics are measured on. A board's *place* is its position here.
pub struct Domain<'a> {
    pub oracle: Oracle<'a>,
    /// The oracle's numbers, ascending. `None` for every board, so that places are numbers.
    pub numbers: Option<Vec<usize>>,
}

impl Domain<'_> {
    pub fn len(&self) -> usize {
        self.numbers.as_ref().map_or(self.oracle.boards.len(), Vec::len)
    }

    fn number(&self, place: usize) -> usize {
        self.numbers.as_ref().map_or(place, |numbers| numbers[place])
    }

    pub fn place(&self, number: usize) -> Option<usize> {
        self.numbers.as_ref().map_or(Some(number), |numbers| numbers.binary_search(&number).ok())
    }

    fn distance(&self, place: usize) -> u32 {
        self.oracle.distances[self.number(place)].into()
    }

    pub fn board(&self, place: usize) -> Board {
        self.oracle.boards.board(self.number(place))
    }

    /// The neighbours with higher numbers, so that each pair comes once.
    fn later_neighbours(&self, place: usize) -> impl Iterator<Item = usize> {
        let number = self.number(place);
        let later = self.oracle.boards.neighbours(number).filter(move |&other| other > number);
        later.filter_map(|other| self.place(other))
    }

    /// Whether `place` is nearer the goal than `known`, or as near and smaller as written.
    fn is_shallower(&self, place: usize, known: Option<(u32, &Board)>) -> bool {
        let distance = self.distance(place);
        known.is_none_or(|(least, board)| distance < least || distance == least && self.board(place) < *board)
    }
}

/// `values` go by place, and are NaN where the heuristic has none.
pub fn measure_quality(name: String, values: &[f64], domain: &Domain) -> Quality {
    let mut quality = Quality { name, ..Quality::default() };
    let mut rows =
        vec![AtDistance { min: f64::INFINITY, max: f64::NEG_INFINITY, ..AtDistance::default() }; 256];
    let mut spread = vec![[0u64; 256]; 256];
    for (place, &estimate) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
        let distance = domain.distance(place);
        let row = &mut rows[distance as usize];
        row.distance = distance;
        row.boards += 1;
        row.mean += estimate;
        (row.min, row.max) = (row.min.min(estimate), row.max.max(estimate));
        spread[distance as usize][usize::from(round_up(estimate)).min(255)] += 1;

        let excess = estimate - f64::from(distance);
        quality.exact += u64::from(excess.abs() <= TOLERANCE);
        if excess > TOLERANCE {
            quality.overestimates += 1;
            if domain.is_shallower(
                place,
                quality.first_overestimate.as_ref().map(|first| (first.distance, &first.board)),
            ) {
                quality.first_overestimate =
                    Some(Overestimate { board: domain.board(place), distance, estimate });
            }
        }
        for other in
            domain.later_neighbours(place).filter(|&other| (estimate - values[other]).abs() > 1.0 + TOLERANCE)
        {
            quality.inconsistent_edges += 1;
            let (high, low) = if estimate > values[other] { (place, other) } else { (other, place) };
            if domain.is_shallower(
                high,
                quality.first_inconsistency.as_ref().map(|first| (first.distance, &first.board)),
            ) {
                quality.first_inconsistency = Some(Inconsistency {
                    board: domain.board(high),
                    distance: domain.distance(high),
                    estimate: values[high],
                    neighbour: domain.board(low),
                    neighbour_estimate: values[low],
                });
            }
        }
    }
    rows.retain(|row| row.boards > 0);
    quality.boards = rows.iter().map(|row| row.boards).sum();
    quality.sampled = quality.boards < domain.oracle.boards.len() as u64;
    quality.max = rows.iter().map(|row| row.max).fold(f64::NEG_INFINITY, f64::max);
    quality.mean = rows.iter().map(|row| row.mean).sum::<f64>() / quality.boards as f64;
    let mean_distance = rows.iter().map(|row| (u64::from(row.distance) * row.boards) as f64).sum::<f64>()
        / quality.boards as f64;
    quality.mean_error = mean_distance - quality.mean;
    quality.correlation = correlation(values, domain, quality.mean, mean_distance);
    rows.iter_mut().for_each(|row| row.mean /= row.boards as f64);
    quality.by_distance = rows;
    let cells = (0..).zip(&spread).flat_map(|(distance, row)| {
        (0..).zip(row).map(move |(estimate, &count)| ((distance, estimate), count))
    });
    quality.spread = cells.filter(|&(_, count)| count > 0).collect();
    quality
}

fn correlation(values: &[f64], domain: &Domain, mean: f64, mean_distance: f64) -> Option<f64> {
    let (mut both, mut estimates, mut distances) = (0.0, 0.0, 0.0);
    for (place, value) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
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
