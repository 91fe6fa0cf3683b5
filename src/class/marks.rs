//! What one submission earned, in all and in each band of distances.

use std::{collections::BTreeMap, time::Duration};

use crate::{AuditReport, Error, PathAudit, Verdict};

/// Four bands cover the 8-puzzle's distances, 0 to 31.
const BAND_WIDTH: u32 = 8;

pub struct Assessment {
    pub name: String,
    pub audit: PathAudit,
    /// Whether the user stopped it, so that it says nothing final.
    pub interrupted: bool,
    /// All the time that it took, with compiling and connecting.
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Passed,
    /// An answer was wrong.
    Failed,
    /// None was wrong, but some are missing.
    Undecided,
    NotConnected,
    Interrupted,
}

/// The boards of some neighbouring distances, or the unsolvable ones.
#[derive(Default)]
pub struct Band {
    /// The lowest and the highest that it may hold.
    pub distances: Option<(u32, u32)>,
    pub planned: u64,
    /// How many of the boards that were tried got each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    pub time: Duration,
}

impl Assessment {
    pub fn new(name: &str, audit: PathAudit, time: Duration) -> Assessment {
        let interrupted = audit.report.as_ref().is_some_and(|report| report.interrupted);
        Assessment { name: name.into(), audit, interrupted, time }
    }

    /// For an audit that could not be done.
    pub fn unfinished(name: &str, error: &Error, time: Duration) -> Assessment {
        let interrupted = matches!(error, Error::Cancelled);
        let problem = if interrupted { "the audit was interrupted first".into() } else { error.to_string() };
        Assessment { name: name.into(), audit: PathAudit::unconnected(problem), interrupted, time }
    }

    pub fn report(&self) -> Option<&AuditReport> {
        self.audit.report.as_ref()
    }

    pub fn standing(&self) -> Standing {
        match self.report() {
            Some(report) if report.passed => Standing::Passed,
            Some(report) if report.found_fault() => Standing::Failed,
            _ if self.interrupted => Standing::Interrupted,
            Some(_) => Standing::Undecided,
            None => Standing::NotConnected,
        }
    }

    /// The percentage of the planned boards that it answered correctly. There is none if it had no fair try.
    pub fn score(&self) -> Option<f64> {
        let report = self.report().filter(|_| !self.interrupted)?;
        Some(share(correct(&report.verdicts), report.planned, 100.0))
    }

    /// Shallow to deep, and then the unsolvable boards.
    pub fn bands(&self) -> Vec<Band> {
        let mut bands = Vec::<Band>::new();
        // Costs reach further, so their bands are wider.
        let priced = self.report().filter(|report| !report.rules.scale.counts_moves);
        let furthest =
            priced.and_then(|report| report.by_distance.iter().filter_map(|tally| tally.distance).max());
        let width = BAND_WIDTH * (furthest.unwrap_or(0) / (4 * BAND_WIDTH) + 1);
        for tally in self.report().iter().flat_map(|report| &report.by_distance) {
            let lowest = tally.distance.map(|distance| distance - distance % width);
            let distances = lowest.map(|lowest| (lowest, lowest + width - 1));
            let mut band = bands
                .pop_if(|last| last.distances == distances)
                .unwrap_or(Band { distances, ..Band::default() });
            band.planned += tally.planned;
            band.time += tally.time;
            for (&verdict, count) in &tally.verdicts {
                *band.verdicts.entry(verdict).or_default() += count;
            }
            bands.push(band);
        }
        bands
    }
}

impl Band {
    pub fn correct(&self) -> u64 {
        correct(&self.verdicts)
    }

    pub fn tried(&self) -> u64 {
        self.verdicts.values().sum()
    }

    pub fn standing(&self) -> Standing {
        if self.correct() == self.planned {
            Standing::Passed
        } else if self.verdicts.keys().any(|verdict| verdict.is_fault()) {
            Standing::Failed
        } else {
            Standing::Undecided
        }
    }
}

fn correct(verdicts: &BTreeMap<Verdict, u64>) -> u64 {
    verdicts.get(&Verdict::Correct).copied().unwrap_or(0)
}

/// That part of `points`. It is rounded down to hundredths, so that only the whole earns all of them.
pub fn share(part: u64, whole: u64, points: f64) -> f64 {
    (part as f64 * (points * 100.0).round() / whole as f64).floor() / 100.0
}
