//! Sets of binary rows: the built-in ones, and the packed form in which every set travels.

mod dataset;
mod encoded;
pub mod idx;
mod magnets;
mod packed;
mod patterns;

pub use dataset::{Dataset, Shape};
pub use magnets::ising_sets;
pub use patterns::{bars_and_stripes, pattern_set};
