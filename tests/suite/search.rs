//! A* and IDA* against the exact tables.

use std::sync::Arc;

use taquin::{Algorithm, Error, Goal, Heuristic, Limit, Monitor, Sample, Search, Solver, Ties};

use crate::support::{NAMED_GOALS, board, random_boards, sh, solver};

const ALGORITHMS: [Algorithm; 2] = [Algorithm::AStar, Algorithm::IdaStar];

#[test]
fn manhattan_astar_is_optimal_on_every_board_of_the_mapped_table() {
    let record = sh("taquin verify --format json").exits(0).record();
    assert_eq!((&record["boards"], &record["failures"]), (&181_440.into(), &0.into()));
    assert!(record["first_failure"].is_null());
}

#[test]
fn with_the_table_astar_expands_only_its_path() {
    let solver = Solver::default();
    for (board, distance) in solver.boards(..).unwrap() {
        let solution = solver.solve(&board).unwrap().unwrap();
        assert_eq!((solution.moves().len() as u32, solution.expanded() as u32), (distance, distance));
    }
}

/// A long batch is answered from a list of every path, and a fresh searcher by searching.
#[test]
fn a_long_batch_gets_the_very_solutions_and_counts_of_single_searches() {
    let plain = Search::default();
    let searches = [plain.clone(), plain.clone().order("RULD".parse().unwrap()), plain.ties(Ties::First)];
    for (goal, search) in [Goal::BlankLast, Goal::Spiral, Goal::BlankFirst].iter().zip(&searches) {
        let solver = solver("3x3", goal);
        let mut boards = Vec::from_iter(solver.boards(..).unwrap().map(|(board, _)| board));
        boards.extend(["213456780", "123456780", "1230"].map(board));
        let batch = solver.searcher(search).unwrap();
        for some in boards.chunks(5000) {
            let fresh = solver.searcher(search).unwrap();
            for (board, found) in some.iter().zip(batch.solve_each(some)) {
                let facts = |found: taquin::Result<Option<taquin::Solution>>| {
                    let counts = |it: taquin::Solution| {
                        (it.moves().to_vec(), it.expanded(), it.generated(), it.peak_frontier())
                    };
                    found.map(|found| found.map(counts)).map_err(|error| std::mem::discriminant(&error))
                };
                assert_eq!(facts(found), facts(fresh.solve(board)), "{board}");
            }
        }
    }
}

#[test]
fn every_heuristic_passes_verify_with_both_algorithms() {
    let groups = "pattern:1,2,3+4,5+7".parse().unwrap();
    for heuristic in Heuristic::standard().into_iter().chain([Heuristic::Zero, groups]) {
        let is_weak = matches!(heuristic, Heuristic::Zero | Heuristic::Misplaced | Heuristic::Gaschnig);
        for (goal, algorithm) in
            NAMED_GOALS.iter().chain([&"102345678".parse().unwrap()]).flat_map(|g| ALGORITHMS.map(|a| (g, a)))
        {
            let search = Search::default().heuristic(heuristic.clone()).algorithm(algorithm);
            let outcome =
                solver("3x3", goal).verify(&search, Sample::of(if is_weak { 10 } else { 300 })).unwrap();
            assert_eq!(outcome.failures, 0, "{heuristic} {algorithm} {goal}");
        }
    }
}

/// IDA* with patterns skips its last iteration if the one before found a solution past its bound.
#[test]
fn idastar_with_patterns_is_optimal_on_every_board() {
    for (size, heuristic) in [("3x3", "pattern"), ("2x4", "pattern"), ("2x3", "pattern:1,2+4")] {
        let search = Search::default().heuristic(heuristic.parse().unwrap()).algorithm(Algorithm::IdaStar);
        let outcome = solver(size, &Goal::BlankLast).verify(&search, Sample::all()).unwrap();
        assert_eq!((outcome.sampled, outcome.failures), (false, 0), "{size} {heuristic}");
    }
}

#[test]
fn verify_catches_an_overestimating_heuristic() {
    let solver = Solver::default();
    let inflated = Heuristic::from_fn("inflated", |board| 9.0 * f64::from(board.tiles()[0] != 1));
    let outcome = solver.verify(&Search::default().heuristic(inflated), Sample::of(20)).unwrap();
    let first = outcome.first_failure.unwrap();
    assert!(outcome.failures > 0 && first.length > first.distance);

    let record = sh("taquin verify --weight 2 --boards 500 --format json").exits(1).record();
    assert!(record["first_failure"]["length"].as_u64() > record["first_failure"]["distance"].as_u64());
}

#[test]
fn a_weighted_solution_is_within_its_weight() {
    let solver = Solver::default();
    for (weight, algorithm) in [1.1, 1.5, 2.0, 5.0].into_iter().flat_map(|w| ALGORITHMS.map(|a| (w, a))) {
        let search =
            Search::default().heuristic(Heuristic::LinearConflict).weight(weight).algorithm(algorithm);
        let searcher = solver.searcher(&search).unwrap();
        for board in random_boards(&solver, 300) {
            let (solution, distance) =
                (searcher.solve(&board).unwrap().unwrap(), solver.distance(&board).unwrap());
            assert!(solution.moves().len() as f64 <= weight * f64::from(distance.unwrap()), "{board}");
            assert!(!solution.is_optimal() && solution.path().last().as_ref() == Some(solver.goal()));
        }
    }
}

/// Exact on some boards and 0 on the rest is admissible, and as inconsistent as can be.
#[test]
fn astar_reopens_boards_for_an_inconsistent_heuristic() {
    let exact = solver("2x4", &Goal::BlankLast);
    let patchy = Heuristic::from_fn("patchy", move |board| match board.tiles()[2] % 2 {
        0 => exact.distance(board).unwrap().unwrap().into(),
        _ => 0.0,
    });
    let solver = solver("2x4", &Goal::BlankLast);
    assert_eq!(solver.verify(&Search::default().heuristic(patchy), Sample::of(300)).unwrap().failures, 0);
}

#[test]
fn a_node_limit_gives_a_true_lower_bound() {
    let search = Search::default().heuristic(Heuristic::Manhattan).max_nodes(100);
    let stopped = Solver::default().searcher(&search).unwrap().solve(&board("867254301"));
    assert!(
        matches!(stopped, Err(Error::Limit { limit: Limit::Nodes, lower_bound: 21..=31, .. })),
        "{stopped:?}"
    );
}

#[test]
fn a_monitor_can_cancel() {
    struct Impatient;
    impl Monitor for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let solver = Solver::default().with_monitor(Arc::new(Impatient));
    assert!(matches!(solver.verify(&Search::default(), Sample::all()), Err(Error::Cancelled)));
}
