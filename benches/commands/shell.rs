//! Runs commands in a scratch directory, with the built `taquin` first on the path.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

pub struct Shell(tempfile::TempDir);

impl Shell {
    pub fn new() -> Shell {
        Shell(tempfile::tempdir().expect("a temporary directory"))
    }

    pub fn directory(&self) -> &Path {
        self.0.path()
    }

    /// Plain words run with no shell, whose own start would drown a short command.
    pub fn run(&self, line: &str) {
        let program = env!("CARGO_BIN_EXE_taquin");
        let mut words = match line.contains(['\'', '|', '<', '>']) {
            true => vec!["sh", "-c", line],
            false => line.split(' ').collect(),
        };
        let first = match words.remove(0) {
            "taquin" => program.into(),
            local if local.starts_with("./") => self.0.path().join(local),
            other => other.into(),
        };
        let built = Path::new(program).parent().expect("a file has a directory");
        let path = format!("{}:{}", built.display(), env::var("PATH").unwrap_or_default());
        let mut command = Command::new(first);
        command.args(words).current_dir(self.0.path()).stdout(Stdio::null());
        // Unbuffered Python is not plain Python, and cargo's library path slows every start.
        command.env_remove("PYTHONUNBUFFERED");
        command.env_remove("LD_LIBRARY_PATH").env("PATH", path).env("TAQUIN_TABLES", self.0.path());
        assert!(command.status().is_ok_and(|status| status.success()), "`{line}` failed");
    }

    pub fn megabytes(&self, line: &str) -> f64 {
        self.run(&format!("time -f %M -o peak.txt {line}"));
        let kibibytes = fs::read_to_string(self.0.path().join("peak.txt")).expect("time wrote its file");
        kibibytes.trim().parse::<f64>().expect("time wrote a number") * 1024.0 / 1e6
    }
}
