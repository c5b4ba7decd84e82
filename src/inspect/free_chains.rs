//! Where chains go when they are left to run. CD's own never go far enough to find out.

use serde::Serialize;
use tsify::Tsify;

use super::Drawable;
use crate::kernels::{BitMatrix, Random, Stream};
use crate::measure::Quantity;
use crate::model::Rbm;
use crate::sample::Gibbs;

const CHAINS: usize = 64;
const STEPS: u32 = 400;
const DATA_ROWS: usize = 1024;
/// In nats. Chains count as astray only beyond this, because in a set such as bars and stripes F hardly varies, and any
/// fall would be large beside that.
const MIN_TELLING_FALL: f64 = 2.0;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FreeChains {
    /// They started at data rows, and took this many Gibbs steps.
    pub steps: u32,
    pub pictures: Drawable,
    /// Mean F of the data minus mean F of the chains, in nats: how much more probable the model finds its own pictures.
    pub fall: Quantity,
    /// The standard deviation of F over the data.
    #[serde(skip)]
    data_deviation: f64,
}

impl FreeChains {
    pub fn of(rbm: &Rbm, data: &BitMatrix) -> Self {
        let starts = data.gather((0..CHAINS).map(|chain| chain * data.rows() / CHAINS));
        let ends = Gibbs::new(rbm, &mut Random::new(0, Stream::Measure, 0)).run(&starts, STEPS).visible;
        let rows = data.evenly_spaced(DATA_ROWS);
        let [of_data, of_chains] = [&rows, &ends].map(|set| Quantity::mean_of(&rbm.free_energies(set)));
        let data_deviation = of_data.standard_error.unwrap_or(0.0) * (rows.rows() as f64).sqrt();
        Self { steps: STEPS, pictures: Drawable::from(&ends), fall: of_data.minus(of_chains), data_deviation }
    }

    /// Whether they have clearly sunk below the data, by much of the data's own spread.
    pub fn are_astray(&self) -> bool {
        let by_chance = 3.0 * self.fall.standard_error.unwrap_or(0.0);
        self.fall.value > by_chance.max(self.data_deviation / 2.0).max(MIN_TELLING_FALL)
    }
}
