//! The exact table as analysis sees it: every solvable board has a number, and a distance.

use smallvec::SmallVec;

use super::Solver;
use crate::{
    Board, Error, Move, Result,
    state::{Frame, Ranking, State, Stroke, cells_of},
    table::{CostTable, Exact, prove},
};

/// Numbers a solver's solvable boards from 0, with no gaps.
#[derive(Clone, Copy)]
pub(crate) enum Numbering<'a> {
    Usual(&'a Frame, Ranking),
    UnderRules(&'a CostTable),
}

impl Numbering<'_> {
    pub fn len(&self) -> usize {
        match self {
            Numbering::Usual(_, ranking) => ranking.boards(),
            Numbering::UnderRules(table) => table.all_costs().len(),
        }
    }

    pub fn board(&self, number: usize) -> Board {
        match self {
            Numbering::Usual(frame, ranking) => frame.board(&ranking.state(number).0),
            Numbering::UnderRules(table) => table.variant.board(&table.cells_at(number)),
        }
    }

    /// `None` if the board cannot reach the goal.
    pub fn number(&self, board: &Board) -> Option<usize> {
        match self {
            Numbering::Usual(frame, ranking) => {
                let (state, blank) =
                    (board.size() == frame.size() && board.is_usual()).then(|| frame.state(board))?;
                let (number, solvable) = ranking.locate(state, blank);
                solvable.then_some(number)
            }
            Numbering::UnderRules(table) => {
                board.check_against(&table.variant.rules.goal).ok()?;
                table.place(&cells_of(board))
            }
        }
    }

    /// The number of each board one step away, with the cost of that step and of the step back.
    pub fn neighbours(&self, number: usize) -> SmallVec<[(usize, [u32; 2]); 4]> {
        match self {
            Numbering::Usual(frame, ranking) => {
                let (state, blank) = ranking.state(number);
                let beside = frame.class().beside(blank);
                beside.map(|cell| (ranking.index(state.slide(cell, blank).0, cell), [1, 1])).collect()
            }
            Numbering::UnderRules(table) => {
                let (variant, cells) = (&table.variant, table.cells_at(number));
                let step = |stroke: Stroke| {
                    let (next, tile) = variant.after(&cells, stroke);
                    let ways = [stroke.direction, stroke.direction.opposite()];
                    Some((table.place(&next)?, ways.map(|way| variant.price(tile, way))))
                };
                variant.strokes(&cells, Stroke::NONE, Move::ALL).into_iter().filter_map(step).collect()
            }
        }
    }
}

/// Each board's distance as a whole number, by the board's number.
#[derive(Clone, Copy)]
pub(crate) enum Levels<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u32]),
}

impl Levels<'_> {
    #[inline]
    pub fn at(self, number: usize) -> u32 {
        match self {
            Levels::Bytes(levels) => levels[number].into(),
            Levels::Words(levels) => levels[number],
        }
    }

    /// How many boards are at 0, 1, 2...
    pub fn histogram(self) -> Vec<u64> {
        let mut counts = vec![0; 256];
        match self {
            Levels::Bytes(levels) => levels.iter().for_each(|&level| counts[usize::from(level)] += 1),
            Levels::Words(levels) => {
                counts.resize(levels.iter().max().map_or(0, |&most| most as usize + 1), 0);
                levels.iter().for_each(|&level| counts[level as usize] += 1);
            }
        }
        while counts.pop_if(|count| *count == 0).is_some() {}
        counts
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a> {
    pub boards: Numbering<'a>,
    /// Every checksum has been tested.
    pub levels: Levels<'a>,
    exact: Option<&'a Exact>,
    solver: &'a Solver,
}

impl Oracle<'_> {
    /// In the units of the cost.
    #[inline]
    pub fn distance(&self, number: usize) -> u32 {
        if let Numbering::UnderRules(table) = self.boards {
            table.cost_at(number)
        } else {
            self.levels.at(number)
        }
    }

    /// Shows from the entries themselves that they are the true distances.
    pub fn prove(&self) -> Result<()> {
        match (self.boards, self.exact) {
            (Numbering::UnderRules(table), _) if !table.is_proven() => Err(Error::DamagedTable {
                path: "in memory".into(),
                fault: "its entries are not the least costs".into(),
                remedy: "that is a fault in taquin".into(),
            }),
            (_, exact) => exact.map_or(Ok(()), |exact| prove(&exact.table, &self.solver.control)),
        }
    }
}

impl Solver {
    /// `None` where there can be no exact table. For the usual rules it needs none.
    pub(crate) fn numbering(&self) -> Option<Numbering<'_>> {
        match self.rules().are_usual() {
            true => Some(Numbering::Usual(&self.shelf.frame, Ranking::new(self.shelf.frame.class())?)),
            false => self.shelf.book.table_if_any().map(|table| Numbering::UnderRules(table)),
        }
    }

    /// How many boards can reach the goal, where there can be an exact table.
    pub(crate) fn solvable_boards(&self) -> Option<usize> {
        self.numbering().map(|boards| boards.len())
    }

    /// For jobs that cannot do without the exact table.
    pub(crate) fn oracle(&self) -> Result<Oracle<'_>> {
        if !self.rules().are_usual() {
            let table = self.shelf.book.table()?;
            let (boards, levels) = (Numbering::UnderRules(table), Levels::Words(table.levels()));
            return Ok(Oracle { boards, levels, exact: None, solver: self });
        }
        let exact = self.shelf.exact(&self.control)?;
        let boards = Numbering::Usual(&self.shelf.frame, exact.ranking);
        Ok(Oracle { boards, levels: Levels::Bytes(exact.table.whole()?), exact: Some(exact), solver: self })
    }
}
