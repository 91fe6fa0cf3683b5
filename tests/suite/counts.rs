//! Node counts. Tuning must not change a search unnoticed, so a change here needs a reason.

use taquin::{Goal, Heuristic, Search};

use crate::support::{board, sh, solver};

#[test]
fn uninformed_searches_give_the_counts_that_courses_publish() {
    for (start, bfs, dfs, length) in [
        ("125340678", 10, 181_437, 3),
        ("618402735", 54_094, 51_015, 46_142),
        ("864213570", 166_786, 9_869, 9_612),
    ] {
        let solve = |name| {
            sh(&format!("taquin solve {start} --goal blank-first --algorithm {name} --brief --format json"))
                .record()
        };
        let (breadth, depth) = (solve("bfs"), solve("dfs"));
        assert_eq!([&breadth["expanded"], &depth["expanded"], &depth["length"]], [bfs, dfs, length]);
        assert_eq!([&breadth["optimal"], &depth["optimal"]], [true, false]);
        assert!(breadth["heuristic"].is_null());
    }
}

#[test]
fn the_bounds_on_expansions_are_exact_and_hold_for_every_rule() {
    for (start, goal, misplaced, manhattan) in [
        ("724506831", Goal::BlankFirst, 31_439..=44_988, 1_451..=4_085),
        ("867254301", Goal::BlankLast, 121_515..=143_848, 6_549..=21_197),
        ("283164705", Goal::Spiral, 2..=6, 0..=5),
        ("813402765", Goal::BlankLast, 192..=301, 20..=76),
    ] {
        let (solver, start) = (solver("3x3", &goal), board(start));
        let bounds = |heuristic| solver.expansion_bounds(&start, heuristic).unwrap().unwrap();
        assert_eq!([bounds(&Heuristic::Misplaced), bounds(&Heuristic::Manhattan)], [misplaced, manhattan]);
        for heuristic in &[Heuristic::Manhattan, Heuristic::Euclidean, Heuristic::Pattern, Heuristic::Table] {
            for (ties, order) in [("last", "UDLR"), ("first", "RLDU"), ("deepest", "DRUL")] {
                let search = Search::default().heuristic(heuristic.clone()).ties(ties.parse().unwrap());
                let found = solver.searcher(&search.order(order.parse().unwrap())).unwrap().solve(&start);
                assert!(
                    bounds(heuristic).contains(&found.unwrap().unwrap().expanded()),
                    "{start} {heuristic} {ties}"
                );
            }
        }
    }
}

/// Each line has a board and flags, then the length, expanded, generated and peak frontier.
#[test]
fn counts_are_as_pinned() {
    let pinned = include_str!("../fixtures/counts.tsv");
    let recount = |line: &str| {
        let arguments = line.split('\t').next().unwrap();
        let record = sh(&format!("taquin solve {arguments} --brief --format json")).exits(0).record();
        let counts =
            ["length", "expanded", "generated", "peak_frontier"].map(|field| record[field].to_string());
        format!("{arguments}\t{}\n", counts.join("\t"))
    };
    let found: String = pinned.lines().map(recount).collect();
    assert!(found == pinned, "the counts are now:\n{found}");
}
