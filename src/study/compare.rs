//! What each algorithm and heuristic costs on the same boards.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::bounds::count_within;
use crate::{
    Algorithm, Board, Error, Heuristic, Limit, Result, Search, Searcher, Solver, error::unless_limited,
    monitor::Instant, parallel, puzzle::Scale, solver::branching_factor,
};

/// The outcome of [`Solver::compare`]. It displays as a table, and [`to_html`](Comparison::to_html) makes a page.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// Each search of the first board, then of the second, and so on.
    pub runs: Vec<SearchRun>,
    pub(crate) scale: Scale,
}

/// One search of one board. The counts are `None` if it reached a limit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchRun {
    /// The board.
    pub board: Board,
    /// Its distance, unless finding that reached a limit.
    pub distance: Option<u32>,
    /// The algorithm.
    #[serde(serialize_with = "as_text")]
    pub algorithm: Algorithm,
    /// The heuristic's name, if the algorithm uses one.
    pub heuristic: Option<String>,
    /// What the heuristic is multiplied by.
    pub weight: f64,
    /// Whether it takes shortcuts, so that its counts are not the textbook's.
    pub shortcuts: bool,
    /// How many moves its solution has.
    pub length: Option<u32>,
    /// What they cost.
    pub cost: Option<u64>,
    /// Whether that is the distance, by design or by luck.
    pub optimal: bool,
    /// How many boards it expanded.
    pub expanded: Option<u64>,
    /// How many successors it made.
    pub generated: Option<u64>,
    /// The `b` for which `b + b^2 + ... + b^depth` is that number.
    pub branching_factor: Option<f64>,
    /// The most nodes that waited at one time.
    pub peak_frontier: Option<u64>,
    /// How long it ran, on one core.
    pub seconds: f64,
    /// For A*: what any correct one must expand. See [`Solver::expansion_bounds`].
    pub least_expanded: Option<u64>,
    /// For A*: what any correct one may expand.
    pub most_expanded: Option<u64>,
    /// The limit that it reached.
    #[serde(serialize_with = "as_limit_name")]
    pub limit: Option<Limit>,
}

/// One search on the boards at one distance. Each mean is over the boards that it solved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchMean {
    /// The distance as a whole cost, or `None` for boards whose distance was not found.
    pub distance: Option<u32>,
    /// How many boards there are.
    pub boards: u64,
    /// How many of them it solved before a limit.
    pub solved: u64,
    /// The algorithm.
    #[serde(serialize_with = "as_text")]
    pub algorithm: Algorithm,
    /// The heuristic's name, if the algorithm uses one.
    pub heuristic: Option<String>,
    /// What the heuristic is multiplied by.
    pub weight: f64,
    /// Whether it takes shortcuts.
    pub shortcuts: bool,
    /// The mean length.
    pub length: Option<f64>,
    /// The mean cost, as a plain number.
    pub cost: Option<f64>,
    /// Whether it solved every board optimally.
    pub optimal: bool,
    /// The mean of boards expanded.
    pub expanded: Option<f64>,
    /// The mean of successors made.
    pub generated: Option<f64>,
    /// The mean branching factor.
    pub branching_factor: Option<f64>,
    /// The mean peak of the frontier.
    pub peak_frontier: Option<f64>,
    /// The mean time.
    pub seconds: Option<f64>,
    /// For A*: the mean of what it must expand.
    pub least_expanded: Option<f64>,
    /// For A*: the mean of what it may expand.
    pub most_expanded: Option<f64>,
    /// The first limit that it reached.
    #[serde(serialize_with = "as_limit_name")]
    pub limit: Option<Limit>,
}

fn as_text<S: Serializer>(algorithm: &Algorithm, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(algorithm)
}

fn as_limit_name<S: Serializer>(limit: &Option<Limit>, serializer: S) -> Result<S::Ok, S::Error> {
    limit.map(Limit::name).serialize(serializer)
}

impl Search {
    /// A copy of these options for each algorithm, and for each heuristic if the algorithm uses one.
    /// No algorithms means the seven usual ones, and no heuristics means misplaced tiles and Manhattan.
    pub fn for_each_of(&self, algorithms: &[Algorithm], heuristics: &[Heuristic]) -> Vec<Search> {
        use Algorithm::*;
        let all = [BreadthFirst, DepthFirst, IterativeDeepening, UniformCost, Greedy, AStar, IdaStar];
        let usual = [Heuristic::Misplaced, Heuristic::Manhattan];
        let heuristics = if heuristics.is_empty() { &usual } else { heuristics };
        let searches = |&algorithm: &Algorithm| {
            let search = self.clone().algorithm(algorithm);
            let guided = heuristics.iter().map(|heuristic| search.clone().heuristic(heuristic.clone()));
            if algorithm.is_informed() { guided.collect() } else { vec![search] }
        };
        if algorithms.is_empty() { &all } else { algorithms }.iter().flat_map(searches).collect()
    }

    /// A copy of these options for each weight, if their algorithm takes one and any is given.
    pub fn for_each_weight(self, weights: &[f64]) -> Vec<Search> {
        match self.algorithm.is_some_and(Algorithm::takes_weight) && !weights.is_empty() {
            true => weights.iter().map(|&weight| self.clone().weight(weight)).collect(),
            false => vec![self],
        }
    }
}

