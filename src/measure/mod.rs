//! Numbers about a model. Nothing here touches a training run.

mod accuracy;
mod after_steps;
mod doubt;
mod evaluation;
pub mod exact;
mod fit;
mod job;
mod likelihood;
pub mod log_z;
mod mixture;
mod quantity;
mod reading;

pub use accuracy::{Accuracy, Mistake};
pub use after_steps::{AfterSteps, Effort, after_steps};
pub use doubt::{Doubt, Warning};
pub use evaluation::{Evaluation, HeldOut, Request, WithoutZ, divergences_from_model};
pub use fit::{Fit, Grade};
pub use job::{Job, JobProgress, finish};
pub use likelihood::{FreeEnergies, Likelihood, Likelihoods, MeanFreeEnergy, pseudo_log_likelihood};
pub use mixture::{MixtureEstimate, PROBE_ROWS, ProbeChains, empirical_entropy};
pub use quantity::{Figure, Quantity, QuantityKind, largest, log_add, log_sum_exp, mean, variance};
pub use reading::{Meter, Reading, reconstruction_error};
