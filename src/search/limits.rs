//! What ends a search early: the clock, memory, and the caller.

use std::{sync::OnceLock, time::Duration};

use crate::{
    Error, Limit, Result,
    monitor::{Control, Instant},
};

pub(crate) struct Limits<'a> {
    control: &'a Control,
    timeout: Option<Duration>,
    /// Without a timeout it is set at the first check, so that short searches never read the clock.
    started: OnceLock<Instant>,
    /// A check is due when these bits of the count of expansions are all 0.
    interval_mask: u64,
    /// The lower bound, if the search's own progress proves none.
    fixed_lower_bound: Option<u32>,
    /// The most nodes that a best-first search may hold, if not as many as fit.
    pub max_nodes: Option<usize>,
    /// The most expansions of a search that is too brief to time or report.
    pub max_expanded: Option<u64>,
    /// How many of the search's units make a cost of 1.
    pub unit: u32,
}

impl<'a> Limits<'a> {
    /// Searches check at least once in this many expansions.
    pub const INTERVAL: u64 = 1 << 12;

    /// Starts the clock.
    #[inline]
    pub fn start(control: &'a Control, timeout: Option<Duration>, max_nodes: Option<usize>) -> Limits<'a> {
        let started = if timeout.is_some() { OnceLock::from(Instant::now()) } else { OnceLock::new() };
        let interval_mask = Limits::INTERVAL - 1;
        Limits {
            control,
            timeout,
            started,
            interval_mask,
            fixed_lower_bound: None,
            max_nodes,
            max_expanded: None,
            unit: 1,
        }
    }

    /// For searches whose every step may be slow.
    pub fn checked_at_every_step(self) -> Limits<'a> {
        Limits { interval_mask: 0, ..self }
    }

    /// For searches that do not meet boards in order of a true lower bound.
    pub fn proving_only(self, lower_bound: u32) -> Limits<'a> {
        Limits { fixed_lower_bound: Some(lower_bound), ..self }
    }

    #[inline(always)]
    pub fn are_due(&self, expanded: u64) -> bool {
        expanded & self.interval_mask == 0
    }

    /// The same for a count that rose by more than one.
    #[inline(always)]
    pub fn came_due(&self, before: u64, expanded: u64) -> bool {
        before ^ expanded > self.interval_mask
    }

    /// Fails if the search should end, having ruled out every lower `f`.
    #[cold]
    pub fn check(&self, f: u32) -> Result<()> {
        if self.timeout.is_some_and(|timeout| self.elapsed() > timeout) {
            return Err(self.reached(Limit::Time, f));
        }
        self.control.check_cancelled()
    }

    /// The same, and tells the monitor of a search that is running long.
    #[cold]
    pub fn check_and_report(&self, f: u32, expanded: u64) -> Result<()> {
        match self.max_expanded {
            Some(most) if expanded >= most => return Err(self.reached(Limit::Nodes, f)),
            None if self.elapsed() >= Duration::from_millis(500) => {
                self.control.monitor.searching(self.fixed_lower_bound.unwrap_or(f) / self.unit, expanded);
            }
            _ => {}
        }
        self.check(f)
    }

    #[inline]
    pub fn check_if_due(&self, f: u32, expanded: u64) -> Result<()> {
        if self.are_due(expanded) { self.check_and_report(f, expanded) } else { Ok(()) }
    }

    /// Its bound is in the search's own units.
    pub fn reached(&self, limit: Limit, f: u32) -> Error {
        Error::limit(limit, self.fixed_lower_bound.unwrap_or(f), None)
    }

    fn elapsed(&self) -> Duration {
        self.started.get_or_init(Instant::now).elapsed()
    }
}
