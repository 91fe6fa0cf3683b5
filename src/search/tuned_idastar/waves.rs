//! IDA*'s [`visit`](crate::search::idastar::visit) for a *wave* of nodes at once, for heuristics that wait on memory.
//!
//! It lists the moves of the newest few nodes, then makes all those children and asks for their
//! table entries, and only then reads the entries. So the lookups wait together, and none of the
//! loops has a branch that the processor must guess. A heuristic that asks twice gets a second round.

use super::lookahead::Lookahead;
use crate::{
    Move, Problem,
    cpu::{self, rarely},
    heuristic::{Estimate, Prefetch},
    search::{
        Boards, Node, Path, Reached,
        idastar::{Bound, Iteration, Visit},
    },
    state::{Arrival, Slide, State},
};

/// The most nodes in a wave.
const WIDEST: usize = 32;
const MOST_CHILDREN: usize = 4 * WIDEST;
/// A wave widens by a node after this many expansions. Wide waves would add needless nodes to a short search.
const EXPANSIONS_PER_WIDTH: u64 = 64;

pub(super) struct Waves<'a, S: State, H: Prefetch<S>> {
    problem: Boards<'a, S, H>,
    /// The cost of the node that this search began at.
    top_cost: u32,
    lookahead: Lookahead,
    /// Only the first `waiting` are in use.
    stack: Vec<LinkedNode<S, H>>,
    waiting: usize,
    /// The move into each ancestor of a waiting node. The first stands for the root's parent.
    trail: Vec<Linked<Arrival>>,
    /// For each child of this wave: its move, its parent's place in the wave, and the child itself.
    arrivals: [Arrival; MOST_CHILDREN],
    parents: [u8; MOST_CHILDREN],
    children: Vec<(LinkedNode<S, H>, H::Pending)>,
    /// The numbers of those that are within the bound.
    kept: [u8; MOST_CHILDREN],
}

type LinkedNode<S, H> = Linked<Node<Reached<S, <H as Estimate<S>>::Memo>>>;

/// On 4x4 this alignment makes a node 64 bytes, which are copied in two steps.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Linked<T> {
    item: T,
    /// Its parent's place in the trail.
    parent: u32,
}

impl<'a, S: State, H: Prefetch<S>> Waves<'a, S, H> {
    pub fn new(problem: &Boards<'a, S, H>, top: Node<Reached<S, H::Memo>>, lookahead: Lookahead) -> Self {
        Waves {
            problem: Boards { ..*problem },
            top_cost: top.cost,
            lookahead,
            stack: vec![Linked { item: top, parent: 0 }],
            waiting: 1,
            trail: vec![Linked { item: top.state.arrival, parent: 0 }],
            arrivals: [top.state.arrival; MOST_CHILDREN],
            parents: [0; MOST_CHILDREN],
            children: Vec::new(),
            kept: [0; MOST_CHILDREN],
        }
    }

    /// Expands the newest few nodes. If the goal is among them, it takes that out instead.
    #[inline(always)]
    pub fn visit(&mut self, Iteration { bound, counters, .. }: &mut Iteration) -> Visit {
        let Some(newest) = self.stack[..self.waiting].last() else { return Visit::NoneLeft };
        // No older node has a later parent than the newest has, so the rest of the trail is free.
        let free = newest.parent as usize + 1;
        let least_width = if self.top_cost == 0 { 1 } else { WIDEST as u64 };
        let width = (counters.expanded / EXPANSIONS_PER_WIDTH).clamp(least_width, WIDEST as u64);
        let first = self.waiting.saturating_sub(width as usize);
        self.make_room(self.waiting - first, free);
        let children = match self.list_moves(first, free) {
            Ok(children) => children,
            Err(goal) => return Visit::Goal(self.take_goal(goal)),
        };
        counters.expanded += (self.waiting - first) as u64;
        counters.generated += children as u64;
        self.make_children(first, free, children);
        self.waiting = first + self.keep_within(bound, first, children);
        counters.peak_frontier = counters.peak_frontier.max(self.waiting as u64);
        Visit::Expanded
    }

    #[inline(always)]
    fn make_room(&mut self, wave: usize, free: usize) {
        fn lengthen<T: Copy>(list: &mut Vec<T>, least: usize, filler: T) {
            if list.len() < least {
                rarely();
                list.resize(least, filler);
            }
        }
        let (node, link) = (self.stack[0], self.trail[0]);
        lengthen(&mut self.stack, self.waiting + 3 * wave, node);
        lengthen(&mut self.children, 4 * wave, (node, H::Pending::default()));
        lengthen(&mut self.trail, free + wave, link);
    }

