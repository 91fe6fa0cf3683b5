//! Holds the source to the layers of `docs/architecture.md`, with no circles inside a folder.
//!
//! It only reads files, so it also runs without the crate:
//! `rustc --edition 2024 --test tests/suite/layers.rs -o target/layers && target/layers`

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A layer may use only those after it.
const LAYERS: &str = "cli report class connect audit process study answer parse reader scan play solver search \
                      heuristic table state puzzle random parallel monitor error cpu";

/// What a layer may not use, though it is below.
const HIDDEN: [(&str, &str); 8] = [
    ("audit", "state table"),
    ("process", "study answer"),
    ("study", "state table"),
    ("answer", "play solver search heuristic table state"),
    ("reader", "play solver search heuristic table state"),
    ("scan", "play solver search heuristic table state"),
    ("play", "state table"),
    ("search", "table"),
];

/// A path from the crate's root, such as `["search", "beam"]`.
type Names<'a> = Vec<&'a str>;

/// Each file's name under `src/` and its code, without comments and unit tests.
fn read(path: &Path, name: &str) -> Vec<(String, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        let inner = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        return inner.flat_map(|inner| read(&path.join(&inner), &format!("{name}/{inner}"))).collect();
    }
    let code = |name: &str| {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("mod tests"));
        (name[1..].into(), Vec::from_iter(lines.filter(|line| !line.trim().starts_with("//"))).join("\n"))
    };
    Vec::from_iter(
        name.strip_suffix(".rs").filter(|&name| name != "/main" && !name.ends_with("/tests")).map(code),
    )
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Words, `::` and single marks.
fn tokens(mut code: &str) -> Names<'_> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let word = code.find(|c| !is_word(c)).unwrap_or(code.len());
        let (token, rest) =
            code.split_at(if code.starts_with("::") { 2 } else { word.max(first.len_utf8()) });
        tokens.extend(Some(token).filter(|_| !first.is_whitespace()));
        code = rest;
    }
    tokens
}

/// Takes a path, or a tree such as `a::{b, c as d}`, from `rest`. Gives each path under the name that it binds.
fn take_paths<'a>(rest: &mut &[&'a str], mut path: Names<'a>) -> Vec<(&'a str, Names<'a>)> {
    while let Some(&token) = rest.split_off_first() {
        if token == "{" {
            let mut paths = Vec::new();
            while rest[0] != "}" {
                paths.extend(take_paths(rest, path.clone()));
                *rest = rest.strip_prefix(&[","]).unwrap_or(rest);
            }
            *rest = &rest[1..];
            return paths;
        }
        path.extend(Some(token).filter(|&token| token != "self"));
        match rest {
            ["::", tail @ ..] => *rest = tail,
            ["as", name, tail @ ..] => {
                let name = *name;
                *rest = tail;
                return vec![(name, path)];
            }
            _ => break,
        }
    }
    Vec::from_iter(path.last().map(|&name| (name, path.clone())))
}

#[derive(Default)]
struct Module<'a> {
    tokens: Names<'a>,
    /// What each `use` binds.
    bound: BTreeMap<&'a str, Names<'a>>,
    /// The paths that it depends on. A name that it only exports is not one.
    paths: Vec<Names<'a>>,
    /// The type and name of each function in an `impl`, and whether other layers can see it.
    methods: Vec<(&'a str, &'a str, bool)>,
}

