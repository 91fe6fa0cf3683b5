//! A heuristic with its tables at hand, and the step from its name to its type.

use std::sync::Arc;

use super::{
    Estimate, Heuristic, Prefetch, UserFunction,
    blind::Blind,
    custom::{Asked, Recorded},
    estimate::{AnyEstimate, Widened},
    euclidean::Euclidean,
    exact::Distances,
    gaschnig::Gaschnig,
    linear_conflict::LinearConflict,
    nilsson, partition,
    pattern::{Partitions, Patterns},
    tile_costs::TileCosts,
    walking_distance::WalkingDistance,
};
use crate::{
    Result, Tables,
    error::bad_input,
    monitor::Control,
    state::{Frame, GoalClass, Packed, Positions, Ranking, State, Wide},
    table::{Exact, Spec, Table},
};

/// Work that can be done with any heuristic and kind of state.
pub trait Job: Sized {
    type Output;

    fn run<S: State, H: Estimate<S> + ?Sized>(self, heuristic: &H) -> Self::Output;

    fn run_prefetching<S: State, H: Prefetch<S>>(self, heuristic: &H) -> Self::Output {
        self.run(heuristic)
    }
}

pub enum Prepared {
    Blind(Blind),
    Table(Distances),
    TileCosts(TileCosts),
    Euclidean(Euclidean),
    Gaschnig(Gaschnig),
    LinearConflict(LinearConflict),
    WalkingDistance(Box<WalkingDistance>),
    Patterns(Patterns),
    Partitions(Partitions),
    Asked(UserFunction),
    Recorded(Recorded),
}

impl Prepared {
    /// `exact` is called only for [`Heuristic::Table`].
    pub fn new(
        heuristic: &Heuristic,
        frame: &Frame,
        exact: impl FnOnce() -> Result<Exact>,
        tables: &Tables,
        control: &Control,
    ) -> Result<Prepared> {
        let class = frame.class();
        let open = |specs: Vec<Spec>| -> Result<Vec<Arc<Table>>> {
            let table = |spec: &Spec| -> Result<Arc<Table>> {
                tables
                    .get(spec, control)?
                    .ok_or_else(|| bad_input!("at this size a group may have at most 7 tiles"))
            };
            specs.iter().map(table).collect()
        };
        let patterns = |specs| open(specs).map(|tables| Patterns::new(class, tables));
        Ok(match heuristic {
            Heuristic::Table => Prepared::Table(Distances::new(exact()?)),
            Heuristic::Zero => Prepared::TileCosts(TileCosts::zero(class)),
            Heuristic::Misplaced => Prepared::TileCosts(TileCosts::misplaced(class)),
            Heuristic::Manhattan => Prepared::TileCosts(TileCosts::manhattan(class)),
            Heuristic::RowColumn => Prepared::TileCosts(TileCosts::row_column(class)),
            Heuristic::Nilsson => {
                Prepared::Asked(nilsson::function(&frame.board(&frame.goal::<Wide<256>>()))?)
            }
            Heuristic::Euclidean => Prepared::Euclidean(Euclidean::new(class)),
            Heuristic::Gaschnig => Prepared::Gaschnig(Gaschnig::new(class)),
            Heuristic::LinearConflict => Prepared::LinearConflict(LinearConflict::new(class)),
            Heuristic::WalkingDistance if WalkingDistance::fits(class) => {
                Prepared::WalkingDistance(Box::new(WalkingDistance::new(class)))
            }
            Heuristic::WalkingDistance => {
                return Err(bad_input!(
                    "walking-distance covers up to 12 cells, and 4x4; try linear-conflict"
                ));
            }
            Heuristic::Groups(_) if class.cells() > Packed::MAX_CELLS => {
                return Err(bad_input!(
                    "your own groups cover up to 16 cells; try pattern or linear-conflict"
                ));
            }
            Heuristic::Pattern if class.cells() > Packed::MAX_CELLS => {
                let partitions = partition::several(class).ok_or_else(|| {
                    bad_input!("pattern databases cover up to 16 cells, and 5x5; try linear-conflict")
                })?;
                Prepared::Partitions(Partitions::new(
                    class,
                    &partitions,
                    open(partition::groups_of(&partitions))?,
                ))
            }
            Heuristic::Pattern => {
                let large = partition::large(class).filter(|specs| specs.iter().all(|spec| tables.has(spec)));
                Prepared::Patterns(patterns(large.unwrap_or_else(|| partition::standard(class)))?)
            }
            Heuristic::Groups(groups) => {
                Prepared::Patterns(patterns(users_groups(groups, frame)?)?.unmirrored())
            }
            Heuristic::Custom { source, .. } => Prepared::Asked(source.clone()),
        })
    }

