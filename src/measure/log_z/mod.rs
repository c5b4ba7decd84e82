//! log Z: summed where that is within reach, and otherwise found by annealed importance sampling (AIS).
//!
//! `annealing.rs` is one annealing, `rounds.rs` makes ever longer ones, and `estimator.rs` decides when they are enough.

mod annealing;
mod budget;
mod estimator;
mod modes;
mod partition;
mod regions;
mod rounds;
mod runs;
mod schedule;
mod tasks;

pub use annealing::{Annealer, Annealing, Direction};
pub use budget::{AnnealingBudget, Steps};
pub use estimator::{Estimator, Inquiry, MIN_JUDGED_STEPS};
pub use modes::{Mode, climb, quenched_starts, scattered_starts};
pub use partition::{AnnealingStatus, AnnealingSummary, MissedMode, Partition};
pub use regions::Regions;
pub use rounds::{Pool, Round, Rounds};
pub use runs::{Runs, effective_runs};
pub use schedule::CoolingSchedule;
pub use tasks::Tasks;
