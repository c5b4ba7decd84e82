//! Random numbers. Every use has its own stream, named by (seed, purpose, index), so watching or
//! measuring a run cannot disturb it, and a saved run needs no generator state.

use std::hint::black_box;

use bytemuck::cast;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use wide::{f32x4, u32x4};

use super::logistic::below_sigmoid;
use super::strip::{STRIP, Strip, live_lanes};
use super::{BitMatrix, Matrix};

/// The numbers are part of every stored run: never reuse or change one.
#[derive(Debug, Clone, Copy)]
pub enum Stream {
    InitialWeights = 1,
    /// Indexed by epoch.
    Shuffle = 2,
    /// Indexed by update.
    Update = 3,
    /// The one fixed draw of sampled pixels that measurements use.
    FixedPixels = 4,
    Measure = 5,
    /// The Watch screen's first fantasies, and the fixed noise of its later ones.
    Terrain = 6,
    /// One for each group of runs of an estimate of Z.
    Annealing = 7,
    /// The built-in Ising sets.
    Spins = 8,
}

type Decision = fn(&[Strip], &[Strip], &mut [u32]);

#[derive(Debug, Clone)]
pub struct Random {
    /// For single numbers and shuffles.
    pub scalar: Xoshiro256PlusPlus,
    /// Four xoshiro128+ generators side by side.
    pub(super) lanes: [u32x4; 4],
}

impl Random {
    pub fn new(seed: u32, stream: Stream, index: u64) -> Self {
        let family: u64 = Xoshiro256PlusPlus::seed_from_u64((stream as u64) << 32 | u64::from(seed)).random();
        let mut scalar = Xoshiro256PlusPlus::seed_from_u64(family ^ index);
        let lanes = std::array::from_fn(|_| u32x4::new(std::array::from_fn(|_| scalar.random())));
        Self { scalar, lanes }
    }

    /// Another stream, independent of what this one gives from now on.
    pub fn split(&mut self) -> Self {
        Self::new(self.scalar.random(), Stream::Measure, self.scalar.random())
    }

    /// Uniform on [0, 1).
    pub fn uniform(&mut self) -> f64 {
        self.scalar.random()
    }

    /// Fills word number `panel` of each row of `bits`: a unit is on with its probability, to within 2⁻²⁴.
    fn sample_panel(&mut self, probabilities: &[Strip], bits: &mut BitMatrix, panel: usize) {
        self.decide_panel(probabilities, bits, panel, |uniforms, probabilities, words| {
            words.iter_mut().zip(uniforms).zip(probabilities).for_each(|((word, &u), &p)| *word = (u - p).signs());
        });
    }

    /// As [`Self::sample_panel`] with the probabilities σ(input), most of which are never worked out.
    pub(super) fn sample_panel_from_inputs(&mut self, inputs: &[Strip], bits: &mut BitMatrix, panel: usize) {
        self.decide_panel(inputs, bits, panel, below_sigmoid);
    }

    pub fn sample(&mut self, probabilities: &Matrix) -> BitMatrix {
        self.sample_each_panel(probabilities, Self::sample_panel)
    }

    pub fn sample_from_inputs(&mut self, inputs: &Matrix) -> BitMatrix {
        self.sample_each_panel(inputs, Self::sample_panel_from_inputs)
    }

    fn sample_each_panel(&mut self, of: &Matrix, sample: fn(&mut Self, &[Strip], &mut BitMatrix, usize)) -> BitMatrix {
        let mut bits = BitMatrix::zeros(of.rows(), of.columns());
        (0..of.panel_count()).for_each(|panel| sample(self, of.panel(panel), &mut bits, panel));
        bits
    }

    /// `decide` takes a uniform number for each of the `values`, and fills a word for each strip.
    fn decide_panel(&mut self, values: &[Strip], bits: &mut BitMatrix, panel: usize, decide: Decision) {
        const AT_ONCE: usize = 16;
        let live = u32::MAX >> (STRIP - live_lanes(bits.columns(), panel));
        let (mut uniforms, mut words) = ([Strip::ZERO; AT_ONCE], [0; AT_ONCE]);
        let mut targets = bits.word_of_each_row(panel);
        for values in values.chunks(AT_ONCE) {
            fill_uniform(&mut self.lanes, &mut uniforms[..values.len()]);
            decide(&uniforms, values, &mut words);
            words[..values.len()].iter().zip(&mut targets).for_each(|(word, target)| *target = word & live);
        }
    }

    /// Fair coin flips.
    pub fn noise(&mut self, rows: usize, columns: usize) -> BitMatrix {
        BitMatrix::from_fn(rows, columns, |_, _| self.scalar.random())
    }
}

/// Each number is the midpoint of one of 2²³ equal cells of (0, 1). It is never 0 or 1, so a unit with probability 0
/// is always off, and one with probability 1 is always on.
#[inline(never)]
pub(super) fn fill_uniform(lanes: &mut [u32x4; 4], strips: &mut [Strip]) {
    // Hidden from the optimizer, for the reason given in `logistic.rs`.
    let (one, almost_one) = black_box((u32x4::splat(1f32.to_bits()), f32x4::splat(1.0 - f32::EPSILON / 2.0)));
    let mut state = *lanes;
    for strip in strips {
        // Random bits under the exponent of 1 make a float in [1, 2), which the subtraction moves down.
        *strip = strip.map(|_| cast::<_, f32x4>(next_lanes(&mut state) >> 9 | one) - almost_one);
    }
    *lanes = state;
}

#[inline(always)]
pub(super) fn next_lanes([a, b, c, d]: &mut [u32x4; 4]) -> u32x4 {
    let output = *a + *d;
    let shifted = *b << 9;
    *c ^= *a;
    *d ^= *b;
    *b ^= *c;
    *a ^= *d;
    *c ^= shifted;
    *d = *d << 11 | *d >> 21;
    output
}
