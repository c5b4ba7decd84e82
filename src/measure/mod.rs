//! Numbers about a model. Nothing here touches a training run.

mod accuracy;
mod after_steps;
mod annealing;
mod doubt;
mod evaluation;
pub mod exact;
mod fit;
mod job;
mod likelihood;
mod mixture;
mod modes;
mod partition;
mod quantity;
mod reading;
mod regions;

pub use accuracy::{Accuracy, Mistake};
pub use after_steps::{AfterSteps, Effort, after_steps};
pub use annealing::{Annealing, AnnealingSchedule, Runs};
pub use doubt::{Doubt, Warning};
pub use evaluation::{Evaluation, HeldOut, Request, evaluate};
pub use fit::{Fit, Grade};
pub use job::{Job, JobProgress, finish};
pub use likelihood::{Likelihoods, pseudo_log_likelihood};
pub use mixture::{MixtureEstimate, PROBE_ROWS, ProbeChains, empirical_entropy};
pub use modes::{Mode, find_modes};
pub use partition::{MissedMode, Partition};
pub use quantity::{Figure, Quantity, QuantityKind, largest, log_add, log_sum_exp, mean};
pub use reading::{Meter, Reading, reconstruction_error};
pub use regions::Regions;
