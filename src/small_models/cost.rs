//! The exact Z of a model of digit size, summed a little at a time so that it can be timed and given up.

use crate::Result;
use crate::kernels::{Random, Stream, Vector};
use crate::measure::exact::{Enumeration, MAX_LISTED_UNITS, check_reach};
use crate::model::{PlainRbm, Rbm};

const PIXELS: usize = 28 * 28;

pub struct PartitionSum {
    enumeration: Enumeration,
    done: f64,
}

impl PartitionSum {
    /// The weights are random: their values do not change the work.
    pub fn new(hidden: usize) -> Result<Self> {
        check_reach(hidden, MAX_LISTED_UNITS)?;
        let rbm = Rbm::untrained(
            &[0.5; PIXELS],
            Vector::zeros(hidden.max(1)),
            0.1,
            &mut Random::new(0, Stream::InitialWeights, 0),
        );
        Ok(Self { enumeration: Enumeration::begin(&PlainRbm::from(&rbm))?, done: 0.0 })
    }

    /// Adds a block of terms, and gives log Z once they are all in.
    pub fn advance(&mut self) -> Option<f64> {
        if self.done < 1.0 {
            self.done = self.enumeration.list_block();
        }
        (self.done >= 1.0).then(|| self.enumeration.log_z())
    }
}

/// One for each state of the smaller layer.
pub fn terms(hidden: usize) -> f64 {
    (0..hidden.min(PIXELS)).fold(1.0, |terms, _| 2.0 * terms)
}

/// The time for `hidden` units, if each term takes as long as it did with `measured_hidden`.
pub fn projected_seconds(hidden: usize, measured_hidden: usize, measured_seconds: f64) -> f64 {
    measured_seconds / terms(measured_hidden) * terms(hidden)
}
