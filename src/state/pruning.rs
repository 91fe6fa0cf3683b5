//! Taylor and Korf's pruning of duplicate move sequences.
//!
//! Some sequences of moves have the same effect, such as six steps round a square one way and six
//! the other way. A breadth-first search finds them, and keeps only the first of each set. Some
//! shortest solution is made of first sequences alone, so a search may skip all the others.

use std::num::NonZero;

use rustc_hash::FxHashSet;

use super::{Arrival, GoalClass, MoveTable, State};
use crate::Move;

/// Moves from a starting cell, no part of which is a duplicate.
#[derive(Clone, Copy)]
struct Sequence {
    blank: u8,
    /// Whether a duplicate begins with it, so that a search has to remember having made it.
    matters: bool,
    /// The same without its last move, and without its first.
    prefix: u32,
    suffix: u32,
    /// By move: the same with that move added.
    longer: [Option<NonZero<u32>>; 4],
}

impl MoveTable {
    /// A grid that leaves out every duplicate of up to `length` moves. `S` must hold the class's boards.
    pub fn pruned<S: State>(class: GoalClass, length: usize) -> MoveTable {
        let sequences = first_sequences::<S>(class, length);
        let remembered: Vec<usize> = (0..sequences.len()).filter(|&at| sequences[at].matters).collect();
        let arrival = |step: Move, mut at: usize| {
            while !sequences[at].matters {
                at = sequences[at].suffix as usize;
            }
            Arrival::new(sequences[at].blank.into(), step, remembered.partition_point(|&known| known < at))
        };
        let exits = |&at: &usize| {
            let longer = Move::ALL.into_iter().zip(sequences[at].longer);
            longer.filter_map(|(step, next)| Some(arrival(step, next?.get() as usize))).collect()
        };
        MoveTable(remembered.iter().map(exits).collect())
    }
}

/// Shortest first, beginning with the empty sequence of each cell.
fn first_sequences<S: State>(class: GoalClass, length: usize) -> Vec<Sequence> {
    let size = class.size();
    let cells = 0..size.cells();
    let empty = |cell: usize| Sequence {
        blank: cell as u8,
        matters: true,
        prefix: cell as u32,
        suffix: cell as u32,
        longer: [None; 4],
    };
    let mut sequences: Vec<Sequence> = cells.clone().map(empty).collect();
    // By first cell: the boards after the longest sequences so far, and after those one shorter.
    let start = |blank| [vec![S::from_tiles(GoalClass { blank, ..class }.tiles())], Vec::new()];
    let mut layers: Vec<[Vec<S>; 2]> = cells.clone().map(start).collect();
    let (mut at, mut reached) = (0, FxHashSet::default());

    for made in 1..=length {
        for [layer, before] in &mut layers {
            // A move leads one layer on or one back, so no older board can come again.
            reached.clear();
            reached.extend(std::mem::replace(before, std::mem::take(layer)));
            for board in &*before {
                let Sequence { blank, suffix, .. } = sequences[at];
                for step in Move::ALL {
                    let Some(cell) = size.step(blank.into(), step) else { continue };
                    let suffix = match sequences[suffix as usize].longer[step as usize] {
                        _ if cells.contains(&at) => cell as u32,
                        Some(suffix) => suffix.get(),
                        None => continue,
                    };
                    let next = board.slide(cell, blank.into()).0;
                    if !reached.insert(next) {
                        let mut beginning = at;
                        while !std::mem::replace(&mut sequences[beginning].matters, true) {
                            beginning = sequences[beginning].prefix as usize;
                        }
                    } else if made == length {
                        // No duplicate begins with it, so its suffix can stand for it.
                        sequences[at].longer[step as usize] = NonZero::new(suffix);
                    } else {
                        sequences[at].longer[step as usize] = NonZero::new(sequences.len() as u32);
                        sequences.push(Sequence { prefix: at as u32, suffix, matters: false, ..empty(cell) });
                        layer.push(next);
                    }
                }
                at += 1;
            }
        }
    }
    sequences
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Packed;

    /// How many paths have each length, and the boards at their ends.
    fn walk(grid: &MoveTable, class: GoalClass, moves: usize) -> (usize, FxHashSet<Packed>) {
        let mut ends = vec![(Packed::from_tiles(class.tiles()), Arrival::start(class.blank))];
        let mut boards = FxHashSet::default();
        for _ in 0..moves {
            let onward = |&(board, from): &(Packed, Arrival)| {
                grid.exits(from).iter().map(move |to| (board.slide(to.blank(), from.blank()).0, to))
            };
            ends = ends.iter().flat_map(onward).collect();
            boards.extend(ends.iter().map(|&(board, _)| board));
        }
        boards.insert(Packed::from_tiles(class.tiles()));
        (ends.len(), boards)
    }

    #[test]
    fn pruning_reaches_every_board_as_soon_by_fewer_paths() {
        for class in [GoalClass::new(2, 4, 7), GoalClass::new(3, 3, 4), GoalClass::new(4, 4, 14)] {
            let (all_paths, all_boards) = walk(&MoveTable::new(class, Move::ALL), class, 15);
            let (paths, boards) = walk(&MoveTable::pruned::<Packed>(class, 10), class, 15);
            assert!(boards == all_boards && paths < all_paths);
        }
    }
}
