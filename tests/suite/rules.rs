//! Other costs and loose goals: the tables, every search and heuristic against them, and the commands.

use std::collections::HashMap;

use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, TestRng},
};
use serde_json::json;
use taquin::{
    Algorithm, Answer, Audit, Board, Cost, Error, Goal, Heuristic, Notation, Problem, Puzzle, Sample,
    Scramble, Search, Size, Solver, Verdict, least_costs,
};

use crate::support::{board, feed, sh};

pub fn solver_for(goal: &str, cost: &str) -> Solver {
    let goal: Goal = goal.parse().unwrap();
    Solver::new(goal.board(goal.size().unwrap_or_default()).unwrap()).with_cost(cost.parse().unwrap())
}

#[test]
fn the_tables_have_the_known_values() {
    for line in include_str!("../fixtures/rules.tsv").lines().skip(1) {
        let [goal, cost, boards, sum, most, samples] = Vec::from_iter(line.split('\t'))[..] else { panic!() };
        let solver = solver_for(goal, cost);
        let distances = Vec::from_iter(solver.boards(..).unwrap().map(|(_, distance)| u64::from(distance)));
        let found = [distances.len() as u64, distances.iter().sum(), solver.stats().unwrap().diameter.into()];
        assert_eq!(found.map(|figure| figure.to_string()), [boards, sum, most], "{line}");
        for (tiles, expected) in samples.split(' ').filter_map(|sample| sample.split_once(':')) {
            let start =
                Board::for_goal(solver.goal(), &Vec::from_iter(tiles.bytes().map(|it| it - b'0'))).unwrap();
            assert_eq!(solver.distance(&start).unwrap(), expected.parse().ok(), "{line}");
            assert_eq!(start.can_reach(solver.goal()), expected != "unsolvable");
        }
    }
}

/// Small sizes with every kind of goal and cost.
fn random_solvers(count: usize) -> impl Iterator<Item = Solver> {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    (0..count).filter_map(move |turn| {
        let size: Size = ["2x2", "2x3", "3x2", "2x3", "3x2"][below(5)].parse().unwrap();
        let mut tiles = Vec::from_iter(0..size.cells() as u8);
        (1..tiles.len()).for_each(|last| tiles.swap(last, below(last + 1)));
        for _ in 0..below(4) {
            tiles[below(size.cells())] = [1, 0, Board::ANY, Board::ANY][(turn + below(2) * 2) % 4];
        }
        let costs = ["move", "tile", "inverse", "multi-tile", "U=3,L=2", "R=0.5,D=4", "1=7"];
        let solver =
            Solver::new(Board::loose_goal(size, &tiles).ok()?).with_cost(costs[turn % 7].parse().unwrap());
        solver.stats().is_ok().then_some(solver)
    })
}

/// By the public problem and generator, forward from the board, which share no code with the tables' states.
fn least_cost(solver: &Solver, start: &Board) -> Option<u32> {
    let puzzle = Puzzle::new(start.clone(), solver.goal().clone()).with_cost(solver.cost().clone());
    let costs: HashMap<Board, u32> = least_costs(&puzzle);
    costs.into_iter().filter(|(board, _)| puzzle.is_goal(board)).map(|(_, cost)| cost).min()
}

#[test]
fn every_optimal_search_agrees_with_the_table_under_random_rules() {
    use {Algorithm::*, Heuristic::*};
    let mut searches = 0;
    for solver in random_solvers(140) {
        let near = solver.stats().unwrap().mean as u32 * 3 / 4;
        let mut boards = solver.scramble(&Scramble::default().per_distance(1).distance(0..=near)).unwrap();
        for start in boards.split_off(boards.len().saturating_sub(3)) {
            let (distance, case) = (
                solver.distance(&start).unwrap(),
                format!("{start} to {} by {}", solver.goal(), solver.cost()),
            );
            assert_eq!(distance, least_cost(&solver, &start), "{case}");
            let is_shallow = solver.solve(&start).unwrap().unwrap().moves().len() < 12;
            let algorithms = [AStar, UniformCost, Bidirectional, BreadthFirst];
            let forgetful = [IdaStar, RecursiveBestFirst, BranchAndBound, IterativeDeepening]
                .into_iter()
                .filter(|_| is_shallow);
            let heuristics = [Table, Pattern, LinearConflict, Manhattan, Euclidean, RowColumn, Misplaced];
            for search in
                Search::default().for_each_of(&Vec::from_iter(forgetful.chain(algorithms)), &heuristics)
            {
                let Ok(searcher) = solver.searcher(&search) else { continue };
                let found = searcher.solve(&start).unwrap().unwrap();
                assert!(found.path().last().unwrap().solves(solver.goal()), "{case}: {search:?}");
                assert!(found.cost() >= u64::from(distance.unwrap()));
                assert!(
                    !found.is_optimal() || found.cost() == u64::from(distance.unwrap()),
                    "{case}: {search:?}"
                );
                assert!(
                    found.is_optimal() || matches!(searcher.algorithm(), BreadthFirst | IterativeDeepening)
                );
                searches += 1;
            }
        }
    }
    assert!(searches > 5000, "{searches}");
}

