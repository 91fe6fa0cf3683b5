//! The clock and the progress reports of one search.

use std::time::{Duration, Instant};

use crate::{Error, Limit, Result, monitor::Control};

pub struct Watch<'a> {
    control: &'a Control,
    timeout: Option<Duration>,
    /// Set at the first poll, so that short searches never read the clock.
    started: Option<Instant>,
}

impl<'a> Watch<'a> {
    /// Searches poll once in this many expansions.
    pub const INTERVAL: u64 = 1 << 12;

    pub fn new(control: &'a Control, timeout: Option<Duration>) -> Watch<'a> {
        Watch { control, timeout, started: None }
    }

    #[cold]
    pub fn poll(&mut self, lower_bound: u32, expanded: u64) -> Result<()> {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if self.timeout.is_some_and(|timeout| elapsed > timeout) {
            return Err(Error::Limit { limit: Limit::Time, lower_bound });
        }
        if elapsed.as_secs() >= 1 {
            self.control.monitor.searching(lower_bound, expanded);
        }
        self.control.check_cancelled()
    }
}
