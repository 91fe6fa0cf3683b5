//! Picks the functions that look like the solver, and ways to call them.

use super::{
    declared::{Function, functions, globals},
    project::Entry,
    source::Language,
    words::{merit, names_goal, names_search, pattern, search_merit},
};
use crate::Size;

/// Where the board and the goal go in a call, until their shape is chosen.
pub const BOARD: &str = "{}";
pub const GOAL: &str = "{goal}";

impl Function<'_> {
    /// How much it looks like the search to audit.
    fn likelihood(&self) -> i32 {
        let is_helper = pattern!(r"solvable|clear|reset|render|draw|animate|print|show|display|test|helper|util|recurs|step|^_|heuristic|succ|neighbo|child|expand")
            .is_match(self.name);

        match search_merit(self.name) {
            _ if is_helper => 0,
            0 if names_search(self.name) => 35 + self.class.map_or(0, search_merit),
            // Some classes search as they are made, and then hand the result over.
            0 if self.class.is_some_and(names_search)
                && pattern!("^(get_?)?(solution|path)$").is_match(self.name) =>
            {
                15
            }
            0 => 0,
            _ => merit(self.name),
        }
    }
}

/// The functions that are named after a search.
pub fn searches(entry: &Entry) -> impl Iterator<Item = &str> {
    let is_search = |found: &Function| found.likelihood() != 0 && search_merit(found.name) != 0;
    functions(entry).into_iter().filter(is_search).map(|found| found.name)
}

/// Expressions that call the solver, the likeliest first. Those that wrap the board in a class come after the rest.
pub fn calls(entry: &Entry, size: Size) -> [Vec<String>; 2] {
    let is_python = entry.main().language.is_python();
    let functions = functions(entry);
    let heuristics = functions
        .iter()
        .filter(|found| found.class.is_none() && search_merit(found.name) == 0 && merit(found.name) > 0);
    let caller = Caller {
        is_python,
        size,
        heuristic: heuristics.map(|found| found.name).max_by_key(|name| merit(name)),
    };

    let mut searches: Vec<&Function> = functions.iter().filter(|found| found.likelihood() != 0).collect();
    searches.sort_by_key(|found| -found.likelihood());
    // A search that never promised a shortest path is not audited in place of one that does.
    if searches.iter().any(|found| found.likelihood() > 0) {
        searches.retain(|found| found.likelihood() > 0);
    }
    if entry.main().language == Language::Java {
        let calls = |boards: &str| {
            let call = |search: &&Function| Some(format!("{}.{}({boards})", search.class?, search.name));
            Vec::from_iter(searches.iter().filter_map(call).take(3))
        };
        return [calls(BOARD), calls(&format!("{BOARD}, {GOAL}"))];
    }
    let constructors: Vec<&Function> = functions.iter().filter(|found| found.is_constructor()).collect();
    let calls_with = |board: &str| {
        let call = |search: &&Function| caller.call(search, &constructors, board);
        Vec::from_iter(searches.iter().filter_map(call).filter(|call| call.contains(BOARD)).take(3))
    };
    let holders =
        constructors.iter().filter(|found| searches.iter().all(|search| search.class != found.class));
    let mut holders = Vec::from_iter(
        holders.filter_map(|found| caller.construct(found, BOARD)).filter(|made| made.contains(BOARD)),
    );
    holders
        .sort_by_key(|made| (made.contains("Node("), !pattern!("puzzle|problem|state|board").is_match(made)));
    let (problems, states): (Vec<String>, Vec<String>) =
        holders.into_iter().partition(|made| made.contains("Problem("));
    // As in the textbook, a search may take a problem, which takes a state.
    let nested = problems.iter().zip(states.iter().filter(|made| !made.contains("Node(")));
    let nested = nested.map(|(problem, state)| problem.replace(BOARD, state));
    let wrapped = nested.chain(problems.iter().chain(&states).cloned());
    let direct = calls_with(BOARD).into_iter().chain(with_globals(entry, &searches));
    [direct.collect(), wrapped.take(3).flat_map(|made| calls_with(&made)).collect()]
}

/// A page's search often takes nothing, and reads the board on show.
fn with_globals(entry: &Entry, searches: &[&Function]) -> Vec<String> {
    let holds_board = |name: &&str| {
        pattern!("board|state|tiles|puzzle|grid|start|initial").is_match(name) && !names_goal(name)
    };
    let boards = Vec::from_iter(globals(&entry.main().tokens()).into_iter().filter(holds_board).take(2));
    let bare =
        searches.iter().filter(|search| search.class.is_none() && search.parameters.is_empty()).take(2);
    bare.flat_map(|search| boards.iter().map(|board| format!("{board} = {BOARD}, {}()", search.name)))
        .collect()
}

struct Caller<'a> {
    is_python: bool,
    size: Size,
    heuristic: Option<&'a str>,
}

impl Caller<'_> {
    fn call(&self, search: &Function, constructors: &[&Function], board: &str) -> Option<String> {
        let call = format!("{}({})", search.name, self.arguments(search, board)?);
        let Some(class) = search.class else { return Some(call) };
        let plain = Function { name: "", class: Some(class), parameters: Vec::new() };
        let constructor =
            constructors.iter().copied().find(|found| found.class == Some(class)).unwrap_or(&plain);
        Some(format!("{}.{call}", self.construct(constructor, board)?))
    }

    fn construct(&self, constructor: &Function, board: &str) -> Option<String> {
        let new = if self.is_python { "" } else { "new " };
        Some(format!("{new}{}({})", constructor.class?, self.arguments(constructor, board)?))
    }

    /// `None` if a parameter is not understood: a wrong guess at a limit or a weight would be our fault.
    fn arguments(&self, function: &Function, board: &str) -> Option<String> {
        let mut unused_board = Some(board.to_owned());
        let argument = |name: &&str| match name {
            _ if names_goal(name) && *name != "g" => Some(board.replace(BOARD, GOAL)),
            _ if pattern!(r"^([nk]|size|dim\w*|width|height|rows|cols|side)$").is_match(name) => {
                Some(self.size.rows().to_string())
            }
            _ if function.is_constructor()
                && pattern!(r"^([ghf]|\w*(cost|depth|level|val|heur)\w*|moves)$").is_match(name) =>
            {
                Some("0".into())
            }
            _ if pattern!(r"^(parent|prev\w*|move|action|operator|direction)$").is_match(name) => {
                Some(if self.is_python { "None" } else { "null" }.into())
            }
            _ if pattern!(r"heur|^h(_?f\w*)?$").is_match(name) => self.heuristic.map(String::from),
            _ if *name == "problem" && board == BOARD => None,
            _ => unused_board.take(),
        };
        Some(function.parameters.iter().map(argument).collect::<Option<Vec<_>>>()?.join(", "))
    }
}