impl<'a> Module<'a> {
    fn new(code: &'a str) -> Module<'a> {
        let mut module = Module { tokens: tokens(code), ..Module::default() };
        let (mut rest, mut last) = (&module.tokens[..], "");
        let (mut exports, mut mentioned) = (Vec::new(), BTreeSet::new());
        while let [token, tail @ ..] = rest {
            match (*token, tail) {
                ("use", [_, "::", ..] | ["{", _, "::", ..]) => {
                    rest = tail;
                    let paths = take_paths(&mut rest, Vec::new());
                    module.bound.extend(paths.clone());
                    match last {
                        "pub" | ")" => exports.extend(paths),
                        _ => module.paths.extend(paths.into_iter().map(|(_, path)| path)),
                    }
                }
                (_, ["::", ..]) => module.paths.push(take_paths(&mut rest, Vec::new()).remove(0).1),
                _ => rest = tail,
            }
            mentioned.extend(Some(*token).filter(|_| last != "mod"));
            last = token;
        }
        module
            .paths
            .extend(exports.into_iter().filter(|(name, _)| mentioned.contains(name)).map(|(_, path)| path));
        for block in code.split("\nimpl").skip(1).map(|rest| tokens(rest.split("\n}").next().unwrap())) {
            let mut depth = 0;
            let head =
                Vec::from_iter(block.iter().take_while(|&&t| t != "{" && t != "where").filter(|&&t| {
                    depth += i32::from(t == "<") - i32::from(t == ">");
                    depth == 0 && t != ">"
                }));
            for near in block.windows(4).filter(|near| near[2] == "fn") {
                let is_public = near[..2].iter().any(|word| ["pub", "crate"].contains(word));
                module.methods.push((**head.last().unwrap(), near[3], is_public));
            }
        }
        module
    }

    /// Whether it calls `owner`'s method. Without types, a name that others share counts only if the receiver tells.
    fn calls(&self, owner: &str, method: &str, is_shared: bool) -> bool {
        let extends_owner = self.methods.iter().any(|(kind, ..)| *kind == owner);
        let defines_it = self.methods.iter().any(|(_, name, _)| *name == method);
        let is_owner = |receiver: &str| {
            receiver.eq_ignore_ascii_case(owner)
                || receiver.eq_ignore_ascii_case("self") && extends_owner && !defines_it
        };
        self.tokens.windows(4).any(|near| match near {
            [receiver, ".", name, "(" | "::"] => *name == method && (!is_shared || is_owner(receiver)),
            [receiver, "::", name, _] => *name == method && is_owner(receiver),
            _ => false,
        })
    }
}

struct Crate<'a>(BTreeMap<Names<'a>, Module<'a>>);

impl<'a> Crate<'a> {
    fn new(files: &'a [(String, String)]) -> Crate<'a> {
        let path =
            |name: &'a str| Vec::from_iter(name.split('/').filter(|&part| part != "mod" && part != "lib"));
        Crate(files.iter().map(|(name, code)| (path(name), Module::new(code))).collect())
    }

    /// The module that defines what `path` names in the module `at`. For another crate's item that is `at`.
    fn resolve(&self, at: &[&'a str], path: &[&'a str]) -> Names<'a> {
        let [first, rest @ ..] = path else { return at.to_vec() };
        let child = [at, &[first]].concat();
        match (*first, self.0[at].bound.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(&at[..at.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(bound)) if bound[0] != *first => self.resolve(at, &[bound, rest].concat()),
            _ => at.to_vec(),
        }
    }

    /// Who imports from whom, and what.
    fn imports(&self) -> impl Iterator<Item = (Names<'a>, Names<'a>, &'a str)> {
        let paths = self.0.iter().flat_map(|(at, module)| module.paths.iter().map(move |path| (at, path)));
        paths.map(|(at, path)| (at.clone(), self.resolve(at, path), *path.last().unwrap()))
    }

    /// The same for methods that a file adds to another file's type, since those need no import.
    fn calls(&self) -> Vec<(Names<'a>, Names<'a>, &'a str)> {
        let methods = Vec::from_iter(self.0.values().flat_map(|module| &module.methods));
        let mut calls = Vec::new();
        for (home, module) in &self.0 {
            let added = module.methods.iter().filter(|(owner, _, is_public)| {
                *is_public
                    && !module.tokens.windows(2).any(|t| t == ["struct", owner] || t == ["enum", owner])
            });
            for &(owner, method, _) in added {
                let is_shared = methods.iter().any(|(other, name, _)| *name == method && *other != owner);
                let callers = self.0.iter().filter(|(_, caller)| caller.calls(owner, method, is_shared));
                calls.extend(callers.map(|(caller, _)| (caller.clone(), home.clone(), method)));
            }
        }
        calls
    }

    fn uses_against_the_layers(&self) -> BTreeSet<String> {
        let height = |layer: &str| {
            let height = LAYERS.split(' ').rev().position(|known| known == layer);
            height.unwrap_or_else(|| panic!("{layer} is not among the layers"))
        };
        let is_wrong = |from: &str, to: &str| {
            height(to) > height(from)
                || HIDDEN
                    .iter()
                    .any(|(layer, hidden)| *layer == from && hidden.split(' ').any(|one| one == to))
        };
        let uses =
            self.imports().chain(self.calls()).filter(|(from, to, _)| !from.is_empty() && !to.is_empty());
        uses.filter(|(from, to, _)| is_wrong(from[0], to[0]))
            .map(|(from, to, name)| format!("{} uses {name}, of {}", from.join("/"), to.join("/")))
            .collect()
    }

    /// The imports that are part of a circle. Among the files of a folder, an inner folder counts as one.
    fn circles(&self) -> BTreeSet<String> {
        let mut arrows = BTreeMap::<_, BTreeSet<&str>>::new();
        for (from, to, name) in self.imports() {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let part = |path: &[&str]| {
                if path.len() > shared { path[..=shared].join("/") } else { path.join("/") + "/mod" }
            };
            if shared > 0 && from != to {
                arrows.entry((part(&from), part(&to))).or_default().insert(name);
            }
        }
        let leads = |start: &String, end: &String| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
            while let Some(at) = open.pop() {
                open.extend(
                    arrows.keys().filter(|(from, to)| from == at && seen.insert(to)).map(|(_, to)| to),
                );
            }
            seen.contains(end)
        };
        let circular = arrows.iter().filter(|((from, to), _)| leads(to, from));
        circular
            .map(|((from, to), names)| format!("{from} -> {to}: {}", Vec::from_iter(names.clone()).join(" ")))
            .collect()
    }
}

/// Lines outside `cli` that name one of its flags, which would mislead a user of Rust or Python.
fn flags_named_outside_cli(files: &[(String, String)]) -> BTreeSet<String> {
    let (cli, library): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| name.starts_with("cli/"));
    let is_ours = |rest: &str| {
        let flag = rest.split(|c| !is_word(c) && c != '-').next().unwrap();
        let forms = [format!(" {}: ", flag.replace('-', "_")), format!("long = \"{flag}\"")];
        cli.iter().any(|(_, code)| forms.iter().any(|form| code.contains(form)))
    };
    let lines =
        library.iter().flat_map(|(name, code)| code.lines().map(move |line| format!("{name}: {line}")));
    // A whole command to run is advice that holds for every user.
    lines
        .filter(|line| line.split(" --").skip(1).any(is_ours) && !line.contains("taquin table build"))
        .collect()
}

