//! Measures heuristics against the exact distances.

mod cost;
mod domain;
mod hunt;
mod measure;
mod quality;

use domain::{Domain, Listed};
pub use quality::{AtDistance, Difference, Inconsistency, Intervals, Overestimate, Quality};

use super::{Count, Population, Sample, Stats, labelled::Drawing};
use crate::{
    Algorithm, Board, Heuristic, Result, Search, Searcher, Solver, Split,
    error::bad_input,
    heuristic::{UserFunction, round_up},
    parallel,
    play::{at_distance, check_count},
    random::Random,
    solver::Oracle,
};

/// Past this many boards of a table, a seeded sample and its neighbours stand for all.
const MAX_WHOLE: usize = 2_000_000;
const SAMPLED_BOARDS: usize = 50_000;
/// A sample with no table has about this many distances, and this many boards at each.
const SAMPLED_DISTANCES: usize = 60;
const USUAL_PER_DISTANCE: usize = 15;
/// Other rules have slower searches, and may have hundreds of distances. So all of those share this many boards.
const SEARCHES_UNDER_RULES: usize = 300;

/// The outcome of [`Solver::evaluate`]. It displays as tables, and `to_html` makes a page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The goal that distances are to.
    pub goal: Board,
    /// How those distances are spread: over every board if the exact table was used, else over those measured.
    pub stats: Stats,
    /// One for each heuristic, in the order given.
    pub heuristics: Vec<Quality>,
    /// Whether every heuristic was measured on the same boards. If not, their figures do not compare.
    pub same_boards: bool,
    pub(crate) origin: Origin,
    /// The most boards searched at one distance.
    pub(crate) searches: usize,
}

/// Where an evaluation's boards came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Table,
    Drawn,
    Given,
}

