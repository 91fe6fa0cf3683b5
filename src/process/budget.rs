//! A limit on all the time that one solver may be charged for.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use crate::{Error, Result};

/// Clones draw on the same time.
#[derive(Clone)]
pub struct Budget {
    limit: Duration,
    left: Arc<Mutex<Duration>>,
}

impl Budget {
    pub fn new(limit: Option<Duration>) -> Budget {
        let limit = limit.unwrap_or(Duration::MAX);
        Budget { limit, left: Arc::new(Mutex::new(limit)) }
    }

    /// The most that one run may take, if it has this limit of its own.
    pub fn cap(&self, limit: Option<Duration>) -> Option<Duration> {
        Some(limit.unwrap_or(Duration::MAX).min(*self.left()))
    }

    /// Fails with [`Error::Cancelled`] if that leaves nothing.
    pub fn spend(&self, time: Duration) -> Result<()> {
        let mut left = self.left();
        *left = left.saturating_sub(time);
        if left.is_zero() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn spent(&self) -> Duration {
        self.limit - *self.left()
    }

    pub fn is_spent(&self) -> bool {
        self.left().is_zero()
    }

    fn left(&self) -> MutexGuard<'_, Duration> {
        self.left.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