    /// For a search that uses no heuristic.
    pub fn blind(class: GoalClass) -> Prepared {
        Prepared::Blind(Blind(TileCosts::misplaced(class)))
    }

    /// From a value for every board, by index.
    pub fn recorded(class: GoalClass, ranking: Ranking, values: Vec<u16>) -> Prepared {
        Prepared::Recorded(Recorded { ranking, positions: Positions::new(class, ranking), values })
    }

    /// The job is compiled seven times: for each kind of state with an [`AnyEstimate`], and for each shape of
    /// pattern databases.
    pub fn run<J: Job>(&self, frame: &Frame, job: J) -> J::Output {
        let class = frame.class();
        match self {
            Prepared::Patterns(patterns) => match (patterns.group_count(), patterns.is_mirrored()) {
                (..=3, true) => job.run_prefetching(&patterns.lookup::<4, 2>()),
                (..=3, false) => job.run_prefetching(&patterns.lookup::<4, 1>()),
                _ => job.run_prefetching(&patterns.lookup::<16, 1>()),
            },
            Prepared::Partitions(partitions) => job.run_prefetching::<Wide<32>, _>(&partitions.lookup()),
            Prepared::Table(distances) => job.run::<Packed, AnyEstimate<_>>(&Widened(&distances.lookup())),
            Prepared::Recorded(recorded) => job.run::<Packed, AnyEstimate<_>>(&Widened(recorded)),
            Prepared::WalkingDistance(walking) => job.run::<Packed, AnyEstimate<_>>(&Widened(&**walking)),
            Prepared::Blind(blind) => at_any_size(class, blind, job),
            Prepared::TileCosts(costs) => at_any_size(class, costs, job),
            Prepared::Euclidean(lengths) => at_any_size(class, lengths, job),
            Prepared::Gaschnig(gaschnig) => at_any_size(class, gaschnig, job),
            Prepared::LinearConflict(conflicts) => at_any_size(class, conflicts, job),
            Prepared::Asked(source) => at_any_size(class, &Asked::new(source, frame), job),
        }
    }
}

/// Runs a job on the smallest kind of state that holds the board.
fn at_any_size<H, M: Into<u64> + TryFrom<u64>, J: Job>(class: GoalClass, heuristic: &H, job: J) -> J::Output
where
    H: Estimate<Packed, Memo = M> + Estimate<Wide<32>, Memo = M> + Estimate<Wide<256>, Memo = M>,
{
    match class.cells() {
        ..=Packed::MAX_CELLS => job.run::<Packed, AnyEstimate<_>>(&Widened(heuristic)),
        17..=32 => job.run::<Wide<32>, AnyEstimate<_>>(&Widened(heuristic)),
        _ => job.run::<Wide<256>, AnyEstimate<_>>(&Widened(heuristic)),
    }
}

fn users_groups(groups: &[Vec<u8>], frame: &Frame) -> Result<Vec<Spec>> {
    let class = frame.class();
    let tiles = groups.concat();
    for (place, &tile) in tiles.iter().enumerate() {
        if !(1..class.cells()).contains(&tile.into()) {
            return Err(bad_input!("pattern groups take tiles 1 to {}, not {tile}", class.cells() - 1));
        } else if tiles[..place].contains(&tile) {
            return Err(bad_input!("tile {tile} is named twice; additive groups must not overlap"));
        }
    }
    if groups.is_empty() || groups.iter().any(|group| !(1..=Spec::MAX_PATTERN_TILES).contains(&group.len())) {
        return Err(bad_input!("a pattern group must have from 1 to {} tiles", Spec::MAX_PATTERN_TILES));
    }
    let canonical =
        |group: &Vec<u8>| Spec::pattern(class, group.iter().map(|&tile| frame.tile(tile)).collect());
    Ok(groups.iter().map(canonical).collect())
}
