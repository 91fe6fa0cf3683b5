//! The exact table of any rules. The plain generator makes it when it is first needed, and it has no file.

use std::sync::{Arc, OnceLock};

use super::generate::{Settled, settle};
use crate::{
    Move, Problem, cpu,
    state::{Arrangements, Cells, Stroke, Variant},
};

const UNSOLVABLE: u32 = u32::MAX;

pub struct CostTable {
    pub variant: Arc<Variant>,
    arrangements: Arrangements,
    /// By the number of an arrangement.
    costs: Vec<u32>,
    /// The numbers of the solvable ones, rising.
    solvable: Vec<u32>,
    levels: OnceLock<Vec<u32>>,
}

impl CostTable {
    /// Enough for ten cells, and for five tiles and the blank on 4x4.
    pub const MOST_BOARDS: u64 = 6_000_000;

    pub fn fits(variant: &Variant) -> bool {
        Arrangements::new(variant).count() <= CostTable::MOST_BOARDS
    }

    pub fn new(variant: &Arc<Variant>) -> CostTable {
        let arrangements = Arrangements::new(variant);
        let costs = vec![UNSOLVABLE; arrangements.count() as usize];
        let mut table = CostTable {
            variant: variant.clone(),
            arrangements,
            costs,
            solvable: Vec::new(),
            levels: OnceLock::new(),
        };
        let ends = variant.ends().map(|cells| (cells, Stroke::NONE)).collect();
        cpu::tuned(
            #[inline(always)]
            || settle(&Backwards(variant), ends, &mut table),
        );
        let solvable =
            (0..).zip(&table.costs).filter(|&(_, &cost)| cost != UNSOLVABLE).map(|(number, _)| number);
        CostTable { solvable: solvable.collect(), ..table }
    }

    /// `None` if the board is unsolvable.
    #[inline(always)]
    pub fn cost(&self, cells: &Cells) -> Option<u32> {
        Some(self.costs[self.arrangements.number(&self.variant, cells)]).filter(|&cost| cost != UNSOLVABLE)
    }

    /// The costs of the solvable boards, by their places.
    pub fn all_costs(&self) -> impl ExactSizeIterator<Item = u32> {
        self.solvable.iter().map(|&number| self.costs[number as usize])
    }

    /// The same, rounded down to whole numbers.
    pub fn levels(&self) -> &[u32] {
        self.levels
            .get_or_init(|| self.all_costs().map(|cost| self.variant.rules.scale.level(cost)).collect())
    }

    pub fn cost_at(&self, place: usize) -> u32 {
        self.costs[self.solvable[place] as usize]
    }

    /// A board's place among the solvable ones.
    pub fn place(&self, cells: &Cells) -> Option<usize> {
        self.solvable.binary_search(&(self.arrangements.number(&self.variant, cells) as u32)).ok()
    }

    pub fn cells_at(&self, place: usize) -> Cells {
        self.arrangements.cells(self.solvable[place] as usize)
    }

    /// Whether the entries are the least costs: solved boards have 0, and each other has what its best step leads
    /// to. Where every step costs something, only the least costs are so.
    pub fn is_proven(&self) -> bool {
        let variant = &self.variant;
        (0..self.costs.len()).map(|number| self.arrangements.cells(number)).all(|cells| {
            let by_step = |stroke: Stroke| {
                let (next, tile) = variant.after(&cells, stroke);
                Some(self.cost(&next)? + variant.price(tile, stroke.direction))
            };
            let best = variant.strokes(&cells, Stroke::NONE, Move::ALL).into_iter().filter_map(by_step).min();
            self.cost(&cells) == if variant.is_goal(&cells) { Some(0) } else { best }
        })
    }
}

impl Settled<(Cells, Stroke)> for CostTable {
    #[inline(always)]
    fn has(&self, (cells, _): &(Cells, Stroke)) -> bool {
        self.cost(cells).is_some()
    }

    #[inline(always)]
    fn set(&mut self, (cells, _): (Cells, Stroke), cost: u32) {
        self.costs[self.arrangements.number(&self.variant, &cells)] = cost;
    }
}

/// From the goal outward. Each step has the price of the one that undoes it.
struct Backwards<'a>(&'a Variant);

impl Problem for Backwards<'_> {
    type State = (Cells, Stroke);

    fn start(&self) -> Self::State {
        (self.0.solved, Stroke::NONE)
    }

    fn is_goal(&self, _state: &Self::State) -> bool {
        false
    }

    fn successors(&self, (cells, last): &Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        self.0.strokes(cells, *last, Move::ALL).into_iter().map(|stroke| {
            let (before, tile) = self.0.after(cells, stroke);
            ((before, stroke), self.0.price(tile, stroke.direction.opposite()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cost, puzzle::Rules};

    #[test]
    fn the_proof_catches_one_wrong_entry() {
        let rules = Rules::new("1 2 3/4 5 0".parse().unwrap(), Cost::Tile);
        let mut table = CostTable::new(&Arc::new(Variant::new(&rules).unwrap()));
        assert!(table.is_proven());
        let number = table.solvable[100] as usize;
        for wrong in [table.costs[number] - 1, table.costs[number] + 1, UNSOLVABLE] {
            table.costs[number] = wrong;
            assert!(!table.is_proven());
        }
    }
}
