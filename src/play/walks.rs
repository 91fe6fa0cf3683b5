//! Boards at a given distance, for sizes that have no exact table.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::random::Random;
use crate::{Board, Error, Limit, Result, Solver, Split, error::bad_input, monitor::Instant};

/// Distances are listed whole until one holds this many boards.
const MAX_LAYER: usize = 20_000;

pub struct Walks<'a> {
    solver: &'a Solver,
    split: Split,
    /// The split's boards at distance 0, 1, 2...
    layers: Vec<Vec<Board>>,
}

impl<'a> Walks<'a> {
    pub fn new(solver: &'a Solver, distances: &RangeInclusive<u32>, split: Split) -> Result<Walks<'a>> {
        let size = solver.goal().size();
        // The 15-puzzle's greatest distance is 80; elsewhere this is only past any search.
        let furthest = if (size.rows(), size.cols()) == (4, 4) { 80 } else { 1000 };
        if *distances.end() > furthest {
            return Err(bad_input!("distances for {size} go up to {furthest}"));
        }
        let mut layers = vec![vec![solver.goal().clone()]];
        let mut seen: FxHashSet<Board> = layers[0].iter().cloned().collect();
        while let Some(last) =
            layers.last().filter(|last| last.len() < MAX_LAYER && layers.len() <= *distances.end() as usize)
        {
            let next = last.iter().flat_map(Board::neighbours).map(|(_, board)| board);
            layers.push(next.filter(|board| seen.insert(board.clone())).collect());
        }
        layers.iter_mut().for_each(|layer| layer.retain(|board| split.has(board)));
        Ok(Walks { solver, split, layers })
    }

    fn listed(&self, distances: &RangeInclusive<u32>) -> Option<&[Vec<Board>]> {
        self.layers.get(*distances.start() as usize..=*distances.end() as usize)
    }

    /// How many boards are at these distances, as far as is known.
    pub fn available(&self, distances: &RangeInclusive<u32>) -> usize {
        self.listed(distances).map_or(usize::MAX, |layers| layers.iter().map(Vec::len).sum())
    }

    pub fn draw(
        &self,
        distances: &RangeInclusive<u32>,
        count: usize,
        mut random: Random,
    ) -> Result<Vec<Board>> {
        if let Some(layers) = self.listed(distances) {
            let pool: Vec<&Board> = layers.iter().flatten().collect();
            return Ok(random.shuffled(pool.len()).take(count).map(|place| pool[place].clone()).collect());
        }
        let (mut boards, mut seen, mut repeats) = (Vec::new(), FxHashSet::default(), 0);
        while boards.len() < count {
            let distance = distances.start() + random.below(distances.clone().count()) as u32;
            let board = walk_to(self.solver, distance, &mut random)?;
            repeats += 1;
            if self.split.has(&board) && seen.insert(board.clone()) {
                boards.push(board);
                repeats = 0;
            } else if repeats > 1000 {
                return Err(bad_input!(
                    "{count} asked for, but random walks found only {} boards there",
                    boards.len()
                ));
            }
            self.solver.control.advance("drawing boards", boards.len(), count)?;
        }
        Ok(boards)
    }
}

/// A board at this distance. It walks on by as many moves as are missing, so it can never overshoot.
pub fn walk_to(solver: &Solver, distance: u32, random: &mut Random) -> Result<Board> {
    let started = Instant::now();
    let (mut board, mut reached) = (solver.goal().clone(), 0);
    let mut setbacks = 0;
    while reached < distance {
        let walker = wander(board.clone(), distance - reached, random);
        let too_late = |limit| Error::Limit {
            limit,
            lower_bound: reached,
            upper_bound: None,
            stuck: None,
            sought: Some(distance),
        };
        if solver.timeout.is_some_and(|timeout| started.elapsed() > timeout) {
            return Err(too_late(Limit::Time));
        }
        let found = match solver.distance(&walker) {
            Err(Error::Limit { limit, .. }) => return Err(too_late(limit)),
            found => found?.unwrap_or(0),
        };
        // Giving ground now and then gets the walk off a local peak.
        setbacks += 1;
        if found >= reached || setbacks > 2 {
            (board, reached, setbacks) = (walker, found, 0);
        }
        solver.control.check_cancelled()?;
    }
    Ok(board)
}

/// The board after this many random moves, of which none undoes the last.
pub fn wander(mut board: Board, moves: u32, random: &mut Random) -> Board {
    let mut last = None;
    for _ in 0..moves {
        let onward = Vec::from_iter(board.legal_moves().filter(|step| Some(step.opposite()) != last));
        last = board.slide(onward[random.below(onward.len())]);
    }
    board
}
