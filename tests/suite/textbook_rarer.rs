//! The rarer searches and options, written plainly from the manual's rules and held against the library step by step.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use taquin::{Algorithm, Board, Error, GoalTest, Heuristic, Limit, Move, Scramble, Search, Searcher, Solver};

use crate::{
    rules::solver_for,
    support::{board, sh},
};

#[derive(Clone)]
struct Node {
    board: Board,
    g: u32,
    depth: u32,
    last: Option<Move>,
}

struct Twin<'a> {
    solver: &'a Solver,
    manhattan: Searcher,
    expanded: Vec<Board>,
}

impl Twin<'_> {
    fn h(&self, node: &Node) -> u32 {
        self.manhattan.estimate(&node.board).unwrap().unwrap() as u32
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.board == *self.solver.goal()
    }

    fn expand(&mut self, node: &Node) -> Vec<Node> {
        self.expanded.push(node.board.clone());
        let onward = node.board.neighbours().filter(|(step, _)| Some(step.opposite()) != node.last);
        let g = |step| node.g + self.solver.cost_of(&node.board, &[step]) as u32;
        onward
            .map(|(step, board)| Node { board, g: g(step), depth: node.depth + 1, last: Some(step) })
            .collect()
    }

    fn dls(&mut self, node: &Node, limit: u32) -> Option<u32> {
        if self.is_goal(node) || node.depth == limit {
            return self.is_goal(node).then_some(node.g);
        }
        self.expand(node).iter().find_map(|child| self.dls(child, limit))
    }

    /// The cost of a solution, or else the f to back up.
    fn rbfs(&mut self, node: &Node, own: u32, limit: u32) -> Result<u32, u32> {
        if self.is_goal(node) {
            return Ok(node.g);
        }
        let children = self.expand(node);
        let mut fs = Vec::from_iter(children.iter().map(|child| own.max(child.g + self.h(child))));
        loop {
            let mut ranked = Vec::from_iter(0..fs.len());
            ranked.sort_by_key(|&at| fs[at]);
            if fs[ranked[0]] > limit {
                return Err(fs[ranked[0]]);
            }
            let alternative = ranked.get(1).map_or(limit, |&at| fs[at].min(limit));
            match self.rbfs(&children[ranked[0]], fs[ranked[0]], alternative) {
                Err(f) => fs[ranked[0]] = f,
                solved => return solved,
            }
        }
    }

    fn dfbnb(&mut self, start: &Node) -> Option<u32> {
        let mut least = self.h(start);
        loop {
            let (mut best, mut cut_off) = (None, u32::MAX);
            self.branch(start, least, &mut best, &mut cut_off);
            if best.is_some() {
                return best;
            }
            least = cut_off;
        }
    }

    fn branch(&mut self, node: &Node, least: u32, best: &mut Option<u32>, cut_off: &mut u32) {
        let f = node.g + self.h(node);
        if f > 2 * least || best.is_some_and(|best| f >= best || best == least) {
            *cut_off = f.min(*cut_off);
        } else if self.is_goal(node) {
            *best = Some(node.g);
        } else {
            self.expand(node).iter().for_each(|child| self.branch(child, least, best, cut_off));
        }
    }

    /// For costs that are the same both ways.
    fn bidirectional(&mut self, start: &Node) -> Option<u32> {
        let roots = [start.clone(), Node { board: self.solver.goal().clone(), ..start.clone() }];
        let mut reached = roots.clone().map(|root| HashMap::from([(root.board, 0)]));
        let (mut open, mut best, mut queued) = (roots.map(|root| BTreeMap::from([((0, 0), root)])), None, 0);
        loop {
            let [forward, backward] = [0, 1].map(|side| open[side].first_key_value().unwrap().0.0);
            if best.is_some_and(|best| forward + backward >= best) {
                return best;
            }
            let side = usize::from(backward < forward);
            let node = open[side].pop_first().unwrap().1;
            let children = if reached[side][&node.board] == node.g { self.expand(&node) } else { Vec::new() };
            for child in children {
                if reached[side].get(&child.board).is_none_or(|&known| child.g < known) {
                    best = best
                        .into_iter()
                        .chain(reached[1 - side].get(&child.board).map(|rest| child.g + rest))
                        .min();
                    reached[side].insert(child.board.clone(), child.g);
                    queued += 1;
                    open[side].insert((child.g, queued), child);
                }
            }
        }
    }

    fn hill_climbing(&mut self, node: &Node) -> Option<u32> {
        if self.is_goal(node) {
            return Some(node.g);
        }
        let best = self.expand(node).into_iter().min_by_key(|child| self.h(child))?;
        (self.h(&best) < self.h(node)).then(|| self.hill_climbing(&best))?
    }

    fn local_beam(&mut self, start: &Node, width: usize) -> Option<u32> {
        let (mut beam, mut kept) = (vec![start.clone()], HashSet::from([start.board.clone()]));
        let (mut least, mut idle) = (self.h(start), 0);
        while idle < 100 && !self.is_goal(beam.first()?) {
            let mut all = Vec::from_iter(beam.iter().flat_map(|node| self.expand(node)));
            all.sort_by_key(|child| self.h(child));
            beam = all.into_iter().filter(|child| kept.insert(child.board.clone())).take(width).collect();
            let h = self.h(beam.first()?);
            (least, idle) = if h < least { (h, 0) } else { (least, idle + 1) };
        }
        self.is_goal(&beam[0]).then_some(beam[0].g)
    }

    fn bfs(&mut self, start: &Node, tests_early: bool, has_closed_set: bool) -> Option<u32> {
        let (mut open, mut seen) = (VecDeque::from([start.clone()]), HashSet::from([start.board.clone()]));
        loop {
            let node = open.pop_front()?;
            if self.is_goal(&node) {
                return Some(node.g);
            }
            for child in self.expand(&node) {
                if tests_early && self.is_goal(&child) {
                    return Some(child.g);
                } else if seen.insert(child.board.clone()) || !has_closed_set {
                    open.push_back(child);
                }
            }
        }
    }
}

