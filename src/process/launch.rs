//! Starts a command, or says in plain words why it cannot be started.

use std::{
    env, fs,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use super::tree::{Pipes, Tree};
use crate::{
    Error, Result,
    error::{bad_input, excerpt},
};

/// A program that was just copied is busy while a child that another thread is starting holds it open.
const BUSY_RETRIES: usize = 50;
const BUSY_PAUSE: Duration = Duration::from_millis(10);

pub fn launch(
    command: &[String],
    directory: Option<&Path>,
    environment: &[(String, String)],
) -> Result<(Tree, Pipes)> {
    let (name, arguments) = command.split_first().ok_or_else(|| bad_input!("no command was given"))?;
    let cannot_run = |why: &str| bad_input!("cannot run `{name}`: {why}");
    let is_path = Path::new(name).components().count() > 1;
    // Platforms differ on whether a relative path starts from the new directory.
    let program = match directory {
        Some(directory) if is_path => {
            std::path::absolute(directory.join(name)).unwrap_or_else(|_| name.into())
        }
        _ => PathBuf::from(name),
    };
    let file = if is_path { Some(program.clone()) } else { on_path(name) };
    if let Some(fault) = file.as_deref().and_then(first_line).and_then(|line| script_fault(&line)) {
        return Err(cannot_run(&fault));
    }

    let spawn = || {
        let mut child = Command::new(&program);
        child.args(arguments).envs(environment.iter().cloned());
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = directory {
            child.current_dir(directory);
        }
        Tree::spawn(child)
    };
    let mut spawned = spawn();
    for _ in 0..BUSY_RETRIES {
        if spawned.as_ref().is_err_and(|error| error.kind() == ErrorKind::ExecutableFileBusy) {
            thread::sleep(BUSY_PAUSE);
            spawned = spawn();
        }
    }
    spawned.map_err(|error: io::Error| match error.kind() {
        ErrorKind::NotFound if file.as_deref().is_some_and(Path::is_file) => {
            cannot_run("the interpreter or loader that it names is not installed")
        }
        ErrorKind::NotFound if name.contains(' ') => {
            cannot_run("no shell is used, so give each word as its own argument")
        }
        ErrorKind::NotFound if !is_path && Path::new(name).is_file() => {
            cannot_run(&format!("write ./{name}, or put its interpreter before it"))
        }
        ErrorKind::NotFound | ErrorKind::PermissionDenied => cannot_run(&error.to_string()),
        _ => Error::io(format!("cannot run `{name}`"))(error),
    })
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|directory| directory.join(name)).find(|file| file.is_file())
}

/// The first line of a text file, where the system looks for an interpreter.
fn first_line(file: &Path) -> Option<String> {
    let mut start = Vec::with_capacity(256);
    if cfg!(unix) && file.is_file() {
        fs::File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
    }
    let line = start.split(|&byte| byte == b'\n').next()?;
    (!start.is_empty() && !start.contains(&0)).then(|| String::from_utf8_lossy(line).into_owned())
}

/// These must be caught beforehand: `env` or `sh` would start, fail, and pass for a solver that crashed.
fn script_fault(first_line: &str) -> Option<String> {
    let Some(named) = first_line.strip_prefix("#!") else {
        return Some("it does not start with #!, so put its interpreter before it".into());
    };
    let mut words = named.split([' ', '\t']).filter(|word| !word.is_empty());
    let interpreter = match words.next()? {
        first if first.ends_with("/env") => words.next().filter(|word| !word.starts_with('-'))?,
        first => first,
    };
    let is_installed = Path::new(interpreter).is_file() || on_path(interpreter).is_some();
    if interpreter.ends_with('\r') {
        Some(
            "its first line has a Windows line end (CRLF); save it with LF, or put its interpreter before it"
                .into(),
        )
    } else {
        (!is_installed)
            .then(|| format!("its first line names `{}`, which is not installed", excerpt(interpreter)))
    }
}
