//! Whether a process is waiting for its standard input.

/// `None` where the system does not tell.
#[cfg(not(target_os = "linux"))]
pub fn is_waiting(_process: u32) -> Option<bool> {
    None
}

#[cfg(target_os = "linux")]
pub use linux::is_waiting;

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs,
        io::ErrorKind,
        path::{Path, PathBuf},
    };

    /// An event loop that will wake sooner than this is pausing, as between the steps of a path.
    const SHORTEST_WAIT_MILLISECONDS: u32 = 3000;

    /// True if a thread of it or of its children is blocked on its input, and none is at work.
    /// `None` where the system does not tell, as in some containers.
    pub fn is_waiting(process: u32) -> Option<bool> {
        let (mut processes, mut is_blocked) = (vec![process.to_string()], false);
        let input = fs::read_link(format!("/proc/{process}/fd/0")).ok();
        while let Some(process) = processes.pop() {
            for thread in fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten() {
                let thread = thread.path();
                match fs::read_to_string(thread.join("syscall")) {
                    Ok(call) if call.starts_with("running") => return Some(false),
                    Ok(call) => is_blocked |= input.is_some() && awaited(&thread, &call) == input,
                    Err(error) if error.kind() == ErrorKind::PermissionDenied => return None,
                    // It has just ended, unless there is no such file for any thread.
                    Err(_) => return Path::new("/proc/self/syscall").exists().then_some(false),
                }
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                processes.extend(children.split_whitespace().map(String::from));
            }
        }
        Some(is_blocked)
    }

    /// The file that a blocked thread waits to read, given its system call's number and arguments.
    fn awaited(thread: &Path, call: &str) -> Option<PathBuf> {
        let mut words = call.split_whitespace();
        let number: libc::c_long = words.next()?.parse().ok()?;
        let arguments: Vec<u64> =
            words.filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()).collect();
        let &[descriptor, _, _, timeout, ..] = &arguments[..] else { return None };
        if [libc::SYS_read, libc::SYS_readv].contains(&number) {
            return fs::read_link(thread.join(format!("fd/{descriptor}"))).ok();
        }
        // Node waits in an event loop, which lists the files that it watches.
        let watched = fs::read_to_string(thread.join(format!("fdinfo/{descriptor}"))).ok()?;
        let watches_input = watched.lines().any(|line| line.split_whitespace().take(2).eq(["tfd:", "0"]));
        (watches_input && timeout as u32 >= SHORTEST_WAIT_MILLISECONDS)
            .then(|| fs::read_link(thread.join("fd/0")).ok())?
    }
}
