//! Sampling units from 16-bit inputs, sixteen at a time, and still with the exact probability.
//!
//! A unit is on if a uniform number is below σ(input). The number's first byte, and a table with bounds on σ, settle that
//! for all but about two units in a hundred. Only those get the number's other bits, and σ itself.

use std::hint::black_box;

use bytemuck::cast;
use rand::Rng;
use wide::{i8x16, i16x8, u8x16, u32x4};

use super::logistic::sigmoid_of;
use super::random::next_lanes;
use super::strip::{SHORT_STRIP, STRIP, ShortStrip};
use super::{BitMatrix, Random};

const BUCKETS: usize = 16;
/// In nats. The last bucket then begins where σ(−|input|) is down to 1/256.
const BUCKET_WIDTH: f32 = 0.385;

/// A table of bounds on σ(−|input|), the probability of a unit's less likely state. Inputs fall into buckets by their
/// absolute value.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    /// An input of 1 is this many nats.
    step: f32,
    /// |input| times this, divided by 2¹⁵ and rounded, is the input's bucket.
    to_bucket: i16,
    /// 256 σ(−|input|) lies between these, for each bucket. Both are less 128, since bytes compare faster with a sign.
    low: [i8; BUCKETS],
    high: [i8; BUCKETS],
}

/// One draw of a layer.
pub(super) struct Draw<'a> {
    odds: &'a Odds,
    lanes: &'a mut [u32x4; 4],
    key: u64,
}

impl Odds {
    pub fn at(scale: f32) -> Self {
        let to_bucket = (32768.0 / (scale * BUCKET_WIDTH)).min(32767.0) as i16;
        let nats = |buckets: f32| buckets * 32768.0 / f32::from(to_bucket) / scale;
        // The margin covers the rounding in σ.
        let in_256ths =
            |buckets: f32, margin: f32| (256.0 * sigmoid_of(-nats(buckets)) + margin).clamp(0.0, 128.0) as u8;
        let low = |bucket| if bucket == BUCKETS - 1 { 0 } else { in_256ths(bucket as f32 + 0.5, -0.001) };
        let high = |bucket| in_256ths(bucket as f32 - 0.5, 1.001);
        let signed = |bound: u8| (bound ^ 0x80) as i8;
        Self {
            step: scale.recip(),
            to_bucket,
            low: std::array::from_fn(low).map(signed),
            high: std::array::from_fn(high).map(signed),
        }
    }

    pub fn step(&self) -> f32 {
        self.step
    }

    pub fn begin_draw<'a>(&'a self, random: &'a mut Random) -> Draw<'a> {
        Draw { odds: self, key: random.scalar.next_u64(), lanes: &mut random.lanes }
    }
}

impl Draw<'_> {
    /// Sets the 64 units from `first` on in each row of `states`, or as many as it has.
    #[inline(never)]
    pub fn decide_panel(&mut self, inputs: &[ShortStrip], states: &mut BitMatrix, first: usize) {
        let live = u64::MAX >> (SHORT_STRIP - (states.columns() - first).min(SHORT_STRIP));
        // Hidden from the optimizer, for the reason given in `logistic.rs`.
        let Odds { to_bucket, low, high, .. } = *self.odds;
        let (to_bucket, last, zero) =
            black_box((i16x8::splat(to_bucket), i8x16::splat(BUCKETS as i8 - 1), i8x16::ZERO));
        let (low, high, mut lanes): (u8x16, u8x16, _) = (cast(low), cast(high), *self.lanes);
        for (row, strip) in inputs.iter().enumerate() {
            let (mut on, mut doubtful, mut bytes) = (0, 0, [i8x16::ZERO; 4]);
            for (sixteen, &[a, b]) in strip.0.as_chunks().0.iter().enumerate() {
                let narrowed = |a: i16x8, b: i16x8| i8x16::from_i16x16_saturate(cast([a, b]));
                let bucket = narrowed(a.abs().mul_scale_round(to_bucket), b.abs().mul_scale_round(to_bucket)).min(last);
                let bound = |table: u8x16| cast::<_, i8x16>(table.shuffle_zeroing(cast(bucket)));
                let is_likely = narrowed(a, b).simd_gt(zero);
                bytes[sixteen] = cast(next_lanes(&mut lanes));
                // The table bounds the less likely state. Where that is off, flipping the byte's bits turns u into 1 −
                // u, so that the same comparison serves.
                let towards_unlikely = bytes[sixteen] ^ is_likely;
                let (surely, maybe) = (bound(low).simd_gt(towards_unlikely), bound(high).simd_gt(towards_unlikely));
                on |= u64::from((surely ^ is_likely).to_bitmask()) << (16 * sixteen);
                doubtful |= u64::from((surely ^ maybe).to_bitmask()) << (16 * sixteen);
            }
            doubtful &= live;
            if doubtful != 0 {
                on = self.settle(on, doubtful, strip, &cast(bytes), [row, first]);
            }
            let halves = [(on & live) as u32, ((on & live) >> STRIP) as u32];
            states.row_mut(row)[first / STRIP..].iter_mut().zip(halves).for_each(|(word, half)| *word = half);
        }
        *self.lanes = lanes;
    }

    #[inline(always)]
    fn settle(
        &self,
        mut on: u64,
        mut doubtful: u64,
        inputs: &ShortStrip,
        bytes: &[i8; SHORT_STRIP],
        [row, first]: [usize; 2],
    ) -> u64 {
        let inputs: &[i16; SHORT_STRIP] = bytemuck::cast_ref(inputs);
        while doubtful != 0 {
            let lane = doubtful.trailing_zeros() as usize;
            let uniform = uniform_from(bytes[lane], self.key, row, first + lane);
            let is_on = uniform < sigmoid_of(f32::from(inputs[lane]) * self.odds.step);
            on = on & !(1 << lane) | u64::from(is_on) << lane;
            doubtful &= doubtful - 1;
        }
        on
    }
}

/// The number that decides a unit: the midpoint of one of 2²³ cells of (0, 1), as with floats. The bits after its first
/// byte are a hash of the unit's place, so that they can be had in any order, or never.
#[inline(always)]
pub(super) fn uniform_from(byte: i8, key: u64, row: usize, unit: usize) -> f32 {
    // This is SplitMix64, at the place that the row and the unit name.
    let mut mixed = key.wrapping_add(((row as u64) << 16 | unit as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let cell = (i32::from(byte) + 128) << 15 | (mixed >> 49) as i32;
    (cell as f32 + 0.5) / (1 << 23) as f32
}
