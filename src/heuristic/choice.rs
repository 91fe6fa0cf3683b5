//! The public name of a heuristic.

use std::{fmt, str::FromStr, sync::Arc};

use super::UserFunction;
use crate::{
    Board, Error, Result,
    error::{bad_input, excerpt},
};

/// An estimate of the moves that a board needs: built in, or your own.
///
/// Every built-in one but `Nilsson` is admissible and consistent, for any goal. Under other rules each is
/// adapted or refused. Each parses from the name that it displays as, such as `linear-conflict` or `pattern:1,2,3,4+5,6,7,8`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Heuristic {
    /// The exact distance, from the table.
    Table,
    /// Always 0, which makes A* a uniform-cost search.
    Zero,
    /// How many tiles are out of place. It also parses from `hamming`.
    Misplaced,
    /// The moves needed if any tile could jump into the blank.
    Gaschnig,
    /// The sum of the tiles' steps from home.
    Manhattan,
    /// Manhattan, plus 2 for each tile that must leave its row or column to let others by.
    LinearConflict,
    /// The moves that sort the tiles into their rows, plus those for columns. Up to 12 cells, and 4x4.
    WalkingDistance,
    /// Additive pattern databases, the strongest at hand. Up to 16 cells, and 5x5 once its tables are built.
    Pattern,
    /// Additive pattern databases for these groups of tiles, which must not overlap.
    Groups(Vec<Vec<u8>>),
    /// Made by [`from_fn`](Heuristic::from_fn), [`from_batch`](Heuristic::from_batch) or
    /// [`from_values`](Heuristic::from_values).
    #[non_exhaustive]
    Custom {
        /// What reports call it.
        name: String,
        #[doc(hidden)]
        source: UserFunction,
    },
    /// The sum of the tiles' straight-line distances from home.
    Euclidean,
    /// How many tiles are out of their row, plus how many are out of their column.
    RowColumn,
    /// Nilsson's sequence score, for a 3x3 goal with its blank in the middle. It overestimates.
    Nilsson,
}

const NAMES: [(&str, Heuristic); 11] = [
    ("zero", Heuristic::Zero),
    ("misplaced", Heuristic::Misplaced),
    ("gaschnig", Heuristic::Gaschnig),
    ("row-column", Heuristic::RowColumn),
    ("euclidean", Heuristic::Euclidean),
    ("manhattan", Heuristic::Manhattan),
    ("linear-conflict", Heuristic::LinearConflict),
    ("walking-distance", Heuristic::WalkingDistance),
    ("pattern", Heuristic::Pattern),
    ("table", Heuristic::Table),
    ("nilsson", Heuristic::Nilsson),
];

impl Heuristic {
    /// Your own function of a board. Values may be fractions; searches round them up.
    pub fn from_fn(name: &str, estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> Heuristic {
        Heuristic::from_batch(name, move |boards| Ok(boards.iter().map(&estimate).collect()))
    }

    /// Your own function from many boards to their values, such as a model.
    /// [`Solver::evaluate`](crate::Solver::evaluate) calls it on the calling thread: once, unless it hunts for faults.
    pub fn from_batch(
        name: &str,
        estimate: impl Fn(&[Board]) -> Result<Vec<f64>> + Send + Sync + 'static,
    ) -> Heuristic {
        Heuristic::Custom { name: name.into(), source: UserFunction::function(Arc::new(estimate)) }
    }

    /// Values worked out beforehand, for all boards or only some.
    /// Fails if a board is given two different values.
    pub fn from_values(name: &str, values: impl IntoIterator<Item = (Board, f64)>) -> Result<Heuristic> {
        Ok(Heuristic::Custom { name: name.into(), source: UserFunction::values(values)? })
    }

    /// The built-in heuristics that are worth comparing, weakest first.
    pub fn standard() -> Vec<Heuristic> {
        use Heuristic::*;
        Heuristic::built_in().filter(|one| !matches!(one, Zero | Euclidean | RowColumn | Nilsson)).collect()
    }

    pub(crate) fn built_in() -> impl Iterator<Item = Heuristic> {
        NAMES.into_iter().map(|(_, heuristic)| heuristic)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        !matches!(self, Heuristic::Custom { .. })
    }

    /// Whether it is known never to overestimate.
    pub(crate) fn is_admissible(&self) -> bool {
        !matches!(self, Heuristic::Custom { .. } | Heuristic::Nilsson)
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Heuristic::Custom { name, .. } => f.pad(name),
            Heuristic::Groups(groups) => {
                let group = |tiles: &Vec<u8>| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
                write!(f, "pattern:{}", groups.iter().map(group).collect::<Vec<_>>().join("+"))
            }
            plain => {
                let same = |other| std::mem::discriminant(other) == std::mem::discriminant(plain);
                f.pad(NAMES.iter().find(|(_, named)| same(named)).map_or("", |(name, _)| name))
            }
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Heuristic> {
        let name = text.trim().to_lowercase().replace('_', "-");
        if let Some(groups) = name.strip_prefix("pattern:") {
            let group = |tiles: &str| tiles.split(',').map(|tile| tile.trim().parse::<u8>()).collect();
            let groups: Result<Vec<Vec<u8>>, std::num::ParseIntError> =
                groups.split('+').map(group).collect();
            return groups.map(Heuristic::Groups).map_err(|_| {
                bad_input!("cannot read `{}`; write groups as in pattern:1,2,3,4+5,6,7,8", excerpt(text))
            });
        }
        let name = if name == "hamming" { "misplaced" } else { &name };
        NAMES.into_iter().find(|(known, _)| *known == name).map(|(_, found)| found).ok_or_else(|| {
            let known = NAMES.map(|(name, _)| name).join(", ");
            bad_input!("no heuristic is called `{}`; there are {known} and pattern:1,2,3+4,5", excerpt(text))
        })
    }
}
