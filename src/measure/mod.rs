//! Numbers about a model. Nothing here touches a training run.

pub mod exact;
mod mixture;
mod quantity;
mod reading;

pub use mixture::{MixtureEstimate, PROBE_ROWS, ProbeChains, empirical_entropy};
pub use quantity::{Kind, Quantity, log_sum_exp, mean};
pub use reading::{Meter, Reading};
