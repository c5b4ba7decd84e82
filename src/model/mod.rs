//! The restricted Boltzmann machine: parameters, energy and conditionals.

mod conditional;
mod encoder;
mod inputs;
mod ising;
mod labels;
mod net;
pub mod plain;
mod plain_without_z;
mod rbm;

pub use conditional::Conditional;
pub use encoder::Encoder;
pub use inputs::Inputs;
pub use ising::Ising;
pub use labels::Labelling;
pub use net::{Ascent, Net};
pub use plain::PlainRbm;
pub use plain_without_z::{FlipLoss, PlainNoiseContrast};
pub use rbm::{Rbm, base_log_odds};

/// The largest parameter that is safe to train from: even after one more update at the highest rate
/// and decay, the sum over a whole layer is a finite float32.
pub const MAX_PARAMETER: f32 = 1e30;
