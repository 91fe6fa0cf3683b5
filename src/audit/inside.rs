//! Looks inside a solver, through an inspector that runs in the solver's own language.
//!
//! The inspector watches a run and names suspects. Whether an answer is right is decided only here, so a solver
//! that misleads its inspector changes no verdict.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    Audit, Diagnosis, Reply,
    judge::{Judge, Trial, shortened},
    subject::Subject,
};
use crate::{Board, Result, Verdict};

/// Runs the solver on a board. With a `repair` in the request it replies as the mended solver does, and
/// otherwise with what it saw, as JSON. `connect/support/inside/__init__.py` lists the fields of both.
pub type Inspector<'a> = dyn FnMut(&Board, Value) -> Result<Reply> + 'a;

/// A search this deep shows all of its parts at work, and is still quick to watch.
const TELLING_DISTANCE: u32 = 8;
const MAX_FINDINGS: usize = 8;
const MAX_SUSPECT_BOARDS: usize = 12;

#[derive(Default)]
pub struct Insight {
    /// The function that searches.
    pub search: Option<String>,
    pub causes: Vec<Diagnosis>,
    pub remarks: Vec<Diagnosis>,
    /// A board outside the plan that a faulty heuristic led to.
    pub failure: Option<Trial>,
}

struct Finding {
    diagnosis: Diagnosis,
    /// Whether it is a fault whatever its repair shows.
    is_certain: bool,
    /// Whether it keeps a search from solving boards, however they are given to it.
    is_fatal: bool,
    /// Whether it can make an answer wrong, and not just slow.
    is_harmful: bool,
    repair: Value,
    /// Boards on which it should lead to a longer path.
    suspects: Vec<Board>,
}

impl Finding {
    fn read(found: &Value, goal: &Board) -> Option<Finding> {
        let text = |name: &str| Some(shortened(&found[name].as_str()?.replace(['\n', '\t'], " ")));
        let board = |tiles: &Value| {
            let tiles = tiles.as_array()?.iter().map(|tile| u8::try_from(tile.as_u64()?).ok());
            Board::new(goal.size(), &tiles.collect::<Option<Vec<u8>>>()?).ok()
        };
        let suspects = found["suspects"].as_array()?.iter().take(MAX_SUSPECT_BOARDS);
        Some(Finding {
            diagnosis: Diagnosis {
                code: text("code").filter(|code| code.chars().all(|c| c.is_ascii_lowercase() || c == '_'))?,
                message: text("message")?,
                suggestion: None,
                file: text("file"),
                line: found["line"].as_u64()?.try_into().ok(),
                function: text("function"),
                source: text("source"),
            },
            is_certain: found["is_certain"] == true,
            is_fatal: found["is_fatal"] == true,
            is_harmful: found["is_harmful"] == true,
            repair: found["repair"].clone(),
            suspects: suspects.filter_map(board).collect(),
        })
    }
}

fn request(board: &Board, goal: &Board) -> Value {
    json!({"board": board.tiles(), "goal": goal.tiles(), "columns": goal.size().cols()})
}

/// The function that searched, and the findings. If watching fails there are none.
fn watch(
    inspector: &mut Inspector,
    board: &Board,
    goal: &Board,
    hunt: Option<u32>,
    verdict: Verdict,
) -> (Option<String>, Vec<Finding>) {
    let mut request = request(board, goal);
    (request["hunt"], request["verdict"]) = (hunt.into(), verdict.to_string().into());
    let reply = inspector(board, request).ok();
    let seen = reply.and_then(|reply| serde_json::from_str(reply.as_text()?.output).ok());
    let seen: Value = seen.unwrap_or_default();
    let findings = seen["findings"].as_array().into_iter().flatten().take(MAX_FINDINGS);
    let search = seen["search"].as_str().map(|name| shortened(&name.replace(char::is_whitespace, " ")));
    (search, findings.filter_map(|found| Finding::read(found, goal)).collect())
}

/// Whether the solver is seen to search from this board, with a fault that keeps it from solving boards.
#[cfg(feature = "programs")]
pub fn shows_fatal_fault(inspector: &mut Inspector, board: &Board, goal: &Board, verdict: Verdict) -> bool {
    watch(inspector, board, goal, None, verdict).1.iter().any(|finding| finding.is_fatal)
}

