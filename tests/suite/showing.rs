//! `compare`, `estimate`, `--trace` and `--tree`.

use std::{
    fs,
    sync::{
        Arc, Barrier,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::{Value, json};
use taquin::{Algorithm, Error, Goal, Heuristic, Limit, Monitor, Sample, Search, Solver, Tables};

use crate::support::{Place, board, feed, sh};

fn row<'a>(records: &'a [Value], algorithm: &str, heuristic: Option<&str>) -> &'a Value {
    records.iter().find(|row| row["algorithm"] == algorithm && row["heuristic"] == json!(heuristic)).unwrap()
}

#[test]
fn compare_gives_what_solve_gives_with_the_bounds() {
    let records = sh("taquin compare 813402765 --order RDLU --ties first --format json").exits(0).records();
    assert_eq!(records.len(), 10);
    for record in &records {
        let heuristic = record["heuristic"].as_str().unwrap_or("zero");
        let flags =
            format!("--algorithm {} --heuristic {heuristic} --order RDLU --ties first", record["algorithm"]);
        let solved = sh(&format!("taquin solve 813402765 {flags} --brief --format json")).record();
        for field in ["length", "expanded", "generated", "peak_frontier", "heuristic"] {
            assert_eq!(record[field], solved[field], "{flags}");
        }
        assert_eq!(record["optimal"], record["length"] == 14);
        assert_eq!(record["least_expanded"].is_u64(), record["algorithm"] == "astar");
    }
    let manhattan = row(&records, "astar", Some("manhattan"));
    assert_eq!([&manhattan["least_expanded"], &manhattan["most_expanded"]], [20, 76]);
}

#[test]
fn a_file_gives_means_by_distance() {
    let (boards, flags) = (
        "123456708\n813402765\n123450786\n213456780\n",
        "--algorithm bfs,astar --heuristic pattern:1,2+3,4,hamming",
    );
    let each = feed(&format!("taquin compare {flags} --each --format json"), boards).records();
    let means = feed(&format!("taquin compare {flags} --format json"), boards)
        .exits(1)
        .says("1 unsolvable")
        .records();
    assert_eq!(
        Vec::from_iter(means.iter().map(|mean| (mean["distance"].clone(), mean["boards"].clone())))[2..4],
        [(json!(1), json!(2)), (json!(14), json!(1))]
    );
    let sum = each[0]["expanded"].as_f64().unwrap() + each[6]["expanded"].as_f64().unwrap();
    assert_eq!(
        (each.len(), &means[0]["expanded"], &means[1]["heuristic"]),
        (9, &json!(sum / 2.0), &json!("pattern:1,2+3,4"))
    );
}

#[test]
fn a_search_at_its_limit_is_a_row_that_says_so() {
    let place = Place::new();
    let command =
        "taquin compare 867254301 --max-nodes 1000 --algorithm bfs,astar --heuristic table --report r.html";
    let records = place.sh(&format!("{command} --format json")).exits(0).records();
    let (bfs, astar) = (row(&records, "bfs", None), row(&records, "astar", Some("table")));
    assert_eq!(
        [&bfs["limit"], &bfs["length"], &astar["limit"], &astar["length"]],
        [&json!("nodes"), &json!(null), &json!(null), &json!(31)]
    );
    assert!(place.sh(command).out.contains("node limit"));
    assert!(fs::read_to_string(place.path("r.html")).unwrap().contains("node limit"));
}

#[test]
fn a_json_trace_has_every_step_and_then_the_result() {
    let flags = "724506831 813402765 --heuristic manhattan --format json";
    let (traced, plain) = (
        sh(&format!("taquin solve {flags} --trace")).exits(0).records(),
        sh(&format!("taquin solve {flags}")).records(),
    );
    let searches: Vec<_> = traced.split_inclusive(|record| record["step"].is_null()).collect();
    for (search, result) in searches.iter().zip(&plain) {
        assert_eq!((search.last(), json!(search.len() - 1)), (Some(result), result["expanded"].clone()));
        let generated: usize =
            search.iter().filter_map(|step| step["successors"].as_array()).map(Vec::len).sum();
        assert_eq!(result["generated"], generated);
    }
    assert!(searches.len() == 2 && searches[0].len() > 101);
    let first = &searches[1][0];
    assert_eq!([&first["step"], &first["g"], &first["h"], &first["f"]], [1, 0, 10, 10]);
    let up = json!({"board": [[8, 0, 3], [4, 1, 2], [7, 6, 5]], "move": "U", "g": 1, "depth": 1, "h": 11, "f": 12, "queued": true});
    assert_eq!(first["successors"][0], up);
    sh("taquin solve 123406758 --trace --format csv").exits(2).says("--format");
}

