//! Markov chains that leave the model's distribution invariant.

mod gibbs;

pub use gibbs::{Chains, Gibbs};
