//! Checks pattern databases on every board of the 12-cell sizes, where `evaluate` only samples.

use bitvec::vec::BitVec;

use super::{Estimate, Heuristic, Job, Prepared};
use crate::{
    Goal, Tables,
    monitor::Control,
    state::{Arrival, Frame, Grid, State},
    table::{Exact, Spec},
};

/// Walks outward from the goal, updating the estimate move by move as a search does.
struct Overestimates<'a>(&'a Exact);

impl Job for Overestimates<'_> {
    type Output = usize;

    fn run<S: State, H: Estimate<S>>(self, heuristic: &H) -> usize {
        let (class, distances) = (self.0.table.spec().class, self.0.table.whole().unwrap());
        let (grid, goal) = (Grid::new(class, crate::Move::ALL), S::from_tiles(class.tiles()));
        let mut seen: BitVec = BitVec::repeat(false, distances.len());
        let mut stack = vec![(goal, heuristic.start(&goal, class.blank), Arrival::start(class.blank), 0)];
        let (mut boards, mut overestimates) = (0, 0);
        while let Some((state, memo, arrival, distance)) = stack.pop() {
            boards += 1;
            overestimates += usize::from(heuristic.value(&memo) > u32::from(distance));
            for onward in grid.exits(arrival) {
                let (next, slide) = state.slide(onward.blank(), arrival.blank());
                let index = self.0.ranking.index(next.packed().unwrap(), onward.blank());
                if distances[index] > distance && !seen.replace(index, true) {
                    stack.push((next, heuristic.step(&memo, &state, &next, slide), onward, distance + 1));
                }
            }
        }
        assert_eq!(boards, distances.len());
        overestimates
    }
}

fn overestimates(size: &str, heuristic: &Heuristic) -> usize {
    let frame = Frame::new(&Goal::BlankLast.board(size.parse().unwrap()).unwrap());
    let (tables, control, spec) = (Tables::default(), Control::default(), Spec::exact(frame.class()));
    tables.build(&spec, &control).unwrap();
    let exact = Exact::new(tables.get(&spec, &control).unwrap().unwrap());
    let prepared = Prepared::new(heuristic, &frame, || Ok(exact.clone()), &tables, &control).unwrap();
    prepared.run(&frame, Overestimates(&exact))
}

#[test]
fn the_walk_finds_overestimates() {
    assert_eq!(overestimates("3x3", &Heuristic::Pattern), 0);
    assert_eq!(overestimates("3x3", &Heuristic::from_fn("two", |_| 2.0)), 3);
}

#[test]
#[ignore = "visits 240 million boards"]
fn patterns_are_admissible_on_every_board_of_3x4() {
    assert_eq!(overestimates("3x4", &Heuristic::Pattern), 0);
}

#[test]
#[ignore = "visits 240 million boards"]
fn patterns_are_admissible_on_every_board_of_2x6() {
    assert_eq!(overestimates("2x6", &Heuristic::Pattern), 0);
}
