//! Models small enough that everything about them can be drawn. Each `Picture` feeds one view of the screen.

pub mod bias;
pub mod chains;
pub mod cost;
pub mod derivations;
mod error;
pub mod line;
mod machine;
pub mod network;
pub mod patterns;
pub mod phases;
mod run;
pub mod steps;

pub use error::{Result, SmallModelError};
pub use machine::{BoltzmannMachine, Factor};
pub use run::{LineRun, Phases};

/// Whether a chart keeps a point at this update: every one at first, then `per_doubling` as the count doubles.
fn is_marked(update: u64, per_doubling: u64) -> bool {
    update.is_multiple_of(((update + 1).next_power_of_two() / (2 * per_doubling)).max(1))
}