    /// How many children the wave will have, or else the goal's place on the stack.
    #[inline(always)]
    fn list_moves(&mut self, first: usize, free: usize) -> Result<usize, usize> {
        let (wave, mut count) = (&self.stack[first..self.waiting], 0);
        for (place, (node, link)) in wave.iter().zip(&mut self.trail[free..]).enumerate() {
            if self.problem.is_goal(&node.item.state) {
                return Err(first + place);
            }
            *link = Linked { item: node.item.state.arrival, parent: node.parent };
            // All four are written, and the next node's overwrite those that are not moves.
            let (arrivals, moves) = self.problem.moves.exits(node.item.state.arrival).padded();
            self.arrivals[count..][..4].copy_from_slice(&arrivals);
            self.parents[count..][..4].fill(place as u8);
            count += moves;
        }
        Ok(count)
    }

    #[inline(always)]
    fn make_children(&mut self, first: usize, free: usize, count: usize) {
        let (wave, heuristic) = (&self.stack[first..], self.problem.heuristic);
        for (((child, pending), &arrival), place) in
            self.children[..count].iter_mut().zip(&self.arrivals).zip(&self.parents)
        {
            let parent = &wave[usize::from(*place)].item;
            let (from, to) = (arrival.blank(), parent.state.arrival.blank());
            let slide = Slide { tile: parent.state.board.tile(from), from, to };
            (child.item.state, child.item.cost) = (Reached { arrival, ..parent.state }, parent.cost + 1);
            // In place, since a copy of a board whose bytes have just changed must wait for them.
            child.item.state.board.toggle(from, slide.tile);
            child.item.state.board.toggle(to, slide.tile);
            child.parent = free as u32 + u32::from(*place);
            heuristic.ask(&parent.state.memo, slide, &mut child.item.state.memo, pending);
        }
    }

    /// Puts the children within the bound where the wave was, and counts them.
    #[inline(always)]
    fn keep_within(&mut self, bound: &mut Bound, first: usize, count: usize) -> usize {
        let mut kept = self.read_and_keep(bound, count, |place, _| place as u8);
        if H::ASKS_TWICE {
            for &number in &self.kept[..kept] {
                let (child, pending) = &mut self.children[usize::from(number)];
                self.problem.heuristic.ask_again(&mut child.item.state.memo, pending);
            }
            kept = self.read_and_keep(bound, kept, |place, kept| kept[place % MOST_CHILDREN]);
        }
        for (slot, &number) in self.stack[first..].iter_mut().zip(&self.kept[..kept]) {
            *slot = self.children[usize::from(number)].0;
            cpu::prefetch(self.problem.moves.exits(slot.item.state.arrival));
        }
        kept
    }

    /// Reads the entries of `count` children, and lists in `kept` those that are not cut off.
    /// `number_at` gives each child's number, from its place and the list so far.
    #[inline(always)]
    fn read_and_keep(
        &mut self,
        iteration_bound: &mut Bound,
        count: usize,
        number_at: impl Fn(usize, &[u8; MOST_CHILDREN]) -> u8,
    ) -> usize {
        let (heuristic, mut bound) = (self.problem.heuristic, *iteration_bound);
        let (lookahead, children) = (self.lookahead, &mut self.children[..]);
        let mut admitted = [false; MOST_CHILDREN];
        for (place, admitted) in admitted[..count].iter_mut().enumerate() {
            let (Linked { item: child, .. }, pending) =
                &mut children[usize::from(number_at(place, &self.kept))];
            let estimate = heuristic.read(pending, &mut child.state.memo);
            *admitted = bound.admits(child.cost, estimate) | lookahead.admits(child.cost, estimate);
        }
        *iteration_bound = bound;
        // In a loop of its own, or each read above would wait to learn where the last number was written.
        let mut kept = 0;
        for (place, &admitted) in admitted[..count].iter().enumerate() {
            self.kept[kept % MOST_CHILDREN] = number_at(place, &self.kept);
            kept += usize::from(admitted);
        }
        kept
    }

    #[cold]
    fn take_goal(&mut self, place: usize) -> Path {
        self.lookahead = Lookahead::NONE;
        let goal = self.stack.remove(place);
        self.waiting -= 1;
        let mut link = Linked { item: goal.item.state.arrival, parent: goal.parent };
        let mut moves = vec![Move::Up; (goal.item.cost - self.top_cost) as usize];
        for step in moves.iter_mut().rev() {
            (*step, link) = (link.item.step(), self.trail[link.parent as usize]);
        }
        Path { moves, cost: goal.item.cost }
    }
}
