//! A frontier for the goal test at generation: a goal that is pushed leaves next, whatever its turn.

use super::Frontier;
use crate::{
    Result,
    search::{
        Moved, Node, Waiting,
        tree::{History, NodeId},
    },
};

pub(crate) struct GoalFirst<'a, T, F> {
    others: F,
    is_goal: &'a dyn Fn(&T) -> bool,
    goal: Option<(NodeId, Node<T>)>,
}

impl<'a, T, F> GoalFirst<'a, T, F> {
    pub fn new(others: F, is_goal: &'a dyn Fn(&T) -> bool) -> Self {
        GoalFirst { others, is_goal, goal: None }
    }
}

impl<T: Moved, F: Frontier<T>> Frontier<T> for GoalFirst<'_, T, F> {
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        if (self.is_goal)(&node.state) {
            self.goal = Some((self.others.history().len() as NodeId, node));
        }
        self.others.push(node, parent);
    }

    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        self.goal.take().map_or_else(|| self.others.pop(), |goal| Ok(Some(goal)))
    }

    fn history(&mut self) -> &mut impl History<T::Step> {
        self.others.history()
    }
}

impl<T, F: Waiting<T>> Waiting<T> for GoalFirst<'_, T, F> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        self.others.peek(count)
    }
}