#[track_caller]
fn assert_none(faults: BTreeSet<String>) {
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn imports_and_calls_point_down_the_layers() {
    assert_none(Crate::new(&read(Path::new("src"), "")).uses_against_the_layers());
}

#[test]
fn no_files_import_each_other() {
    assert_none(Crate::new(&read(Path::new("src"), "")).circles());
}

#[test]
fn only_the_command_line_names_its_flags() {
    assert_none(flags_named_outside_cli(&read(Path::new("src"), "")));
}

#[test]
fn planted_faults_are_found() {
    let files = [
        ("lib", "pub use solver::Solver;"),
        ("cli/mod", "struct Flags { max_nodes: u8 }"),
        ("audit/mod", "use crate::{Solver, table::{self, a::A}};\nimpl Solver {\n pub fn audit() {} pub(crate) fn len() {}\n}"),
        ("solver/mod", "pub struct Solver;\nimpl Solver {\n fn f(&self) { self.len() }\n}"),
        ("search/mod", "fn f(s: &crate::Solver) { s.audit(); s.len(); }\nimpl List {\n fn len() {}\n}"),
        ("table/mod", "pub use {a::A, b::B as Bee};"),
        ("table/a", "use super::Bee; // try --max-nodes"),
        ("table/b", "fn f() { super::inner::c::g() } // cc --version"),
        ("table/inner/mod", ""),
        ("table/inner/c", "use super::super::A;"),
        ("table/outside", "use super::{A, Bee};"),
    ]
    .map(|(name, code)| (name.to_owned(), code.to_owned()));
    let planted = Crate::new(&files);
    assert_eq!(
        Vec::from_iter(planted.uses_against_the_layers()),
        [
            "audit uses A, of table/a",
            "audit uses table, of table",
            "search uses Solver, of solver",
            "search uses audit, of audit",
            "solver uses len, of audit",
        ]
    );
    assert_eq!(
        Vec::from_iter(planted.circles()),
        ["table/a -> table/b: Bee", "table/b -> table/inner: g", "table/inner -> table/a: A"]
    );
    assert_eq!(
        Vec::from_iter(flags_named_outside_cli(&files)),
        ["table/a: use super::Bee; // try --max-nodes"]
    );
}