#[test]
fn parity_hints_and_grades_agree_with_the_table_under_random_rules() {
    for solver in random_solvers(70) {
        let solved = solver.goal().filled();
        let mut tiles = solved.tiles().to_vec();
        for turn in 0..6 {
            tiles.swap(turn % solved.tiles().len(), (turn * turn + 1) % solved.tiles().len());
            let start = Board::for_goal(solver.goal(), &tiles).unwrap();
            let (distance, case) =
                (least_cost(&solver, &start), format!("{start} to {} by {}", solver.goal(), solver.cost()));
            assert_eq!(
                (solver.distance(&start).unwrap(), start.can_reach(solver.goal())),
                (distance, distance.is_some()),
                "{case}"
            );
            let Some(hint) = solver.hint(&start).unwrap() else { continue };
            let mut all = Vec::new();
            let each = |found: taquin::Solution| {
                all.push(found.tile_moves());
                std::ops::ControlFlow::Continue(())
            };
            solver.searcher(&Search::default()).unwrap().solve_all(&start, each).unwrap();
            assert_eq!((Some(hint.distance), hint.solutions), (distance, all.len() as u64), "{case}");
            for (rated, step) in hint.moves.iter().zip(start.legal_moves()) {
                assert_eq!(rated.optimal, all.iter().any(|moves| moves.first() == Some(&step)), "{case}");
                assert_eq!(Some(rated.distance), least_cost(&solver, &start.moved(step).unwrap()));
            }
            for notation in [Notation::Blank, Notation::Tile, Notation::Number] {
                let grade = solver.grade(&start, &hint.written_plan(notation), notation).unwrap();
                assert_eq!(grade.verdict, Verdict::Correct, "{case}: {grade}");
            }
        }
    }
}

#[test]
fn no_heuristic_overestimates_under_random_rules() {
    use Heuristic::*;
    for solver in random_solvers(70) {
        let fits =
            |heuristic: &Heuristic| solver.searcher(&Search::default().heuristic(heuristic.clone())).is_ok();
        let mut heuristics =
            vec![Misplaced, RowColumn, Euclidean, Manhattan, LinearConflict, Gaschnig, Pattern];
        heuristics.retain(fits);
        heuristics.push(Heuristic::from_fn("too high", |_| 1000.0));
        let mut measured = solver.evaluate(&heuristics, Sample::of(1)).unwrap().heuristics;
        assert!(measured.pop().unwrap().overestimates > 0);
        for quality in measured {
            let is_consistent = quality.inconsistent_edges == 0 || quality.name == "pattern";
            assert!(
                quality.overestimates == 0 && is_consistent,
                "{} by {}: {quality:?}",
                solver.goal(),
                solver.cost()
            );
        }
    }
}

#[test]
fn a_fast_search_has_honest_bounds_under_any_rules() {
    let goals = [
        "1 1 1 1/2 2 2 2/3 3 3 3/4 4 4 0",
        "1 2 3 4/5 6 7 8/9 10 11 12/13 0 0 0",
        "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?",
    ];
    let large = Goal::BlankLast.board("7x7".parse().unwrap()).unwrap().to_string();
    for (goal, cost) in goals.into_iter().chain([&*large]).zip(["tile", "move", "multi-tile", "U=2"]) {
        let solver = solver_for(goal, cost);
        let fast = solver.searcher(&Search::default().width(50)).unwrap();
        for start in solver.scramble(&Scramble::default().count(4)).unwrap() {
            let found = fast.solve(&start).unwrap().unwrap();
            assert!(found.path().last().unwrap().solves(solver.goal()));
            assert_eq!(found.cost(), solver.cost_of(&start, &found.tile_moves()));
            assert_eq!(found.is_optimal(), found.lower_bound().map(u64::from) == Some(found.cost()));
        }
    }
}

#[test]
fn priced_patterns_on_twelve_cells_agree_with_linear_conflict() {
    for cost in ["tile", "multi-tile"] {
        let solver = solver_for("1 2 3 4/5 6 7 8/9 10 11 0", cost);
        let start = solver.goal().apply("UULDLULDRRDLLUURRRDD", Notation::Blank).unwrap();
        let [by_pattern, by_conflicts] = [Heuristic::Pattern, Heuristic::LinearConflict].map(|heuristic| {
            solver.searcher(&Search::default().heuristic(heuristic)).unwrap().solve(&start).unwrap().unwrap()
        });
        assert!(by_pattern.cost() == by_conflicts.cost() && by_pattern.expanded() < by_conflicts.expanded());
    }
}

