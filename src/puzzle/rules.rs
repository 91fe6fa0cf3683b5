//! A goal and a cost, which together say what a best solution is.

use std::fmt;

use super::{Board, Cost, Move, TileMove, cost::HUNDRED};
use crate::{Result, error::bad_input};

/// Past this, the tiles' least common multiple makes costs too large to count.
const MOST_CELLS_OF_INVERSE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub goal: Board,
    pub cost: Cost,
    pub scale: Scale,
}

/// How costs are counted and shown. They are whole numbers of units, so that fractions add up exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scale {
    /// How many units make 1.
    pub unit: u32,
    /// Whether a cost is just the number of moves.
    pub counts_moves: bool,
}

impl Rules {
    pub fn new(goal: Board, cost: Cost) -> Rules {
        let finest = |prices: &mut dyn Iterator<Item = &u32>| HUNDRED / prices.copied().fold(HUNDRED, gcd);
        let unit = match &cost {
            Cost::Inverse => (1..goal.size().cells().min(MOST_CELLS_OF_INVERSE) as u32)
                .fold(1, |multiple, tile| multiple / gcd(multiple, tile) * tile),
            Cost::ByDirection(prices) => finest(&mut prices.values()),
            Cost::ByTile(prices) => finest(&mut prices.values()),
            _ => 1,
        };
        Rules { scale: Scale { unit, counts_moves: cost == Cost::Move }, goal, cost }
    }

    /// Whether the goal is one board with each tile once, and each move costs 1.
    #[inline]
    pub fn are_usual(&self) -> bool {
        self.scale.counts_moves && self.goal.is_usual()
    }

    /// Fails if the cost makes no sense for the goal.
    pub fn validate(&self) -> Result<()> {
        match &self.cost {
            Cost::Inverse if self.goal.size().cells() > MOST_CELLS_OF_INVERSE => {
                Err(bad_input!("the inverse cost covers up to {MOST_CELLS_OF_INVERSE} cells"))
            }
            Cost::ByTile(prices) => {
                let solved = self.goal.filled();
                let stray = prices.keys().find(|tile| !solved.tiles().contains(tile));
                stray.map_or(Ok(()), |tile| {
                    Err(bad_input!("tile {tile} has a price, but is on no board of this goal"))
                })
            }
            _ => Ok(()),
        }
    }

    /// What it costs to slide one tile by itself. `direction` is the blank's.
    pub fn price(&self, tile: u8, direction: Move) -> u32 {
        let unit = self.scale.unit;
        let listed = |price: Option<&u32>| price.map_or(unit, |price| price / (HUNDRED / unit));
        match &self.cost {
            Cost::Move | Cost::MultiTile => 1,
            Cost::Tile => tile.into(),
            Cost::Inverse => unit / u32::from(tile.max(1)),
            Cost::ByDirection(prices) => listed(prices.get(&direction)),
            Cost::ByTile(prices) => listed(prices.get(&tile)),
        }
    }

    /// Whether every step of a search costs the same, so that the shallowest solution is the cheapest.
    pub fn has_even_steps(&self) -> bool {
        matches!(self.cost, Cost::Move | Cost::MultiTile)
    }

    /// Each board that one step of a search leads to, with the first move of that step.
    pub fn steps(&self, board: &Board) -> impl Iterator<Item = (Board, TileMove)> {
        let goes_on = self.cost == Cost::MultiTile;
        board.legal_moves().flat_map(move |first| board.pushed(first, goes_on).map(move |next| (next, first)))
    }

    /// The cost of moves from a board, as far as they are legal.
    pub fn cost_of<M: Copy + Into<TileMove>>(&self, board: &Board, moves: &[M]) -> u64 {
        let (mut board, mut sum, mut last) = (board.clone(), 0, None);
        for step in moves.iter().map(|&step| step.into()) {
            let Some((blank, cell)) = board.cells_of(step) else { break };
            let goes_on = last.replace((cell, step.direction)) == Some((blank, step.direction));
            if !(goes_on && self.cost == Cost::MultiTile) {
                sum += u64::from(self.price(board.tiles()[cell], step.direction));
            }
            board.slide(step);
        }
        sum
    }
}

/// The goal, and any other cost than the usual.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.goal.fmt(f)?;
        if self.scale.counts_moves { Ok(()) } else { write!(f, " with the cost {}", self.cost) }
    }
}

impl Default for Scale {
    fn default() -> Scale {
        Scale { unit: 1, counts_moves: true }
    }
}

impl Scale {
    /// `108`, or `2497/420`.
    pub fn text(self, units: impl Into<u64>) -> String {
        let units = units.into();
        let shared = gcd((units % u64::from(self.unit)) as u32, self.unit);
        match (units / u64::from(shared), self.unit / shared) {
            (whole, 1) => whole.to_string(),
            _ if HUNDRED.is_multiple_of(self.unit) => self.value(units).to_string(),
            (above, below) => format!("{above}/{below}"),
        }
    }

    pub fn value(self, units: impl Into<u64>) -> f64 {
        units.into() as f64 / f64::from(self.unit)
    }

    /// A cost rounded down to a whole number. Boards are grouped and chosen by that.
    pub fn level(self, units: u32) -> u32 {
        units / self.unit
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
