//! Makes a solver ready to run: copies it, and compiles it where its language needs that.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;

use super::{
    Recipe,
    project::{Entry, Project, stem},
    source::{Language, Source},
    words::pattern,
};
use crate::{
    Board, Error, Result, Solver,
    error::bad_input,
    monitor::Control,
    process::{BoardFile, Heard, Program},
};

const COMPILER_TIME: Duration = Duration::from_secs(180);
/// Each run has a copy of its own, so larger files are left out.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// A solver in a temporary directory, which has `copy/` with its files and `support/` with ours.
pub struct Build {
    directory: TempDir,
    language: Language,
    command: Vec<String>,
    environment: Vec<(String, String)>,
    replaced: Option<BoardFile>,
}

impl Build {
    /// What stands in the way, such as a missing compiler, is an [`Error::Input`].
    pub fn new(project: &Project, entry: &Entry, recipe: &Recipe, solver: &Solver) -> Result<Build> {
        let directory = tempfile::Builder::new().prefix("taquin-").tempdir();
        let mut build = Build {
            directory: directory.map_err(Error::io("cannot make a temporary directory"))?,
            language: entry.main().language,
            command: Vec::new(),
            environment: Vec::new(),
            replaced: None,
        };
        build.copy(project, entry)?;
        if let Some(replacement) = &recipe.replace {
            let source = Source::read(&project.folder, &replacement.file)?;
            let (compiled, replaced) = replacement.apply(&source, solver.goal().size())?;
            compiled.map(|text| build.write(&format!("copy/{}", source.name), text)).transpose()?;
            build.replaced = Some(replaced);
        }
        let control = &solver.control;
        build.command = match build.language {
            Language::Python | Language::Notebook => build.python(entry.main(), control)?,
            Language::JavaScript => build.javascript(project, entry.main(), control)?,
            Language::C | Language::Cpp | Language::Header => build.c(entry, control)?,
            Language::Java => build.java(entry, control)?,
            Language::Other => build.executable(entry.main())?,
        };
        Ok(build)
    }

    /// The program that follows a recipe, which must be for the same file and replacement.
    pub fn program(&self, recipe: &Recipe, goal: &Board, timeout: Option<Duration>) -> Program {
        let (mut command, sending) = (self.command.clone(), recipe.sending());
        let call = recipe.call.iter().flat_map(|call| [goal.size().cells().to_string(), call.clone()]);
        match (self.language, recipe.call.is_some()) {
            (Language::Python | Language::Notebook, true) => command.extend(["--call".into()]),
            (Language::JavaScript, true) => command.insert(1, self.path("support/runner.js")),
            _ => {}
        }
        command.extend(call.chain(recipe.arguments.iter().cloned()));
        let file = |(name, template): (&String, &String)| {
            let (template, sending) = (template.replace("{goal}", &sending.text(goal)), sending.clone());
            BoardFile::new(name, move |board| template.replace("{}", &sending.text(board)) + "\n")
        };
        Program {
            stdin: Some(recipe.stdin.iter().map(|line| format!("{line}\n")).collect()),
            files: recipe.files.iter().map(file).chain(self.replaced.clone()).collect(),
            answer_file: recipe.answer_file.as_ref().map(PathBuf::from),
            environment: self.environment.clone(),
            directory: Some(self.path("copy").into()),
            interactive: true,
            sending,
            timeout,
            ..Program::new(command)
        }
    }

    fn path(&self, name: &str) -> String {
        self.directory.path().join(name).display().to_string()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<String> {
        let path = self.directory.path().join(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, contents));
        written.map(|()| self.path(name)).map_err(Error::io("cannot write a temporary file"))
    }

    fn copy(&self, project: &Project, entry: &Entry) -> Result<()> {
        let (rewritten, kept): (Vec<&Source>, _) = entry
            .sources
            .iter()
            .partition(|source| matches!(source.language, Language::Notebook | Language::Java));
        for source in rewritten {
            self.write(&format!("copy/{}", source.name), &source.text)?;
        }
        for name in kept.iter().map(|source| &source.name).chain(&entry.others) {
            let original = project.folder.join(name);
            let is_wanted = *name == entry.main().name
                || original.metadata().is_ok_and(|file| file.len() <= MAX_FILE_BYTES);
            if is_wanted && let Ok(bytes) = fs::read(original) {
                self.write(&format!("copy/{name}"), bytes)?;
            }
        }
        Ok(())
    }

