//! Exact answers by enumeration, in float64. State number s of a layer has unit j on if bit j of s is.
//!
//! Z needs only the smaller layer listed ([`Enumeration`]); Pₖ needs both ([`SmallModel`]).

mod distribution;
mod enumeration;
mod layer;
mod one_step;
mod products;
mod scaled;
mod small_model;
mod statistics;
mod streaming;

pub use distribution::{Distribution, state_units};
pub use enumeration::{Enumeration, exact_gradient, log_likelihood, log_z};
pub use layer::free_energies;
pub use one_step::kl_data_1;
pub use small_model::{Divergences, SmallModel};
pub use statistics::{PlainGradient, Statistics};
pub(super) use streaming::divergences_at;

use crate::{Error, Result};

/// The most units in a layer whose states are listed.
pub const MAX_LISTED_UNITS: usize = 20;
/// The most units in both layers together for which exact Pₖ keeps up with a running page.
pub const MAX_LIVE_UNITS: usize = 20;
/// The most units in both layers together for which exact Pₖ is worked out at all.
pub const MAX_JOINT_UNITS: usize = 32;

/// Refuses a sum over the states of too many units, before any of it is done.
pub fn check_reach(units: usize, limit: usize) -> Result<()> {
    if units <= limit { Ok(()) } else { Err(Error::out_of_reach(units, limit, None)) }
}

/// A sum over many states whose true value is zero comes out near 10⁻¹⁵. That is rounding, and is not to be shown.
pub fn beyond_rounding(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}
