//! The sigmoid, softplus and log-sum-exp, four lanes at a time. The tests in `tests/engine/kernels.rs` hold the bounds.

use std::f32::consts::{LN_2, LOG2_E};
use std::hint::black_box;

use bytemuck::{cast, cast_slice_mut};
use wide::{f32x4, i32x4, u32x4};

use super::strip::{STRIP, Strip};

/// Replaces each x with σ(x), to an absolute 2e-7, and to a relative 1e-5 wherever σ(x) is above 1e-37.
#[inline(never)]
pub fn sigmoid(strips: &mut [Strip]) {
    let constants = Constants::get();
    for x in cast_slice_mut::<_, f32x4>(strips) {
        *x = constants.sigmoid(*x);
    }
}

/// The same for one number.
#[inline(always)]
pub fn sigmoid_of(x: f32) -> f32 {
    black_box(&CONSTANTS).sigmoid(f32x4::splat(x)).to_array()[0]
}

/// eˣ and e⁻ˣ, to a relative 1e-5. Beyond ±86, x counts as ±86.
#[inline(never)]
pub fn exp_both_ways(mut strips: Vec<Strip>) -> [Vec<Strip>; 2] {
    let (constants, mut rising) = (Constants::get(), strips.clone());
    for (x, exp) in cast_slice_mut::<_, f32x4>(&mut strips).iter_mut().zip(cast_slice_mut(&mut rising)) {
        *x = constants.exp_of_minus(*x);
        *exp = constants.one / *x;
    }
    [rising, strips]
}

/// Sets a bit for each lane in which u < σ(x), for u in (0, 1), and seldom works σ out.
///
/// The test is the same as ln u − ln(1 − u) < x. A float's bit pattern, read as a whole number, is nearly a linear
/// function of its logarithm, so subtracting two patterns gives the left side to within 0.06. That decides all but
/// about one unit in a hundred, and only those close calls need σ.
#[inline(never)]
pub fn below_sigmoid(uniforms: &[Strip], inputs: &[Strip], words: &mut [u32]) {
    let [one, nats_per_bit, margin] = black_box([1.0, LN_2 / (1 << 23) as f32, 0.061].map(f32x4::splat));
    for ((word, u), x) in words.iter_mut().zip(uniforms).zip(inputs) {
        let excess =
            u.zip(*x, |u, x| (cast::<_, i32x4>(u) - cast::<_, i32x4>(one - u)).round_float() * nats_per_bit - x);
        *word = excess.signs();
        let doubtful = excess.map(|lanes| lanes.abs() - margin).signs();
        if doubtful != 0 {
            settle(word, doubtful, u, x);
        }
    }
}

/// Decides the `doubtful` lanes again with σ itself, a register of four at a time.
#[inline(never)]
fn settle(word: &mut u32, mut doubtful: u32, u: &Strip, x: &Strip) {
    while doubtful != 0 {
        let four = doubtful.trailing_zeros() as usize / 4;
        let (mask, exact) = (0xf << (4 * four), u.0[four].simd_lt(Constants::get().sigmoid(x.0[four])).to_bitmask());
        *word = *word & !mask | exact << (4 * four);
        doubtful &= !mask;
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

/// ln Σ exp(x) down each lane, to an absolute 1e-5.
#[inline(never)]
pub fn log_sum_exp(strips: &[Strip]) -> [f64; STRIP] {
    // A longer sum would lose too much in float32.
    const BLOCK: usize = 64;
    let constants = Constants::get();
    let lowest = Strip([f32x4::splat(f32::NEG_INFINITY); 8]);
    let largest = strips.iter().fold(lowest, |largest, &strip| largest.zip(strip, f32x4::fast_max));
    let mut sums = [0.0; STRIP];
    for block in strips.chunks(BLOCK) {
        let add = |sum: Strip, &strip: &Strip| sum + (largest - strip).map(|short| constants.exp_of_minus(short));
        let of_block = block.iter().fold(Strip::ZERO, add);
        sums.iter_mut().zip(of_block.floats()).for_each(|(sum, &part)| *sum += f64::from(part));
    }
    std::array::from_fn(|lane| match f64::from(largest.floats()[lane]) {
        largest if largest.is_finite() => largest + libm::log(sums[lane]),
        infinite => infinite,
    })
}

#[derive(Clone, Copy)]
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

static CONSTANTS: Constants = Constants {
    one: f32x4::ONE,
    minus_log2_e: f32x4::splat(-LOG2_E),
    exponent_range: [f32x4::splat(-125.0), f32x4::splat(125.0)],
    rounder: f32x4::splat(12_582_912.0),
    series: [
        f32x4::splat(0.6931469),
        f32x4::splat(0.24022238),
        f32x4::splat(0.05550893),
        f32x4::splat(0.009671703),
        f32x4::splat(0.0013218675),
    ],
};

impl Constants {
    /// V8 spends three instructions rebuilding a known vector constant at every use. Hiding the values from the
    /// optimizer makes them ordinary data, which stays in registers.
    #[inline(always)]
    fn get() -> Self {
        *black_box(&CONSTANTS)
    }

    #[inline(always)]
    fn sigmoid(&self, x: f32x4) -> f32x4 {
        self.one / (self.exp_of_minus(x) + self.one)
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
