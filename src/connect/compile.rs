//! Compiles C, C++ and Java. Each function gives the command that starts the result.

use std::{
    env::{self, consts::EXE_SUFFIX},
    path::Path,
};

use super::{
    project::{Entry, is_jar, stem},
    source::{Language, SourceFile},
    words::pattern,
    workspace::{Workspace, command},
};
use crate::{Result, error::bad_input};

/// With no window, output in UTF-8, one thread for its garbage, and no file left behind when it is stopped.
const JAVA: &str = "java -Djava.awt.headless=true -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
                        -XX:+UseSerialGC -XX:-UsePerfData";
const JAVAC: &str = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -nowarn -Xmaxerrs 1 -encoding UTF-8";

/// In the order in which they are tried. Optimising breaks code that lacks a return or an initial value, though
/// it works for its author, so such code is compiled plainly. Other compilers' headers include more than
/// they say. C is tried as C++ too, where a replaced global may be set from a call.
const C_COMPILERS: [&str; 2] = ["cc -O1 -Werror=return-type -Werror=uninitialized", "cc -w -fcommon"];
const CPP_COMPILERS: [&str; 4] = [
    "c++ -std=gnu++17 -O1 -Werror=return-type -Werror=uninitialized -Werror=maybe-uninitialized",
    "c++ -std=gnu++17 -w -fpermissive",
    "c++ -std=gnu++11 -w -fpermissive -include cmath -include algorithm -include string -include limits",
    "c++ -std=gnu++20 -w -fpermissive",
];
/// Headers that only some compilers have, each with what stands in for it where it is missing.
const SPARE_HEADERS: [(&[&str], &str); 2] = [
    (
        &["pch.h", "stdafx.h", "conio.h", "windows.h", "Windows.h", "tchar.h"],
        include_str!("support/windows.h"),
    ),
    (&["bits/stdc++.h"], include_str!("support/everything.h")),
];

pub fn c(workspace: &mut Workspace, entry: &Entry) -> Result<Vec<String>> {
    for (names, text) in SPARE_HEADERS {
        names.iter().try_for_each(|name| workspace.write(&format!("headers/{name}"), text).map(drop))?;
    }
    let prelude = workspace.write("prelude.h", include_str!("support/prelude.h"))?;
    let (program, headers) = (workspace.path(&format!("solver{EXE_SUFFIX}")), workspace.path("headers"));
    let mut options =
        command("-lm -fmax-errors=1 -o", &[&program, "-include", &prelude, "-idirafter", &headers]);
    // MinGW's libraries are found on `PATH`, where another program's may come first.
    options.extend(cfg!(windows).then(|| "-static".into()));
    let folders = entry.sources.iter().filter_map(|source| Path::new(&source.name).parent());
    options.extend(folders.map(|folder| format!("-I./{}", folder.display())));

    let included: Vec<&str> = entry.sources.iter().flat_map(SourceFile::strings).collect();
    let is_unit = |name: &&String| {
        let is_included =
            included.iter().any(|text| Path::new(text).file_name() == Path::new(name).file_name());
        matches!(Language::of(name), Language::C | Language::Cpp)
            && (**name == entry.main().name || !is_included)
    };
    let has_no_main =
        |name: &&String| SourceFile::read(&workspace.copy(), name).is_ok_and(|source| !source.can_start());
    let needed = entry.sources.iter().map(|source| &source.name).filter(is_unit);
    let others = entry.others.iter().filter(is_unit).filter(has_no_main);
    let unit_sets = unit_sets(needed.map(|name| format!("./{name}")).collect(), others);

    let compilers = C_COMPILERS.iter().filter(|_| entry.main().language == Language::C).chain(&CPP_COMPILERS);
    let with_units = |compiler| {
        Vec::from_iter(
            unit_sets.iter().map(|units| [command(compiler, &[]), units.clone(), options.clone()].concat()),
        )
    };
    workspace.compile(compilers.copied().flat_map(with_units))?;
    runnable(program)
}

/// A copy has lost its permissions, and a confined compiler cannot give any.
pub fn runnable(program: String) -> Result<Vec<String>> {
    #[cfg(unix)]
    std::fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(crate::Error::io("cannot make a program runnable"))?;
    Ok(vec![program])
}

