//! Decides how each iteration is worked.

use std::ops::ControlFlow;

use super::{Moves, lookahead::Lookahead, threads, waves::Waves};
use crate::{
    Move, Result, cpu,
    heuristic::Prefetch,
    monitor::Control,
    search::{
        Boards, Counters, Guided, Limits, Moved, Node, Path, Silent, Weight,
        frontier::Branch,
        idastar::{Check, Found, Iteration, deepen, depth_first, visit},
    },
    state::State,
};

/// Asked before each iteration, with its bound and the counts so far, whether to stop there.
pub(crate) type Enough<'a> = &'a mut dyn FnMut(u32, Counters) -> Result<bool>;

pub(crate) struct Tuned<'a> {
    pub weight: Weight,
    /// Whether every way to the goal must be found, so that no duplicate may be skipped.
    pub wants_all: bool,
    /// Whether to use a lookahead, which needs one solution to be enough, and no weight.
    pub looks_ahead: bool,
    pub limits: &'a Limits<'a>,
    pub control: &'a Control,
}

impl Tuned<'_> {
    /// It has the textbook's order and counts.
    pub fn search<P: Guided<State: Sync + Moved<Step = Move>> + Sync>(
        &self,
        problem: &P,
        enough: Enough,
        found: Found,
    ) -> Result<()> {
        let below = |top, iteration, check: Check, found: Found| {
            let mut branch = Branch::new(top);
            depth_first(
                problem,
                iteration,
                #[inline(always)]
                |iteration| visit(problem, &mut branch, iteration, &mut Silent),
                self.limits,
                check,
                found,
            )
        };
        self.deepen(problem, enough, &mut |iteration, last_size| {
            self.share(problem, iteration, last_size, &below, found)
        })
    }

    /// It has an order and counts of its own.
    pub fn search_in_waves<S: State, H: Prefetch<S>>(
        &self,
        plain: &Boards<S, H>,
        moves: &Moves,
        enough: Enough,
        found: Found,
    ) -> Result<()> {
        // What the lookahead has found past the bound.
        let mut early = None::<Path>;
        self.deepen(plain, enough, &mut |iteration, last_size| {
            let f = iteration.bound.f;
            if let Some(path) = early.take_if(|path| path.cost <= f) {
                let _ = found(path, iteration.counters);
                return Ok(Iteration { is_last: true, ..iteration });
            }
            let found = &mut |path: Path, counters| {
                if path.cost <= f {
                    return found(path, counters);
                }
                early.get_or_insert(path);
                ControlFlow::Continue(())
            };
            let moves = if self.wants_all { plain.moves } else { moves.pruned::<S>(last_size) };
            let problem = &Boards { moves, ..*plain };
            let lookahead = if self.looks_ahead { Lookahead::past(f) } else { Lookahead::NONE };
            let below = |top, iteration, check: Check, found: Found| {
                cpu::tuned(
                    #[inline(always)]
                    || {
                        let mut waves = Waves::new(problem, top, lookahead);
                        depth_first(
                            problem,
                            iteration,
                            #[inline(always)]
                            |iteration| Ok(waves.visit(iteration)),
                            self.limits,
                            check,
                            found,
                        )
                    },
                )
            };
            self.share(problem, iteration, last_size, &below, found)
        })
    }

    /// `iterate` is also given the expansions of the iteration before.
    fn deepen<P: Guided>(
        &self,
        problem: &P,
        enough: Enough,
        iterate: &mut dyn FnMut(Iteration, u64) -> Result<Iteration>,
    ) -> Result<()> {
        let mut last_size = 0;
        deepen(problem, self.weight, |iteration| {
            if enough(iteration.bound.f, iteration.counters)? {
                return Ok(Iteration { is_last: true, ..iteration });
            }
            let done = iterate(iteration, last_size)?;
            last_size = done.counters.expanded - iteration.counters.expanded;
            Ok(done)
        })
    }

    fn share<P: Guided<State: Sync + Moved<Step = Move>>>(
        &self,
        problem: &P,
        iteration: Iteration,
        last_size: u64,
        below: threads::Below<P::State>,
        found: Found,
    ) -> Result<Iteration> {
        let Some(count) = threads::task_count(last_size) else {
            let check = &mut |expanded| self.limits.check_and_report(iteration.bound.f, expanded);
            return below(Node::root(problem.start()), iteration, check, found);
        };
        let team =
            threads::Team { threads: self.control.threads(), limits: self.limits, wants_all: self.wants_all };
        team.search(problem, iteration, count, below, found)
    }
}
