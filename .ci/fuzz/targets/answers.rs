//! Whatever a solver prints, the audit reports on it. `~` parts the answers to different boards.
#![no_main]

use std::sync::LazyLock;

use taquin::{Answer, Audit, Solver};

static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::default);
static AUDIT: LazyLock<Audit> = LazyLock::new(|| {
    let boards = ["123456780", "123456708", "123406758", "213456780"];
    Audit::default().boards(boards.iter().map(|board| board.parse().unwrap()).collect())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut answers = text.split('~').cycle();
    let report = SOLVER.audit(&AUDIT, |_| Ok(Answer::Text(answers.next().unwrap().into()))).unwrap();
    assert_eq!(report.passed, report.counterexample.is_none());
    assert_eq!(report.passed, report.to_string().starts_with("PASS"));
});