/// Java's own limit depends on the machine, and it collects no garbage until it is near that.
pub fn java_with(workspace: &mut Workspace, arguments: &[&str]) -> Result<Vec<String>> {
    workspace.install("java")?;
    let heap = workspace.memory().map(|bytes| format!(" -Xmx{}m", (bytes >> 20) * 3 / 4)).unwrap_or_default();
    Ok(command(&format!("{JAVA}{heap}"), arguments))
}

/// The sets of files to try to compile: those that are known to be needed, and then all the others too.
fn unit_sets<'a>(needed: Vec<String>, others: impl Iterator<Item = &'a String>) -> Vec<Vec<String>> {
    let all = needed.iter().cloned().chain(others.map(|name| format!("./{name}"))).collect();
    let mut sets = vec![needed, all];
    sets.dedup();
    sets
}

/// Also gives the command that calls one of its methods. With no `main`, the first only says so.
pub fn java(workspace: &mut Workspace, entry: &Entry) -> Result<[Vec<String>; 2]> {
    // javac insists that a file is named after its public class, which a handed-in file often is not.
    let mut needed = vec![workspace.write("TaquinCaller.java", include_str!("support/TaquinCaller.java"))?];
    for (number, original) in entry.sources.iter().enumerate() {
        let source = SourceFile::read(&workspace.copy(), &original.name)?;
        let public = java_types(&source).into_iter().find(|found| found.is_public);
        let name = public.map_or(stem(&source.name), |found| found.name);
        needed.push(workspace.write(&format!("{number}/{name}.java"), with_console(&source, number))?);
    }
    let classes = workspace.path("classes");
    let mut class_path = classes.clone();
    // A course's library. Folders on the path are left out: they may hold anything, such as an older build.
    let listed = env::var_os("CLASSPATH").unwrap_or_default();
    let libraries = env::split_paths(&listed).filter_map(|path| dunce::canonicalize(path).ok());
    let libraries = Vec::from_iter(libraries.filter(|path| is_jar(path) && path.is_file()));
    let own = entry.others.iter().filter(|name| is_jar(name)).cloned();
    for jar in own.chain(libraries.iter().map(|path| path.display().to_string())) {
        class_path.extend([if cfg!(windows) { ";" } else { ":" }, &jar]);
    }
    workspace.allow(libraries);
    let javac = command(JAVAC, &["-cp", &class_path, "-d", &classes]);
    let others = entry.others.iter().filter(|name| Language::of(name) == Language::Java);
    workspace.compile(unit_sets(needed, others).into_iter().map(|units| [javac.clone(), units].concat()))?;

    let main = entry.main();
    let class = java_types(main).into_iter().max_by_key(|found| found.has_main);
    let class = class.ok_or_else(|| bad_input!("it has no class"))?.name;
    let package =
        pattern!(r"^package ([\w. ]+);").captures(&main.code()).map(|found| found[1].replace(' ', "") + ".");
    let (package, java) = (package.unwrap_or_default(), java_with(workspace, &["-cp", &class_path])?);
    Ok([vec![format!("{package}{class}")], vec!["TaquinCaller".into(), package]]
        .map(|start| [java.clone(), start].concat()))
}

/// With a stand-in for `System.console()`, which is null without a terminal. Each file has one of its own.
fn with_console(source: &SourceFile, number: usize) -> String {
    if !source.text.contains("System.console()") {
        return source.text.clone();
    }
    let text =
        source.text.replace("import java.io.Console;", "").replace("System.console()", "new TaquinConsole()");
    let text =
        pattern!(r"(?-i)\b(?:java\.io\.)?Console( +\w+ *[=;,)])").replace_all(&text, "TaquinConsole$1");
    (text.into_owned() + include_str!("support/Console.java"))
        .replace("TaquinConsole", &format!("TaquinConsole{number}"))
}

struct JavaType<'a> {
    name: &'a str,
    is_public: bool,
    has_main: bool,
}

/// The outermost types of a file.
fn java_types(source: &SourceFile) -> Vec<JavaType<'_>> {
    let (mut types, mut depth, mut is_public) = (Vec::<JavaType>::new(), 0, false);
    for two in source.tokens().windows(2) {
        match (two[0].text, two[1].text, depth, types.last_mut()) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            ("public", _, 0, _) => is_public = true,
            ("void", "main", _, Some(last)) => last.has_main = true,
            ("class" | "enum" | "interface" | "record", name, 0, _) => {
                types.push(JavaType { name, is_public, has_main: false });
                is_public = false;
            }
            _ => {}
        }
    }
    types
}
