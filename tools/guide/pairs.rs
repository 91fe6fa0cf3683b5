//! The guide for every size, in floating point. Its score is a sum of parameters.

use std::collections::HashMap;

use crate::{
    beam::neighbours::{
        BLANK, HEADINGS, Layout, NEAR, Neighbours, OUTSIDE, REACH, SPAN, TABLES, TILE_DIVISOR, TILE_WEIGHTS,
        WIDEST_LEARNED, Weights,
    },
    games::{Example, Position, SCORE_PER_MOVE, play, random_board, random_class},
    learning::{Model, Parameters},
    random::Random,
};

pub struct Pairs {
    /// The tiles' weights, then those of pairs.
    parameters: Parameters,
    /// In the order of the file: the parameter. A pair shares it with its reflections and rotations.
    entries: Vec<Option<u16>>,
}

/// The same for all pairs that a symmetry of the square, or swapping the two, makes alike.
fn kind(table: usize, headings: [usize; 2]) -> impl std::hash::Hash + Eq + use<> {
    let arrow = |heading: usize| {
        (heading < BLANK.into())
            .then(|| ((heading / SPAN) as isize - REACH, (heading % SPAN) as isize - REACH))
    };
    let images = (0..8).flat_map(|symmetry| {
        let turn = |(down, right): (isize, isize)| {
            let (down, right) = if symmetry & 1 == 0 { (down, right) } else { (right, down) };
            (if symmetry & 2 == 0 { down } else { -down }, if symmetry & 4 == 0 { right } else { -right })
        };
        let ([first, second], (down, right)) =
            (headings.map(|h| arrow(h).map(turn)), turn(NEAR[table % NEAR.len()]));
        [(first, second, (down, right)), (second, first, (-down, -right))]
    });
    (table / NEAR.len(), images.min())
}

impl Pairs {
    /// Manhattan distance, with more weight for tiles that are far from home.
    pub fn new() -> Pairs {
        let mut kinds = HashMap::new();
        let entry = |index: usize| {
            let (table, headings) =
                (index / HEADINGS % TABLES, [index / HEADINGS / TABLES, index % HEADINGS]);
            let next = (TILE_WEIGHTS + kinds.len()) as u16;
            let is_used =
                headings[0] < BLANK.into() && (headings[1] < BLANK.into() || headings[1] == OUTSIDE.into());
            is_used.then(|| *kinds.entry(kind(table, headings)).or_insert(next))
        };
        let entries = (0..TABLES * HEADINGS.pow(2)).map(entry).collect();
        let mut values = vec![0.0; TILE_WEIGHTS + kinds.len()];
        values[..2].copy_from_slice(&[1.0, 2.0]);
        Pairs { parameters: Parameters::new(values), entries }
    }
}

impl Model for Pairs {
    /// The parameters that were added, each with its factor.
    type Trace = Vec<(u16, f32)>;

    fn score(&self, Position { class, tiles, .. }: &Position) -> (f32, Self::Trace) {
        let (layout, mut terms) = (Layout::new(*class), Vec::with_capacity(tiles.len() * (8 + TABLES)));
        // By cell, and by home.
        let mut headings = [[0; 256]; 2];
        for (cell, &tile) in tiles.iter().enumerate() {
            let (tile, heading) = (usize::from(tile), layout.heading(tile.into(), cell));
            (headings[0][cell], headings[1][tile]) = (heading, heading);
            if tile != class.blank {
                let term = |(index, factor)| (index as u16, factor as f32 / TILE_DIVISOR as f32);
                terms.extend(layout.terms(tile, cell).map(term));
            }
        }
        for cell in 0..tiles.len() {
            let (row, col) = (cell / class.cols, cell % class.cols);
            for (table, (down, right)) in NEAR.into_iter().enumerate() {
                let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                let near = (row < class.rows && col < class.cols).then(|| row * class.cols + col);
                // Each pair counts once, from its first cell.
                for (space, headings) in
                    headings.iter().enumerate().filter(|_| near.is_none_or(|near| near > cell))
                {
                    let row = usize::from(headings[cell]) * TABLES + space * NEAR.len() + table;
                    let other = near.map_or(OUTSIDE, |near| headings[near]);
                    terms.extend(self.entries[row * HEADINGS + usize::from(other)].map(|index| (index, 1.0)));
                }
            }
        }
        (
            terms.iter().map(|&(index, factor)| self.parameters.values[usize::from(index)] * factor).sum(),
            terms,
        )
    }

    fn blame(&mut self, terms: &Self::Trace, slope: f32) {
        terms
            .iter()
            .for_each(|&(index, factor)| self.parameters.gradient[usize::from(index)] += slope * factor);
    }

    fn step(&mut self, rate: f32) {
        self.parameters.step(rate, 0.4);
    }

    fn file(&self) -> Vec<u8> {
        let values = &self.parameters.values;
        let pairs = self.entries.iter().map(|entry| entry.map_or(0.0, |index| values[usize::from(index)]));
        let number = |value: f32| (value * SCORE_PER_MOVE as f32).round() as i16;
        values[..TILE_WEIGHTS]
            .iter()
            .copied()
            .chain(pairs)
            .flat_map(|value| number(value).to_le_bytes())
            .collect()
    }

    fn play(&self, wanted: usize, width: usize, random: &mut Random) -> Vec<Example> {
        let (weights, mut examples) = (Weights::new(&self.file()), Vec::new());
        while examples.len() < wanted {
            let cols = 4 + random.below(WIDEST_LEARNED - 3);
            let rows = if random.below(3) == 0 { 2 + random.below(cols - 1) } else { cols };
            let class = random_class(rows, cols, random);
            let (guide, board) = (Neighbours::<16>::new(&weights, class), random_board(class, random));
            examples.extend(play::<_, 144>(&guide, |_, _| 0, (class, &board), width, random));
        }
        examples
    }
}