impl Solver {
    /// Runs each search on each solvable board. A search that reaches a limit is a run that says so.
    ///
    /// ```
    /// use taquin::{Algorithm, Search, Solver};
    ///
    /// let searches = Search::default().for_each_of(&[Algorithm::BreadthFirst, Algorithm::AStar], &[]);
    /// let runs = Solver::default().compare(&["813402765".parse()?], &searches)?.runs;
    /// assert!(runs.iter().all(|run| run.length == Some(14)));
    /// assert!(runs[0].expanded > runs[1].expanded && runs[1].expanded > runs[2].expanded);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn compare(&self, boards: &[Board], searches: &[Search]) -> Result<Comparison> {
        self.compare_as_it_goes(boards, searches, &|_| {})
    }

    /// `tell` is given a board's runs so far, after each one.
    #[doc(hidden)]
    pub fn compare_as_it_goes(
        &self,
        boards: &[Board],
        searches: &[Search],
        tell: &(dyn Fn(&Comparison) + Sync),
    ) -> Result<Comparison> {
        // Times compare only if no search has more cores than another.
        let on_one_core = self.for_goal(self.goal().clone()).with_threads(1);
        let searchers =
            searches.iter().map(|search| on_one_core.searcher(search)).collect::<Result<Vec<_>>>()?;
        let runs_of = |board: &Board| -> Result<Vec<SearchRun>> {
            let distance = match self.distance(board) {
                Ok(None) => return Ok(Vec::new()),
                distance => unless_limited(distance)?.flatten(),
            };
            let mut so_far = Comparison { runs: Vec::new(), scale: self.rules().scale };
            for searcher in &searchers {
                so_far.runs.push(run(searcher, board, distance)?);
                tell(&so_far);
            }
            Ok(so_far.runs)
        };
        let has_users_code = searchers.iter().any(|searcher| !searcher.heuristic().is_built_in());
        let threads = if has_users_code { 1 } else { self.control.threads() };
        let (mut runs, mut done) = (Vec::new(), 0);
        parallel::try_in_order(threads, boards.iter(), runs_of, |more| {
            runs.extend(more?);
            done += 1;
            self.control.advance("comparing", done, boards.len())
        })?;
        Ok(Comparison { runs, scale: self.rules().scale })
    }
}

fn run(searcher: &Searcher, board: &Board, distance: Option<u32>) -> Result<SearchRun> {
    let started = Instant::now();
    let (solution, limit) = match searcher.solve(board) {
        Err(Error::Limit { limit, .. }) => (None, Some(limit)),
        solved => (solved?, None),
    };
    let seconds = started.elapsed().as_secs_f64();
    let (algorithm, solution) = (searcher.algorithm(), solution.as_ref());
    let length = solution.map(|found| found.moves().len() as u32);
    let cost = solution.map(|found| found.cost());
    let bounds = match cost.filter(|_| searcher.has_expansion_bounds()) {
        Some(distance) => unless_limited(count_within(searcher, board, distance as u32))?,
        None => None,
    };
    Ok(SearchRun {
        board: board.clone(),
        distance,
        algorithm,
        heuristic: algorithm.is_informed().then(|| searcher.heuristic().to_string()),
        weight: searcher.weight(),
        shortcuts: searcher.takes_shortcuts(),
        length,
        cost,
        branching_factor: solution.and_then(|found| match found.counts() {
            Some(counts) => counts.branching_factor,
            None => branching_factor(found.generated() as f64, length?),
        }),
        optimal: cost.is_some() && (cost == distance.map(u64::from) || searcher.is_optimal()),
        expanded: solution.map(|found| found.expanded()),
        generated: solution.map(|found| found.generated()),
        peak_frontier: solution.map(|found| found.peak_frontier()),
        seconds,
        least_expanded: bounds.as_ref().map(|bounds| *bounds.start()),
        most_expanded: bounds.map(|bounds| *bounds.end()),
        limit,
    })
}

impl Comparison {
    /// The means of each search at each distance, nearest first.
    pub fn by_distance(&self) -> Vec<SearchMean> {
        let mut searches = Vec::new();
        let mut groups: BTreeMap<_, Vec<&SearchRun>> = BTreeMap::new();
        for run in &self.runs {
            let search = (run.algorithm, &run.heuristic, run.weight);
            if !searches.contains(&search) {
                searches.push(search);
            }
            let place = searches.iter().position(|known| *known == search);
            groups
                .entry((run.distance.map_or(u32::MAX, |units| self.scale.level(units)), place))
                .or_default()
                .push(run);
        }
        groups.values().map(|runs| SearchMean::of(runs, self.scale)).collect()
    }
}

impl SearchMean {
    pub(crate) fn of(runs: &[&SearchRun], scale: Scale) -> SearchMean {
        let solved = || runs.iter().filter(|run| run.limit.is_none());
        let mean = |value: &dyn Fn(&SearchRun) -> Option<f64>| {
            let (sum, count) = (solved().map(|run| value(run)).sum::<Option<f64>>()?, solved().count());
            (count > 0).then(|| sum / count as f64)
        };
        let mean_count = |count: fn(&SearchRun) -> Option<u64>| mean(&|run| Some(count(run)? as f64));
        SearchMean {
            distance: runs[0].distance.map(|units| scale.level(units)),
            boards: runs.len() as u64,
            solved: solved().count() as u64,
            algorithm: runs[0].algorithm,
            heuristic: runs[0].heuristic.clone(),
            weight: runs[0].weight,
            shortcuts: runs[0].shortcuts,
            cost: mean(&|run| Some(scale.value(run.cost?))),
            branching_factor: mean(&|run| run.branching_factor),
            length: mean_count(|run| run.length.map(u64::from)),
            optimal: runs.iter().all(|run| run.optimal),
            expanded: mean_count(|run| run.expanded),
            generated: mean_count(|run| run.generated),
            peak_frontier: mean_count(|run| run.peak_frontier),
            seconds: mean(&|run| Some(run.seconds)),
            least_expanded: mean_count(|run| run.least_expanded),
            most_expanded: mean_count(|run| run.most_expanded),
            limit: runs.iter().find_map(|run| run.limit),
        }
    }
}
