//! Models small enough that everything about them can be drawn. Each `Picture` feeds one view of the screen.

pub mod bias;
pub mod chains;
pub mod cost;
pub mod derivations;
mod error;
pub mod line;
mod line_run;
mod machine;
pub mod network;
pub mod patterns;
pub mod phases;
mod run;
pub mod steps;

pub use error::{Result, SmallModelError};
pub use line_run::LineRun;
pub use machine::{BoltzmannMachine, Factor};
