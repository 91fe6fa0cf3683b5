//! The causes that an audit names for a failure. Those that need a real process are in `audit.rs`.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    fs,
    path::Path,
};

use taquin::{Algorithm, Answer, Audit, Board, Goal, Heuristic, Search, Solver, Verdict};

use crate::{
    support::{board, root, solver},
    verdicts::{answering, codes, grids, letters, printing, verdict},
};

/// The files of a directory and those below it, end to end.
fn text_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn every_code_is_in_the_manual_and_is_expected_by_a_test() {
    let [source, tests, manual, traps] =
        ["src/audit", "tests/suite", "docs/audit.md", "data/audit-blank8.tsv"]
            .map(|path| text_of(&root().join(path)));
    let calls = source.split("Diagnosis::new(").skip(1);
    let (named, computed): (Vec<_>, Vec<_>) =
        calls.map(str::trim_start).partition(|call| call.starts_with('"'));
    // The modelled faults are the columns of the trap boards, and the last test here goes through them all.
    let modelled = traps.lines().next().unwrap().split('\t').skip(1);
    assert_eq!(computed.len(), 1, "only the modelled faults may take their code from a variable");
    let named: Vec<&str> = named.iter().map(|call| call.split('"').nth(1).unwrap()).collect();
    for code in &named {
        assert!(tests.contains(&format!("\"{code}\"")), "no test expects {code}");
    }
    for code in named.into_iter().chain(modelled) {
        assert!(manual.contains(&format!("`{code}`")), "docs/audit.md lacks {code}");
    }
}

#[test]
fn a_solver_that_ignores_its_input_is_not_accused() {
    let own = grids(&[board("123406758"), board("123456708"), board("123456780")]);
    for output in [own.as_str(), "DR", "2", "Moves: 5", "Not solvable"] {
        let report = answering(|board, _| Answer::Text(format!("{output}\nTime: 0.0{} s", board.blank())));
        assert_eq!(
            (verdict(&report), codes(&report.diagnosis)),
            (Some(Verdict::Unreadable), vec!["same_output"]),
            "{report}"
        );
    }
}

#[test]
fn a_wrong_test_for_solvability_is_told_from_other_refusals() {
    let refusing = |refuses: &dyn Fn(&Board, u32) -> bool| {
        answering(|board, distance| {
            let length = distance.filter(|&distance| !refuses(board, distance));
            Answer::Text(format!(
                "Board:\n{}{}",
                grids(std::slice::from_ref(board)),
                length.map_or("Not solvable".into(), |moves| format!("Moves: {moves}"))
            ))
        })
    };
    let inversions = |tiles: &[u8]| {
        (0..9).map(|at| tiles[at..].iter().filter(|&&later| later < tiles[at]).count()).sum::<usize>()
    };
    for (refuses, causes) in [
        (
            &(|board: &Board, _| inversions(board.tiles()) % 2 == 1) as &dyn Fn(&Board, u32) -> bool,
            &["wrong_parity"][..],
        ),
        (&|board, _| board.blank() / 3 == 1, &["wrong_parity"]),
        (&|_, distance| distance > 20, &["depth_cap"]),
        (&|_, distance| distance == 0, &["solved_board"]),
        (&|board, distance| distance > 5 && board.tiles()[0] % 3 == 0, &[]),
    ] {
        let report = refusing(refuses);
        assert_eq!(
            (verdict(&report), codes(&report.diagnosis)),
            (Some(Verdict::WrongSolvability), causes.to_vec()),
            "{report}"
        );
    }
    assert_eq!(
        codes(&answering(|_, distance| Answer::Length(distance.unwrap_or(31))).diagnosis),
        ["wrong_parity"]
    );
    assert_eq!(codes(&answering(|_, _| Answer::Unsolvable).diagnosis), ["refuses_all"]);
}

#[test]
fn another_goal_is_named_only_once_the_solver_has_reached_it() {
    for goal in ["123804765", "012345678", "213456780"] {
        let theirs = solver("3x3", &Goal::Board(board(goal)));
        let report = answering(|start, _| {
            let path = theirs.solve(start).unwrap().map(|found| grids(&found.path().collect::<Vec<_>>()));
            Answer::Text(format!("Goal:\n{}{}", grids(&[board(goal)]), path.unwrap_or("unsolvable".into())))
        });
        assert_eq!(codes(&report.diagnosis), ["other_goal"], "{report}");
        let suggested: Goal = report.diagnosis[0].suggestion.as_ref().unwrap().parse().unwrap();
        assert_eq!(suggested.board(theirs.goal().size()).unwrap(), board(goal));
        assert!(!report.diagnosis[0].message.contains("--"));
    }
}

