//! A number that says how far it can be trusted.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// How far a range reaches each way.
pub const STANDARD_ERRORS: f64 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum QuantityKind {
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
    pub kind: QuantityKind,
    /// Absent when the value is exact, or rests on a single sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<f64>,
}

impl Quantity {
    pub fn exact(value: f64) -> Self {
        Self { value, kind: QuantityKind::Exact, standard_error: None }
    }

    /// The mean of independent samples, with its standard error.
    pub fn mean_of(samples: &[f64]) -> Self {
        let standard_error = (samples.len() > 1).then(|| (variance(samples) / samples.len() as f64).sqrt());
        Self { value: mean(samples), kind: QuantityKind::Estimate, standard_error }
    }

    /// The difference of two independent estimates.
    pub fn minus(self, other: Self) -> Self {
        let error = libm::hypot(self.standard_error.unwrap_or(0.0), other.standard_error.unwrap_or(0.0));
        Self { value: self.value - other.value, kind: QuantityKind::Estimate, standard_error: Some(error) }
    }

    /// The standard error of an estimate, from its value with each independent part left out in turn.
    pub fn jackknife_error(each_left_out: &[f64]) -> Option<f64> {
        Self::mean_of(each_left_out).standard_error.map(|error| error * (each_left_out.len() - 1) as f64)
    }
}

/// A number with the range in which the truth should lie. A bound has only the end that it can vouch for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Figure {
    pub value: f64,
    pub kind: QuantityKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
}

impl From<Quantity> for Figure {
    fn from(Quantity { value, kind, standard_error }: Quantity) -> Self {
        let end = |side: f64| standard_error.map(|error| value + side * STANDARD_ERRORS * error);
        let (low, high) = (
            end(-1.0).filter(|_| kind != QuantityKind::UpperBound),
            end(1.0).filter(|_| kind != QuantityKind::LowerBound),
        );
        Self { value, kind, low, high }
    }
}

impl Figure {
    /// The middle of the band between an estimated lower bound and an estimated upper bound.
    pub fn band(lower: Quantity, upper: Quantity) -> Self {
        let value = f64::midpoint(lower.value, upper.value);
        let low = Self::from(lower).low.map(|low| low.min(value));
        Self { value, kind: QuantityKind::Estimate, low, high: Self::from(upper).high.map(|high| high.max(value)) }
    }

    /// For figures that are each exact or an estimate.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        if (self.kind, other.kind) == (QuantityKind::Exact, QuantityKind::Exact) {
            return Self { value, ..self };
        }
        let end =
            |own: Option<f64>, others: Option<f64>| Some(own.unwrap_or(self.value) - others.unwrap_or(other.value));
        Self { value, kind: QuantityKind::Estimate, low: end(self.low, other.high), high: end(self.high, other.low) }
    }

    /// Raises the value and its range to at least 0, for a quantity such as a divergence that cannot be negative.
    pub fn never_negative(self) -> Self {
        let floor = |value: f64| value.max(0.0);
        Self { value: floor(self.value), kind: self.kind, low: self.low.map(floor), high: self.high.map(floor) }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The unbiased estimate, from two samples or more.
pub fn variance(samples: &[f64]) -> f64 {
    let centre = mean(samples);
    samples.iter().map(|sample| (sample - centre) * (sample - centre)).sum::<f64>() / (samples.len() as f64 - 1.0)
}

/// ln(exp(a) + exp(b))
pub fn log_add(a: f64, b: f64) -> f64 {
    log_sum_exp([a, b].into_iter())
}

/// A comparison is used because `f64::max` is a slow call in WebAssembly.
pub fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::NEG_INFINITY, |most, value| if value > most { value } else { most })
}

/// ln Σ exp(x), without overflow.
pub fn log_sum_exp(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = largest(values.clone());
    if largest.is_infinite() {
        return largest;
    }
    // A million terms this far below the largest add less than rounding does, and most terms are.
    const NEGLIGIBLE: f64 = -51.0;
    let shortfalls = values.map(|value| value - largest).filter(|&shortfall| shortfall > NEGLIGIBLE);
    largest + libm::log(shortfalls.map(libm::exp).sum())
}
