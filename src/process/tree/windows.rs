//! On Windows a tree is a job object, which no descendant can leave.

use std::{
    io,
    process::{Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use super::Pipes;

/// Only the process inside is ever waited for: the job's own `try_wait` uses up the message that its
/// `wait` would then block on.
pub struct Tree(Box<dyn ChildWrapper>);

impl Tree {
    pub fn spawn(command: Command) -> io::Result<(Tree, Pipes)> {
        let mut job = CommandWrap::from(command).wrap(JobObject).spawn()?;
        let pipes = (job.stdin().take(), job.stdout().take(), job.stderr().take());
        Ok((Tree(job), pipes))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.0.inner_mut().try_wait()?.is_some())
    }

    /// Kills whatever still runs, and gives the first process's status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        self.0.start_kill()?;
        self.0.inner_mut().wait()
    }
}
