//! One step of a search and its tree so far, as the web page lays them out.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{forest::Forest, trace::short};
use crate::{Algorithm, Node, Trace};

fn labelled(trace: &Trace, node: &Node, fate: Option<&str>) -> Value {
    let letter = node.last_move.map(|step| step.letter());
    json!({ "board": node.board, "move": letter, "label": trace.label(node), "fate": fate })
}

fn page<T>(all: &[T], shown: &Range<usize>, each: impl Fn(&T) -> Value) -> Value {
    json!({ "total": all.len(), "nodes": Vec::from_iter(all.iter().take(shown.end).skip(shown.start).map(each)) })
}

/// The search after `count` of its steps, when `open` waits. Of that and of the closed list, a part is `shown`.
pub fn step(trace: &Trace, count: usize, open: &[Node], shown: [Range<usize>; 2]) -> Value {
    let step = &trace.steps[count - 1];
    let (mut costs, mut closed) = (FxHashMap::default(), Vec::new());
    for done in trace.steps[..count].iter().rev().filter(|_| trace.has_closed_set) {
        costs.entry(&done.node.board).or_insert_with(|| {
            closed.push(&done.node);
            done.node.g
        });
    }
    let waiting = |node: &Node| {
        // Only A* opens a board again, for a cheaper way to it.
        let is_skipped = |&g: &u32| g <= node.g || trace.algorithm != Algorithm::AStar;
        labelled(trace, node, costs.get(&node.board).is_some_and(is_skipped).then_some("closed"))
    };
    let successor = |node: &Node| labelled(trace, node, (!node.queued).then(|| trace.why_not_queued()));
    let mut figures = trace.figures(&step.node);
    figures.extend(step.bound.map(|bound| ("bound", short(trace.scale.value(bound)))));
    json!({
        "board": step.node.board,
        "figures": figures,
        "isBackward": step.backward,
        "successors": Vec::from_iter(step.successors.iter().map(successor)),
        "open": page(open, &shown[0], waiting),
        "closed": trace.has_closed_set.then(|| page(&closed, &shown[1], |node| labelled(trace, node, None))),
    })
}

/// How a search ended, in a sentence.
pub fn ending(trace: &Trace) -> String {
    match (trace.limit, &trace.stuck) {
        (Some((limit, _)), None) => format!("The search reached its {limit}, with no solution."),
        _ => trace.ending(),
    }
}

/// The nodes of the first `count` steps, each with its column and row. A node keeps its number as the tree grows.
pub fn tree(trace: &Trace, count: usize, is_over: bool) -> Value {
    let mut forest = Forest::of(trace, count, is_over);
    forest.arrange();
    let mut places = Vec::from_iter(forest.branches.iter().map(|branch| (branch.offset, 0, None)));
    for (at, branch) in forest.branches.iter().enumerate() {
        for &child in &branch.children {
            places[child] = (places[child].0 + places[at].0, places[at].1 + 1, Some(at));
        }
    }
    let nodes = forest.branches.iter().zip(places).map(|(branch, (column, row, parent))| {
        json!({
            "node": labelled(trace, branch.node, (!branch.node.queued).then(|| trace.why_not_queued())),
            "column": column,
            "row": row,
            "parent": parent,
            "step": branch.step,
            "isOnSolution": branch.on_solution,
        })
    });
    json!({ "branches": Vec::from_iter(nodes), "key": trace.tree_key(&forest, is_over).join(" ") })
}
