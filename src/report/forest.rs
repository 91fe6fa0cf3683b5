//! Where each node of a search tree goes.

use rustc_hash::FxHashSet;

use crate::{Algorithm, Node, Trace};

/// A node of the drawing.
pub(super) struct Branch<'a> {
    pub node: &'a Node,
    /// The step that expanded it.
    pub step: Option<u64>,
    pub children: Vec<usize>,
    pub on_solution: bool,
    /// In columns, from its parent.
    pub offset: f64,
}

/// One tree, or one for each iteration of a search that deepens. A depth-first search makes a tree too deep
/// for recursion.
pub(super) struct Forest<'a> {
    /// Each comes after its parent.
    pub branches: Vec<Branch<'a>>,
    pub roots: Vec<usize>,
}

/// The leftmost and rightmost column at each depth of a subtree.
pub(super) type Outline = Vec<(f64, f64)>;

impl<'a> Forest<'a> {
    /// The tree of the first `steps`. The solution is marked only once it `is_over`.
    pub fn of(trace: &'a Trace, steps: usize, is_over: bool) -> Forest<'a> {
        let mut forest = Forest { branches: Vec::new(), roots: Vec::new() };
        for step in &trace.steps[..steps] {
            // The step expands the latest waiting node with the same board, cost and move. If none waits, it is a root.
            let is_this_node = |Branch { node, step: done, .. }: &Branch| {
                let same = (&node.board, node.g, node.last_move)
                    == (&step.node.board, step.node.g, step.node.last_move);
                same && node.queued && done.is_none()
            };
            let at = forest.branches.iter().rposition(is_this_node).unwrap_or_else(|| {
                forest.roots.push(forest.branches.len());
                forest.add(&step.node)
            });
            forest.branches[at].step = Some(step.step);
            forest.branches[at].children = step.successors.iter().map(|node| forest.add(node)).collect();
        }
        let path = FxHashSet::from_iter(
            trace.solution.iter().filter(|_| is_over).flat_map(|solution| solution.path()),
        );
        // A search that starts again finds its solution under its last root. A bidirectional one has several.
        let first_root = if trace.algorithm == Algorithm::Bidirectional {
            0
        } else {
            forest.roots.len().saturating_sub(1)
        };
        for &root in &forest.roots[first_root..] {
            let mut next = Some(root).filter(|&root| path.contains(&forest.branches[root].node.board));
            while let Some(at) = next {
                forest.branches[at].on_solution = true;
                let goes_on = |child: &usize| {
                    path.contains(&forest.branches[*child].node.board) && forest.branches[*child].node.queued
                };
                next = forest.branches[at].children.iter().copied().find(goes_on);
            }
        }
        forest
    }

    pub fn add(&mut self, node: &'a Node) -> usize {
        self.branches.push(Branch {
            node,
            step: None,
            children: Vec::new(),
            on_solution: false,
            offset: 0.0,
        });
        self.branches.len() - 1
    }

    /// Reingold and Tilford's layout, from the leaves up. Gives the outline of the whole.
    pub fn arrange(&mut self) -> Outline {
        let mut below = vec![Outline::new(); self.branches.len()];
        for at in (0..self.branches.len()).rev() {
            below[at] = self.pack(&self.branches[at].children.clone(), &mut below, 1.0);
        }
        self.pack(&self.roots.clone(), &mut below, 1.5)
    }

    /// Puts subtrees as close as their outlines allow, centred on 0. It takes from `below` the outline of what
    /// is under each of them.
    fn pack(&mut self, siblings: &[usize], below: &mut [Outline], gap: f64) -> Outline {
        let (mut all, mut offsets) = (Outline::new(), Vec::new());
        for &at in siblings {
            let mut own = vec![(0.0, 0.0)];
            own.extend(std::mem::take(&mut below[at]));
            let offset = all.iter().zip(&own).map(|(left, right)| left.1 + gap - right.0).fold(0.0, f64::max);
            for (depth, (left, right)) in own.into_iter().enumerate() {
                match all.get_mut(depth) {
                    Some(edges) => edges.1 = right + offset,
                    None => all.push((left + offset, right + offset)),
                }
            }
            offsets.push(offset);
        }
        let middle = offsets.last().map_or(0.0, |last| last / 2.0);
        siblings.iter().zip(offsets).for_each(|(&at, offset)| self.branches[at].offset = offset - middle);
        all.into_iter().map(|(left, right)| (left - middle, right - middle)).collect()
    }
}
