//! Makes a solver ready to run, and a recipe into a [`Program`].

use std::{collections::BTreeSet, path::PathBuf, time::Duration};

use super::{
    Recipe, compile,
    inspector::INSPECTOR,
    project::{Entry, Project, is_jar},
    source::{Language, SourceFile},
    words::pattern,
    workspace::{Terms, Workspace, command},
};
use crate::{
    Board, Result, Size,
    error::bad_input,
    process::{BoardFile, Program, interpreter_of},
};

/// Prompts come at once and in UTF-8, runs can be repeated, no window opens, and numpy spends no time on
/// a thread for each core.
const PYTHON_SETTINGS: [(&str, &str); 5] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    ("SDL_VIDEODRIVER", "dummy"),
    ("OMP_NUM_THREADS", "1"),
];

pub struct Build {
    workspace: Workspace,
    command: Vec<String>,
    /// The command that calls a function of it, given the number of cells and an expression.
    caller: Option<Vec<String>>,
    replaced: Option<BoardFile>,
    pub can_be_inspected: bool,
}

impl Build {
    /// What stands in the way, such as a missing compiler, is an [`Error::Input`](crate::Error::Input).
    pub fn new(
        project: &Project,
        entry: &Entry,
        recipe: &Recipe,
        size: Size,
        terms: &Terms,
    ) -> Result<Build> {
        let workspace = Workspace::new(project, entry, terms)?;
        let mut build =
            Build { workspace, command: Vec::new(), caller: None, replaced: None, can_be_inspected: false };
        if let Some(replacement) = &recipe.replace {
            let source = SourceFile::read(&project.folder, &replacement.file)?;
            let (compiled, replaced) = replacement.apply(&source, size)?;
            compiled.map(|text| build.workspace.write(&format!("copy/{}", source.name), text)).transpose()?;
            build.replaced = Some(replaced);
        }
        let main = entry.main();
        build.command = match main.language {
            Language::Python | Language::Notebook => build.python(main)?,
            Language::JavaScript => build.javascript(project, main)?,
            Language::C | Language::Cpp | Language::Header => compile::c(&mut build.workspace, entry)?,
            Language::Java => {
                let [command, caller] = compile::java(&mut build.workspace, entry)?;
                build.caller = Some(caller);
                command
            }
            Language::Other => build.executable(main)?,
        };
        if recipe.call.is_some() && build.caller.is_none() {
            return Err(bad_input!("only a function in Python 3, Java or JavaScript can be called"));
        }
        build.workspace.seal().map(|()| build)
    }

    /// The program that follows a recipe, which must be for the same file and replacement.
    pub fn program(&self, recipe: &Recipe, goal: &Board, timeout: Option<Duration>) -> Program {
        let command = match (&recipe.call, &self.caller) {
            (Some(call), Some(caller)) => {
                [caller.clone(), vec![goal.size().cells().to_string(), call.clone()]]
            }
            _ => [self.command.clone(), recipe.arguments.clone()],
        };
        let sending = recipe.sending();
        let file = |(name, template): (&String, &String)| {
            let (template, sending) = (template.replace("{goal}", &sending.text(goal)), sending.clone());
            BoardFile::new(name, move |board| template.replace("{}", &sending.text(board)) + "\n")
        };
        Program {
            stdin: Some(recipe.stdin.iter().map(|line| format!("{line}\n")).collect()),
            files: recipe.files.iter().map(file).chain(self.replaced.clone()).collect(),
            answer_file: recipe.answer_file.as_ref().map(PathBuf::from),
            interactive: true,
            sending,
            timeout,
            ..self.workspace.program(&command.concat())
        }
    }

    fn python(&mut self, main: &SourceFile) -> Result<Vec<String>> {
        self.workspace.environment.extend(PYTHON_SETTINGS.map(|(name, value)| (name.into(), value.into())));
        if main.is_python_2() {
            let missing = |_| bad_input!("it is written for Python 2, and python2 is not installed");
            let python = self.workspace.install("python2").or_else(|_| self.workspace.install("python2.7"));
            return Ok(vec![python.map_err(missing)?, format!("./{}", main.name)]);
        }
        let python = self.workspace.install("python3");
        let python = python.or_else(|first| self.workspace.install("python").map_err(|_| first))?;
        let runner = self.workspace.write("runner.py", include_str!("support/runner.py"))?;
        for (name, source) in INSPECTOR {
            self.workspace.write(&format!("taquin_inside/{name}.py"), source)?;
        }
        self.can_be_inspected = true;
        let command = vec![python, runner, main.name.clone()];
        self.caller = Some([command.clone(), vec!["--call".into()]].concat());
        Ok(command)
    }

    fn javascript(&mut self, project: &Project, main: &SourceFile) -> Result<Vec<String>> {
        self.workspace.install("node")?;
        let runner = self.workspace.write("runner.js", include_str!("support/runner.js"))?;
        self.caller = Some(command("node", &[&runner, &main.name]));
        if let Some(modules) = project.inside("node_modules") {
            self.workspace.environment.push(("NODE_PATH".into(), modules.display().to_string()));
            self.workspace.allow([modules]);
        }
        if pattern!(r"(?m)^(import|export)\s").is_match(&main.text) {
            self.workspace.write("copy/package.json", r#"{"type": "module"}"#)?;
        }
        Ok(command("node", &[&format!("./{}", main.name)]))
    }

    fn executable(&mut self, main: &SourceFile) -> Result<Vec<String>> {
        let path = self.workspace.path(&format!("copy/{}", main.name));
        if is_jar(&main.name) {
            return compile::java_with(&mut self.workspace, &["-jar", &path]);
        }
        // A script needs its interpreter, and may start a solver in another language.
        let interpreter = interpreter_of(path.as_ref());
        let interpreter = interpreter.as_ref().and_then(|file| file.file_name()?.to_str());
        let named = pattern!(r"\b(python[23]?|node|java)\b").find_iter(&main.text).map(|name| name.as_str());
        for tool in BTreeSet::from_iter(named.chain(interpreter)) {
            // If it does need one that is missing, it will say so itself.
            let _ = self.workspace.install(tool);
        }
        compile::runnable(path)
    }
}
