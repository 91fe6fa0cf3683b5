//! What a move costs.

use std::{collections::BTreeMap, fmt, str::FromStr};

use super::Move;
use crate::{
    Error, Result,
    error::{bad_input, excerpt},
};

/// Listed prices are kept in hundredths.
pub(super) const HUNDRED: u32 = 100;
const MOST_PRICE: f64 = 1000.0;

/// What a move costs. It parses from and displays as `move`, `tile`, `inverse` or `multi-tile`, or as prices: by the
/// blank's direction, as in `U=3,L=2`, or by tile, as in `5=30`. Moves with no price cost 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// Each move costs 1.
    #[default]
    Move,
    /// Moving tile n costs n.
    Tile,
    /// Moving tile n costs 1/n.
    Inverse,
    /// Any number of tiles that slide along one line together cost 1.
    MultiTile,
    /// Prices by the blank's direction.
    #[non_exhaustive]
    ByDirection(BTreeMap<Move, u32>),
    /// Prices by tile.
    #[non_exhaustive]
    ByTile(BTreeMap<u8, u32>),
}

impl Cost {
    pub(crate) const NAMED: [Cost; 4] = [Cost::Move, Cost::Tile, Cost::Inverse, Cost::MultiTile];
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn list<K: fmt::Display>(prices: impl Iterator<Item = (K, u32)>) -> String {
            let priced = |(name, price)| format!("{name}={}", f64::from(price) / f64::from(HUNDRED));
            Vec::from_iter(prices.map(priced)).join(",")
        }
        match self {
            Cost::Move => f.pad("move"),
            Cost::Tile => f.pad("tile"),
            Cost::Inverse => f.pad("inverse"),
            Cost::MultiTile => f.pad("multi-tile"),
            Cost::ByDirection(prices) => {
                f.pad(&list(prices.iter().map(|(way, &price)| (way.letter(), price))))
            }
            Cost::ByTile(prices) => f.pad(&list(prices.iter().map(|(tile, &price)| (tile, price)))),
        }
    }
}

impl FromStr for Cost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cost> {
        let name = text.trim().to_lowercase().replace('_', "-");
        if let Some(named) = Cost::NAMED.into_iter().find(|cost| cost.to_string() == name) {
            return Ok(named);
        }
        let (mut by_direction, mut by_tile) = (BTreeMap::new(), BTreeMap::new());
        for part in name.split([',', ';']) {
            let Some((name, price)) = part.split_once('=').map(|(name, price)| (name.trim(), price.trim()))
            else {
                return Err(bad_input!(
                    "no cost is called `{}`; there are move, tile, inverse and multi-tile, or give prices as in U=3,L=2 or 5=30",
                    excerpt(text)
                ));
            };
            let is_named = |way: &Move| {
                [way.letter().to_string(), format!("{way:?}")].iter().any(|it| it.eq_ignore_ascii_case(name))
            };
            let earlier = match (Move::ALL.into_iter().find(is_named), name.parse()) {
                (Some(direction), _) => by_direction.insert(direction, hundredths(price)?),
                (_, Ok(tile @ 1..)) => by_tile.insert(tile, hundredths(price)?),
                _ => {
                    return Err(bad_input!("`{}` is neither a tile nor one of U, D, L and R", excerpt(name)));
                }
            };
            if earlier.is_some() {
                return Err(bad_input!("`{name}` is given two prices"));
            }
        }
        if !by_direction.is_empty() && !by_tile.is_empty() {
            return Err(bad_input!("give prices by direction or by tile, not both"));
        }
        by_direction.retain(|_, price| *price != HUNDRED);
        by_tile.retain(|_, price| *price != HUNDRED);
        Ok(match (by_direction.is_empty(), by_tile.is_empty()) {
            (false, _) => Cost::ByDirection(by_direction),
            (_, false) => Cost::ByTile(by_tile),
            _ => Cost::Move,
        })
    }
}

fn hundredths(price: &str) -> Result<u32> {
    let scaled = price.parse().ok().filter(|price| (0.01..=MOST_PRICE).contains(price));
    let scaled = scaled.map(|price| price * f64::from(HUNDRED)).filter(|it| (it - it.round()).abs() < 1e-6);
    scaled.map(|it| it.round() as u32).ok_or_else(|| {
        bad_input!("a price is from 0.01 to {MOST_PRICE} with at most two decimals, not `{}`", excerpt(price))
    })
}