fn by(algorithm: Algorithm) -> Search {
    Search::default().algorithm(algorithm).heuristic(Heuristic::Manhattan)
}

#[test]
fn each_follows_its_documented_rules() {
    use Algorithm::*;
    type Plainly = fn(&mut Twin, &Node) -> Option<u32>;
    let cases: [(Search, Plainly); 8] = [
        (by(DepthLimited).depth_limit(11), |twin, start| twin.dls(start, 11)),
        (by(RecursiveBestFirst), |twin, start| twin.rbfs(start, twin.h(start), u32::MAX).ok()),
        (by(BranchAndBound), |twin, start| twin.dfbnb(start)),
        (by(Bidirectional), |twin, start| twin.bidirectional(start)),
        (by(HillClimbing), |twin, start| twin.hill_climbing(start)),
        (by(LocalBeam).width(2), |twin, start| twin.local_beam(start, 2)),
        (by(BreadthFirst).goal_test(GoalTest::Generation), |twin, start| twin.bfs(start, true, true)),
        (by(BreadthFirst).closed_set(false), |twin, start| twin.bfs(start, false, false)),
    ];
    let boards = Solver::default().scramble(&Scramble::default().per_distance(2).distance(1..=14)).unwrap();
    for solver in &[Solver::default(), solver_for("blank-last", "tile")] {
        for (search, plainly) in &cases {
            for start in &boards {
                let mut twin =
                    Twin { solver, manhattan: solver.searcher(&by(AStar)).unwrap(), expanded: Vec::new() };
                let cost = plainly(&mut twin, &Node { board: start.clone(), g: 0, depth: 0, last: None });
                let mut expanded = Vec::new();
                let found = solver.searcher(search).unwrap().solve_stepwise(start, |step| {
                    expanded.push(step.node.board);
                    Ok(())
                });
                assert!(expanded == twin.expanded, "{start} by {}: {search:?}", solver.cost());
                assert_eq!(found.ok().map(|found| found.unwrap().cost() as u32), cost);
            }
        }
    }
}

