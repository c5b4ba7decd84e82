//! The fast path. States are bits, so every matrix product is a sum of selected rows.
//!
//! Only IEEE add, multiply and divide are used, in a fixed order: no fused multiply-add and no
//! platform `exp`. That is what makes one seed give the same bits on every machine.
//!
//! Floats are stored in *strips* of 32, and a matrix in *panels* one strip wide. That layout is private to this
//! folder: the rest of the crate sees only whole matrices and vectors.

mod ascent;
mod bits;
mod dense;
mod logistic;
mod matrix;
mod outer_products;
mod random;
mod row_sum;
mod strip;
mod terms;
mod vector;
mod weighted_sums;

pub use ascent::Ascend;
pub use bits::BitMatrix;
pub use matrix::Matrix;
pub use outer_products::{WeightedRows, centre, sum_outer_products};
pub use random::{Random, Stream, Uniforms, fresh_seed};
pub use vector::Vector;
pub use weighted_sums::WeightedSums;
