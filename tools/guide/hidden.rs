//! The network for one square size, in floating point. It corrects the guide for every size.

use crate::{
    beam::{
        neighbours::{Neighbours, Weights},
        network::{HALF, Layer, Network, SATURATED, mirrored},
    },
    games::{Example, Position, SCORE_PER_MOVE, play, random_board, random_class},
    learning::{Model, Parameters},
    random::Random,
};

type Row = [f32; HALF];

/// The rows of parameters, in the file's order. After the tiles' come a row for each cell that the
/// blank may be in, and for each that may be its home.
const BIASES: usize = 0;
const OUTPUTS: usize = 1;
const TILES: usize = 2;

/// Moves for each unit of an output weight, so that one step size suits all parameters.
const OUTPUT_SCALE: f32 = 8.0;

pub struct Hidden<'a> {
    base: &'a Weights,
    side: usize,
    parameters: Parameters,
    /// By row: the row for the board's mirror image.
    mirrors: Vec<usize>,
}

impl Hidden<'_> {
    pub fn new<'a>(base: &'a Weights, side: usize, random: &mut Random) -> Hidden<'a> {
        let cells = side * side;
        let tiles = (0..cells * cells).map(|input| TILES + mirrored(side, input));
        let blank =
            (0..2 * cells).map(|row| TILES + (cells + row / cells) * cells + mirrored(side, row % cells));
        let mirrors: Vec<_> = [BIASES, OUTPUTS].into_iter().chain(tiles).chain(blank).collect();
        let value = |index: usize| {
            let noise = random.below(2001) as f32 / 1000.0 - 1.0;
            match index / HALF {
                BIASES => 0.3,
                OUTPUTS => 0.05 * noise,
                _ => 0.04 * noise,
            }
        };
        Hidden {
            base,
            side,
            parameters: Parameters::new((0..mirrors.len() * HALF).map(value).collect()),
            mirrors,
        }
    }

    fn rows(&self) -> &[Row] {
        self.parameters.values.as_chunks().0
    }
}

impl Model for Hidden<'_> {
    /// The rows that were added, and the clamped sums for the board and its mirror image.
    type Trace = (Vec<usize>, [Row; 2]);

    fn score(&self, Position { class, tiles, .. }: &Position) -> (f32, Self::Trace) {
        let (cells, rows) = (tiles.len(), self.rows());
        let input = |(cell, &tile): (usize, &u8)| {
            TILES + if usize::from(tile) == class.blank { cells } else { tile.into() } * cells + cell
        };
        let constant = [BIASES, TILES + (cells + 1) * cells + class.blank];
        let inputs: Vec<_> = tiles.iter().enumerate().map(input).chain(constant).collect();
        let levels = [false, true].map(|is_mirror| {
            let mut sums = [0.0; HALF];
            inputs
                .iter()
                .for_each(|&row| add(&mut sums, &rows[if is_mirror { self.mirrors[row] } else { row }]));
            sums.map(|sum| sum.clamp(0.0, 1.0))
        });
        let output = |unit: usize| {
            (levels[0][unit] * levels[0][unit] + levels[1][unit] * levels[1][unit]) * rows[OUTPUTS][unit]
        };
        (OUTPUT_SCALE * (0..HALF).map(output).sum::<f32>(), (inputs, levels))
    }

    fn blame(&mut self, (inputs, levels): &Self::Trace, slope: f32) {
        let (outputs, slope) = (self.rows()[OUTPUTS], slope * OUTPUT_SCALE);
        let gradient = self.parameters.gradient.as_chunks_mut().0;
        for (is_mirror, levels) in [false, true].into_iter().zip(levels) {
            add(&mut gradient[OUTPUTS], &levels.map(|level| slope * level * level));
            let rise = |unit: usize| if levels[unit] < 1.0 { 2.0 * levels[unit] } else { 0.0 };
            let sums = std::array::from_fn(|unit| slope * outputs[unit] * rise(unit));
            inputs
                .iter()
                .for_each(|&row| add(&mut gradient[if is_mirror { self.mirrors[row] } else { row }], &sums));
        }
    }

    fn step(&mut self, rate: f32) {
        self.parameters.step(rate, 1e-4);
    }

    /// The file has no rows for the blank. Its cell is the one that no tile is in, so its weights
    /// are those of all cells less those of each tile's cell, and likewise for its home.
    fn file(&self) -> Vec<u8> {
        let (cells, one) = (self.side * self.side, f32::from(SATURATED));
        let mut rows: Vec<_> =
            self.rows().iter().map(|row| row.map(|value| (value * one).round() as i16)).collect();
        let blank = rows.split_off(TILES + cells * cells);
        let output_one = OUTPUT_SCALE * (SCORE_PER_MOVE << 16) as f32 / (one * one);
        rows[OUTPUTS] = self.rows()[OUTPUTS].map(|value| (value * output_one).round() as i16);
        for unit in 0..HALF {
            rows[BIASES][unit] += blank.iter().map(|row| row[unit]).sum::<i16>();
            for (input, row) in rows[TILES..].iter_mut().enumerate() {
                row[unit] -= blank[input % cells][unit] + blank[cells + input / cells][unit];
            }
        }
        rows.into_iter().flatten().flat_map(i16::to_le_bytes).collect()
    }

    fn play(&self, wanted: usize, width: usize, random: &mut Random) -> Vec<Example> {
        let (network, mut examples) = (Network::new(self.side, &self.file()), Vec::new());
        while examples.len() < wanted {
            let class = random_class(self.side, self.side, random);
            let guide = (&Neighbours::<11>::new(self.base, class), &network.toward(class.blank));
            let board = random_board(class, random);
            let given = |score, memo: &(_, Layer)| score - memo.1.output;
            examples.extend(play::<_, 49>(&guide, given, (class, &board), width, random));
        }
        examples
    }
}

fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
}
