//! The built-in heuristics under other rules. Each counts only what the rules make certain, and so stays admissible.

mod by_tile;
mod conflicts;
mod patterns;

pub(crate) use by_tile::Adapted;
pub(crate) use patterns::PricedPatterns;

use super::Heuristic;
use crate::{Result, error::bad_input, state::Variant};

/// For a heuristic that needs no table.
pub(crate) fn adapt(heuristic: &Heuristic, variant: &Variant) -> Result<Adapted> {
    Ok(match heuristic {
        Heuristic::Zero => Box::new(|_| 0.0),
        Heuristic::Misplaced => by_tile::misplaced(variant),
        Heuristic::Euclidean => by_tile::euclidean(variant),
        Heuristic::RowColumn => by_tile::by_axes(variant, by_tile::Axes::new(variant, 1), |_| [0; 2]),
        Heuristic::Manhattan => {
            by_tile::by_axes(variant, by_tile::Axes::new(variant, usize::MAX), |_| [0; 2])
        }
        Heuristic::LinearConflict => {
            by_tile::by_axes(variant, by_tile::Axes::new(variant, usize::MAX), conflicts::detours(variant))
        }
        _ => {
            return Err(bad_input!(
                "{heuristic} needs the usual rules, with each tile once and a cost of 1 a move; try linear-conflict"
            ));
        }
    })
}
