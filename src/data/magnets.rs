//! The built-in sets of the Ising model's samples.

use super::{Dataset, Shape};
use crate::Result;
use crate::kernels::{Random, Stream};
use crate::model::Ising;
use crate::range::Range;

const ROWS: [usize; 2] = [10_000, 2000];

/// The training set and the held-out set of `ising-SIDE-TEMPERATURE`. Each comes from a chain of its own.
pub fn ising_sets(side: &str, temperature: &str) -> Result<[Dataset; 2]> {
    let side = Range::whole(4, 28).read::<u32>("SIDE", side)? as usize;
    let ising = Ising { side, temperature: Range::number(0.5, 10.0).read("TEMPERATURE", temperature)? };
    Ok([0, 1].map(|part| {
        let rows = ising.sample(ROWS[part], &mut Random::new(1, Stream::Spins, part as u64));
        Dataset::from_bits(rows, Some(Shape { width: side, height: side }))
    }))
}
