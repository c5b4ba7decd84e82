//! Learning. [`Trainer::update`] is the whole loop; each of its parts has a file here.

mod epochs;
mod gradient;
mod negative;
mod optimizer;
mod phase;
mod recognition;
mod step;
mod trainer;

pub use gradient::{Contrast, Gradient, Offsets};
pub use optimizer::{Optimizer, UpdateTarget};
pub use phase::Phase;
pub use recognition::Recognition;
pub use step::UpdateStep;
pub use trainer::{Record, State, Trainer};
