//! Learning. [`Trainer::update`] is the whole loop; each of its parts has a file here.

mod epochs;
mod flips;
mod gradient;
mod negative;
mod noise_contrast;
mod optimizer;
mod phase;
mod recognition;
mod record;
mod step;
mod trainer;
mod weighting;

pub use flips::weigh_flips;
pub use gradient::{Contrast, Gradient, Offsets};
pub use optimizer::{Optimizer, UpdateTarget};
pub use phase::Phase;
pub use recognition::Recognition;
pub use record::Record;
pub use step::UpdateStep;
pub use trainer::{State, Trainer};
pub use weighting::{FantasyWeights, Weighting};
