//! On Unix a tree is a session of its own. That gives it a process group to signal, and no terminal
//! that could stop it.
//!
//! On Linux, descendants that leave the group, as `timeout` and `setsid` do, are found too. The tree's
//! leader adopts its orphans while it lives, and after [`adopt_orphans`] we adopt them when it dies.

use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus},
    sync::{Mutex, MutexGuard, PoisonError},
};

use rustix::process::{
    self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group,
};

use super::Pipes;

/// All the trees that have not been ended. Their leaders are not yet reaped, so no stranger has their ids.
struct Trees {
    leaders: Vec<Pid>,
    adopts_orphans: bool,
}

fn trees() -> MutexGuard<'static, Trees> {
    static TREES: Mutex<Trees> = Mutex::new(Trees { leaders: Vec::new(), adopts_orphans: false });
    TREES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Tree {
    leader: Child,
    status: Option<ExitStatus>,
}

impl Tree {
    /// On Linux the leader dies with the calling thread, so that it does not outlive us even if we are killed.
    pub fn spawn(mut command: Command) -> io::Result<(Tree, Pipes)> {
        let detach = || {
            process::setsid()?;
            #[cfg(target_os = "linux")]
            {
                // An emulator or a sandbox may refuse these, and the group is still there to end.
                let _ = process::set_child_subreaper(Some(process::getpid()));
                let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
            }
            Ok(())
        };
        // SAFETY: `detach` only makes system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(detach) };
        // Locked first, or another thread could take the new child for an orphan.
        let mut trees = trees();
        let mut leader = command.spawn()?;
        trees.leaders.push(Pid::from_child(&leader));
        let pipes = (leader.stdin.take(), leader.stdout.take(), leader.stderr.take());
        Ok((Tree { leader, status: None }, pipes))
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.status.is_some() || peek(WaitId::Pid(Pid::from_child(&self.leader)))?)
    }

    /// Kills whatever still runs, and gives the leader's status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        let leader = Pid::from_child(&self.leader);
        let ended = self.has_exited().and_then(|has_exited| {
            if has_exited {
                let _ = kill_process_group(leader, Signal::KILL);
            } else {
                signal(leader, Signal::KILL)?;
                let until_dead = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
                rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(leader), until_dead))?;
            }
            Ok(())
        });
        let mut trees = trees();
        trees.leaders.retain(|&other| other != leader);
        let status = ended.and_then(|()| self.leader.wait())?;
        trees.end_orphans();
        Ok(*self.status.insert(status))
    }
}

impl Trees {
    /// Each orphan that dies leaves its own children to us, so this goes on until none is left.
    fn end_orphans(&self) {
        let end = |&orphan: &Pid| {
            signal(orphan, Signal::KILL).is_ok()
                && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok()
        };
        // Orphans go to the main thread, whose id is the process's.
        let us = std::process::id();
        let orphans = || {
            children_of_thread(format!("/proc/{us}/task/{us}"))
                .into_iter()
                .filter(|id| !self.leaders.contains(id))
        };
        while self.adopts_orphans && orphans().filter(end).count() > 0 {}
    }

    fn signal(&self, what: Signal) {
        for &leader in &self.leaders {
            let _ = signal(leader, what);
        }
    }
}

/// Makes us the parent of what an ended tree leaves behind, so that it can be killed. From then on every
/// child must be a [`Tree`]. It does nothing if strangers could come to us that way: if we inherited
/// children, or are the first process of a container.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    if peek(WaitId::All).is_err() && !process::getpid().is_init() {
        trees().adopts_orphans = process::set_child_subreaper(Some(process::getpid())).is_ok();
    }
}

pub fn kill_all() {
    trees().signal(Signal::KILL);
}

/// Stops every tree, and lets none start, while `wait` runs.
pub fn while_stopped(wait: impl FnOnce()) {
    let trees = trees();
    trees.signal(Signal::STOP);
    wait();
    trees.signal(Signal::CONT);
}

/// Whether such a child has exited, without reaping it. It fails if there is no such child.
fn peek(child: WaitId) -> io::Result<bool> {
    Ok(process::waitid(child, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)?
        .is_some())
}

/// Signals a child of ours, the group that it leads, and its descendants.
fn signal(root: Pid, what: Signal) -> io::Result<()> {
    let mut family = vec![root];
    let mut visited = 0;
    while let Some(parent) = family.get(visited) {
        let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()));
        family.extend(
            threads.into_iter().flatten().flatten().flat_map(|thread| children_of_thread(thread.path())),
        );
        visited += 1;
    }
    let _ = kill_process_group(root, what);
    for &descendant in &family[1..] {
        let _ = kill_process(descendant, what);
    }
    Ok(kill_process(root, what)?)
}

/// Only Linux lists them.
fn children_of_thread(thread: impl Into<std::path::PathBuf>) -> Vec<Pid> {
    let list = fs::read_to_string(thread.into().join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
