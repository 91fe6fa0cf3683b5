//! Heuristics that add up a cost for each tile. A tile that the goal does not name adds nothing, and one that it
//! names several times goes to the cheapest of its homes.
//!
//! With the multi-tile cost, one step moves up to a whole line less one, so the sum is divided by that.

use crate::{
    Move,
    state::{Cells, Variant},
};

/// A heuristic's value for a board, in the units of the cost.
pub(crate) type Adapted = Box<dyn Fn(&Cells) -> f64 + Send + Sync>;

/// Straight lines are kept in fixed point, so that equal sums tie exactly.
const FINE: f64 = (1 << 24) as f64;

/// By cell, then tile: what the tile must still pay.
struct Owed<T>(Vec<[T; Variant::MOST_CELLS]>);

impl<T: Copy + Default> Owed<T> {
    /// `owed` is given the tile, and the rows and columns from its cell to a home.
    fn new(variant: &Variant, owed: impl Fn(u8, [isize; 2]) -> T, total: impl Fn(&T) -> u64) -> Owed<T> {
        let place =
            |cell: usize| [cell / variant.size.cols(), cell % variant.size.cols()].map(|at| at as isize);
        let least = |cell: usize, tile: u8| {
            let way = |home: usize| owed(tile, [0, 1].map(|axis| place(home)[axis] - place(cell)[axis]));
            variant.homes(tile).filter(|_| tile != 0).map(way).min_by_key(&total).unwrap_or_default()
        };
        Owed(
            (0..variant.size.cells())
                .map(|cell| std::array::from_fn(|tile| least(cell, tile as u8)))
                .collect(),
        )
    }

    #[inline]
    fn each(&self, cells: &Cells) -> impl Iterator<Item = T> {
        self.0.iter().zip(cells).map(|(owed, &tile)| owed[usize::from(tile)])
    }
}

/// The most tiles that one step moves: up or down, and sideways.
fn most_moved(variant: &Variant) -> [u32; 2] {
    [variant.size.rows(), variant.size.cols()]
        .map(|side| if variant.is_multi_tile { side as u32 - 1 } else { 1 })
}

pub fn misplaced(variant: &Variant) -> Adapted {
    let price = |tile, way| if way == [0, 0] { 0 } else { variant.least_price(tile) };
    let (owed, [down, across]) = (Owed::new(variant, price, |&price| price.into()), most_moved(variant));
    Box::new(move |cells| owed.each(cells).sum::<u32>().div_ceil(down.max(across)).into())
}

pub fn euclidean(variant: &Variant) -> Adapted {
    let price = |tile, [rows, cols]: [isize; 2]| {
        u64::from(variant.least_price(tile)) * (((rows * rows + cols * cols) as f64).sqrt() * FINE) as u64
    };
    let (owed, [down, across]) = (Owed::new(variant, price, |&price| price), most_moved(variant));
    Box::new(move |cells| owed.each(cells).sum::<u64>() as f64 / FINE / f64::from(down.max(across)))
}

/// What each tile owes for its moves up or down, and for those sideways.
pub struct Axes(Owed<[u32; 2]>);

impl Axes {
    /// Up to `most` moves count on each axis: all of them for Manhattan, and one for row-column.
    pub fn new(variant: &Variant, most: usize) -> Axes {
        let price = |tile, way: [isize; 2]| {
            // A tile goes down when the blank goes up.
            let blanks = [[Move::Down, Move::Up], [Move::Right, Move::Left]];
            [0, 1].map(|axis| {
                let direction = blanks[axis][usize::from(way[axis] > 0)];
                way[axis].unsigned_abs().min(most) as u32 * variant.price(tile, direction)
            })
        };
        Axes(Owed::new(variant, price, |[down, across]| u64::from(down + across)))
    }
}

/// `more` adds to each axis.
pub fn by_axes(
    variant: &Variant,
    Axes(owed): Axes,
    more: impl Fn(&Cells) -> [u32; 2] + Send + Sync + 'static,
) -> Adapted {
    let most = most_moved(variant);
    // The cheapest home may lie along one axis, and the home that a tile takes along the other.
    let has_choice = (1..variant.size.cells()).any(|tile| variant.homes(tile as u8).nth(1).is_some());
    Box::new(move |cells| {
        let [down, across] =
            owed.each(cells).fold(more(cells), |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
        f64::from(match has_choice {
            true => (down + across).div_ceil(most[0].max(most[1])),
            false => down.div_ceil(most[0]) + across.div_ceil(most[1]),
        })
    })
}
