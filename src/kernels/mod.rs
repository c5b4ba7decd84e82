//! The fast path. States are bits, so every matrix product is a sum of selected rows.
//!
//! Only IEEE add, multiply and divide are used, in a fixed order: no fused multiply-add and no
//! platform `exp`. That is what makes one seed give the same bits on every machine.
//!
//! Floats are stored in *strips* of 32, and a matrix in *panels* one strip wide. The same 128 bytes hold 64
//! numbers in int16. Both layouts are private to this folder: the rest of the crate sees only whole matrices and vectors,
//! and samples through [`LayerSums`].

mod ascent;
mod bits;
mod centring;
mod dense;
mod flips;
mod layer_sums;
mod logistic;
mod matrix;
mod outer_products;
mod random;
mod rounded;
mod row_sum;
mod short_sampling;
mod strip;
mod terms;
mod uniforms;
mod vector;
mod weighted_sums;

pub use ascent::{SamplingCopy, StepRule, WeightGradient};
pub use bits::BitMatrix;
pub use centring::Centring;
pub use flips::{FlipSums, Flips};
pub use layer_sums::{FloatSums, LayerSums};
pub use matrix::Matrix;
pub use outer_products::{Products, WeightedRows};
pub use random::{Random, Stream};
pub use rounded::{Master, Rounded};
pub use uniforms::Uniforms;
pub use vector::Vector;
pub use weighted_sums::WeightedSums;
