//! The boards that heuristics are measured on. A board's *place* is its position among them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Board, Result, Solver, TileMove, error::unless_limited, parallel, puzzle::Rules, solver::Oracle,
};

pub enum Domain<'a> {
    /// Boards of an exact table: these numbers, ascending, or else all of them.
    Numbered(Oracle<'a>, Option<Vec<usize>>),
    Listed(Listed),
}

/// Boards that were labelled by search, followed by those of their neighbours that are not among them.
#[derive(Default)]
pub struct Listed {
    boards: Vec<(Board, u32)>,
    measured: usize,
    places: FxHashMap<Board, usize>,
}

/// A board one step away.
pub struct Neighbour {
    /// Its place, if it has one.
    pub place: Option<usize>,
    /// The cost of the step to it, and of the step back.
    pub there: u32,
    pub back: u32,
}

impl Domain<'_> {
    /// How many boards need a heuristic's value.
    pub fn len(&self) -> usize {
        match self {
            Domain::Numbered(oracle, numbers) => numbers.as_ref().map_or(oracle.boards.len(), Vec::len),
            Domain::Listed(listed) => listed.boards.len(),
        }
    }

    /// How many come first and count in the figures. The others are there only as neighbours.
    pub fn measured(&self) -> usize {
        if let Domain::Listed(listed) = self { listed.measured } else { self.len() }
    }

    fn number(numbers: &Option<Vec<usize>>, place: usize) -> usize {
        numbers.as_ref().map_or(place, |numbers| numbers[place])
    }

    fn place_of_number(numbers: &Option<Vec<usize>>, number: usize) -> Option<usize> {
        numbers.as_ref().map_or(Some(number), |numbers| numbers.binary_search(&number).ok())
    }

    pub fn place(&self, board: &Board) -> Option<usize> {
        match self {
            Domain::Numbered(oracle, numbers) => {
                Domain::place_of_number(numbers, oracle.boards.number(board)?)
            }
            Domain::Listed(listed) => listed.places.get(board).copied(),
        }
    }

    #[inline]
    pub fn distance(&self, place: usize) -> u32 {
        match self {
            Domain::Numbered(oracle, numbers) => oracle.distance(Domain::number(numbers, place)),
            Domain::Listed(listed) => listed.boards[place].1,
        }
    }

    pub fn board(&self, place: usize) -> Board {
        match self {
            Domain::Numbered(oracle, numbers) => oracle.boards.board(Domain::number(numbers, place)),
            Domain::Listed(listed) => listed.boards[place].0.clone(),
        }
    }

    /// Each board one step away.
    pub fn neighbours(&self, place: usize, rules: &Rules) -> SmallVec<[Neighbour; 4]> {
        match self {
            Domain::Numbered(oracle, numbers) => {
                let beside = oracle.boards.neighbours(Domain::number(numbers, place));
                let neighbour = |(number, [there, back]): (usize, [u32; 2])| Neighbour {
                    place: Domain::place_of_number(numbers, number),
                    there,
                    back,
                };
                beside.into_iter().map(neighbour).collect()
            }
            Domain::Listed(listed) => {
                let neighbour = |(next, step): (Board, TileMove)| {
                    let [there, back] =
                        [step, step.opposite()].map(|step| rules.price(step.tile, step.direction));
                    Neighbour { place: self.place(&next), there, back }
                };
                rules.steps(&listed.boards[place].0).map(neighbour).collect()
            }
        }
    }
}

impl Listed {
    /// Labels boards by search, and leaves out repeats and those that have no known distance.
    pub fn label(solver: &Solver, boards: &[Board]) -> Result<Listed> {
        let (mut listed, mut done, mut unsolvable, mut unknown) = (Listed::default(), 0, 0u64, 0u64);
        let label = |board: &Board| (board.clone(), solver.distance(board));
        parallel::try_in_order(solver.control.threads(), boards.iter(), label, |(board, distance)| {
            match unless_limited(distance)? {
                None => unknown += 1,
                Some(None) => unsolvable += 1,
                Some(Some(distance)) => listed.add(board, distance),
            }
            done += 1;
            solver.control.advance("labelling boards", done, boards.len())
        })?;
        for (count, why) in [(unsolvable, "cannot reach the goal"), (unknown, "reached the search's limit")] {
            if count > 0 {
                solver
                    .control
                    .monitor
                    .note(&format!("left out: {count} of {} boards, which {why}", boards.len()));
            }
        }
        Ok(Listed { measured: listed.boards.len(), ..listed })
    }

    pub fn of(boards: Vec<(Board, u32)>) -> Listed {
        let mut listed = Listed::default();
        boards.into_iter().for_each(|(board, distance)| listed.add(board, distance));
        Listed { measured: listed.boards.len(), ..listed }
    }

    fn add(&mut self, board: Board, distance: u32) {
        if *self.places.entry(board.clone()).or_insert(self.boards.len()) == self.boards.len() {
            self.boards.push((board, distance));
        }
    }

    /// Adds every neighbour. With the usual rules a move changes the distance by exactly 1, so a search has only to tell which way.
    pub fn with_neighbours(mut self, solver: &Solver) -> Result<Listed> {
        let label = |(board, distance): &(Board, u32)| {
            let mut labelled = Vec::new();
            for (next, _) in solver.rules().steps(board).filter(|(next, _)| !self.places.contains_key(next)) {
                if !solver.rules().are_usual() {
                    labelled
                        .extend(unless_limited(solver.distance(&next))?.flatten().map(|found| (next, found)));
                } else if let Some(is_nearer) = unless_limited(solver.is_nearer_than(&next, *distance))? {
                    labelled.push((next, if is_nearer { distance - 1 } else { distance + 1 }));
                }
            }
            Ok(labelled)
        };
        let (mut neighbours, mut done) = (Vec::new(), 0);
        parallel::try_in_order(
            solver.control.threads(),
            self.boards.iter(),
            label,
            |labelled: Result<Vec<_>>| {
                neighbours.extend(labelled?);
                done += 1;
                solver.control.advance("labelling neighbours", done, self.boards.len())
            },
        )?;
        neighbours.into_iter().for_each(|(board, distance)| self.add(board, distance));
        Ok(self)
    }
}
