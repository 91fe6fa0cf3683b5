//! Every built-in heuristic's value for one board.

use serde::{Serialize, Serializer};

use crate::{Board, Heuristic, Result, Solver, error::unless_limited, solver::PlainNumber};

/// A board's estimates beside its distance. It displays with the working, tile by tile.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimates {
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// Its distance, unless it has none or the search for it reached a limit.
    pub distance: Option<u32>,
    /// The value of each built-in heuristic that covers the board, by name, weakest first.
    #[serde(serialize_with = "as_map")]
    pub estimates: Vec<(String, f64)>,
    #[serde(skip)]
    pub(crate) board: Board,
    #[serde(skip)]
    pub(crate) goal: Board,
    #[serde(skip)]
    pub(crate) scale: crate::puzzle::Scale,
}

fn as_map<S: Serializer>(values: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, PlainNumber(*value))))
}

impl Estimates {
    /// The value of one heuristic.
    pub fn of(&self, heuristic: &Heuristic) -> Option<f64> {
        let name = heuristic.to_string();
        self.estimates.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }
}

impl Solver {
    /// What each built-in heuristic makes of a board. An unsolvable board gets those that need no table.
    ///
    /// ```
    /// use taquin::{Heuristic, Solver};
    ///
    /// let estimates = Solver::default().estimate(&"867254301".parse()?)?;
    /// assert_eq!((estimates.of(&Heuristic::Manhattan), estimates.distance), (Some(21.0), Some(31)));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn estimate(&self, board: &Board) -> Result<Estimates> {
        let solvable = self.is_solvable(board)?;
        let mut estimates = Vec::new();
        for searcher in self.built_in_searchers()? {
            let heuristic = searcher.heuristic();
            if solvable
                || !matches!(heuristic, Heuristic::WalkingDistance | Heuristic::Pattern | Heuristic::Table)
            {
                estimates.push((heuristic.to_string(), searcher.estimates(std::slice::from_ref(board))?[0]));
            }
        }
        let distance = unless_limited(self.distance(board))?.flatten();
        Ok(Estimates {
            solvable,
            distance,
            estimates,
            board: board.clone(),
            goal: self.goal().clone(),
            scale: self.rules().scale,
        })
    }
}
