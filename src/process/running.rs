//! One child process, in a group of its own so that all it starts can be ended with it.

use std::{
    collections::VecDeque,
    io::{self, Read, Write},
    path::Path,
    process::{ChildStdin, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::{Error, Result, error::bad_input, monitor::Control};

const KEPT_ERROR_BYTES: usize = 2000;
/// How often a silent child is checked for having exited, and the user for Ctrl-C.
const TICK: Duration = Duration::from_millis(20);

/// What came of waiting for a child.
#[derive(Debug, PartialEq)]
pub enum Heard {
    Line(String),
    Exited(ExitStatus),
    Timeout,
    /// Over [`Running::MAX_OUTPUT_BYTES`] came without an answer ending.
    Flood,
}

enum Chunk {
    Output(Vec<u8>),
    Error(Vec<u8>),
}

pub struct Running {
    child: Box<dyn ChildWrapper>,
    input: Option<ChildStdin>,
    chunks: Receiver<Chunk>,
    /// Output that has not been taken yet, and how much of it is known to hold no line end.
    output: VecDeque<u8>,
    searched: usize,
    errors: Vec<u8>,
    /// Set once no input waits for an answer, so that output can be read in larger pieces.
    unhurried: Arc<AtomicBool>,
}

impl Running {
    pub const MAX_OUTPUT_BYTES: usize = 16 << 20;

    pub fn start(
        command: &[String],
        directory: Option<&Path>,
        environment: &[(String, String)],
    ) -> Result<Running> {
        let (program, arguments) = command.split_first().ok_or_else(|| bad_input!("no command was given"))?;
        let mut wrapped = CommandWrap::with_new(program, |child| {
            child.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            child.envs(environment.iter().cloned());
            directory.inspect(|directory| {
                child.current_dir(directory);
            });
        });
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        let mut child = wrapped.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if program.contains(' ') => {
                bad_input!("cannot run `{program}`: no shell is used, so give each word as its own argument")
            }
            io::ErrorKind::NotFound if !program.contains('/') && Path::new(program).is_file() => {
                bad_input!("cannot run `{program}`: write ./{program}, or put its interpreter before it")
            }
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
                bad_input!("cannot run `{program}`: {error}")
            }
            _ => Error::io(format!("cannot run `{program}`"))(error),
        })?;
        let (sender, chunks) = mpsc::sync_channel(64);
        let unhurried = Arc::new(AtomicBool::new(false));
        relay(child.stdout().take(), sender.clone(), Chunk::Output, unhurried.clone());
        relay(child.stderr().take(), sender, Chunk::Error, unhurried.clone());
        let input = child.stdin().take();
        Ok(Running {
            child,
            input,
            chunks,
            output: VecDeque::new(),
            searched: 0,
            errors: Vec::new(),
            unhurried,
        })
    }

    /// Writes text that fits in a pipe. A child that does not read it is judged by its output.
    pub fn send(&mut self, text: &str) {
        let _ = self.input.as_mut().map(|input| input.write_all(text.as_bytes()));
    }

    /// Writes from another thread and then closes the input, so that a child that
    /// buffers its answers cannot deadlock with us.
    pub fn send_all(&mut self, mut texts: impl Iterator<Item = String> + Send + 'static) {
        if let Some(input) = self.input.take() {
            self.unhurried.store(true, Relaxed);
            let mut input = io::BufWriter::new(input);
            thread::spawn(move || texts.try_for_each(|text| input.write_all(text.as_bytes())));
        }
    }

    #[allow(dead_code)]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the next line, which may be the last and have no line end.
    pub fn line(&mut self, timeout: Option<Duration>, control: &Control) -> Result<Heard> {
        let mut deadline = None;
        loop {
            if let Some(at) = self.output.range(self.searched..).position(|&byte| byte == b'\n') {
                return Ok(self.take_line(self.searched + at + 1));
            }
            self.searched = self.output.len();
            match self.listen(*deadline.get_or_insert_with(|| after(timeout)), control)? {
                Some(Heard::Exited(_)) if !self.output.is_empty() => {
                    return Ok(self.take_line(self.output.len()));
                }
                Some(heard) => return Ok(heard),
                None => {}
            }
        }
    }

    /// Waits for the child to exit, keeping its output.
    pub fn finish(&mut self, timeout: Option<Duration>, control: &Control) -> Result<Heard> {
        let deadline = after(timeout);
        loop {
            if let Some(heard) = self.listen(deadline, control)? {
                return Ok(heard);
            }
        }
    }

    /// The output that no line has taken.
    pub fn output(&mut self) -> String {
        String::from_utf8_lossy(self.output.make_contiguous()).into_owned()
    }

    /// The end of what it wrote to standard error.
    pub fn errors(&self) -> String {
        String::from_utf8_lossy(&self.errors).trim().to_owned()
    }

    fn take_line(&mut self, bytes: usize) -> Heard {
        self.searched = 0;
        let line: Vec<u8> = self.output.drain(..bytes).collect();
        Heard::Line(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }

    /// Waits a moment. `None` means that the child is still at work.
    fn listen(&mut self, deadline: Option<Instant>, control: &Control) -> Result<Option<Heard>> {
        control.check_cancelled()?;
        let received = self.chunks.recv_timeout(TICK);
        let pipes_closed = matches!(received, Err(RecvTimeoutError::Disconnected));
        match received {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Error(bytes)) => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERROR_BYTES));
            }
            Err(_) => {
                if let Some(status) = self.exit_status(pipes_closed)? {
                    // A child of the child may hold the pipes open. Ending it lets the rest through.
                    if pipes_closed || self.child.start_kill().is_err() && self.has_gone_quiet() {
                        return Ok(Some(Heard::Exited(status)));
                    }
                    return Ok(deadline
                        .filter(|&deadline| Instant::now() > deadline)
                        .map(|_| Heard::Exited(status)));
                }
            }
        }
        let late = deadline.is_some_and(|deadline| Instant::now() > deadline);
        Ok(if self.output.len() > Self::MAX_OUTPUT_BYTES {
            Some(Heard::Flood)
        } else {
            late.then_some(Heard::Timeout)
        })
    }

    /// For a process that left the group but kept the pipes: gives the relays time to catch up.
    fn has_gone_quiet(&mut self) -> bool {
        match self.chunks.recv_timeout(10 * TICK) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Error(bytes)) => self.errors.extend(bytes),
            Err(_) => return true,
        }
        false
    }

    /// Pipes close a moment before a process can be reaped, so `soon` waits a little.
    fn exit_status(&mut self, soon: bool) -> Result<Option<ExitStatus>> {
        let started = Instant::now();
        loop {
            let status = self.child.try_wait().map_err(Error::io("cannot wait for the command"))?;
            match started.elapsed() {
                waited if status.is_some() || !soon || waited > TICK => return Ok(status),
                waited if waited < Duration::from_micros(200) => thread::yield_now(),
                waited => thread::sleep(waited / 4),
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}

fn after(timeout: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(timeout?)
}

/// Passes a pipe's bytes on until it closes or nobody listens.
fn relay(
    pipe: Option<impl Read + Send + 'static>,
    sender: SyncSender<Chunk>,
    wrap: fn(Vec<u8>) -> Chunk,
    unhurried: Arc<AtomicBool>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(read @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(buffer[..read].to_vec())).is_err() {
                break;
            }
            // A child that flushes every line runs slower if each one has to wake this thread.
            if read < buffer.len() && unhurried.load(Relaxed) {
                thread::sleep(Duration::from_millis(1));
            }
        }
    });
}
