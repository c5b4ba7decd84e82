//! Markov chains that leave the model's distribution invariant.

mod gibbs;
mod ladder;
mod observer;
mod single_unit;
mod tempered;

pub use gibbs::{Chains, Gibbs};
pub use ladder::Ladder;
pub use observer::Observer;
pub use tempered::{Particles, Tempered};
