//! Close looks at a run. Nothing here changes it.

mod age;
mod alone;
mod arithmetic;
mod chain;
mod components;
mod dream_statistics;
mod frame;
mod free_chains;
mod health;
mod map;
mod particle_weights;
mod path;
mod remedy;
mod swaps;
mod trace;
mod trouble;
mod variety;
mod window;

use tsify::Tsify;

pub use age::Age;
pub use alone::{Push, after_one_push};
pub use arithmetic::{UnitFiring, WeightArithmetic};
pub use chain::Chain;
pub use components::Components;
pub use dream_statistics::{DreamChains, DreamStatistics, Histograms};
pub use frame::{TraceFocus, TraceFrame};
pub use free_chains::FreeChains;
pub use health::{Bins, HealthReport};
pub use map::{Map, MapGround, MapTrails};
pub use particle_weights::ParticleWeights;
pub use path::FlipPath;
pub use remedy::Remedy;
pub use swaps::TracedSwaps;
pub use trace::Trace;
pub use trouble::Trouble;
pub use variety::{MIN_VARIETY, spread};
pub use window::UpdateWindow;

use crate::kernels::BitMatrix;

/// How many particles of each phase can be followed one by one.
pub const FOLLOWED: usize = 64;

/// Numbers to be drawn. A worker can move them to the page without copying.
#[derive(Debug, Clone, PartialEq, Tsify)]
// In WebAssembly, `wasm/convert.rs` serializes it as a typed array.
#[cfg_attr(not(target_arch = "wasm32"), derive(serde::Serialize))]
pub struct Drawable(#[tsify(type = "Float32Array")] pub Vec<f32>);

impl From<&BitMatrix> for Drawable {
    fn from(bits: &BitMatrix) -> Self {
        bits.to_bytes().into_iter().map(f32::from).collect()
    }
}

impl FromIterator<f32> for Drawable {
    fn from_iter<I: IntoIterator<Item = f32>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

/// The number of units in which two rows differ.
pub(crate) fn distance(a: &[u32], b: &[u32]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum()
}

fn root_mean_square(values: &[f32]) -> f64 {
    (values.iter().map(|&value| f64::from(value) * f64::from(value)).sum::<f64>() / values.len() as f64).sqrt()
}

/// The place of the first of the largest.
fn place_of_largest(values: impl Iterator<Item = f32>) -> usize {
    values.enumerate().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
}
