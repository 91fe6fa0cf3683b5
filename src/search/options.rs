//! How the caller wants a board solved.

use std::{fmt, str::FromStr};

use super::Algorithm;
use crate::{
    Error, Heuristic, Move, Result,
    error::{bad_input, excerpt},
};

/// The order in which a search tries the blank's moves. Parses from and displays as `UDLR`, the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order(pub(crate) [Move; 4]);

impl Default for Order {
    fn default() -> Order {
        Order(Move::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_iter(self.0.map(Move::letter)))
    }
}

impl FromStr for Order {
    type Err = Error;

    /// Reads `LRUD`, `l,r,u,d` or `left right up down`.
    fn from_str(text: &str) -> Result<Order> {
        let words = [("UP", "U"), ("DOWN", "D"), ("LEFT", "L"), ("RIGHT", "R")];
        let letters =
            words.iter().fold(text.to_uppercase(), |text, (word, letter)| text.replace(word, letter));
        let place = |step: &Move| letters.find(step.letter());
        let mut moves = Move::ALL;
        moves.sort_by_key(place);
        if place(&moves[0]).is_some() && letters.chars().filter(|c| c.is_alphanumeric()).count() == 4 {
            return Ok(Order(moves));
        }
        Err(bad_input!("`{}` is no order of moves; give U, D, L and R once each, as in LRUD", excerpt(text)))
    }
}

/// Which of the nodes with the least priority is expanded first. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one that was queued last.
    #[default]
    Last,
    /// The one that was queued first.
    First,
    /// The one with the greatest g, and of those the one that was queued last.
    Deepest,
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["last", "first", "deepest"][*self as usize])
    }
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Ties> {
        match text.trim().to_lowercase().as_str() {
            "last" | "lifo" => Ok(Ties::Last),
            "first" | "fifo" => Ok(Ties::First),
            "deepest" => Ok(Ties::Deepest),
            _ => Err(bad_input!(
                "no rule for ties is called `{}`; there are last, first and deepest",
                excerpt(text)
            )),
        }
    }
}

/// When a node is tested for the goal. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalTest {
    /// As it leaves the frontier.
    #[default]
    Expansion,
    /// As it is made. Of the best-first searches, only breadth-first search is then sure to be optimal.
    Generation,
}

impl fmt::Display for GoalTest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["expansion", "generation"][*self as usize])
    }
}

impl FromStr for GoalTest {
    type Err = Error;

    fn from_str(text: &str) -> Result<GoalTest> {
        let named = |test: &GoalTest| test.to_string().eq_ignore_ascii_case(text.trim());
        [GoalTest::Expansion, GoalTest::Generation].into_iter().find(named).ok_or_else(|| {
            bad_input!("no goal test is called `{}`; there are expansion and generation", excerpt(text))
        })
    }
}

/// Options for [`Solver::searcher`](crate::Solver::searcher). The default is the fastest optimal way.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) weight: f64,
    pub(crate) max_nodes: Option<usize>,
    pub(crate) order: Option<Order>,
    pub(crate) ties: Option<Ties>,
    pub(crate) width: Option<usize>,
    pub(crate) batch: Option<usize>,
    pub(crate) depth_limit: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) goal_test: GoalTest,
    pub(crate) closed_set: bool,
    pub(crate) counts: bool,
    /// Ends IDA* after about this many expansions, with no look at the clock.
    pub(crate) max_expanded: Option<u64>,
}

impl Default for Search {
    fn default() -> Search {
        Search {
            algorithm: None,
            heuristic: None,
            weight: 1.0,
            max_nodes: None,
            order: None,
            ties: None,
            width: None,
            batch: None,
            depth_limit: None,
            seed: None,
            goal_test: GoalTest::Expansion,
            closed_set: true,
            counts: false,
            max_expanded: None,
        }
    }
}

impl Search {
    /// The default is A* for sizes with an exact table and for weighted searches, else IDA*.
    pub fn algorithm(self, algorithm: Algorithm) -> Search {
        Search { algorithm: Some(algorithm), ..self }
    }

    /// The default is the strongest at hand: the table, pattern databases, or linear conflict.
    /// For a greedy search it is Manhattan.
    pub fn heuristic(self, heuristic: Heuristic) -> Search {
        Search { heuristic: Some(heuristic), ..self }
    }

    /// Multiplies the heuristic by 1 to 100. Solutions are then at most this many times optimal. A* finds them
    /// sooner, and so does IDA* with a small weight. With a large one it wanders in circles, and is far slower.
    pub fn weight(self, weight: f64) -> Search {
        Search { weight, ..self }
    }

    /// The most nodes that a best-first search may hold. The default keeps one search under 2 GB.
    pub fn max_nodes(self, max_nodes: usize) -> Search {
        Search { max_nodes: Some(max_nodes), ..self }
    }

    /// The order in which successors are made, on your own board. With this set, IDA* keeps to
    /// the textbook's steps even with pattern databases, where it could be faster.
    pub fn order(self, order: Order) -> Search {
        Search { order: Some(order), ..self }
    }

    /// How A*, uniform-cost and greedy search choose among nodes of equal priority.
    pub fn ties(self, ties: Ties) -> Search {
        Search { ties: Some(ties), ..self }
    }

