//! Log-likelihood, exact where Z can be summed and by AIS elsewhere, and its cheap stand-in.

use serde::Serialize;
use tsify::Tsify;

use super::exact;
use super::{Doubt, Figure, JobProgress, MissedMode, Partition, Quantity, QuantityKind, mean};
use crate::kernels::BitMatrix;
use crate::model::plain::softplus;
use crate::model::{PlainRbm, Rbm};

/// One point of the likelihood chart. All are in nats, the likelihoods per example over the whole of each set.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Likelihoods {
    pub log_z: Figure,
    pub training: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<Figure>,
    pub doubts: Vec<Doubt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed_mode: Option<MissedMode>,
}

impl Partition {
    /// The mean of log P(v) over all of `rows`.
    pub async fn log_likelihood(&self, rbm: &Rbm, rows: &BitMatrix, progress: &JobProgress) -> Quantity {
        const AT_ONCE: usize = 512;
        // An exact Z deserves free energies in float64 too.
        let plain = (self.log_z.kind == QuantityKind::Exact).then(|| PlainRbm::from(rbm));
        let mut sum = 0.0;
        for first in (0..rows.rows()).step_by(AT_ONCE) {
            let part = rows.slice(first..first + AT_ONCE);
            let energies =
                plain.as_ref().map_or_else(|| rbm.free_energies(&part), |rbm| exact::free_energies(rbm, &part));
            sum += energies.iter().sum::<f64>();
            progress.reached(first as f64 / rows.rows() as f64).await;
        }
        Quantity { value: -sum / rows.rows() as f64 - self.log_z.value, ..self.log_z }
    }
}

/// The mean over rows of Σⱼ log P(vⱼ | the other units), in which Z cancels. Every unit is flipped, not a random one;
/// a large set is estimated from evenly spaced rows.
pub async fn pseudo_log_likelihood(rbm: &Rbm, set: &BitMatrix, progress: &JobProgress) -> Quantity {
    const MAX_ROWS: usize = 1024;
    let (rows, hidden) = (set.evenly_spaced(MAX_ROWS), rbm.hidden());
    let (inputs, units) = (hidden.inputs(&rows), rows.columns());
    let mut scores = Vec::new();
    for row in 0..rows.rows() {
        let flips: Vec<f32> = (0..units).map(|unit| if rows.get(row, unit) { -1.0 } else { 1.0 }).collect();
        let sums = inputs.softplus_totals_after_flips(row, &hidden.weights, &flips);
        let log_odds_of_flip =
            |unit: usize| f64::from(flips[unit] * rbm.visible().bias[unit]) + sums[unit] - sums[units];
        scores.push(-(0..units).map(log_odds_of_flip).map(softplus).sum::<f64>());
        progress.reached(row as f64 / rows.rows() as f64).await;
    }
    if set.rows() <= MAX_ROWS { Quantity::exact(mean(&scores)) } else { Quantity::mean_of(&scores) }
}
