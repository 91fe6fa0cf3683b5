//! Time that a solver is charged for.

use std::time::{Duration, Instant};

/// Measures the time during which we were watching. It must be read at every tick: a long gap
/// means that we were suspended, as by Ctrl-Z or a sleeping laptop, and that is not the solver's time.
pub struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub const TICK: Duration = Duration::from_millis(20);
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    pub fn start() -> Stopwatch {
        Stopwatch { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    pub fn read(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_read, Instant::now());
        self.elapsed += (self.last_read - before).min(Self::LONGEST_GAP);
        self.elapsed
    }

    /// The last reading, which costs no look at the clock.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
