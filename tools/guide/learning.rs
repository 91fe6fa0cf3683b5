//! How any model learns: it plays, and is taught to rank the boards that won above their rivals.
//!
//! Floating point here keeps to the operations that round alike on every machine.

use crate::{
    games::{Example, Position},
    random::Random,
};

pub trait Model {
    /// What [`Model::blame`] needs from [`Model::score`].
    type Trace;

    /// In moves.
    fn score(&self, position: &Position) -> (f32, Self::Trace);

    /// Adds the gradient of a loss that rises by `slope` for each move of the score.
    fn blame(&mut self, trace: &Self::Trace, slope: f32);

    /// Follows the gradient, and forgets it.
    fn step(&mut self, rate: f32);

    /// The guide's file.
    fn file(&self) -> Vec<u8>;

    /// Plays games with that file until it has this many examples.
    fn play(&self, examples: usize, width: usize, random: &mut Random) -> Vec<Example>;
}

pub struct Schedule {
    pub rounds: usize,
    /// How many batches it learns from in each.
    pub steps: usize,
    /// The first step size, which falls to nothing.
    pub rate: f32,
    /// The beam's width grows to this, for better examples at a greater cost.
    pub last_width: usize,
}

const FIRST_WIDTH: usize = 32;
const NEW_EXAMPLES: usize = 10_000;
const KEPT_EXAMPLES: usize = 400_000;
const BATCH: usize = 512;

/// Returns the file.
pub fn train(mut model: impl Model, schedule: Schedule, random: &mut Random) -> Vec<u8> {
    let Schedule { rounds, steps, rate, last_width } = schedule;
    let mut pool = Vec::new();
    for round in 0..rounds {
        let width = FIRST_WIDTH + (last_width - FIRST_WIDTH) * round * round / (rounds * rounds);
        for example in model.play(NEW_EXAMPLES, width, random) {
            // Early examples are poor, so a small pool lets them go sooner.
            if pool.len() < KEPT_EXAMPLES.min(NEW_EXAMPLES * (2 + round / 4)) {
                pool.push(example);
            } else {
                let old = random.below(pool.len());
                pool[old] = example;
            }
        }
        for _ in 0..steps {
            (0..BATCH).for_each(|_| rank(&mut model, &pool[random.below(pool.len())]));
            model.step(rate * (rounds - round) as f32 / rounds as f32);
        }
        eprint!("\rround {} of {rounds}", round + 1);
    }
    eprintln!();
    model.file()
}

/// The gradient of the cross entropy of picking the winner by a softmax of the scores.
fn rank(model: &mut impl Model, example: &Example) {
    let scored = example.each_ref().map(|position| {
        let (score, trace) = model.score(position);
        (score + position.given, trace)
    });
    let odds = scored.each_ref().map(|(score, _)| {
        // Close to exp(-2 lead) for a small lead, with longer tails.
        let lead = score - scored[0].0;
        let root = (1.0 + lead * lead).sqrt() - lead;
        root * root
    });
    let total: f32 = odds.iter().sum();
    for (index, (_, trace)) in scored.iter().enumerate() {
        model.blame(trace, f32::from(index == 0) - odds[index] / total);
    }
}

/// Parameters, with the running means by which Adam scales their steps.
#[derive(Clone)]
pub struct Parameters {
    pub values: Vec<f32>,
    pub gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Parameters {
    pub fn new(values: Vec<f32>) -> Parameters {
        let zeros = vec![0.0; values.len()];
        Parameters { gradient: zeros.clone(), means: zeros, squares: vec![0.1; values.len()], values }
    }

    /// Gradients that stay well below `noise` move their parameters little.
    pub fn step(&mut self, rate: f32, noise: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in self.values.iter_mut().zip(&mut self.gradient).zip(moments)
        {
            // The small constant keeps the means of unused parameters from becoming subnormal, which is slow.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.005 * (gradient * gradient - *square);
            *value -= rate * *mean / (square.sqrt() + noise);
        }
    }
}
