//! An account of the search for a recipe, for when none is found.

use super::{Recipe, probe::Outcome, words::pattern, workspace::quoted};
use crate::{Board, Goal, Verdict, process::Heard};

#[derive(Default)]
pub struct Tried {
    pub runs: u32,
    /// What keeps the solver from running at all.
    obstacle: Option<(String, Option<Hindrance>)>,
    /// Each way to give it a board, how often that was tried, and the most telling result.
    channels: Vec<(String, usize, Finding)>,
}

/// How much a run's result would help the solver's author, and that result in words and in kind.
type Finding = (u8, String, Hindrance);

/// What most likely stands in the way of a connection.
#[derive(Clone, Debug)]
pub enum Hindrance {
    MissingModule(String),
    MissingClass,
    OtherGoal(Goal),
    UnknownGoal,
    /// It runs to its end, and nothing in its output is an answer.
    NoAnswer,
    /// The board does not reach its search.
    Input,
}

impl Tried {
    pub fn obstacle(&mut self, file: &str, why: String) {
        let lacks_class =
            pattern!(r"^javac .*(cannot find symbol|package \S+ does not exist)").is_match(&why);
        self.obstacle.get_or_insert((
            format!("{file} cannot be run: {why}"),
            lacks_class.then_some(Hindrance::MissingClass),
        ));
    }

    pub fn note(&mut self, recipe: &Recipe, what: &str) {
        self.add(recipe, (0, what.into(), Hindrance::Input));
    }

    pub fn record(&mut self, outcome: &Outcome, goal: &Board) {
        self.runs += outcome.runs;
        if let Some(module) = outcome.missing_module() {
            let why = format!(
                "{} cannot be run: it needs the module {module}, which is not installed",
                outcome.recipe.run
            );
            self.obstacle.get_or_insert((why, Some(Hindrance::MissingModule(module.into()))));
        }
        self.add(&outcome.recipe, finding(outcome, goal));
    }

    fn add(&mut self, recipe: &Recipe, finding: Finding) {
        let channel = recipe.channel();
        match self.channels.iter_mut().find(|(known, ..)| *known == channel) {
            Some((_, ways, known)) if finding.0 > known.0 => (*ways, *known) = (*ways + 1, finding),
            Some((_, ways, _)) => *ways += 1,
            None => self.channels.push((channel, 1, finding)),
        }
    }

    /// The likeliest cause, in words and in kind.
    pub fn problem(&self) -> (String, Option<Hindrance>) {
        let telling = self.channels.iter().rev().max_by_key(|(.., finding)| finding.0);
        let telling = telling.map(|(channel, _, (_, what, kind))| {
            (format!("given a board {channel}, {what}"), Some(kind.clone()))
        });
        self.obstacle.clone().or(telling).unwrap_or(("no way to give it a board was found".into(), None))
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |(channel, ways, (_, what, _)): &(String, usize, Finding)| match ways {
            1 => format!("A board {channel}: {what}"),
            _ => format!("A board {channel}, in {ways} ways: {what}"),
        };
        self.channels.iter().map(line).collect()
    }
}

fn finding(outcome: &Outcome, goal: &Board) -> Finding {
    let (run, read) = (&outcome.first_run, &outcome.understood);
    if let Heard::Excess(what) = &run.ending {
        return (6, format!("{what}, and was stopped"), Hindrance::Input);
    }
    let printed = || {
        last_line(&run.printed)
            .map_or("it printed nothing".into(), |line| format!("its output ends with {line}"))
    };
    match (&read.ends[..], read.verdicts[0]) {
        (_, Verdict::WrongSolvability) => {
            (3, "it calls a solvable board unsolvable".into(), Hindrance::UnknownGoal)
        }
        _ if outcome.has_same_output => {
            (5, "it gives the same output for every board".into(), Hindrance::Input)
        }
        ([Some(end), Some(same), ..], _) if end == same && end != goal => (
            8,
            format!("its answers end at {}, and not at the goal", Goal::naming(end)),
            Hindrance::OtherGoal(Goal::naming(end)),
        ),
        _ if read.lengths[0].is_some() => {
            (7, "its answers do not fit the boards".into(), Hindrance::UnknownGoal)
        }
        _ if run.ending == Heard::Timeout => {
            (2, format!("it gave no answer in {:.0?}", run.charged), Hindrance::UnknownGoal)
        }
        _ if run.ending == Heard::Flood => (2, "it printed without end".into(), Hindrance::Input),
        _ if run.ended_well() => (
            if outcome.runs > 1 { 6 } else { 4 },
            format!("no moves, path or length were found; {}", printed()),
            if outcome.runs > 1 { Hindrance::NoAnswer } else { Hindrance::Input },
        ),
        _ => {
            let error = pattern!(r"(?m)^(\S.*)?(Error|Exception)\b.*")
                .find_iter(&run.errors)
                .last()
                .map(|line| line.as_str());
            (
                1,
                last_line(error.unwrap_or(&run.errors)).map_or_else(
                    || format!("it failed; {}", printed()),
                    |line| format!("it failed with {line}"),
                ),
                Hindrance::Input,
            )
        }
    }
}

fn last_line(text: &str) -> Option<String> {
    text.lines().rfind(|line| !line.trim().is_empty()).map(quoted)
}
