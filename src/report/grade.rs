//! Grades, for a person to read.

use std::fmt;

use super::text::{grouped, table};
use crate::{Grade, GradeSummary, Share, error::excerpt};

/// One line, which starts with the verdict.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let distance = match (self.distance, self.lower_bound) {
            (Some(distance), _) => format!("distance {}", self.scale.text(distance)),
            (None, Some(bound)) => format!("distance at least {}", self.scale.text(bound)),
            (None, None) => "unsolvable board".into(),
        };
        let facts = [
            self.length.map(|length| self.scale.moves(length, self.cost.unwrap_or(0))),
            Some(distance),
            self.first_mistake
                .filter(|_| self.first_mistake != self.illegal_move)
                .map(|number| format!("first mistake at move {number}")),
            self.remaining.filter(|&left| left > 0).map(|left| format!("{} to go", self.scale.text(left))),
        ];
        write!(f, "{}: {}", self.verdict, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))?;
        self.reason.iter().try_for_each(|reason| write!(f, "; {reason}"))
    }
}

/// Each verdict over all boards, and then the correct answers by distance.
impl fmt::Display for GradeSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shares = self.shares();
        let has_groups = shares.iter().any(|share| share.group.is_some());
        let row = |first: &str, group: &str, rest: &[String]| -> Vec<String> {
            [first]
                .into_iter()
                .chain(has_groups.then_some(group))
                .map(String::from)
                .chain(rest.to_vec())
                .collect()
        };
        let group = |share: &Share| excerpt(share.group.as_deref().unwrap_or(""));
        let figures = |share: &Share| {
            let percent = |share: f64| format!("{:.1}%", 100.0 * share);
            let interval = format!("{} to {:>6}", percent(share.low), percent(share.high));
            vec![
                format!("{} of {}", grouped(share.count), grouped(share.answers)),
                percent(share.share),
                interval,
            ]
        };
        let headings = |first: &str| [first, "share", "95% interval"].map(String::from).to_vec();

        let (mut overall, by_distance): (Vec<&Share>, Vec<&Share>) =
            shares.iter().partition(|share| share.scope == "all");
        overall.sort_by_key(|share| share.verdict);
        let mut verdicts = vec![row("verdict", "group", &headings("answers"))];
        verdicts.extend(
            overall.iter().map(|share| row(&share.verdict.to_string(), &group(share), &figures(share))),
        );

        let mut distances = Vec::new();
        for shares in by_distance.chunk_by(|a, b| a.verdict < b.verdict) {
            let (correct, others) = (shares[0], shares[1..].iter());
            if distances.is_empty() {
                let names = others.clone().map(|share| share.verdict.to_string()).collect();
                distances.push(row("distance", "group", &[headings("correct"), names].concat()));
            }
            let scope = correct.distance.map_or(correct.scope.into(), |distance| distance.to_string());
            let counts = others.map(|share| grouped(share.count)).collect();
            distances.push(row(&scope, &group(correct), &[figures(correct), counts].concat()));
        }
        let flush_left = 1 + usize::from(has_groups);
        f.write_str(format!("{}\n{}", table(&verdicts, flush_left), table(&distances, flush_left)).trim_end())
    }
}
