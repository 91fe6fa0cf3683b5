//! Chooses the trap boards and writes `data/audit-*.tsv`.

use std::{error::Error, fs, path::Path};

use crate::{
    faults::{Fault, Variant, search_faults},
    space::Node,
    ties::{CHOOSING_ORDERS, CHOOSING_RULES},
    world::{Scan, World},
};

const FILES: [(&str, &str); 3] =
    [("audit-blank8.tsv", "123456780"), ("audit-blank7.tsv", "123456708"), ("audit-blank4.tsv", "123405678")];
/// This leaves a default audit room for about two boards at each distance.
const TRAPS: usize = 128;
/// More than a mask holds, since some variants are never wrong.
const VARIANTS_DRAWN: usize = 90;
/// The candidates that each variant contributes.
const FIRST_FAILURES: usize = 16;
const DEEP_FAILURES: usize = 8;
const SHORTLIST_PER_FAULT: usize = 60;

struct Trap {
    node: Node,
    /// For each fault, one bit for each of its variants that gives a longer solution here.
    masks: Vec<u64>,
}

pub fn run() -> Result<(), Box<dyn Error>> {
    let faults = search_faults();
    for (file, goal) in FILES {
        let world = World::new(goal.parse()?)?;
        // Trying every candidate on every fault is slow, so each fault first nominates its best.
        let (variants, shortlists): (Vec<_>, Vec<_>) =
            faults.iter().map(|fault| shortlist(&world, fault)).unzip();
        let traps = cover(&world, shortlists.concat(), &variants, TRAPS);
        fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(file),
            table(&world, &faults, &traps),
        )?;

        println!("data/{file}: {} boards", traps.len());
        for (column, (fault, variants)) in faults.iter().zip(&variants).enumerate() {
            let catches = |bit: usize| traps.iter().filter(|trap| trap.masks[column] >> bit & 1 == 1).count();
            let fewest = (0..variants.len()).map(catches).min().unwrap_or(0);
            println!("  {:20} {:2} variants, each caught by {fewest} or more", fault.code, variants.len());
        }
    }
    Ok(())
}

/// The fault's variants that are wrong somewhere, and the boards that best expose them.
fn shortlist(world: &World, fault: &Fault) -> (Vec<Variant>, Vec<Node>) {
    let with_failures = |variant: Variant| {
        let mut failures: Vec<Node> = world.failures(&variant, Scan::Quick).take(FIRST_FAILURES).collect();
        // A mild fault may be rare and erratic on shallow boards, yet common on deep ones.
        if !failures.is_empty() {
            failures
                .extend(world.deep_boards().filter(|&node| world.fails(&variant, node)).take(DEEP_FAILURES));
        }
        (!failures.is_empty()).then_some((variant, failures))
    };
    let drawn = fault.variants(&CHOOSING_RULES, &CHOOSING_ORDERS, VARIANTS_DRAWN, 0);
    let (variants, failures): (Vec<_>, Vec<_>) =
        drawn.into_iter().filter_map(with_failures).take(u64::BITS as usize).unzip();
    let best = cover(world, failures.concat(), std::slice::from_ref(&variants), SHORTLIST_PER_FAULT);
    (variants, best.iter().map(|trap| trap.node).collect())
}

/// Greedy cover. A variant is worth half as much each time it is caught: the spare catches are what
/// carries over to solvers that were not modelled.
fn cover(world: &World, mut candidates: Vec<Node>, variants: &[Vec<Variant>], count: usize) -> Vec<Trap> {
    candidates.sort_unstable();
    candidates.dedup();
    let trap = |node: Node| {
        let longer = |variant: &Variant| world.length(variant, node) > Some(world.space.distances[node]);
        let mask = |variants: &Vec<Variant>| {
            variants.iter().rev().fold(0, |mask, variant| mask << 1 | u64::from(longer(variant)))
        };
        Trap { node, masks: variants.iter().map(mask).collect() }
    };
    let mut candidates: Vec<Trap> = candidates.into_iter().map(trap).collect();
    let mut worth = vec![[1.0; u64::BITS as usize]; variants.len()];
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let merit = |trap: &Trap| {
            let gain: f64 = trap.catches().map(|(fault, variant)| worth[fault][variant]).sum();
            // Shallow boards are quicker to solve and easier to debug.
            gain / f64::from(20 + world.space.distances[trap.node])
        };
        let merits = candidates.iter().map(merit).enumerate();
        let Some((best, _)) = merits.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let trap = candidates.remove(best);
        trap.catches().for_each(|(fault, variant)| worth[fault][variant] /= 2.0);
        chosen.push(trap);
    }
    chosen
}

impl Trap {
    /// The fault and the variant of each set bit.
    fn catches(&self) -> impl Iterator<Item = (usize, usize)> {
        self.masks.iter().enumerate().flat_map(|(fault, &mask)| {
            (0..u64::BITS as usize).filter(move |bit| mask >> bit & 1 == 1).map(move |bit| (fault, bit))
        })
    }
}

fn table(world: &World, faults: &[Fault], traps: &[Trap]) -> String {
    let codes: Vec<&str> = faults.iter().map(|fault| fault.code).collect();
    let mut text = format!("board\t{}\n", codes.join("\t"));
    for trap in traps {
        text.extend(world.space.tiles[trap.node].map(|tile| char::from(b'0' + tile)));
        text.extend(trap.masks.iter().map(|mask| format!("\t{mask:x}")));
        text.push('\n');
    }
    text
}