    /// Runs a tool in the copy, and gives what it printed.
    fn tool(&self, command: &[String], control: &Control) -> Result<String> {
        let tool = Program { directory: Some(self.path("copy").into()), ..Program::new(command) };
        let run = tool.timeout(Some(COMPILER_TIME)).run_as_given(control).map_err(|error| match error {
            Error::Input(_) => bad_input!("it needs {}, which is not installed", command[0]),
            other => other,
        })?;
        if matches!(run.ending, Heard::Exited(status) if status.success()) {
            return Ok(run.printed.trim().into());
        }
        let errors = run.errors.replace(&self.path("copy/"), "").replace(&self.path("java/"), "");
        let cause = pattern!(r".*(undefined reference|error\b).*").find(&errors).map(|line| line.as_str());
        Err(bad_input!(
            "{} failed: {}",
            command[0],
            cause.or(errors.lines().next()).unwrap_or("it gave no reason")
        ))
    }

    /// Runs one command after another until one succeeds. The error is the first one's that says why.
    fn first_to_work(
        &self,
        commands: impl IntoIterator<Item = Vec<String>>,
        control: &Control,
    ) -> Result<String> {
        let mut first_error = None;
        for command in commands {
            match self.tool(&command, control) {
                Err(Error::Input(why)) if why.contains("-Werror") => {}
                Err(Error::Input(why)) => drop(first_error.get_or_insert(why)),
                other => return other,
            }
        }
        Err(Error::Input(first_error.unwrap_or_default()))
    }

    fn python(&mut self, main: &Source, control: &Control) -> Result<Vec<String>> {
        let settings = [
            ("PYTHONUNBUFFERED", "1"),
            ("PYTHONUTF8", "1"),
            ("PYTHONHASHSEED", "0"),
            ("SDL_VIDEODRIVER", "dummy"),
        ];
        self.environment = settings.map(|(name, value)| (name.into(), value.into())).into();
        // A version manager's `python3` is a script that takes longer than many searches.
        let locate = |name: &str| words([name, "-I", "-c", "import sys; print(sys.executable)"]);
        if main.is_python_2() {
            self.tool(&words(["python2", "-V"]), control)
                .map_err(|_| bad_input!("it is written for Python 2, and python2 is not installed"))?;
            return Ok(words(["python2", &format!("./{}", main.name)]));
        }
        let python = self.first_to_work([locate("python3"), locate("python")], control)?;
        Ok(vec![
            python,
            self.write("support/runner.py", include_str!("support/runner.py"))?,
            main.name.clone(),
        ])
    }