/// Its dice are its own, so the twin follows the trace and checks the rule of each step.
#[test]
fn annealing_keeps_rises_as_often_as_its_temperature_says() {
    let searcher = |seed| Solver::default().searcher(&by(Algorithm::Annealing).seed(seed)).unwrap();
    let (start, mut kept, mut expected) = (board("867254301"), 0.0, 0.0);
    for seed in 0..6 {
        let (mut at, mut temperature) = (start.clone(), 1.0);
        let _ = searcher(seed).solve_stepwise(&start, |step| {
            let [tried] = &step.successors[..] else { panic!() };
            assert!(step.node.board == at && at.neighbours().any(|(_, next)| next == tried.board));
            let chance = ((step.node.h - tried.h) / temperature).exp().min(1.0);
            assert!(tried.queued || chance < 1.0);
            (kept, expected) = (kept + f64::from(tried.queued), expected + chance);
            at = if tried.queued { tried.board.clone() } else { at.clone() };
            temperature *= 0.9999;
            Ok(())
        });
    }
    assert!(expected > 5000.0 && (kept / expected - 1.0).abs() < 0.03, "{kept} of {expected}");
    let ending = |seed| format!("{:?}", searcher(seed).solve(&start));
    assert!(ending(1) == ending(1) && ending(1) != ending(2));
}

#[test]
fn a_search_that_fails_says_where_or_why() {
    let stuck = Solver::default().searcher(&by(Algorithm::HillClimbing)).unwrap().solve(&board("813402765"));
    let Err(Error::Limit { limit: Limit::Stuck, stuck: Some(stuck), .. }) = stuck else { panic!() };
    assert_eq!((&*stuck.board, &*stuck.moves, stuck.estimate), ("8 1 3/4 6 2/7 5 0", "DR", 8.0));
    let run = sh("taquin solve 813402765 --algorithm hill-climbing --trace").exits(3);
    assert!(
        run.out.ends_with("The search is stuck at 8 1 3/4 6 2/7 5 0, where h is 8, after DR.\n\nstuck\n"),
        "{run:?}"
    );
    sh("taquin solve 813402765 --depth-limit 13").exits(3).says("depth limit; the distance is at least 14");
    assert_eq!(sh("taquin solve 123456780 --depth-limit 0 --brief").exits(0).out, "\n");
    sh("taquin solve 813402765 --algorithm dls").exits(2).says("--depth-limit");
}

#[test]
fn the_further_counts_change_no_other() {
    let (solver, start) = (Solver::default(), board("813402765"));
    for search in Search::default().for_each_of(&[], &[Heuristic::Manhattan, Heuristic::Euclidean]) {
        let [tuned, plain] = [false, true].map(|counts| {
            solver.searcher(&search.clone().counts(counts)).unwrap().solve(&start).unwrap().unwrap()
        });
        let figures = |found: &taquin::Solution| {
            (found.moves().to_vec(), found.expanded(), found.generated(), found.peak_frontier())
        };
        assert!(figures(&tuned) == figures(&plain), "{search:?}");
        let counts = plain.counts().unwrap();
        assert!(counts.taken > plain.expanded() && counts.max_depth as usize >= plain.moves().len());
    }
    // From the start, U, D, L and R wait. D is second, and the goal is the third of its successors.
    let counts = &sh("taquin solve 123406758 --algorithm bfs --counts --format json").record()["counts"];
    assert_eq!(
        ["max_depth", "taken", "final_frontier"].map(|name| counts[name].as_u64().unwrap()),
        [3, 9, 7]
    );
}

#[test]
fn nilssons_score_is_as_published_and_is_not_trusted() {
    let solver = solver_for("spiral", "move");
    let searcher = solver.searcher(&Search::default().heuristic(Heuristic::Nilsson)).unwrap();
    // Manhattan is 12, and none of the eight tiles has its follower.
    assert_eq!(searcher.estimate(&board("216408753")).unwrap(), Some(60.0));
    assert_eq!(searcher.estimate(solver.goal()).unwrap(), Some(0.0));
    assert!(!searcher.solve(&board("216408753")).unwrap().unwrap().is_optimal());
    sh("taquin solve 123406758 --heuristic nilsson").exits(2).says("blank in the middle");
}

#[test]
fn compare_takes_weights_and_marks_shortcuts() {
    let run = sh(
        "taquin compare 867254301 --algorithm idastar,ucs --heuristic pattern --weight 1,1.5 --format json",
    );
    let marks = Vec::from_iter(
        run.records().iter().map(|run| (run["weight"].as_f64().unwrap(), run["shortcuts"] == true)),
    );
    assert_eq!(marks, [(1.0, true), (1.5, true), (1.0, false)]);
    let table = sh("taquin scramble --per-distance 3 --distance 2-4 --seed 1 | taquin compare - --textbook")
        .exits(0)
        .out;
    assert!(
        table.starts_with("Mean nodes generated\nd  bfs  astar misplaced  astar manhattan\n2 "),
        "{table}"
    );
}
