//! A number that says how far it can be trusted.

use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Exact,
    Estimate,
    /// In expectation: one estimate can still fall below the truth by its sampling error.
    UpperBound,
    LowerBound,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Quantity {
    pub value: f64,
    pub kind: Kind,
    /// Absent when the value is exact, or rests on a single sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
}

impl Quantity {
    pub fn exact(value: f64) -> Self {
        Self { value, kind: Kind::Exact, standard_error: None }
    }

    /// The mean of independent samples, with its standard error.
    pub fn mean_of(samples: &[f64]) -> Self {
        let (count, value) = (samples.len() as f64, mean(samples));
        let squares: f64 = samples.iter().map(|sample| (sample - value) * (sample - value)).sum();
        let standard_error = (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt());
        Self { value, kind: Kind::Estimate, standard_error }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// ln Σ exp(x), without overflow.
pub fn log_sum_exp(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = values.clone().fold(f64::NEG_INFINITY, f64::max);
    if largest.is_infinite() {
        return largest;
    }
    largest + libm::log(values.map(|value| libm::exp(value - largest)).sum())
}
