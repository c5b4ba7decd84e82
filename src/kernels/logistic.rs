//! The sigmoid and softplus, four lanes at a time. The tests in `tests/kernels.rs` hold the bounds.

use std::f32::consts::LOG2_E;
use std::hint::black_box;

use bytemuck::{cast, cast_slice_mut};
use wide::{f32x4, u32x4};

use super::Strip;

/// Replaces each x with σ(x), to an absolute 2e-7, and to a relative 1e-5 wherever σ(x) is above 1e-37.
#[inline(never)]
pub fn sigmoid(strips: &mut [Strip]) {
    let constants = Constants::get();
    for x in cast_slice_mut::<_, f32x4>(strips) {
        *x = constants.one / (constants.exp_of_minus(*x) + constants.one);
    }
}

/// Adds Σ softplus(x) over the first `lanes` lanes of each strip to that strip's sum, to an absolute 1e-5
/// plus float32 rounding. softplus(x) = max(x, 0) + ln(1 + e^−|x|), and 32 factors of at most 2 cannot
/// overflow, so one logarithm serves a whole strip.
#[inline(never)]
pub fn add_softplus(sums: &mut [f64], strips: &[Strip], lanes: usize) {
    let constants = Constants::get();
    let mut live = Strip::ZERO;
    live.floats_mut()[..lanes].fill(1.0);
    for (sum, strip) in sums.iter_mut().zip(strips) {
        let mut factors = *strip;
        for (x, &live) in factors.0.iter_mut().zip(&live.0) {
            *x = constants.exp_of_minus(x.abs()) * live + constants.one;
        }
        let [a, b, c, d] = factors.fold(|a, b| a * b).to_array();
        let positive_parts = (strip.map(|x| x.fast_max(f32x4::ZERO)) * live).sum();
        *sum += f64::from(positive_parts) + f64::from(libm::logf((a * b) * (c * d)));
    }
}

struct Constants {
    one: f32x4,
    minus_log2_e: f32x4,
    /// Between these, 2ʸ and its reciprocal are normal float32s.
    exponent_range: [f32x4; 2],
    /// Adding 1.5 · 2²³ rounds to a whole number and leaves it in the low bits.
    rounder: f32x4,
    /// Least-squares fit of (2ᶠ − 1) / f on ±½, weighted for the relative error of 2ᶠ.
    series: [f32x4; 5],
}

impl Constants {
    /// Hidden from the optimizer: V8 rebuilds a known vector constant at every use, with three instructions.
    #[inline(always)]
    fn get() -> Self {
        black_box(Self {
            one: f32x4::ONE,
            minus_log2_e: f32x4::splat(-LOG2_E),
            exponent_range: [-125.0, 125.0].map(f32x4::splat),
            rounder: f32x4::splat(12_582_912.0),
            series: [0.6931469, 0.24022238, 0.05550893, 0.009671703, 0.0013218675].map(f32x4::splat),
        })
    }

    /// e^−x = 2ⁿ⁺ᶠ: a polynomial in the fraction f, with the whole number n added to its exponent.
    #[inline(always)]
    fn exp_of_minus(&self, x: f32x4) -> f32x4 {
        let ([lowest, highest], c) = (self.exponent_range, &self.series);
        let y = (x * self.minus_log2_e).fast_max(lowest).fast_min(highest);
        let shifted = y + self.rounder;
        let f = y - (shifted - self.rounder);
        let square = f * f;
        let two_to_f = (f * c[0] + self.one) + square * ((f * c[2] + c[1]) + square * (f * c[4] + c[3]));
        cast(cast::<_, u32x4>(two_to_f) + (cast::<_, u32x4>(shifted) << 23))
    }
}
