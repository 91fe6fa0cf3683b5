//! Measures the default audit on variants that had no part in choosing its boards.

use taquin::{Answer, Audit, Goal, Result, Scramble, Size};

use crate::{
    faults::{Fault, Variant, refusing_faults, search_faults},
    space::noise,
    ties::{ARRIVAL_RULES, Depth, HELD_OUT_ORDERS, HELD_OUT_RULES, Rule, Ties},
    world::{DEEP_BOARDS, SHALLOW_DISTANCE, SUSPECTS, Scan, World},
};

const TARGET_PERCENT: usize = 99;
const RANDOM_BOARDS: usize = 200;
/// For each fault and goal: every held-out tie-break twice, and every arrival tie-break once.
const HELD_OUT_VARIANTS: usize = 30;
const NEW_ORDER_VARIANTS: usize = 6;

struct Outcome {
    goal: Goal,
    fault: &'static str,
    /// Whether only the move order is held out, and not the tie-break too.
    familiar_tie_break: bool,
    wrong: bool,
    caught: bool,
    caught_at_random: bool,
    named: bool,
    misnamed: bool,
}

/// Whether the audit meets the target for every goal.
pub fn run(scan: Scan) -> Result<bool> {
    let goals = [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral];
    let size = Size::new(3, 3)?;
    let mut outcomes = Vec::new();
    for (goal, seed) in goals.iter().zip(1..) {
        let world = World::new(goal.board(size)?)?;
        for (fault, variant) in held_out(seed) {
            let random_seed = noise((seed, outcomes.len()));
            outcomes.push(try_variant(&world, goal, fault, &variant, scan, random_seed)?);
        }
    }
    let (familiar, unseen): (Vec<_>, Vec<_>) =
        outcomes.iter().partition(|outcome| outcome.familiar_tie_break);

    let mut met = true;
    for (title, outcomes) in [("New tie-break and order", &unseen), ("New order only", &familiar)] {
        print_heading(title);
        for goal in &goals {
            met &= print_row(
                &goal.to_string(),
                outcomes.iter().copied().filter(|outcome| outcome.goal == *goal),
            );
        }
    }
    print_heading("Both, by fault");
    for Fault { code, .. } in search_faults().into_iter().chain(refusing_faults()) {
        print_row(code, outcomes.iter().filter(|outcome| outcome.fault == code));
    }
    print_row("all", outcomes.iter());

    println!(
        "\nShares are of the wrong variants. Random: {RANDOM_BOARDS} solvable boards, drawn anew for each."
    );
    match scan {
        Scan::AllBoards => println!("Wrong: fails on any solvable board."),
        Scan::Quick => println!(
            "Wrong: fails in the audit, on a random board, or in a scan of all boards up to distance \
             {SHALLOW_DISTANCE}\nand {DEEP_BOARDS} deeper ones. For an A* that requeues, the scan skips the boards that it \
             provably\ngets right, and adds up to {SUSPECTS} of the others."
        ),
    }
    if !met {
        eprintln!("The audit catches fewer than {TARGET_PERCENT}% for some goal.");
    }
    Ok(met)
}

fn held_out(seed: u32) -> Vec<(&'static str, Variant)> {
    let mut variants = Vec::new();
    for fault in search_faults() {
        let unseen = fault.variants(&HELD_OUT_RULES, &HELD_OUT_ORDERS, HELD_OUT_VARIANTS, seed);
        let familiar = fault.variants(&ARRIVAL_RULES, &HELD_OUT_ORDERS, NEW_ORDER_VARIANTS, seed);
        variants.extend(unseen.into_iter().chain(familiar).map(|variant| (fault.code, variant)));
    }
    // Ties change nothing for these, so each counts once.
    let ties = Ties { depth: Depth::Any, rule: Rule::HeapOrder, order: HELD_OUT_ORDERS[0] };
    for Fault { code, models } in refusing_faults() {
        variants.extend(models.into_iter().map(|model| (code, Variant { model, ties })));
    }
    variants
}

fn try_variant(
    world: &World,
    goal: &Goal,
    fault: &'static str,
    variant: &Variant,
    scan: Scan,
    random_seed: u32,
) -> Result<Outcome> {
    let space = &world.space;
    let report = space.solver.audit(&Audit::default(), |board| {
        let length = space.node(board).and_then(|node| world.length(variant, node));
        Ok(length.map_or(Answer::Unsolvable, Answer::Length))
    })?;
    let random = space.solver.scramble(&Scramble::default().count(RANDOM_BOARDS).seed(random_seed.into()))?;
    let caught_at_random =
        random.iter().filter_map(|board| space.node(board)).any(|node| world.fails(variant, node));
    let caught = !report.passed;
    let wrong = caught || caught_at_random || world.failures(variant, scan).next().is_some();
    if wrong && !caught {
        println!("Missed for {goal}: {fault}, {variant:?}");
    }
    Ok(Outcome {
        goal: goal.clone(),
        fault,
        familiar_tie_break: ARRIVAL_RULES.contains(&variant.ties.rule),
        wrong,
        caught,
        caught_at_random,
        named: report.diagnosis.first().is_some_and(|diagnosis| diagnosis.code == fault),
        misnamed: report
            .diagnosis
            .iter()
            .any(|diagnosis| ![fault, "refuses_all"].contains(&diagnosis.code.as_str())),
    })
}

fn print_heading(title: &str) {
    println!(
        "\n{title:24}{:>9}{:>7}{:>14}{:>14}{:>14}{:>14}",
        "variants", "wrong", "audit", "random", "named", "misnamed"
    );
}

/// Returns whether the row meets the target.
fn print_row<'a>(label: &str, outcomes: impl Iterator<Item = &'a Outcome> + Clone) -> bool {
    let count = |holds: fn(&Outcome) -> bool| outcomes.clone().filter(|outcome| holds(outcome)).count();
    let (wrong, caught) = (count(|outcome| outcome.wrong), count(|outcome| outcome.caught));
    let share = |part: usize| format!("{part} {:5.1}%", 100.0 * part as f64 / wrong.max(1) as f64);
    println!(
        "{label:24}{:>9}{wrong:>7}{:>14}{:>14}{:>14}{:>14}",
        count(|_| true),
        share(caught),
        share(count(|outcome| outcome.caught_at_random)),
        share(count(|outcome| outcome.named)),
        share(count(|outcome| outcome.misnamed)),
    );
    100 * caught >= TARGET_PERCENT * wrong
}
