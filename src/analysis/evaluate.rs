//! Measures heuristics against the exact distances.

use super::{
    Quality, Sample, Stats,
    cost::measure_cost,
    quality::{Domain, dominates, measure_quality},
    random::Random,
};
use crate::{
    Board, Heuristic, Result, Search, Searcher, Solver,
    error::bad_input,
    heuristic::{Source, round_up},
    parallel,
    solver::Oracle,
};

/// Past this many boards, a seeded sample and its neighbours stand for all.
const MAX_WHOLE: usize = 2_000_000;
const SAMPLED_BOARDS: usize = 50_000;
/// At 12 cells a weak heuristic would fill memory. Rows past this have no search cost.
const MAX_NODES: usize = 5_000_000;

/// The outcome of [`Solver::evaluate`]. It displays as tables, and [`to_html`](Evaluation::to_html) makes a page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The goal that distances are to.
    pub goal: Board,
    /// How those distances are spread.
    pub stats: Stats,
    /// One for each heuristic, in the order given.
    pub heuristics: Vec<Quality>,
    /// The most boards searched at one distance.
    pub(crate) searches: usize,
}

impl Solver {
    /// Measures each heuristic on every board: its error, admissibility, consistency
    /// and dominance. Then runs A* with it on `sample` boards at each distance,
    /// usually 100 (10 past 9 cells). Needs the exact table; at 12 cells it samples.
    ///
    /// ```
    /// use taquin::{Heuristic, Sample, Solver};
    ///
    /// let one = Heuristic::from_fn("one", |_| 1.0);
    /// let evaluation = Solver::default().evaluate(&[Heuristic::Manhattan, one], Sample::of(1))?;
    /// assert_eq!(evaluation.heuristics[0].mean, 14.0);
    /// assert_eq!(evaluation.heuristics[1].overestimates, 1); // the goal itself
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn evaluate(&self, heuristics: &[Heuristic], sample: Sample) -> Result<Evaluation> {
        let oracle = self.oracle()?;
        let stats = self.stats()?;
        let domain = Domain { oracle, numbers: sampled_numbers(oracle, heuristics, sample.seed) };
        let searches = sample.or(if self.goal().size().cells() <= 9 { 100 } else { 10 });
        let chosen: Vec<Vec<usize>> = (0..=stats.diameter)
            .map(|distance| super::sample::at_distance(oracle.distances, distance, searches, sample.seed))
            .collect();

        let (mut qualities, mut all_values) = (Vec::new(), Vec::new());
        for heuristic in heuristics {
            let search = Search::default().heuristic(heuristic.clone()).algorithm(crate::Algorithm::AStar);
            let mut searcher = self.searcher(&search.max_nodes(MAX_NODES))?;
            let values = match heuristic {
                Heuristic::Custom { source, .. } => self.users_values(source, &domain)?,
                _ => self.built_in_values(&searcher, &domain)?,
            };
            let mut quality = measure_quality(heuristic.to_string(), &values, &domain);
            let covers_all = quality.boards == stats.boards;
            if covers_all && !heuristic.is_built_in() {
                searcher.use_values(values.iter().copied().map(round_up).collect());
            }
            if covers_all || heuristic.is_built_in() {
                measure_cost(self, &searcher, &chosen, &mut quality)?;
            }
            qualities.push(quality);
            all_values.push(values);
        }
        for (quality, values) in qualities.iter_mut().zip(&all_values) {
            let beaten = heuristics.iter().zip(&all_values).filter(|(_, others)| dominates(values, others));
            quality.dominates = beaten.map(|(other, _)| other.to_string()).collect();
        }
        Ok(Evaluation { goal: self.goal().clone(), stats, heuristics: qualities, searches })
    }

    /// By place in the domain, with NaN where the source has no value.
    fn users_values(&self, source: &Source, domain: &Domain) -> Result<Vec<f64>> {
        let Some(listed) = source.listed_boards() else {
            let boards: Vec<Board> = (0..domain.len()).map(|place| domain.board(place)).collect();
            return source.estimates(&boards);
        };
        let listed: Vec<&Board> = listed.collect();
        let place =
            |board: &&Board| Some((domain.place(domain.oracle.boards.number(board)?)?, (*board).clone()));
        let (places, boards): (Vec<usize>, Vec<Board>) = listed.iter().filter_map(place).unzip();
        let strays = listed.len() - places.len();
        if places.is_empty() {
            return Err(bad_input!(
                "none of the {strays} boards with a value can reach the goal {}; check the goal and the size",
                self.goal()
            ));
        } else if strays > 0 {
            self.control
                .monitor
                .note(&format!("{strays} boards with a value cannot reach the goal, and are left out"));
        }
        let mut values = vec![f64::NAN; domain.len()];
        places.into_iter().zip(source.estimates(&boards)?).for_each(|(place, value)| values[place] = value);
        Ok(values)
    }

    fn built_in_values(&self, searcher: &Searcher, domain: &Domain) -> Result<Vec<f64>> {
        let task = format!("measuring {}", searcher.heuristic());
        let mut values = Vec::with_capacity(domain.len());
        let estimate = |places: std::ops::Range<usize>| {
            searcher.estimates(&Vec::from_iter(places.map(|place| domain.board(place))))
        };
        parallel::try_in_order(
            self.control.threads(),
            parallel::ranges(domain.len(), 1 << 13),
            estimate,
            |batch| {
                values.extend(batch?);
                self.control.advance(&task, values.len(), domain.len())
            },
        )?;
        Ok(values)
    }
}

/// `None` stands for every board.
fn sampled_numbers(Oracle { boards, .. }: Oracle, heuristics: &[Heuristic], seed: u64) -> Option<Vec<usize>> {
    if boards.len() <= MAX_WHOLE {
        return None;
    }
    let drawn = Random::new(seed, 0).shuffled(boards.len()).take(SAMPLED_BOARDS);
    let mut numbers: Vec<usize> =
        drawn.flat_map(|number| boards.neighbours(number).chain([number])).collect();
    for heuristic in heuristics {
        if let Heuristic::Custom { source, .. } = heuristic {
            numbers.extend(
                source.listed_boards().into_iter().flatten().filter_map(|board| boards.number(board)),
            );
        }
    }
    numbers.sort_unstable();
    numbers.dedup();
    Some(numbers)
}