    /// Solves any solvable board at once, though perhaps not in the fewest moves. It builds no tables
    /// and has no time limit.
    ///
    /// It gives an optimal solution where that is as quick, and otherwise that of [`Algorithm::Beam`].
    ///
    /// ```
    /// use taquin::{Goal, Search, Size, Solver};
    ///
    /// let solver = Solver::new(Goal::BlankLast.board(Size::new(5, 5)?)?);
    /// let board = Goal::BlankFirst.board(Size::new(5, 5)?)?;
    /// let solution = solver.searcher(&Search::default().fast())?.solve(&board)?.unwrap();
    /// assert_eq!(solution.path().last().as_ref(), Some(solver.goal()));
    /// assert!(solution.lower_bound() <= Some(solution.moves().len() as u32));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn fast(self) -> Search {
        self.algorithm(Algorithm::Beam)
    }

    /// A [`fast`](Search::fast) search that keeps this many boards of each depth, or a local beam of this many. A wider one takes
    /// longer and finds shorter solutions, and the result is the same on every machine.
    /// The default takes about a tenth of a second, and a width that needs over 2 GB is refused.
    /// If a wider search than that reaches the solver's timeout, the default one answers in its place.
    pub fn width(self, width: usize) -> Search {
        Search { width: Some(width), algorithm: self.algorithm.or(Some(Algorithm::Beam)), ..self }
    }

    /// With your own heuristic: A* expands this many nodes at a time, at least one, and asks about all
    /// their successors in one call. Estimates are then used as they are, and not rounded up.
    pub fn batch(self, nodes: usize) -> Search {
        Search { batch: Some(nodes.max(1)), ..self }
    }

    /// How deep [`Algorithm::DepthLimited`] goes. It needs this, and is the default with it.
    pub fn depth_limit(self, depth: u32) -> Search {
        Search { depth_limit: Some(depth), ..self }
    }

    /// The seed of a local search's random choices. Without one, ties go to the first successor.
    pub fn seed(self, seed: u64) -> Search {
        Search { seed: Some(seed), ..self }
    }

    /// When a best-first search tests for the goal.
    pub fn goal_test(self, goal_test: GoalTest) -> Search {
        Search { goal_test, ..self }
    }

    /// Without a closed set, a best-first search is a tree search: it meets boards again and again.
    pub fn closed_set(self, closed_set: bool) -> Search {
        Search { closed_set, ..self }
    }

    /// Whether to keep the further [`Counts`](crate::Counts). The search then takes no shortcuts, and is slower.
    pub fn counts(self, counts: bool) -> Search {
        Search { counts, ..self }
    }

    /// Whether only the answer matters, and not the search that gives it.
    pub(crate) fn is_left_to_us(&self) -> bool {
        self.algorithm.is_none() && self.heuristic.is_none() && !self.counts
    }

    /// The options that are set, but mean nothing to `algorithm`, by the names of their methods.
    pub(crate) fn ignored_by(&self, algorithm: Algorithm) -> Vec<&'static str> {
        let is_beam = algorithm == Algorithm::Beam;
        let options = [
            ("heuristic", self.heuristic.is_some() && !algorithm.is_informed()),
            ("weight", self.weight != 1.0 && !algorithm.takes_weight()),
            (
                "max_nodes",
                self.max_nodes.is_some()
                    && !(algorithm.is_best_first()
                        || matches!(algorithm, Algorithm::Bidirectional | Algorithm::LocalBeam)),
            ),
            ("order", self.order.is_some() && is_beam),
            (
                "batch",
                self.batch.is_some()
                    && (algorithm != Algorithm::AStar
                        || self.heuristic.as_ref().is_none_or(Heuristic::is_built_in)),
            ),
            ("width", self.width.is_some() && !is_beam && algorithm != Algorithm::LocalBeam),
            ("depth_limit", self.depth_limit.is_some() && algorithm != Algorithm::DepthLimited),
            ("seed", self.seed.is_some() && !algorithm.is_local()),
            ("goal_test", self.goal_test != GoalTest::Expansion && !algorithm.is_best_first()),
            ("closed_set", !self.closed_set && !algorithm.is_best_first()),
            ("counts", self.counts && is_beam),
            ("ties", self.ties.is_some() && !algorithm.has_ties()),
        ];
        options.into_iter().filter(|&(_, ignored)| ignored).map(|(name, _)| name).collect()
    }

    pub(crate) fn validate(&self) -> Result<()> {
        const DEEPEST: u32 = 100_000;
        if self.algorithm == Some(Algorithm::DepthLimited) && self.depth_limit.is_none() {
            return Err(bad_input!("a depth-limited search needs a depth limit"));
        } else if self.depth_limit > Some(DEEPEST) {
            return Err(bad_input!("the depth limit must be at most {DEEPEST}"));
        } else if self.width == Some(0) {
            return Err(bad_input!("the width must be at least 1"));
        } else if (1.0..=100.0).contains(&self.weight) {
            return Ok(());
        }
        Err(bad_input!("the weight must be from 1 to 100, not {}", self.weight))
    }
}
