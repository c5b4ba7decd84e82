//! Markov chains that leave the model's distribution invariant.

mod chains;
mod gibbs;
mod ladder;
mod observer;
mod single_unit;
mod tempered;

pub use chains::Chains;
pub use gibbs::Gibbs;
pub use ladder::{Ladder, SwapOffer, Swaps};
pub use observer::Observer;
pub use tempered::{Base, Tempered, TemperedParticles};
