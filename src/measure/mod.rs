//! Numbers about a model. Nothing here touches a training run.

mod after_steps;
mod annealing;
mod doubt;
mod evaluation;
pub mod exact;
mod job;
mod likelihood;
mod mixture;
mod quantity;
mod reading;

pub use after_steps::{AfterSteps, Effort, after_steps};
pub use annealing::{Annealing, Schedule};
pub use doubt::{Doubt, Warning};
pub use evaluation::{Evaluation, Request, evaluate};
pub use job::{Job, Pace, finish};
pub use likelihood::{Likelihoods, Partition, pseudo_log_likelihood};
pub use mixture::{MixtureEstimate, PROBE_ROWS, ProbeChains, empirical_entropy};
pub use quantity::{Figure, Kind, Quantity, log_sum_exp, mean};
pub use reading::{Meter, Reading};
