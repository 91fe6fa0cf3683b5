//! Lets one thread at a time open or build a table, and leaves other tables free meanwhile.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use rustc_hash::FxHashMap;

use super::Spec;
use crate::{Result, monitor::Control};

/// By table: the process whose thread has the turn. No lock is held during a turn, because a
/// child that is forked then would inherit the lock without the thread that could release it.
#[derive(Default)]
pub struct Turns(Mutex<FxHashMap<Spec, u32>>);

pub struct Turn<'a> {
    turns: &'a Turns,
    spec: &'a Spec,
}

impl Turns {
    pub fn wait_for<'a>(&'a self, spec: &'a Spec, control: &Control) -> Result<Turn<'a>> {
        // Only Unix forks, and WebAssembly has no process ids.
        let process = if cfg!(unix) { std::process::id() } else { 0 };
        while self.holders().insert(spec.clone(), process) == Some(process) {
            control.check_cancelled()?;
            thread::sleep(Duration::from_millis(1));
        }
        Ok(Turn { turns: self, spec })
    }

    fn holders(&self) -> MutexGuard<'_, FxHashMap<Spec, u32>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.turns.holders().remove(self.spec);
    }
}
