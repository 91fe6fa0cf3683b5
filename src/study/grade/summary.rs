//! The share of each verdict among many grades.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Grade, Verdict};

/// Counts grades by verdict and distance, and perhaps by a group such as the model that answered.
/// It displays as tables.
///
/// ```
/// use taquin::{GradeSummary, Notation, Solver, Verdict};
///
/// let (solver, mut summary) = (Solver::default(), GradeSummary::default());
/// for answer in ["DR", "down, right", "DD"] {
///     summary.add(None, &solver.grade(&"123406758".parse()?, answer, Notation::Blank)?);
/// }
/// let correct = &summary.shares()[0];
/// assert_eq!((correct.verdict, correct.count, correct.answers), (Verdict::Correct, 2, 3));
/// assert!(correct.low < 0.25 && correct.high > 0.9);
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GradeSummary(BTreeMap<(Scope, Option<String>), BTreeMap<Verdict, u64>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    All,
    Distance(u32),
    Unknown,
    Unsolvable,
}

/// How many of some answers got one verdict.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// Whose answers they are, if the grades were grouped.
    pub group: Option<String>,
    /// Which boards they answer: `all`, those at one `distance`, those whose distance is `unknown`, or the `unsolvable`.
    pub scope: &'static str,
    /// The distance, where the scope is one.
    pub distance: Option<u32>,
    /// The verdict.
    pub verdict: Verdict,
    /// How many got it.
    pub count: u64,
    /// How many there are.
    pub answers: u64,
    /// `count` over `answers`.
    pub share: f64,
    /// The low end of the share's 95% Wilson interval.
    pub low: f64,
    /// Its high end.
    pub high: f64,
}

impl GradeSummary {
    /// Counts one more grade.
    pub fn add(&mut self, group: Option<&str>, grade: &Grade) {
        let scope = match (grade.distance, grade.lower_bound) {
            (Some(distance), _) => Scope::Distance(grade.scale.level(distance)),
            (None, Some(_)) => Scope::Unknown,
            (None, None) => Scope::Unsolvable,
        };
        for scope in [Scope::All, scope] {
            *self.0.entry((scope, group.map(String::from))).or_default().entry(grade.verdict).or_default() +=
                1;
        }
    }

    /// For all boards and then for each distance, and for each group there: the share of
    /// `Correct`, and of each other verdict that any answer got.
    pub fn shares(&self) -> Vec<Share> {
        let is_shown = |verdict: &Verdict| {
            *verdict == Verdict::Correct || self.0.values().any(|counts| counts.contains_key(verdict))
        };
        let verdicts: Vec<Verdict> =
            Verdict::ALL.iter().map(|&(verdict, _)| verdict).filter(is_shown).collect();
        let mut shares = Vec::new();
        for ((scope, group), counts) in &self.0 {
            let (scope, distance) = match *scope {
                Scope::All => ("all", None),
                Scope::Distance(distance) => ("distance", Some(distance)),
                Scope::Unknown => ("unknown", None),
                Scope::Unsolvable => ("unsolvable", None),
            };
            let answers = counts.values().sum();
            shares.extend(verdicts.iter().map(|&verdict| {
                let count = counts.get(&verdict).copied().unwrap_or(0);
                let share = count as f64 / answers as f64;
                let [low, high] = crate::study::intervals::of_share(count as f64, answers as f64);
                Share { group: group.clone(), scope, distance, verdict, count, answers, share, low, high }
            }));
        }
        shares
    }
}
