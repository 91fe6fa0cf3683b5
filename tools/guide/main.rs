//! Trains the guides of the beam search, from nothing but their own games on seeded random boards.
//!
//! ```text
//! cargo run --release --example guide -- any     # rewrites data/guide.bin
//! cargo run --release --example guide -- 5x5     # rewrites data/guide-5x5.bin; also 6x6 and 7x7
//! ```
//!
//! Each takes up to twelve minutes on one core. The networks correct `guide.bin`, so train them again if it changes.

mod games;
mod hidden;
mod learning;
mod pairs;

#[allow(dead_code)]
#[path = "../../src/search/beam"]
mod beam {
    pub mod floor;
    pub mod guide;
    pub mod layers;
    pub mod neighbours;
    pub mod network;
    pub mod seen;
}
#[allow(dead_code)]
#[path = "../../src/cpu.rs"]
mod cpu;
#[allow(dead_code)]
#[path = "../../src/random.rs"]
mod random;
#[allow(dead_code)]
#[path = "../../src/state/goal_class.rs"]
mod state;

use std::{fs, io, path::Path, process::ExitCode};

use beam::neighbours::Weights;
use hidden::Hidden;
use learning::{Schedule, train};
use pairs::Pairs;
use random::Random;

const SEED: u64 = 1;

fn main() -> io::Result<ExitCode> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let network = |side: usize, rounds, steps, last_width| {
        let (base, random) =
            (Weights::new(&fs::read(data.join("guide.bin"))?), &mut Random::new(SEED, side as u64));
        let schedule = Schedule { rounds, steps, rate: 0.001, last_width };
        let file = train(Hidden::new(&base, side, random), schedule, random);
        fs::write(data.join(format!("guide-{side}x{side}.bin")), file)
    };
    match std::env::args().nth(1).as_deref() {
        Some("any") => {
            let schedule = Schedule { rounds: 200, steps: 8, rate: 0.01, last_width: 128 };
            fs::write(data.join("guide.bin"), train(Pairs::new(), schedule, &mut Random::new(SEED, 0)))?;
        }
        Some("5x5") => network(5, 1500, 12, 160)?,
        Some("6x6") => network(6, 1500, 24, 128)?,
        Some("7x7") => network(7, 2400, 24, 128)?,
        _ => {
            eprintln!("usage: guide any | 5x5 | 6x6 | 7x7");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
