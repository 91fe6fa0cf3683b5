//! What names, prompts and menus mean: the words that people use for the parts of a solver.

/// A regular expression that ignores case, compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(concat!("(?i)", $pattern)).expect("the pattern is fixed")
        });
        &*COMPILED
    }};
}
pub(super) use pattern;

/// `goalState` and `GOAL_STATE` both give `goal state`.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            words.push(' ');
        }
        words.push(if letter == '_' { ' ' } else { letter });
    }
    words.trim().to_owned()
}

/// Where the text last speaks of the goal.
pub fn goal_at(text: &str) -> Option<usize> {
    let goal = pattern!(
        r"goal|target|final|solved|desired|\bdest|objeti|objecti|ziel|hedef|tujuan|akhir|目标|目標|\b(end|ending|fin|meta|win|winning)\b"
    );
    goal.find_iter(&spaced(text)).last().map(|found| found.start())
}

/// Where the text last speaks of the board to start from.
pub fn start_at(text: &str) -> Option<usize> {
    let start = pattern!(r"start|\bini|begin|source|\bsrc|current|given|scrambled|unsolved|awal|初始");
    start.find_iter(&spaced(text)).last().map(|found| found.start())
}

/// Whether a variable or parameter of this name holds the goal.
pub fn names_goal(name: &str) -> bool {
    let other = pattern!(
        r"^(==|g|equals|deep equals|array equal)$|\b(solution|sol|answer|ans|result|expected|correct)\b"
    );
    start_at(name).is_none() && (goal_at(name).is_some() || other.is_match(&spaced(name)))
}

/// Whether a variable of this name is a table about tiles, which only looks like a board.
pub fn names_table(name: &str) -> bool {
    let table = pattern!(
        r"\b(index|indexes|indices|idx|pos|positions?|order|lookup|valid|allowed|digits|keys|fact\w*)\b"
    );
    start_at(name).is_none() && table.is_match(&spaced(name))
}

/// Whether a function of this name solves a board.
pub fn names_search(name: &str) -> bool {
    let general = pattern!(r"solve|search|resolv|find_?(path|solution)|shortest|^run$|slidingpuzzle");
    (general.is_match(name) || search_merit(name) != 0) && !pattern!("solved").is_match(name)
}

pub fn names_blank(name: &str) -> bool {
    pattern!("blank|empty|zero|space|hole|gap|vac[ií]|vazio").is_match(name)
}

/// How much an audit wants the search of this name: the most for A*, less than 0 for those that never
/// promise a shortest path, and 0 if the name says nothing.
pub fn search_merit(name: &str) -> i32 {
    let inexact = pattern!(
        r"\bdfs|\bdls|depth.?(first|limit)|profund|greedy|gbfs|gulos|voraz|best.?f|hill|beam|anneal|genetic|weighted|inadmiss|non.?admiss|nilsson"
    );
    let merits = [
        (pattern!(r"\bida|iterative.*(a ?\*|star)"), 30),
        (pattern!(r"\bids\b|iddfs|deepening"), 10),
        (inexact, -100),
        (pattern!(r"\ba ?\*|a.?star|\bast\b|a.?estre"), 40),
        (pattern!(r"\bbfs|breadth|\bucs\b|uniform|dijkstra|amplitud|anchura|largura|branch"), 20),
    ];
    first_match(&merits, name)
}

/// The same for a search, a heuristic or both. Manhattan distance is the one that most solvers are built around.
pub fn merit(name: &str) -> i32 {
    let merits =
        [(pattern!("conflict|euclid"), 24), (pattern!("manh[ae]t"), 26), (pattern!("misplace|hamming"), 22)];
    search_merit(name) + first_match(&merits, name)
}

fn first_match(merits: &[(&regex_lite::Regex, i32)], name: &str) -> i32 {
    let name = spaced(name);
    merits.iter().find(|(words, _)| words.is_match(&name)).map_or(0, |&(_, merit)| merit)
}
