//! One submission's `results.json`, in the format of Gradescope's "Autograder Specifications".

use serde_json::{Value, json};

use crate::class::{Assessment, Band, Standing, share};

/// A test for each band of distances. Together they are worth `points`.
pub fn gradescope(assessment: &Assessment, points: f64) -> String {
    let bands = assessment.bands();
    let planned = bands.iter().map(|band| band.planned).sum();
    let test = |name: &str, score: f64, most: f64, passed: bool, output: String| {
        let status = if passed { "passed" } else { "failed" };
        json!({ "name": name, "score": score, "max_score": most, "status": status, "output": output })
    };
    // Each band gets what it adds to a running total, so that rounding loses nothing of the sum.
    let (mut correct, mut boards) = (0, 0);
    let added = |total: &mut u64, more: u64| {
        let before = share(*total, planned, points);
        *total += more;
        ((share(*total, planned, points) - before) * 100.0).round() / 100.0
    };
    let of_band = |band: &Band| {
        let (score, most) = (added(&mut correct, band.correct()), added(&mut boards, band.planned));
        test(&band.name(), score, most, band.standing() == Standing::Passed, band.summary())
    };
    let mut tests: Vec<Value> = bands.iter().map(of_band).collect();
    if tests.is_empty() {
        tests.push(test("connecting to the solver", 0.0, points, false, assessment.finding()));
    }
    let results = json!({
        "score": share(correct, planned.max(1), points),
        "execution_time": assessment.time.as_secs(),
        "output": assessment.feedback(),
        // By default this text would be read as HTML, and it quotes the student's program.
        "output_format": "text",
        "tests": tests,
    });
    format!("{results:#}\n")
}
