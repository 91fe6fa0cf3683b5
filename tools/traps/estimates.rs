//! The heuristics of the modelled solvers, right and wrong, tabulated for every board.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use taquin::Move;

use crate::space::{GOAL, Space, Tiles, cell_of, sibling_view};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Estimate {
    Misplaced,
    Manhattan,
    LinearConflict,
    ManhattanWithBlank,
    LinearConflictWithBlank,
    PairConflicts,
    /// Databases for tiles 1 to 4 and 5 to 8 that forget the blank's cell: admissible, but inconsistent.
    Patterns,
    /// The same, with the tiles named as in [`sibling_view`].
    PatternsOfSiblingGoal,
    /// Linear conflict in the blank's row and column only: also admissible, but inconsistent.
    ConflictsNearBlank,
}

const ESTIMATES: usize = Estimate::ConflictsNearBlank as usize + 1;
const LINES: [[usize; 3]; 6] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]];

pub struct Estimates([Vec<u8>; ESTIMATES]);

impl Estimates {
    pub fn new(space: &Space) -> Estimates {
        let goal = &space.tiles[GOAL];
        let patterns = additive_patterns(space, &space.tiles);
        let sibling_boards: Vec<Tiles> = space.tiles.iter().map(|tiles| sibling_view(goal, tiles)).collect();
        let sibling_patterns = additive_patterns(space, &sibling_boards);
        let mut tables: [Vec<u8>; ESTIMATES] = Default::default();
        for (node, tiles) in space.tiles.iter().enumerate() {
            let homes = tiles.map(|tile| cell_of(goal, tile));
            let away =
                |cell: usize| (cell / 3).abs_diff(homes[cell] / 3) + (cell % 3).abs_diff(homes[cell] % 3);
            let occupied = || (0..9).filter(|&cell| tiles[cell] != 0);
            let manhattan: usize = occupied().map(away).sum();
            let blank = cell_of(tiles, 0);
            let pairs = LINES.map(|line| reversed_pairs(tiles, &homes, line));
            // In a line of three, one tile's leaving mends up to two pairs.
            let leaving = pairs.map(|pairs| pairs.div_ceil(2));
            let conflict = manhattan + 2 * leaving.iter().sum::<usize>();
            let near_blank = manhattan + 2 * (leaving[blank / 3] + leaving[3 + blank % 3]);

            let mut record = |estimate: Estimate, value: usize| tables[estimate as usize].push(value as u8);
            record(Estimate::Misplaced, occupied().filter(|&cell| homes[cell] != cell).count());
            record(Estimate::Manhattan, manhattan);
            record(Estimate::LinearConflict, conflict);
            record(Estimate::ManhattanWithBlank, manhattan + away(blank));
            record(Estimate::LinearConflictWithBlank, conflict + away(blank));
            record(Estimate::PairConflicts, manhattan + 2 * pairs.iter().sum::<usize>());
            record(Estimate::Patterns, patterns[node]);
            record(Estimate::PatternsOfSiblingGoal, sibling_patterns[node]);
            record(Estimate::ConflictsNearBlank, near_blank);
        }
        Estimates(tables)
    }

    /// Indexed by node.
    pub fn table(&self, estimate: Estimate) -> &[u8] {
        &self.0[estimate as usize]
    }
}

fn reversed_pairs(tiles: &Tiles, homes: &[usize; 9], line: [usize; 3]) -> usize {
    let belongs = |cell: usize| tiles[cell] != 0 && line.contains(&homes[cell]);
    let pairs = [(line[0], line[1]), (line[0], line[2]), (line[1], line[2])];
    pairs.into_iter().filter(|&(a, b)| belongs(a) && belongs(b) && homes[a] > homes[b]).count()
}

fn additive_patterns(space: &Space, boards: &[Tiles]) -> Vec<usize> {
    let low = pattern_costs(space, boards, |tile| tile <= 4);
    let high = pattern_costs(space, boards, |tile| tile > 4);
    low.iter().zip(high).map(|(low, high)| low + high).collect()
}

/// For each board, the fewest moves of the pattern's tiles that bring them home, wherever the blank is.
fn pattern_costs(space: &Space, boards: &[Tiles], in_pattern: fn(u8) -> bool) -> Vec<usize> {
    let pattern = |tiles: &Tiles| tiles.map(|tile| if in_pattern(tile) { tile } else { 0 });
    let mut least = FxHashMap::default();
    let mut settled = vec![false; space.len()];
    let mut queue = VecDeque::from([(GOAL, 0)]);
    while let Some((node, cost)) = queue.pop_front() {
        if std::mem::replace(&mut settled[node], true) {
            continue;
        }
        let here = pattern(&boards[node]);
        least.entry(here).or_insert(cost);
        for (_, next) in space.successors(node, Move::ALL) {
            if pattern(&boards[next]) == here {
                queue.push_front((next, cost));
            } else {
                queue.push_back((next, cost + 1));
            }
        }
    }
    boards.iter().map(|tiles| least[&pattern(tiles)]).collect()
}