impl Judge<'_> {
    /// `shrunk` is the shallowest failure, if that is outside the plan. A plan that `is_finished` may grow by a board.
    pub fn look_inside(
        &self,
        inspector: &mut Inspector,
        subject: &mut dyn Subject,
        audit: &Audit,
        shrunk: Option<&Trial>,
        is_finished: bool,
    ) -> Insight {
        let solvable = || shrunk.into_iter().chain(&self.trials).filter(|trial| trial.distance > Some(0));
        let is_telling = |trial: &&Trial| trial.distance >= Some(TELLING_DISTANCE);
        // A solver that is merely slow has no failure to explain, but one that is stuck on an easy board has.
        let is_failure = |trial: &&Trial| {
            trial.verdict.is_fault()
                || trial.verdict != Verdict::Correct && trial.distance <= Some(TELLING_DISTANCE)
        };
        let failures = || solvable().filter(is_failure);
        let wrong = failures().find(|trial| trial.verdict.is_fault());
        let telling = failures().find(is_telling).or(failures().next_back());
        let mut watched = Vec::from_iter([wrong, failures().next(), telling].into_iter().flatten());
        watched.dedup_by_key(|trial| &trial.board);
        let mut insight = Insight::default();
        for failure in watched {
            let (search, findings) =
                watch(inspector, &failure.board, self.solver.goal(), None, failure.verdict);
            insight = Insight { search, ..self.weigh(inspector, findings, failure) };
            if !insight.causes.is_empty() {
                break;
            }
        }
        if solvable().any(|trial| is_failure(&trial)) {
            return insight;
        }
        let right = || solvable().filter(|trial| trial.verdict == Verdict::Correct);
        let Some(trial) = right().find(is_telling).or(right().next_back()) else { return insight };
        let hunt = audit.deepest_extra_board().filter(|_| is_finished);
        let (search, findings) = watch(inspector, &trial.board, self.solver.goal(), hunt, Verdict::Correct);
        let case = |board: &Board| Some((board.clone(), self.solver.distance(board).ok()?));
        let mut cases =
            Vec::from_iter(findings.iter().flat_map(|finding| &finding.suspects).filter_map(case));
        cases.retain(|&(_, distance)| distance > Some(0) && distance <= hunt);
        let failure = self.first_failure(subject, &cases).ok().flatten();
        match failure.filter(|trial| trial.verdict == Verdict::Longer) {
            Some(failure) => {
                let insight = self.weigh(inspector, findings, &failure);
                Insight { search, failure: Some(failure), ..insight }
            }
            None => {
                Insight { search, remarks: findings.into_iter().map(|it| it.diagnosis).collect(), ..insight }
            }
        }
    }

    /// A finding whose repair puts the answer right is the cause. If there is none, each certain fault may be.
    fn weigh(&self, inspector: &mut Inspector, mut findings: Vec<Finding>, failure: &Trial) -> Insight {
        let mut is_confirmed = |finding: &Finding| {
            let mut request = request(&failure.board, self.solver.goal());
            request["repair"] = finding.repair.clone();
            let case = (failure.board.clone(), failure.distance);
            let is_right = |reply| self.judge(&case, reply, Duration::ZERO).verdict == Verdict::Correct;
            finding.is_harmful
                && !finding.repair.is_null()
                && inspector(&failure.board, request).is_ok_and(is_right)
        };
        let mut insight = Insight::default();
        if let Some(at) = findings.iter().position(&mut is_confirmed) {
            let mut cause = findings.remove(at).diagnosis;
            cause.message += &format!(" With that put right, it solves {} optimally.", failure.board);
            insight.causes.push(cause);
        }
        let is_explained = !insight.causes.is_empty();
        for finding in findings.into_iter().filter(|finding| finding.is_certain) {
            let list =
                if finding.is_harmful && !is_explained { &mut insight.causes } else { &mut insight.remarks };
            list.push(finding.diagnosis);
        }
        insight
    }
}
