use crate::measure::largest;

/// The exponentials of some numbers, each divided by that of the largest so that none overflows.
pub struct Scaled {
    pub largest: f64,
    pub exponentials: Vec<f64>,
}

impl Scaled {
    pub fn of(logs: &[f64]) -> Self {
        let largest = largest(logs.iter().copied());
        Self { largest, exponentials: logs.iter().map(|log| libm::exp(log - largest)).collect() }
    }
}
