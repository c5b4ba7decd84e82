//! Eight SIMD registers: 32 floats, which give one word of sampled bits, or 64 whole numbers of 16 bits.

use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, i8x16, i16x8, i32x4, i32x8};

pub const STRIP: usize = 32;
pub const SHORT_STRIP: usize = 64;

/// What one register holds.
pub trait Lanes: Pod + Add<Output = Self> + Sub<Output = Self> {
    const ZERO: Self;
}

impl Lanes for f32x4 {
    const ZERO: Self = f32x4::ZERO;
}

impl Lanes for i16x8 {
    const ZERO: Self = i16x8::ZERO;
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Strip<V = f32x4>(pub [V; 8]);
pub(super) type ShortStrip = Strip<i16x8>;

// SAFETY: eight registers of 16 bytes fill the alignment of 64 with no padding, and any bits are a valid register.
unsafe impl<V: Lanes> Zeroable for Strip<V> {}
unsafe impl<V: Lanes> Pod for Strip<V> {}

impl<V: Lanes> Strip<V> {
    pub const ZERO: Self = Self([V::ZERO; 8]);

    #[inline(always)]
    pub fn map(self, mut f: impl FnMut(V) -> V) -> Self {
        self.zip(self, |lanes, _| f(lanes))
    }

    /// Spelled out, because a loop here is not always unrolled and the strip then leaves the registers.
    #[inline(always)]
    pub fn zip(self, other: Self, mut f: impl FnMut(V, V) -> V) -> Self {
        let (a, b) = (self.0, other.0);
        Self([
            f(a[0], b[0]),
            f(a[1], b[1]),
            f(a[2], b[2]),
            f(a[3], b[3]),
            f(a[4], b[4]),
            f(a[5], b[5]),
            f(a[6], b[6]),
            f(a[7], b[7]),
        ])
    }
}

impl ShortStrip {
    /// The first 32 numbers or the last, as floats.
    #[inline(always)]
    pub fn half(&self, half: usize) -> Strip {
        let shorts: &[i16x8; 4] = &self.0.as_chunks().0[half];
        let floats = |at: usize| cast::<_, [i32x4; 2]>(i32x8::from_i16x8(shorts[at])).map(i32x4::round_float);
        Strip(cast([floats(0), floats(1), floats(2), floats(3)]))
    }
}

impl Strip {
    /// Combines the eight registers pairwise.
    #[inline(always)]
    pub fn fold(self, f: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
        let a = self.0;
        f(f(f(a[0], a[1]), f(a[2], a[3])), f(f(a[4], a[5]), f(a[6], a[7])))
    }

    /// The library's own horizontal sum may add in another order on another processor.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [a, b, c, d] = self.fold(|a, b| a + b).to_array();
        (a + b) + (c + d)
    }

    /// Each lane's sign bit. Narrowing with saturation keeps the signs, and gathers them in few instructions.
    #[inline(always)]
    pub fn signs(self) -> u32 {
        let eights = |at: usize| i16x8::from_i32x8_saturate(cast([self.0[at], self.0[at + 1]]));
        let sixteen = |at: usize| i8x16::from_i16x16_saturate(cast([eights(at), eights(at + 2)])).to_bitmask();
        sixteen(0) | sixteen(4) << 16
    }

    pub fn floats(&self) -> &[f32; STRIP] {
        bytemuck::cast_ref(self)
    }

    pub fn floats_mut(&mut self) -> &mut [f32; STRIP] {
        bytemuck::cast_mut(self)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),*) => {$(
        impl<V: Lanes + $operator<Output = V>> $operator for Strip<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, V::$method)
            }
        }
    )*};
}
lane_by_lane!(Add::add, Sub::sub, Mul::mul);

impl Mul<f32> for Strip {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        let factor = f32x4::splat(factor);
        self.map(|lanes| lanes * factor)
    }
}

/// How many lanes of strip number `strip` hold real units, in a layer of `units`.
#[inline(always)]
pub fn live_lanes(units: usize, strip: usize) -> usize {
    (units - strip * STRIP).min(STRIP)
}
