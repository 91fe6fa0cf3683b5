//! Where a language's tool really is, and what else it must be able to read.

use std::{
    env,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Error, Result,
    error::bad_input,
    monitor::Control,
    process::{Program, Scratch, lookup},
};

/// What belongs to a tool in the folder above its `bin`. A virtual environment may share that with other work.
const PARTS: &str = "bin lib* include conf jre ssl release pyvenv.cfg x86_64-* aarch64-*";
const ASK_PYTHON: &str = "import site, sys; print('\\n'.join([sys.executable, \
                          getattr(sys, 'base_prefix', sys.prefix), site.getuserbase(), site.getusersitepackages()]))";

pub struct Installation {
    pub program: PathBuf,
    pub parts: Vec<PathBuf>,
    /// What it needs to be told, once it has another home directory.
    pub variables: Vec<(String, String)>,
}

impl Installation {
    /// A version manager's `python3` or `node` is a script, which takes longer than many searches and reads the
    /// user's settings. So those tools are asked where they are. No other is run, since a submission may name it.
    pub fn of(tool: &str, control: &Control) -> Result<Installation> {
        let missing = || bad_input!("it needs {tool}, which is not installed");
        let ask = |option: &str, question: &str| {
            let empty = Scratch::new()?;
            let program = Program {
                directory: Some(empty.path().into()),
                environment: vec![("PYTHONIOENCODING".into(), "utf-8".into())],
                ..Program::new([tool, option, question]).timeout(Some(Duration::from_secs(60)))
            };
            match program.run_as_given(control) {
                Ok(run) if run.ended_well() => Ok(run.printed),
                Ok(_) | Err(Error::Input(_)) => Err(missing()),
                Err(error) => Err(error),
            }
        };
        if tool == "node" {
            return Ok(Installation::at(ask("-p", "process.execPath")?.trim().into()));
        } else if !["python", "python2", "python2.7", "python3"].contains(&tool) {
            let java_home = env::var_os("JAVA_HOME").filter(|_| ["java", "javac"].contains(&tool));
            let (file, _) =
                lookup::on_path(tool).filter(|(file, _)| file.is_absolute()).ok_or_else(missing)?;
            let is_shim = file.parent().is_some_and(|folder| folder.ends_with("shims"));
            let real = java_home.filter(|_| is_shim).map(|home| Path::new(&home).join("bin").join(tool));
            return Ok(Installation::at(real.unwrap_or(file)));
        }
        let answer = ask("-c", ASK_PYTHON)?;
        let [.., program, base, user_base, user_packages] = Vec::from_iter(answer.lines())[..] else {
            return Err(missing());
        };
        let mut python = Installation::at(program.into());
        python.parts.extend(lookup::named_in(base.as_ref(), PARTS).chain([user_packages.into()]));
        python.variables.push(("PYTHONUSERBASE".into(), user_base.into()));
        Ok(python)
    }

    fn at(program: PathBuf) -> Installation {
        let real = program.canonicalize().unwrap_or_else(|_| program.clone());
        // What is in `~/bin` is the user's own.
        let roots = [&program, &real].into_iter().filter_map(|file| {
            let root = file.parent().filter(|folder| folder.ends_with("bin"))?.parent()?;
            let home = env::home_dir().unwrap_or_default();
            (root != home && root != home.join(".local")).then_some(root)
        });
        let parts = roots.flat_map(|root| lookup::named_in(root, PARTS)).chain([real.clone()]).collect();
        Installation { program, parts, variables: Vec::new() }
    }
}
