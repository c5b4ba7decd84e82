//! The fast path. States are bits, so every matrix product is a sum of selected rows.
//!
//! Only IEEE add, multiply and divide are used, in a fixed order: no fused multiply-add and no
//! platform `exp`. That is what makes one seed give the same bits on every machine.

mod bits;
mod logistic;
mod matrix;
mod random;
mod row_sum;
mod strip;
mod terms;

pub use bits::BitMatrix;
pub use logistic::{add_softplus, sigmoid};
pub use matrix::Matrix;
pub use random::{Random, Stream, Uniforms, fresh_seed};
pub use row_sum::{Selection, prefetch};
pub use strip::{STRIP, Strip, Vector, live_lanes};