#[test]
fn a_fault_that_is_not_modelled_gets_no_guess() {
    // Iterative deepening with no heuristic, and one visited set in each pass.
    fn deepen(board: &Board, goal: &Board, left: u32, visited: &mut HashSet<Board>) -> Option<u32> {
        if board == goal {
            return Some(0);
        }
        let mut next = board.neighbours().map(|(_, next)| next).filter(|_| left > 0);
        next.find_map(|next| visited.insert(next.clone()).then(|| deepen(&next, goal, left - 1, visited))?)
            .map(|moves| moves + 1)
    }
    let solver = Solver::default();
    for deepest in [8, 12, 16] {
        let answer = |board: &Board| {
            let mut passes =
                (0..).map(|limit| deepen(board, solver.goal(), limit, &mut HashSet::from([board.clone()])));
            Ok(Answer::Length(passes.find_map(|length| length).unwrap()))
        };
        let report = solver.audit(&Audit::default().max_distance(deepest).skip_unsolvable(), answer).unwrap();
        assert!(matches!(codes(&report.diagnosis)[..], [] | ["shared_visited"]), "{report}");
        assert!(deepest == 8 || !report.passed);
    }
}

#[test]
fn greedy_search_and_hill_climbing_are_named_from_outside() {
    let solver = Solver::default();
    for (algorithm, code) in [(Algorithm::Greedy, "ignores_g"), (Algorithm::HillClimbing, "hill_climbing")] {
        let searcher = solver.searcher(&Search::default().algorithm(algorithm)).unwrap();
        let report = answering(|board, _| match searcher.solve(board) {
            Ok(Some(found)) => Answer::Moves(found.moves().into()),
            _ => Answer::Unsolvable,
        });
        assert_eq!(codes(&report.diagnosis), [code], "{report}");
    }
}

#[test]
fn a_move_across_the_edge_is_named_from_outside() {
    let steps = [(-3, 'U'), (3, 'D'), (-1, 'L'), (1, 'R')];
    let goal = board("123456780").tiles().to_vec();
    let (mut ways, mut queue) = (HashMap::from([(goal.clone(), String::new())]), VecDeque::from([goal]));
    while let Some(tiles) = queue.pop_front() {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        for (step, letter) in steps {
            let Some(cell) = blank.checked_add_signed(-step).filter(|&cell| cell < 9) else { continue };
            let mut before = tiles.clone();
            before.swap(blank, cell);
            if !ways.contains_key(&before) {
                ways.insert(before.clone(), format!("{letter}{}", ways[&tiles]));
                queue.push_back(before);
            }
        }
    }
    let report =
        answering(|board, _| ways.get(board.tiles()).cloned().map_or(Answer::Unsolvable, Answer::Text));
    assert_eq!(codes(&report.diagnosis), ["crosses_edge"], "{report}");
}

#[test]
fn moves_of_the_tile_are_named() {
    let solver = Solver::default();
    let report = answering(|board, _| match solver.solve(board).unwrap() {
        Some(found) => Answer::Moves(found.moves().iter().map(|step| step.opposite()).collect()),
        None => Answer::Unsolvable,
    });
    assert_eq!(
        (codes(&report.diagnosis), report.diagnosis[0].suggestion.as_deref()),
        (vec!["other_notation"], Some("tile"))
    );
    assert_eq!(codes(&answering(|_, _| Answer::Length(4)).diagnosis), ["same_output"]);
}

#[test]
fn node_counts_are_a_remark_and_no_verdict() {
    for (heuristic, factor, code, part) in [
        (Heuristic::Manhattan, 1, "node_counts_fit", "manhattan"),
        (Heuristic::Misplaced, 1, "node_counts_fit", "heuristic misplaced."),
        (Heuristic::Misplaced, 1000, "node_counts_differ", "with manhattan"),
    ] {
        let searcher = Solver::default().searcher(&Search::default().heuristic(heuristic)).unwrap();
        let expanded = |board: &Board| factor * searcher.solve(board).unwrap().unwrap().expanded();
        let report =
            printing(200, |path| format!("Moves: {}\nNodes expanded: {}", letters(path), expanded(&path[0])));
        assert!(
            report.passed && codes(&report.remarks) == [code] && report.remarks[0].message.contains(part),
            "{report}"
        );
    }
}

#[test]
fn a_solver_that_fails_as_a_model_does_gets_that_guess_or_none() {
    let traps = std::fs::read_to_string(root().join("data/audit-blank8.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = traps.lines().map(|line| line.split('\t').collect()).collect();
    for (column, &fault) in rows[0].iter().enumerate().skip(1) {
        let guess = |model: u32| {
            let fails = |row: &&Vec<&str>| u64::from_str_radix(row[column], 16).unwrap() >> model & 1 == 1;
            let failing: HashSet<Board> = rows[1..].iter().filter(fails).map(|row| board(row[0])).collect();
            let excess = |board: &Board| {
                u32::from(failing.contains(board)) * if fault == "ignores_g" { 40 } else { 2 }
            };
            let report = answering(|board, distance| {
                distance.map_or(Answer::Unsolvable, |moves| Answer::Length(moves + excess(board)))
            });
            report.diagnosis.first().map(|cause| cause.code.clone())
        };
        let guesses: HashSet<String> = (0..10).filter_map(guess).collect();
        assert_eq!(guesses, HashSet::from([fault.to_owned()]));
    }
}
