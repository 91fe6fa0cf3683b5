//! The faults, and the solvers that have them.

use taquin::Move;

use crate::{
    best_first::{BestFirst, Shortcut},
    deepening::{Deepening, Excluded, Raise},
    estimates::Estimate,
    space::{Tiles, cell_of, noise},
    ties::{DEPTHS, Rule, Ties},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    BestFirst(BestFirst),
    Deepening(Deepening),
    /// Optimal, but gives up past this distance.
    DepthCap(u32),
    /// Optimal on the boards that its test lets through.
    Parity(ParityRule),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    pub model: Model,
    pub ties: Ties,
}

pub struct Fault {
    /// The audit's name for it.
    pub code: &'static str,
    pub models: Vec<Model>,
}

impl Fault {
    /// Up to `count` distinct variants, which take the tie-breaks in turn with a seeded model and order.
    pub fn variants(&self, rules: &[Rule], orders: &[[Move; 4]], count: usize, seed: u32) -> Vec<Variant> {
        let mut variants = Vec::new();
        for turn in 0..count {
            let pick = |what: &str, among: usize| noise((seed, self.code, what, turn)) as usize % among;
            let ties = Ties {
                rule: rules[turn % rules.len()],
                depth: DEPTHS[turn / rules.len() % DEPTHS.len()],
                order: orders[pick("order", orders.len())],
            };
            let variant = Variant { model: self.models[pick("model", self.models.len())], ties };
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        variants
    }
}

/// The faults that give longer solutions, in the order of the data files' columns.
pub fn search_faults() -> [Fault; 9] {
    use Estimate::*;
    use Shortcut::*;
    const SOUND: [Estimate; 2] = [Manhattan, LinearConflict];
    const REQUEUED: [Shortcut; 2] = [Requeued, RequeuedUnlessClosed];
    const EVEN: [(u32, u32); 1] = [(1, 1)];
    let heavy = [(5, 6), (4, 5), (2, 3), (1, 2), (1, 3), (1, 5)];
    let loose = [Raise::By(3), Raise::By(4), Raise::By(5), Raise::ByPercent(50), Raise::ByPercent(100)];
    [
        ("counts_blank", best_first(&[ManhattanWithBlank, LinearConflictWithBlank], &EVEN, &REQUEUED)),
        ("pair_conflicts", best_first(&[PairConflicts], &EVEN, &REQUEUED)),
        ("visited_when_queued", best_first(&SOUND, &EVEN, &[Dropped])),
        ("no_update", best_first(&SOUND, &EVEN, &[KeepsPriority])),
        (
            "no_reopening",
            best_first(
                &[Patterns, PatternsOfSiblingGoal, ConflictsNearBlank],
                &EVEN,
                &[RequeuedUnlessClosed],
            ),
        ),
        (
            "ignores_g",
            best_first(&[Misplaced, Manhattan, LinearConflict], &[(0, 1)], &[RequeuedUnlessClosed, Dropped]),
        ),
        ("weighted", best_first(&SOUND, &heavy, &REQUEUED)),
        (
            "shared_visited",
            deepening(&SOUND, &[Excluded::Expanded, Excluded::Reached], &[Raise::ToLeastCutOff]),
        ),
        ("loose_bound", deepening(&SOUND, &[Excluded::CurrentPath], &loose)),
    ]
    .map(|(code, models)| Fault { code, models })
}

/// The faults that call a solvable board unsolvable. No tie-break changes them, and they need no traps.
pub fn refusing_faults() -> [Fault; 2] {
    use ParityRule::*;
    let rules = [CountsBlank, AddsBlankRow, IgnoresGoal, NeighboursOnly];
    [
        Fault { code: "depth_cap", models: [15, 20, 25, 28, 29, 30].map(Model::DepthCap).to_vec() },
        Fault { code: "wrong_parity", models: rules.map(Model::Parity).to_vec() },
    ]
}

fn best_first(estimates: &[Estimate], weights: &[(u32, u32)], shortcuts: &[Shortcut]) -> Vec<Model> {
    combinations(estimates, weights, shortcuts, |estimate, (g_weight, h_weight), shortcut| {
        Model::BestFirst(BestFirst { estimate, g_weight, h_weight, shortcut })
    })
}

fn deepening(estimates: &[Estimate], exclusions: &[Excluded], raises: &[Raise]) -> Vec<Model> {
    combinations(estimates, exclusions, raises, |estimate, excluded, raise| {
        Model::Deepening(Deepening { estimate, excluded, raise })
    })
}

fn combinations<A: Copy, B: Copy, C: Copy>(
    a: &[A],
    b: &[B],
    c: &[C],
    model: fn(A, B, C) -> Model,
) -> Vec<Model> {
    a.iter().flat_map(|&a| b.iter().flat_map(move |&b| c.iter().map(move |&c| model(a, b, c)))).collect()
}

/// A wrong way to count inversions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParityRule {
    CountsBlank,
    /// The rule for boards of even width.
    AddsBlankRow,
    /// Wants an even count, whatever the goal's is.
    IgnoresGoal,
    NeighboursOnly,
}

impl ParityRule {
    pub fn accepts(self, board: &Tiles, goal: &Tiles) -> bool {
        let wanted = if self == ParityRule::IgnoresGoal { 0 } else { self.count(goal) };
        self.count(board) % 2 == wanted % 2
    }

    fn count(self, board: &Tiles) -> usize {
        let tiles: Vec<u8> =
            board.iter().copied().filter(|&tile| tile != 0 || self == ParityRule::CountsBlank).collect();
        let reach = if self == ParityRule::NeighboursOnly { 1 } else { tiles.len() };
        let inversions =
            |at: usize| tiles[at + 1..].iter().take(reach).filter(|&&later| later < tiles[at]).count();
        let row = if self == ParityRule::AddsBlankRow { cell_of(board, 0) / 3 } else { 0 };
        row + (0..tiles.len()).map(inversions).sum::<usize>()
    }
}
