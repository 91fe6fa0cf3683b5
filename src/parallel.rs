//! Spreads work over threads and hands the results back in order.
//!
//! Threads live only for one call, so a process that forks (as Python's
//! `multiprocessing` does) inherits no half-dead pool.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

/// Runs `work` on each item, and gives each result to `sink` on the calling
/// thread, in the items' order. Stops taking items once `sink` breaks.
pub fn in_order<T: Send, R: Send, B>(
    threads: usize,
    mut items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut sink: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    if threads <= 1 {
        return items.try_for_each(|item| sink(work(item)));
    }
    let queue = Mutex::new(items.enumerate());
    let take = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        // The bound keeps workers from running far ahead of a slow sink.
        let (sender, results) = mpsc::sync_channel(16 * threads);
        let spawn = |_: &usize| {
            let (sender, take, work) = (sender.clone(), &take, &work);
            let worker = move || {
                while let Some((place, item)) = take() {
                    if sender.send((place, work(item))).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, worker).is_ok()
        };
        // The work is done with as many threads as the system gives, or with none.
        if (0..threads).take_while(spawn).count() == 0 {
            return std::iter::from_fn(take).try_for_each(|(_, item)| sink(work(item)));
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (place, result) in results {
            early.insert(place, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                sink(result)?;
            }
        }
        ControlFlow::Continue(())
    })
}

/// [`in_order`] for a sink that stops only by failing.
pub fn try_in_order<T: Send, R: Send, E>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let sink = |result| sink(result).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    let stopped = in_order(threads, items, work, sink);
    stopped.break_value().map_or(Ok(()), Err)
}

/// Cuts `0..len` into ranges of at most `step`.
pub fn ranges(len: usize, step: usize) -> impl Iterator<Item = std::ops::Range<usize>> + Send {
    (0..len).step_by(step).map(move |at| at..len.min(at + step))
}
