//! How close one heuristic's values are to the distances.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Board, puzzle::Scale};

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
    /// How many pairs of neighbours differ by more than the step between them costs. A consistent heuristic has 0.
    pub inconsistent_edges: u64,
    /// The one of those whose higher estimate is on the shallowest board.
    pub first_inconsistency: Option<Inconsistency>,
    /// The heuristics measured with it that it is never below and somewhere above.
    pub dominates: Vec<String>,
    /// The shallowest board that tells it from the heuristic before it.
    pub first_difference: Option<Difference>,
    /// Its values and search cost at each distance that it was measured at.
    pub by_distance: Vec<AtDistance>,
    /// The mean distance of the boards that it was measured on.
    pub mean_distance: f64,
    /// The mean size of its error, whichever the sign.
    pub mean_absolute_error: f64,
    /// The root of the mean squared error.
    pub rms_error: f64,
    /// How often the neighbour with the lowest estimate lies on an optimal path. Ties share the
    /// credit. It is `None` if no board has values for all its neighbours.
    pub best_move_rate: Option<f64>,
    /// How many pairs of neighbours were checked for consistency.
    pub pairs: u64,
    /// How many further boards were tried in a hunt for faults. Only the faults count in the other figures.
    pub hunted: u64,
    /// For a sample: how far its figures can be trusted.
    pub intervals: Option<Intervals>,
    /// How many boards have each distance and rounded-up estimate.
    #[serde(skip)]
    pub(crate) spread: BTreeMap<(u32, u16), u64>,
    #[serde(skip)]
    pub(crate) scale: Scale,
}

/// 95% intervals for a [`Quality`]'s figures, on boards that are drawn as its own were.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Intervals {
    /// For the mean value.
    pub mean: [f64; 2],
    /// For the mean of distance minus estimate.
    pub mean_error: [f64; 2],
    /// For the mean size of the error.
    pub mean_absolute_error: [f64; 2],
    /// For the root of the mean squared error.
    pub rms_error: [f64; 2],
    /// For the share of best moves.
    pub best_move_rate: Option<[f64; 2]>,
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

/// A board to which two heuristics give different values.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The other heuristic.
    pub other: String,
    /// The board.
    pub board: Board,
    /// Its distance.
    pub distance: u32,
    /// This heuristic's value.
    pub estimate: f64,
    /// The other's.
    pub other_estimate: f64,
}

/// A move across which a heuristic falls by more than the move costs.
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
    /// The distance, as a whole cost.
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

impl Quality {
    /// Keeps it if it is the shallowest so far, or as shallow and smaller as written.
    pub(super) fn offer_overestimate(&mut self, found: Overestimate) {
        if self
            .first_overestimate
            .as_ref()
            .is_none_or(|first| (found.distance, &found.board) < (first.distance, &first.board))
        {
            self.first_overestimate = Some(found);
        }
    }

    pub(super) fn offer_inconsistency(&mut self, found: Inconsistency) {
        if self
            .first_inconsistency
            .as_ref()
            .is_none_or(|first| (found.distance, &found.board) < (first.distance, &first.board))
        {
            self.first_inconsistency = Some(found);
        }
    }
}