#[test]
fn a_board_must_have_its_goals_tiles() {
    sh("taquin distance 123456788").exits(2).says("tile 8 appears twice");
    sh("taquin distance 112222330 --goal 111222330").exits(2).says("tile 2 4 times, but the goal");
    sh("taquin distance 123456700 --goal '123/???/???'").exits(2).says("the blank appears twice");
    sh("taquin stats --goal 112233400").exits(2).says("both equal tiles and several blanks");
    sh("taquin stats --goal '???/???/??0'").exits(2).says("names no tile");
    sh("taquin scramble --goal 111222330 --unsolvable").exits(2).says("every board can reach");
    sh("taquin solve 123406758 --cost tile --heuristic gaschnig").exits(2).says("needs the usual rules");
    for (cost, fault) in [
        ("9=2", "tile 9 has a price"),
        ("U=0", "from 0.01"),
        ("U=2,5=3", "not both"),
        ("U=2,up=3", "two prices"),
    ] {
        sh(&format!("taquin distance 123406758 --cost {cost}")).exits(2).says(fault);
    }
    let repeated =
        Board::for_goal(solver_for("111222330", "move").goal(), &[0, 3, 2, 2, 3, 1, 1, 1, 2]).unwrap();
    assert!(matches!(Solver::default().distance(&repeated), Err(Error::Input(_))));
    assert!(matches!(
        Solver::default().searcher(&Search::default()).unwrap().solve_each(&[repeated]).next(),
        Some(Err(_))
    ));
}

#[test]
fn a_record_carries_its_rules() {
    let rules = [
        "--cost inverse",
        "--goal 111222330 --cost U=3",
        "--goal 123456700",
        "--goal '1 2 3/? ? ?/? ? ?' --cost tile",
    ];
    for (rules, format) in rules.into_iter().zip(["json", "csv", "json", "csv"]) {
        let drawn = sh(&format!("taquin scramble --count 3 --seed 1 {rules} --format {format}")).exits(0).out;
        let solved = feed("taquin solve --brief --format json", drawn).exits(0);
        for record in feed("taquin grade --format json", solved.out).exits(0).records() {
            assert!(record["verdict"] == "correct" && record["cost"] == record["distance"], "{record}");
        }
    }
    feed("taquin distance --cost tile", r#"{"board":"123406758","cost_rule":"inverse"}"#)
        .exits(2)
        .says("but --cost is tile");
    assert_eq!(sh("taquin distance 123406758 --cost inverse").out, "13/40\n");
    assert_eq!(sh("taquin solve 123406758 --cost inverse --format json").record()["cost"], json!(0.325));
}

#[test]
fn grades_go_by_cost() {
    let grade = |solver: &Solver, start: &Board, moves| solver.grade(start, moves, Notation::Blank).unwrap();
    let (by_tile, start) = (solver_for("blank-last", "tile"), board("203451786"));
    let shortest = grade(&by_tile, &start, "DRDLLURULDDRR");
    assert_eq!((shortest.verdict, shortest.cost, shortest.distance), (Verdict::Longer, Some(59), Some(39)));
    // The first R is half of an optimal step.
    let halted = grade(&solver_for("blank-last", "multi-tile"), &board("123456078"), "RUDR");
    assert_eq!((halted.cost, halted.first_mistake), (Some(4), Some(2)));
    let two_blanks = solver_for("123456700", "move");
    let start = Board::for_goal(two_blanks.goal(), &[1, 2, 3, 4, 5, 6, 0, 7, 0]).unwrap();
    assert_eq!(
        ["7L", "7R", "U"].map(|moves| grade(&two_blanks, &start, moves).verdict),
        [Verdict::Correct, Verdict::Unfinished, Verdict::Unreadable]
    );
}

#[test]
fn an_audit_knows_a_solver_for_another_cost() {
    for cost in [Cost::Tile, Cost::Inverse, Cost::MultiTile] {
        let own = Solver::default().with_cost(cost.clone());
        let answer = |start: &Board| {
            Ok(own.solve(start)?.map_or(Answer::Unsolvable, |it| Answer::Moves(it.moves().into())))
        };
        assert!(own.audit(&Audit::default(), answer).unwrap().passed);
        let report = Solver::default().audit(&Audit::default(), answer).unwrap();
        let causes =
            Vec::from_iter(report.diagnosis.iter().map(|cause| (&*cause.code, cause.suggestion.clone())));
        assert_eq!((report.passed, causes), (false, vec![("other_cost", Some(cost.to_string()))]));
    }
    for goal in ["111222330", "123456000", "123??????"] {
        let own = solver_for(goal, "move");
        let printed = |start: &Board| {
            Ok(Answer::Text(own.solve(start)?.unwrap().path().map(|board| format!("{board}\n")).collect()))
        };
        let report = own.audit(&Audit::default(), printed).unwrap();
        assert!(report.passed, "{report}");
        assert!(
            !own.audit(&Audit::default(), |start| Ok(Answer::Length(own.distance(start)?.unwrap() * 2)))
                .unwrap()
                .passed
        );
    }
}