    fn javascript(&mut self, project: &Project, main: &Source, control: &Control) -> Result<Vec<String>> {
        self.tool(&words(["node", "--version"]), control)?;
        self.write("support/runner.js", include_str!("support/runner.js"))?;
        self.environment =
            vec![("NODE_PATH".into(), project.folder.join("node_modules").display().to_string())];
        if pattern!(r"(?m)^(import|export)\s").is_match(&main.text) {
            self.write("copy/package.json", r#"{"type": "module"}"#)?;
        }
        Ok(words(["node", &format!("./{}", main.name)]))
    }

    fn c(&self, entry: &Entry, control: &Control) -> Result<Vec<String>> {
        // Windows compilers have these, and a solver needs little from them.
        for header in ["pch.h", "stdafx.h", "conio.h", "windows.h", "Windows.h", "tchar.h"] {
            self.write(
                &format!("support/{header}"),
                "#define getch() 0\n#define _getch() 0\n#define clrscr()\n#define Sleep(time)\n",
            )?;
        }
        let (prelude, program) =
            (self.write("support/prelude.h", include_str!("support/prelude.h"))?, self.path("solver"));
        let mut common = words(["-o", &program, "-include", &prelude, "-idirafter", &self.path("support")]);
        for source in &entry.sources {
            common
                .push(format!("-I./{}", Path::new(&source.name).parent().unwrap_or(Path::new("")).display()));
        }
        let included: Vec<&str> = entry.sources.iter().flat_map(Source::strings).collect();
        let is_unit = |name: &&String| {
            let is_included =
                included.iter().any(|text| Path::new(text).file_name() == Path::new(name).file_name());
            matches!(Language::of(name), Language::C | Language::Cpp)
                && (**name == entry.main().name || !is_included)
        };
        let needed: Vec<&String> = entry.sources.iter().map(|source| &source.name).filter(is_unit).collect();
        let is_library = |name: &&String| {
            Source::read(self.path("copy").as_ref(), name).is_ok_and(|source| !source.can_start())
        };
        let all: Vec<&String> =
            needed.iter().copied().chain(entry.others.iter().filter(is_unit).filter(is_library)).collect();

        // Optimising breaks code that lacks a return or an initial value, though it works for its author.
        let optimised = "-O1 -Werror=return-type -Werror=uninitialized -Werror=maybe-uninitialized";
        let (c, cpp) =
            ([format!("cc {optimised}"), "cc -w -fcommon".into()], format!("c++ -std=gnu++17 {optimised}"));
        let lenient = ["17", "11", "20"].map(|year| format!("c++ -std=gnu++{year} -w -fpermissive"));
        let compilers = c.into_iter().filter(|_| self.language == Language::C).chain([cpp]).chain(lenient);
        let mut unit_sets = vec![needed, all];
        unit_sets.dedup();
        let commands = compilers.flat_map(|compiler| {
            let command = |units: &Vec<&String>| {
                let units = units.iter().map(|name| format!("./{name}"));
                words(compiler.split(' '))
                    .into_iter()
                    .chain(common.clone())
                    .chain(units)
                    .chain(words(["-lm", "-pthread"]))
                    .collect()
            };
            Vec::from_iter(unit_sets.iter().map(command))
        });
        self.first_to_work(commands, control).map(|_| vec![program])
    }

    fn java(&self, entry: &Entry, control: &Control) -> Result<Vec<String>> {
        // javac insists that a file is named after its public class, which a handed-in file often is not.
        let mut needed = Vec::new();
        for (number, source) in entry.sources.iter().enumerate() {
            let name = java_types(source).into_iter().find(|found| found.is_public).map(|found| found.name);
            let text = fs::read(self.path(&format!("copy/{}", source.name)))
                .map_err(Error::io("cannot read a temporary file"))?;
            needed.push(self.write(
                &format!("java/{number}/{}.java", name.as_deref().unwrap_or(stem(&source.name))),
                text,
            )?);
        }
        let others = entry
            .others
            .iter()
            .filter(|name| Language::of(name) == Language::Java)
            .map(|name| format!("./{name}"));
        let mut unit_sets = vec![needed.clone(), needed.into_iter().chain(others).collect()];
        unit_sets.dedup();
        let classes = self.path("classes");
        let jars = entry
            .others
            .iter()
            .filter(|name| name.ends_with(".jar"))
            .map(|name| self.path(&format!("copy/{name}")));
        let class_path = Vec::from_iter([classes.clone()].into_iter().chain(jars)).join(if cfg!(windows) {
            ";"
        } else {
            ":"
        });
        let javac = words([
            "javac",
            "-J-XX:TieredStopAtLevel=1",
            "-nowarn",
            "-encoding",
            "UTF-8",
            "-cp",
            &class_path,
            "-d",
            &classes,
        ]);
        self.first_to_work(unit_sets.into_iter().map(|units| [javac.clone(), units].concat()), control)?;

        let main = entry.main();
        let class = java_types(main).into_iter().find(|found| found.has_main);
        let class = class.ok_or_else(|| bad_input!("{} has no main method", main.name))?.name;
        let package = pattern!(r"^package ([\w. ]+);")
            .captures(&main.code())
            .map(|found| found[1].replace(' ', "") + ".");
        Ok(words(JAVA.into_iter().chain(["-cp", &class_path, &(package.unwrap_or_default() + &class)])))
    }

    fn executable(&self, main: &Source) -> Result<Vec<String>> {
        let path = self.path(&format!("copy/{}", main.name));
        if main.name.ends_with(".jar") {
            return Ok(words(JAVA.into_iter().chain(["-jar", &path])));
        }
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(Error::io(format!("cannot start {}", main.name)))?;
        Ok(vec![path])
    }
}

/// With no window, one thread for its garbage, and no file left behind when it is stopped.
const JAVA: [&str; 4] = ["java", "-Djava.awt.headless=true", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

struct JavaType {
    name: String,
    is_public: bool,
    has_main: bool,
}

/// The outermost types of a file.
fn java_types(source: &Source) -> Vec<JavaType> {
    let (mut types, mut depth, mut is_public) = (Vec::<JavaType>::new(), 0, false);
    for two in source.tokens().windows(2) {
        match (two[0].text, depth) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            ("public", 0) => is_public = true,
            ("class" | "enum" | "interface" | "record", 0) => {
                types.push(JavaType {
                    name: two[1].text.into(),
                    is_public: std::mem::take(&mut is_public),
                    has_main: false,
                });
            }
            ("void", _) if two[1].text == "main" => {
                types.last_mut().into_iter().for_each(|last| last.has_main = true)
            }
            _ => {}
        }
    }
    types
}
