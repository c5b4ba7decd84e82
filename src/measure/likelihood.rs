//! Log-likelihood, exact where Z can be summed and by AIS elsewhere, and its cheap stand-in.

use serde::Serialize;
use tsify::Tsify;

use super::exact::{self, MAX_LISTED_UNITS};
use super::log_z::{AnnealingSummary, MissedMode, Partition};
use super::quantity::STANDARD_ERRORS;
use super::{Doubt, Figure, JobProgress, Quantity, mean};
use crate::kernels::BitMatrix;
use crate::model::plain::softplus;
use crate::model::{PlainRbm, Rbm};

/// The mean of log P(v) over some rows. Its `low` and `high` cover only the error of log Z.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Likelihood {
    #[serde(flatten)]
    pub figure: Figure,
    /// What the choice of rows is worth each way, if they are a sample: three standard errors of their mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_margin: Option<f64>,
}

/// One point of the likelihood chart. All are in nats, the likelihoods per example over the whole of each set.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Likelihoods {
    pub log_z: Figure,
    pub training: Likelihood,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<Likelihood>,
    /// `training` by reverse AIS, if any runs melted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reverse: Option<Likelihood>,
    /// Absent where Z was summed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annealing: Option<AnnealingSummary>,
    pub doubts: Vec<Doubt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed_mode: Option<MissedMode>,
}

/// Over every row of a set, with the standard error that the rows would have as a sample.
#[derive(Debug, Clone, Copy)]
pub struct MeanFreeEnergy(pub Quantity);

impl MeanFreeEnergy {
    pub async fn of(rbm: &Rbm, rows: &BitMatrix, progress: &JobProgress) -> Self {
        const AT_ONCE: usize = 512;
        // An exact Z deserves free energies in float64 too.
        let is_exact = rbm.visible().units().min(rbm.hidden().units()) <= MAX_LISTED_UNITS;
        let (plain, mut energies) = (is_exact.then(|| PlainRbm::from(rbm)), Vec::new());
        for first in (0..rows.rows()).step_by(AT_ONCE) {
            let part = rows.slice(first..first + AT_ONCE);
            energies.extend(
                plain.as_ref().map_or_else(|| rbm.free_energies(&part), |rbm| exact::free_energies(rbm, &part)),
            );
            progress.reached(first as f64 / rows.rows() as f64).await;
        }
        Self(Quantity::mean_of(&energies))
    }

    /// log P(v) = −F(v) − log Z
    pub fn likelihood(self, log_z: Quantity) -> Likelihood {
        let figure = Quantity { value: -self.0.value - log_z.value, ..log_z }.into();
        Likelihood { figure, row_margin: self.0.standard_error.map(|error| STANDARD_ERRORS * error) }
    }
}

/// All that turns an estimate of log Z into likelihoods.
#[derive(Debug, Clone, Copy)]
pub struct FreeEnergies {
    pub training: MeanFreeEnergy,
    pub held_out: Option<MeanFreeEnergy>,
}

impl FreeEnergies {
    pub fn likelihoods(self, partition: &Partition) -> Likelihoods {
        let Partition { log_z, by_melting, annealing, doubts, missed_mode } = partition.clone();
        Likelihoods {
            log_z: log_z.into(),
            training: self.training.likelihood(log_z),
            held_out: self.held_out.map(|held_out| held_out.likelihood(log_z)),
            reverse: by_melting.map(|log_z| self.training.likelihood(log_z)),
            annealing,
            doubts,
            missed_mode,
        }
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
