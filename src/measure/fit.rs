//! How good a model is: its log-likelihood between two yardsticks, independent pixels and the best that any model can do.

use serde::Serialize;
use tsify::Tsify;

use super::log_z::{AnnealingBudget, Inquiry, Steps, Tasks};
use super::{Quantity, QuantityKind, empirical_entropy, finish, mean};
use crate::kernels::BitMatrix;
use crate::model::Rbm;

/// A larger set is judged on this many rows, evenly spaced.
const MAX_ROWS: usize = 2048;
/// Short enough to follow a run. It finds the modes that make a model bad, but leaves log Z a few nats low.
const QUICK: AnnealingBudget = AnnealingBudget { steps: Steps::Exactly(200), runs: 16, reverse: false };
/// A model within this share of the possible gain, either way, is no different from independent pixels.
const NO_GAIN: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Worse,
    Level,
    Better,
}

/// Mean log-probabilities of the same training rows, in nats.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fit {
    pub rows: usize,
    /// Exact where Z can be summed, and otherwise an upper bound.
    pub log_likelihood: Quantity,
    /// Under pixels that are each on at their own rate in those rows, and know nothing of each other.
    pub independent: f64,
    /// Under the rows' own frequencies, which no model can beat.
    pub best: f64,
    /// How the model compares with independent pixels.
    pub grade: Grade,
}

impl Fit {
    pub fn of(rbm: &Rbm, data: &BitMatrix) -> Self {
        let rows = data.evenly_spaced(MAX_ROWS);
        let inquiry = Inquiry { rbm, data: &rows, budget: QUICK, seed: 0 };
        let found = finish(async |progress| inquiry.partition(&Tasks::default(), &mut |_| (), progress).await);
        // Annealing tends to fall short of Z, and so to flatter the model.
        let kind = if found.log_z.kind == QuantityKind::Exact { QuantityKind::Exact } else { QuantityKind::UpperBound };
        let value = -mean(&rbm.free_energies(&rows)) - found.log_z.value;
        let (independent, best) = (independent_log_likelihood(&rows), -empirical_entropy(&rows));
        let grade = match value - independent {
            gain if gain.abs() <= NO_GAIN * (best - independent) => Grade::Level,
            gain if gain > 0.0 => Grade::Better,
            _ => Grade::Worse,
        };
        Self { rows: rows.rows(), log_likelihood: Quantity { value, kind, ..found.log_z }, independent, best, grade }
    }

    /// What there is to learn beyond the pixels' own rates, in nats.
    pub fn possible_gain(&self) -> f64 {
        self.best - self.independent
    }

    /// How far the model has come: 0 at independent pixels, and 1 at the best.
    pub fn progress(&self) -> f64 {
        (self.log_likelihood.value - self.independent) / self.possible_gain()
    }
}

/// Σ p ln p + (1 − p) ln(1 − p), over the pixels' rates p.
fn independent_log_likelihood(rows: &BitMatrix) -> f64 {
    let rates = rows.column_means();
    let both_states = rates.iter().flat_map(|&rate| [f64::from(rate), 1.0 - f64::from(rate)]);
    both_states.filter(|&p| p > 0.0).map(|p| p * libm::log(p)).sum()
}