#[test]
fn text_and_tree_say_where_they_cut_a_search_short() {
    let place = Place::new();
    let solve = |flags: &str| {
        let text = place.sh(&format!("taquin solve 813402765 --trace --tree t.svg {flags}")).out;
        (text, fs::read_to_string(place.path("t.svg")).unwrap())
    };
    let (text, svg) = solve("--algorithm bfs --steps 7");
    assert!(text.contains("Step 7:") && !text.contains("Step 8:") && text.contains("14 moves, optimal"));
    assert!(text.contains("Cut short after 7 of") && svg.contains("Cut short after 7 of"));
    for algorithm in ["astar", "idastar"] {
        let (text, svg) = solve(&format!("--algorithm {algorithm} --heuristic manhattan --steps 500"));
        assert!(!text.contains("Cut short") && !svg.contains("Cut short"));
        assert_eq!(svg.matches("<circle").count(), text.matches("\nStep ").count());
        assert_eq!(svg.matches("<line class=\"solution").count(), 14);
    }
    let (text, _) = solve("--algorithm bfs --max-nodes 20");
    assert!(text.contains("Step 3:") && text.contains("ended at a limit") && text.ends_with("unknown\n"));
}

#[test]
fn a_deep_tree_is_drawn_on_a_small_stack() {
    let dfs = Solver::default().searcher(&Search::default().algorithm(Algorithm::DepthFirst)).unwrap();
    let trace = dfs.trace(&board("867254301"), 3000).unwrap().unwrap();
    let steps = trace.steps.len();
    let drawing = std::thread::Builder::new().stack_size(128 << 10).spawn(move || trace.to_svg());
    assert_eq!(drawing.unwrap().join().unwrap().matches("<circle").count(), steps);
}

#[test]
fn estimates_are_the_known_values() {
    let records =
        sh("taquin estimate 724506831 102345687 --goal blank-first --format json").exits(1).records();
    let (values, unsolvable) = (&records[0]["estimates"], &records[1]);
    assert_eq!(
        [&values["misplaced"], &values["manhattan"], &values["table"], &records[0]["distance"]],
        [8, 18, 26, 26]
    );
    assert!((values["euclidean"].as_f64().unwrap() - 14.5366).abs() < 1e-4);
    assert!(unsolvable["estimates"]["manhattan"] == 3 && unsolvable["estimates"]["table"].is_null());

    let hard = "taquin scramble --size 6x6 --seed 1 | taquin estimate --timeout 0.05 --format json";
    let hard = sh(hard).exits(0).record();
    assert!(hard["distance"].is_null() && hard["estimates"]["linear-conflict"].is_u64());
}

#[test]
fn euclidean_has_its_known_quality() {
    let evaluation = Solver::default().evaluate(&[Heuristic::Euclidean], Sample::of(2)).unwrap();
    let quality = &evaluation.heuristics[0];
    assert_eq!(format!("{:.4} {:.2}", quality.mean, quality.max), "11.4448 17.72");
    assert_eq!((quality.exact, quality.overestimates, quality.inconsistent_edges), (83, 0, 0));
}

#[test]
fn a_flag_that_a_search_ignores_gets_a_note() {
    for (flags, ignored) in [
        ("--all --algorithm astar", "--algorithm astar"),
        ("--algorithm idastar --max-nodes 5", "--max-nodes"),
        ("--algorithm bfs --heuristic manhattan", "--heuristic"),
        ("--algorithm greedy --weight 2", "--weight"),
        ("--algorithm dfs --ties first", "--ties"),
    ] {
        sh(&format!("taquin solve 123456708 --brief {flags}"))
            .exits(0)
            .says(&format!("{ignored} has no effect"));
    }
    assert_eq!(sh("taquin solve 123456708 --algorithm greedy --ties first --max-nodes 9").exits(0).err, "");
    sh("taquin compare 123456708 --algorithm bfs,dfs --ties first").exits(0).says("--ties has no effect");
    sh("taquin solve 123456708 --order UDLL").exits(2).says("once each");
}

#[test]
fn the_clock_starts_with_the_search() {
    let calls = Arc::new(AtomicU64::new(0));
    let counted = calls.clone();
    let slow = Heuristic::from_fn("slow", move |_| {
        counted.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(5));
        0.0
    });
    let solver = Solver::default().with_timeout(Duration::from_millis(50));
    let stopped = solver.searcher(&Search::default().heuristic(slow)).unwrap().solve(&board("867254301"));
    assert!(matches!(stopped, Err(Error::Limit { limit: Limit::Time, .. })) && calls.load(Relaxed) < 20);
}

#[test]
fn a_table_build_holds_up_no_other_lookup() {
    /// Stops the build at its first report, until the lookup is done.
    struct Pause(Barrier, AtomicU64);
    impl Monitor for Pause {
        fn progress(&self, _task: &str, _done: u64, _total: u64) {
            if self.1.fetch_add(1, Relaxed) == 0 {
                self.0.wait();
                self.0.wait();
            }
        }
    }
    let (place, pause) = (Place::new(), Arc::new(Pause(Barrier::new(2), AtomicU64::new(0))));
    let tables = Tables::in_dir(place.path("tables"));
    let goal = Goal::BlankLast.board("2x4".parse().unwrap()).unwrap();
    let building = Solver::new(goal.clone()).with_tables(tables.clone()).with_monitor(pause.clone());
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(building.distance(&goal).unwrap(), Some(0)));
        pause.0.wait();
        assert_eq!(Solver::default().with_tables(tables).distance(&board("867254301")).unwrap(), Some(31));
        pause.0.wait();
    });
}
