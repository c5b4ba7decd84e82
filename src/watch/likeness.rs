//! How much the fantasies look like the data. Heights cannot say: a blot can stand as high as a digit.

use crate::Result;
use crate::inspect::{FOLLOWED, distance, spread};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::learn::Trainer;

const REFERENCE_ROWS: usize = 1024;
const PROBES: usize = 256;
const MAX_UPDATES_AHEAD: usize = 15;

/// The fantasies of the next update. A handful can look right by chance, so those of later updates then join them.
pub fn upcoming_fantasies(trainer: &Trainer) -> Result<BitMatrix> {
    let mut copy = trainer.clone();
    let mut fantasies = copy.update(0)?.fantasy.visible.slice(0..FOLLOWED);
    let more = (FOLLOWED / fantasies.rows() - 1).min(MAX_UPDATES_AHEAD);
    (0..more).map_while(|_| copy.update(0).ok()).for_each(|record| fantasies.append(&record.fantasy.visible));
    Ok(fantasies)
}

/// Measures pictures by how many pixels must flip to reach the nearest of some training rows.
pub struct Likeness {
    reference: BitMatrix,
    /// That number for the data itself, and for static with the data's own rate in each pixel.
    of_data: f64,
    of_static: f64,
    data_spread: f64,
}

impl Likeness {
    pub fn new(data: &BitMatrix) -> Self {
        let (reference, random) = (data.evenly_spaced(REFERENCE_ROWS), &mut Random::new(0, Stream::Terrain, 2));
        let rates = reference.column_means();
        let rows: Vec<_> = (0..PROBES).map(|_| (random.uniform() * data.rows() as f64) as usize).collect();
        let noise = BitMatrix::from_fn(PROBES, data.columns(), |_, pixel| random.uniform() < rates[pixel].into());
        let [of_data, of_static] = [data.gather(rows), noise].map(|pictures| mean_flips(&pictures, &reference));
        Self { reference, of_data, of_static, data_spread: spread(data).map_or(0.0, |spread| spread.value) }
    }

    /// About 0 for static, and 1 for the data. It is 1 too for a set that is no different from static.
    pub fn of(&self, pictures: &BitMatrix) -> f64 {
        let (excess, scale) = (mean_flips(pictures, &self.reference) - self.of_data, self.of_static - self.of_data);
        if excess <= 0.0 { 1.0 } else { 1.0 - excess / scale.max(f64::EPSILON) }
    }

    /// How far apart two of the pictures are, as a share of how far apart two data rows are.
    pub fn variety_of(&self, pictures: &BitMatrix) -> f64 {
        spread(pictures).filter(|_| self.data_spread > 0.0).map_or(1.0, |spread| spread.value / self.data_spread)
    }
}

fn mean_flips(pictures: &BitMatrix, reference: &BitMatrix) -> f64 {
    let to_nearest =
        |picture| (0..reference.rows()).map(|row| distance(pictures.row(picture), reference.row(row))).min();
    (0..pictures.rows()).filter_map(to_nearest).map(f64::from).sum::<f64>() / pictures.rows() as f64
}
