//! `shorten`.

use std::time::Duration;

use taquin::{Algorithm, Board, Cost, Goal, Search, Solution, Solver};

use crate::support::{feed, random_boards, sh, solver};

fn poor_solution(solver: &Solver, board: &Board, search: Search) -> Solution {
    solver.searcher(&search).unwrap().solve(board).unwrap().unwrap()
}

#[test]
fn a_small_board_gets_an_optimal_solution_under_any_rules() {
    for (goal, cost) in
        [("123456780", "move"), ("012345678", "inverse"), ("123456700", "tile"), ("111222330", "multi-tile")]
    {
        let goal = goal.parse::<Goal>().unwrap().board("3x3".parse().unwrap()).unwrap();
        let solver = Solver::new(goal).with_cost(cost.parse().unwrap());
        for board in random_boards(&solver, 3) {
            let given = poor_solution(&solver, &board, Search::default().algorithm(Algorithm::Greedy));
            let shorter = solver.shorten(&board, &given.tile_moves()).unwrap();
            assert!(shorter.is_optimal() && shorter.path().last().unwrap().solves(solver.goal()));
            assert_eq!(Some(shorter.cost()), solver.distance(&board).unwrap().map(u64::from));
        }
    }
}

#[test]
fn a_large_board_gets_a_legal_solution_that_beats_the_fast_one() {
    let solver = solver("8x8", &Goal::Spiral);
    let board = &random_boards(&solver, 1)[0];
    let given = poor_solution(&solver, board, Search::default().fast());
    let shorter = solver.shorten(board, given.moves()).unwrap();
    assert_eq!(shorter.path().last().as_ref(), Some(solver.goal()));
    assert!(shorter.moves().len() < given.moves().len() && !shorter.is_optimal());

    // With no time it can only keep what it was given.
    let hurried = solver.for_goal(solver.goal().clone()).with_timeout(Duration::ZERO);
    assert_eq!(hurried.shorten(board, shorter.moves()).unwrap().moves(), shorter.moves());
    let priced = hurried.with_cost(Cost::Tile);
    assert!(priced.shorten(board, shorter.moves()).unwrap().cost() <= priced.cost_of(board, shorter.moves()));
}

#[test]
fn the_command_keeps_an_optimal_solution_and_refuses_what_is_none() {
    let all = sh("taquin solve 867254301 --all --brief").out;
    let moves = all.lines().nth(17).unwrap();
    assert_eq!(sh(&format!("taquin shorten 867254301 {moves} --brief")).out.trim(), moves);
    let record = feed("taquin shorten --format json", "board,moves\n123406758,ULRDDR\n").record();
    assert_eq!([&record["given_length"], &record["length"], &record["lower_bound"]], [6, 2, 2]);
    sh("taquin shorten 123406758 D").exits(2).says("do not solve the board");
    sh("taquin shorten 123406758 DDR").exits(2).says("move 2 of 3 is illegal");
}
