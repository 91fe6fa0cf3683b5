//! Other costs, on one core: exact tables, and optimal 4x4 solutions.

use taquin::{Board, Cost, Goal, Scramble, Solver};

use crate::support::{Target, duration, hundred_boards, median, report, seconds};

fn solver(size: &str, cost: Cost) -> Solver {
    Solver::new(Goal::BlankFirst.board(size.parse().unwrap()).unwrap()).with_cost(cost).with_threads(1)
}

/// Every solution is replayed.
fn time_of(solver: &Solver, board: &Board) -> f64 {
    seconds(|| assert_eq!(solver.solve(board).unwrap().unwrap().path().last().as_ref(), Some(solver.goal())))
}

pub fn rules() {
    let board = "724506831".parse().unwrap();
    for cost in [Cost::Tile, Cost::Inverse, Cost::MultiTile] {
        let time = median((0..9).map(|_| time_of(&solver("3x3", cost.clone()), &board)).collect());
        report(&format!("the 3x3 table for the cost {cost}, seconds"), time, Target::AtMost(0.1), "");
    }

    let lines = solver("4x4", Cost::MultiTile);
    let boards = lines.scramble(&Scramble::default().count(21).seed(2024)).unwrap();
    let times = Vec::from_iter(boards.iter().map(|board| time_of(&lines, board)));
    let detail = format!("the first, with its tables, took {}", duration(times[0]));
    report("a uniform 4x4 board, multi-tile, median seconds", median(times), Target::AtMost(10.0), &detail);

    let heavy = solver("4x4", Cost::Tile);
    let times = Vec::from_iter(hundred_boards().iter().map(|board| time_of(&heavy, board)));
    let detail = format!("the median is {}", duration(median(times.clone())));
    report("100 4x4 boards, the cost tile, seconds", times.iter().sum(), Target::AtMost(60.0), &detail);
}
