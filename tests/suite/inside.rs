//! Looking inside Python solvers, with the planted faults of `fixtures/faults.txt`.

use serde_json::Value;

use crate::support::Place;

const FAULTS: &str = include_str!("../fixtures/faults.txt");
const QUICK: &str = "--boards 60 --max-distance 18 --skip-unsolvable --timeout 2";

struct Fault {
    /// Where an audit should place it.
    function: Option<&'static str>,
    name: &'static str,
    source: String,
}

/// Each right solver's name and source, with the faults for it.
fn solvers() -> impl Iterator<Item = (&'static str, &'static str, Vec<Fault>)> {
    FAULTS.split("\n=== ").skip(1).map(|text| {
        let mut parts = text.split("\n--- ");
        let (file, right) = parts.next().unwrap().split_once('\n').unwrap();
        let fault = |text: &'static str| {
            let (title, change) = text.trim_end_matches('\n').split_once('\n').unwrap();
            let ((function, name), (old, new)) =
                (title.split_once(" | ").unwrap(), change.split_once(" => ").unwrap());
            assert!(right.contains(old), "{file} lacks `{old}`");
            let source = right.replacen(old, &new.replace("\\n", "\n"), 1);
            Fault { function: (function != "-").then_some(function), name, source }
        };
        (file, right, parts.map(fault).collect())
    })
}

fn audit(file: &str, source: &str) -> Value {
    Place::new().with(file, source).sh(&format!("taquin audit {file} {QUICK} --format json")).record()
}

/// The causes and then the remarks that name a line.
fn placed(record: &Value) -> Vec<&Value> {
    let all =
        ["diagnosis", "remarks"].into_iter().flat_map(|name| record[name].as_array().into_iter().flatten());
    all.filter(|found| !found["line"].is_null()).collect()
}

fn with_fault(file: &str, name: &str) -> String {
    let (.., faults) = solvers().find(|solver| solver.0 == file).unwrap();
    faults.into_iter().find(|fault| fault.name == name).unwrap().source
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_cause_has_its_line_its_evidence_and_its_confirmation() {
    let place = Place::new().with("work.py", with_fault("tuples.py", "is doubled"));
    let text = place.sh(&format!("taquin audit work.py {QUICK}")).exits(1).out;
    for part in [
        "[weighted] `how_far` (work.py:12) gives 2 for",
        "12 | return 2 * n",
        "With that put right",
        "Judged: work.py, work()",
    ] {
        assert!(text.contains(part), "no `{part}` in {text}");
    }
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_solver_that_takes_the_board_and_is_wrong_everywhere_fails() {
    let record = audit("nodes.py", &with_fault("nodes.py", "shares its rows"));
    assert_eq!((&record["connected"], &record["passed"]), (&true.into(), &false.into()), "{record}");
    assert_eq!(placed(&record)[0]["code"], "changes_parent");
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_notebook_is_looked_into() {
    let source = with_fault("flat.py", "has no g");
    let notebook = serde_json::json!({"cells": [{"cell_type": "code", "source": source}]});
    let record = audit("lab.ipynb", &notebook.to_string());
    let cause = placed(&record)[0];
    assert_eq!(
        (&cause["code"], &cause["function"]),
        (&"ignores_g".into(), &"count_moves".into()),
        "{record}"
    );
    assert!(cause["source"].as_str().unwrap().starts_with("heappush(heap, (h(t)"), "{cause}");
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn if_looking_inside_fails_the_verdict_stands() {
    let source = format!(
        "import builtins\nassert not hasattr(builtins, '_taquin')\n{}",
        with_fault("flat.py", "has no g")
    );
    let record = audit("shy.py", &source);
    assert!(record["counterexample"]["verdict"] == "longer" && placed(&record).is_empty(), "{record}");
}

#[test]
#[ignore = "takes minutes"]
fn nine_in_ten_planted_faults_are_placed_and_no_right_solver_is_blamed() {
    let (mut count, mut missed) = (0, Vec::new());
    for (file, right, faults) in solvers() {
        let record = audit(file, right);
        assert!(record["passed"] == true && placed(&record).is_empty(), "{file}: {record}");
        for Fault { function, name, source } in faults {
            let record = audit(file, &source);
            count += 1;
            if placed(&record).first().is_none_or(|found| found["function"].as_str() != function) {
                missed.push(format!("{file} {name}: {record}"));
            }
        }
    }
    println!("{} of {count} faults were placed", count - missed.len());
    assert!(count >= 40 && 10 * missed.len() <= count, "{}", missed.join("\n"));
}