impl Solver {
    /// Measures each heuristic: its error, admissibility, consistency and dominance. Then runs A*
    /// with it on `sample` boards at each distance, usually 100 (10 past 9 cells).
    ///
    /// With an exact table it measures every board, or at 12 cells a sample. Without one it draws about
    /// `sample` boards at each distance, usually 15, and hunts for the faults of your own functions. If
    /// some heuristics are lists of values, it takes their boards instead. To name the boards, pass
    /// [`sample.among(boards)`](Sample::among).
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
    pub fn evaluate<'a>(
        &self,
        heuristics: &[Heuristic],
        sample: impl Into<Population<'a>>,
    ) -> Result<Evaluation> {
        let Population { boards, sample } = sample.into();
        match boards {
            Some(boards) => self.evaluate_given(heuristics, boards, sample),
            None => self.evaluate_chosen(heuristics, sample),
        }
    }

    fn evaluate_chosen(&self, heuristics: &[Heuristic], sample: Sample) -> Result<Evaluation> {
        let mut listed: Vec<Board> = heuristics.iter().filter_map(listed_boards).flatten().cloned().collect();
        if self.has_table()? {
            let oracle = self.oracle()?;
            let domain = Domain::Numbered(oracle, sampled_numbers(oracle, &listed, sample.seed));
            return self.evaluate_domain(heuristics, &domain, Origin::Table, sample);
        } else if !listed.is_empty() {
            listed.sort_unstable();
            return self.evaluate_given(heuristics, &listed, sample);
        } else if sample.count == Count::All {
            return Err(bad_input!("{} has too many boards to measure them all", self.goal().size()));
        }
        self.searchers_for(heuristics)?;
        let count = sample.or(USUAL_PER_DISTANCE).saturating_mul(SAMPLED_DISTANCES);
        check_count(count, self.goal().size())?;
        // One board from each path keeps them independent, as the intervals assume.
        let drawing = Drawing {
            split: Split::All,
            count,
            distances: 0..=u32::MAX,
            seed: sample.seed,
            per_path: 1,
            has_deep_starts: false,
        };
        let drawn = Listed::of(self.sample_from_paths(&drawing)?).with_neighbours(self)?;
        self.evaluate_domain(heuristics, &Domain::Listed(drawn), Origin::Drawn, sample)
    }

    fn evaluate_given(
        &self,
        heuristics: &[Heuristic],
        boards: &[Board],
        sample: Sample,
    ) -> Result<Evaluation> {
        self.searchers_for(heuristics)?;
        let mut given = Listed::label(self, boards)?;
        if heuristics.iter().any(|heuristic| listed_boards(heuristic).is_none()) {
            given = given.with_neighbours(self)?;
        }
        let domain = Domain::Listed(given);
        if domain.measured() == 0 {
            return Err(bad_input!(
                "none of the {} boards has a known distance to the goal {}",
                boards.len(),
                self.goal()
            ));
        }
        self.evaluate_domain(heuristics, &domain, Origin::Given, sample)
    }

    /// Those of [`Heuristic::standard`] that cover this size with the tables at hand.
    pub fn standard_heuristics(&self) -> Result<Vec<Heuristic>> {
        let names = Vec::from_iter(
            self.built_in_searchers()?.iter().map(|searcher| searcher.heuristic().to_string()),
        );
        Ok(Heuristic::standard()
            .into_iter()
            .filter(|heuristic| names.contains(&heuristic.to_string()))
            .collect())
    }

    /// Fails for a heuristic that does not cover this size, before any board is labelled.
    fn searchers_for(&self, heuristics: &[Heuristic]) -> Result<Vec<Searcher>> {
        // A weak heuristic would fill memory. No cost is given from the distance where A* reaches this.
        let max_nodes = if self.numbering().is_some() { 5_000_000 } else { 200_000 };
        let search = Search::default().algorithm(Algorithm::AStar).max_nodes(max_nodes);
        heuristics
            .iter()
            .map(|heuristic| self.searcher(&search.clone().heuristic(heuristic.clone())))
            .collect()
    }

    fn evaluate_domain(
        &self,
        heuristics: &[Heuristic],
        domain: &Domain,
        origin: Origin,
        sample: Sample,
    ) -> Result<Evaluation> {
        let stats = match origin {
            Origin::Table => self.stats()?,
            _ => Stats::of(
                (0..domain.measured()).map(|place| (domain.board(place), domain.distance(place))).collect(),
                self.rules().scale,
            ),
        };
        let searches = sample.or(match self.rules().are_usual() {
            true if self.goal().size().cells() <= 9 => 100,
            true => 10,
            false => {
                SEARCHES_UNDER_RULES.div_ceil(stats.histogram.iter().filter(|&&boards| boards > 0).count())
            }
        });
        let chosen = boards_to_search(domain, &stats, searches, sample.seed);
        let draws = match domain {
            Domain::Numbered(_, numbers) => numbers.as_ref().map(|_| SAMPLED_BOARDS),
            Domain::Listed(_) => Some(domain.measured()),
        };

        let (mut qualities, mut all_values) = (Vec::new(), Vec::new());
        for (heuristic, mut searcher) in heuristics.iter().zip(self.searchers_for(heuristics)?) {
            let source = if let Heuristic::Custom { source, .. } = heuristic { Some(source) } else { None };
            let mut values = match source {
                Some(source) => self.users_values(source, domain, origin)?,
                None => self.built_in_values(&searcher, domain)?,
            };
            let mut quality = measure::measure(heuristic.to_string(), &values, domain, self.rules(), draws);
            match source {
                Some(source) if origin == Origin::Drawn => {
                    hunt::hunt(self, source, domain, stats.diameter, sample.seed, &mut quality)?
                }
                Some(_) if !quality.sampled && self.rules().are_usual() => {
                    searcher.use_values(values.iter().copied().map(round_up).collect())
                }
                _ => {}
            }
            if source.is_none() || !quality.sampled {
                cost::measure_cost(self, &searcher, &chosen, &mut quality)?;
            }
            values.truncate(domain.measured());
            qualities.push(quality);
            all_values.push(values);
        }
        for (quality, values) in qualities.iter_mut().zip(&all_values) {
            let beaten =
                heuristics.iter().zip(&all_values).filter(|(_, others)| measure::dominates(values, others));
            quality.dominates = beaten.map(|(other, _)| other.to_string()).collect();
        }
        for (at, pair) in all_values.windows(2).enumerate() {
            qualities[at + 1].first_difference =
                measure::first_difference(&pair[1], (&qualities[at].name, &pair[0]), domain);
        }
        let have_same_boards =
            |pair: &[Vec<f64>]| pair[0].iter().zip(&pair[1]).all(|(a, b)| a.is_nan() == b.is_nan());
        let same_boards = all_values.windows(2).all(have_same_boards);
        Ok(Evaluation {
            goal: self.goal().clone(),
            stats,
            heuristics: qualities,
            same_boards,
            origin,
            searches,
        })
    }

    /// By place in the domain, with NaN where the source has no value.
    fn users_values(&self, source: &UserFunction, domain: &Domain, origin: Origin) -> Result<Vec<f64>> {
        let Some(listed) = source.listed_boards() else {
            return source.estimates(&Vec::from_iter((0..domain.len()).map(|place| domain.board(place))));
        };
        let listed: Vec<&Board> = listed.collect();
        let place = |board: &&Board| Some((domain.place(board)?, (*board).clone()));
        let (places, boards): (Vec<usize>, Vec<Board>) = listed.iter().filter_map(place).unzip();
        let strays = listed.len() - places.len();
        if places.iter().all(|&place| place >= domain.measured()) {
            let fault = if origin == Origin::Table {
                "can reach the goal"
            } else {
                "is among those measured, for the goal"
            };
            return Err(bad_input!(
                "none of the {} boards with a value {fault} {}; check the goal and the size",
                listed.len(),
                self.goal()
            ));
        } else if strays > 0 && origin == Origin::Table {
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

fn listed_boards(heuristic: &Heuristic) -> Option<impl Iterator<Item = &Board>> {
    if let Heuristic::Custom { source, .. } = heuristic { source.listed_boards() } else { None }
}

/// `None` stands for every board.
fn sampled_numbers(Oracle { boards, .. }: Oracle, listed: &[Board], seed: u64) -> Option<Vec<usize>> {
    if boards.len() <= MAX_WHOLE {
        return None;
    }
    let drawn = Random::new(seed, 0).shuffled(boards.len()).take(SAMPLED_BOARDS);
    let mut numbers: Vec<usize> = drawn
        .flat_map(|number| boards.neighbours(number).into_iter().map(|(next, _)| next).chain([number]))
        .collect();
    numbers.extend(listed.iter().filter_map(|board| boards.number(board)));
    numbers.sort_unstable();
    numbers.dedup();
    Some(numbers)
}

/// By distance: up to `count` boards for A* to solve.
fn boards_to_search(domain: &Domain, stats: &Stats, count: usize, seed: u64) -> Vec<Vec<Board>> {
    let at = |distance: u32| match domain {
        _ if stats.histogram[distance as usize] == 0 => Vec::new(),
        Domain::Numbered(oracle, _) => at_distance(oracle.levels, distance, seed)
            .take(count)
            .map(|number| oracle.boards.board(number))
            .collect(),
        Domain::Listed(_) => {
            let places =
                (0..domain.measured()).filter(|&place| stats.scale.level(domain.distance(place)) == distance);
            places.take(count).map(|place| domain.board(place)).collect()
        }
    };
    (0..=stats.last_level()).map(at).collect()
}
