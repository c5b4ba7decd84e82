use super::{MAX_LISTED_UNITS, check_reach};
use crate::kernels::BitMatrix;
use crate::measure::log_sum_exp;
use crate::{Error, Result};

/// A probability for every state of a layer. Held as logarithms, so that the least likely states keep theirs.
#[derive(Debug, Clone, PartialEq)]
pub struct Distribution {
    logs: Vec<f64>,
}

impl Distribution {
    /// Normalizes one logarithm for each state; their number is a power of two.
    pub fn from_log_weights(mut logs: Vec<f64>) -> Self {
        assert!(logs.len().is_power_of_two(), "a layer has 2ⁿ states");
        let total = log_sum_exp(logs.iter().copied());
        logs.iter_mut().for_each(|log| *log -= total);
        Self { logs }
    }

    /// Normalizes one weight for each state. None is negative, and some are positive.
    pub fn from_weights(weights: &[f64]) -> Self {
        Self::from_log_weights(weights.iter().copied().map(libm::log).collect())
    }

    /// P₀: each row counts as often as it appears.
    pub fn of_rows(rows: &BitMatrix) -> Result<Self> {
        check_reach(rows.columns(), MAX_LISTED_UNITS)?;
        if rows.rows() == 0 {
            return Err(Error::NoRows);
        }
        let mut counts = vec![0.0; 1 << rows.columns()];
        (0..rows.rows()).for_each(|row| counts[rows.row(row)[0] as usize] += 1.0);
        Ok(Self::from_weights(&counts))
    }

    pub fn log_probabilities(&self) -> &[f64] {
        &self.logs
    }

    pub fn probabilities(&self) -> Vec<f64> {
        self.logs.iter().copied().map(libm::exp).collect()
    }

    /// Each state that can occur, with its probability.
    pub fn support(&self) -> impl Iterator<Item = (usize, f64)> {
        self.logs.iter().enumerate().filter(|(_, log)| log.is_finite()).map(|(state, &log)| (state, libm::exp(log)))
    }

    pub fn mean_of(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.support().map(|(state, p)| p * value(state)).sum()
    }

    pub fn entropy(&self) -> f64 {
        self.mean_of(|state| -self.logs[state])
    }

    /// KL(self‖other). Rounding is not allowed to take it below zero.
    pub fn kl(&self, other: &Self) -> f64 {
        super::beyond_rounding(self.mean_of(|state| self.logs[state] - other.logs[state])).max(0.0)
    }
}

/// A state as the 0.0s and 1.0s that [`crate::model::PlainRbm`] takes.
pub fn state_units(state: usize, units: usize) -> Vec<f64> {
    (0..units).map(|unit| (state >> unit & 1) as f64).collect()
}
