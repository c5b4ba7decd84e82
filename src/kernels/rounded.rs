//! The model rounded to 16-bit whole numbers, of which a SIMD register adds twice as many as it does floats.
//!
//! Every parameter is multiplied by one power of two, the *scale*, and rounded. So each is off by at most half of
//! 1 / scale. The scale is the largest at which no unit's input can leave the 16 bits, whichever units are on.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, i16x8, i32x4};

use super::strip::{SHORT_STRIP, STRIP, ShortStrip, Strip};
use super::{Matrix, Vector};

/// A finer grid would gain nothing that training's noise does not hide.
const LARGEST_SCALE: f32 = 1024.0;
/// The check adds with saturation, so a sum that comes out as `i16::MAX` may have overflowed. The limit is one less.
const LARGEST_SUM: i32 = i16::MAX as i32 - 1;

#[derive(Debug, Clone, PartialEq)]
pub struct Rounded {
    scale: f32,
    /// For P(h|v), and for P(v|h).
    layers: [RoundedLayer; 2],
}

/// One layer given the other, in panels that are 64 units wide.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct RoundedLayer {
    pub units: usize,
    pub given_units: usize,
    weights: Vec<ShortStrip>,
    pub bias: Vec<ShortStrip>,
}

/// The float32 model. `weights` has a row for each visible unit.
#[derive(Clone, Copy)]
pub struct Master<'a> {
    pub weights: &'a Matrix,
    pub visible_bias: &'a Vector,
    pub hidden_bias: &'a Vector,
}

impl Rounded {
    pub fn of(master: Master) -> Self {
        let mut rounded = Self::at(LARGEST_SCALE, master);
        rounded.settle(master);
        rounded
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// W with a row for each hidden unit, α and β. A float32 holds each exactly, and every sum of them too.
    pub fn to_floats(&self) -> (Matrix, Vector, Vector) {
        let [hidden, visible] = &self.layers;
        let float = |strips: &[ShortStrip], at: usize| f32::from(cast_slice::<_, i16>(strips)[at]) / self.scale;
        let weight = |unit: usize, pixel: usize| {
            float(visible.panel(pixel / SHORT_STRIP), unit * SHORT_STRIP + pixel % SHORT_STRIP)
        };
        let bias = |layer: &RoundedLayer| Vector::from_fn(layer.units, |unit| float(&layer.bias, unit));
        (Matrix::from_fn(hidden.units, visible.units, weight), bias(visible), bias(hidden))
    }

    /// Call once every tile has been set. The result depends on `master` alone, and not on the scale before, so a run
    /// that is resumed from its float32 weights goes on bit for bit.
    pub fn settle(&mut self, master: Master) {
        self.set_biases(master);
        let mut largest = self.largest_sum();
        if largest > LARGEST_SUM {
            while self.largest_sum() > LARGEST_SUM {
                *self = Self::at(self.scale / 2.0, master);
            }
            return;
        }
        // Rounding again is slow, so a finer scale is tried only if it could fit. At twice the scale a term t rounds to
        // at least 2t − 1, so the largest sum becomes at least 2 · largest − terms.
        let terms = 1 + self.layers[0].units.max(self.layers[1].units) as i32;
        while self.scale < LARGEST_SCALE && 2 * largest - terms <= LARGEST_SUM {
            let finer = Self::at(2.0 * self.scale, master);
            largest = finer.largest_sum();
            if largest <= LARGEST_SUM {
                *self = finer;
            }
        }
    }

    pub(super) fn layers(&self) -> &[RoundedLayer; 2] {
        &self.layers
    }

    /// Rounds up to 32 rows of one panel of the master's weights into both orientations.
    #[inline(never)]
    pub(super) fn set_tile(&mut self, panel: usize, first_row: usize, tile: &[Strip]) {
        let ([hidden, visible], rounder) = (&mut self.layers, Rounder::at(self.scale));
        let mut shorts = [[i16x8::ZERO; 4]; STRIP];
        let targets = &mut hidden.panel_mut(panel / 2)[first_row..];
        for ((short, strip), target) in shorts.iter_mut().zip(tile).zip(targets) {
            *short = rounder.round(strip);
            target.0.as_chunks_mut().0[panel % 2] = *short;
        }
        let targets = &mut visible.panel_mut(first_row / SHORT_STRIP)[panel * STRIP..];
        for (column, targets) in targets.chunks_mut(8).take(4).enumerate() {
            for (block, rows) in shorts.as_chunks::<8>().0.iter().enumerate() {
                let flipped = i16x8::transpose(std::array::from_fn(|row| rows[row][column]));
                let place = first_row % SHORT_STRIP / 8 + block;
                targets.iter_mut().zip(flipped).for_each(|(target, lanes)| target.0[place % 8] = lanes);
            }
        }
    }

    fn at(scale: f32, master: Master) -> Self {
        let (visible, hidden) = (master.weights.rows(), master.weights.columns());
        let mut rounded =
            Self { scale, layers: [RoundedLayer::zeros(hidden, visible), RoundedLayer::zeros(visible, hidden)] };
        for panel in 0..master.weights.panel_count() {
            for (index, tile) in master.weights.panel(panel).chunks(STRIP).enumerate() {
                rounded.set_tile(panel, index * STRIP, tile);
            }
        }
        rounded.set_biases(master);
        rounded
    }

    fn set_biases(&mut self, master: Master) {
        let rounder = Rounder::at(self.scale);
        for (layer, bias) in self.layers.iter_mut().zip([master.hidden_bias, master.visible_bias]) {
            let halves: &mut [[i16x8; 4]] = cast_slice_mut(&mut layer.bias);
            halves.iter_mut().zip(bias.strips()).for_each(|(half, strip)| *half = rounder.round(strip));
        }
    }

    fn largest_sum(&self) -> i32 {
        self.layers[0].largest_sum().max(self.layers[1].largest_sum())
    }
}

impl RoundedLayer {
    fn zeros(units: usize, given_units: usize) -> Self {
        let panels = units.div_ceil(SHORT_STRIP);
        Self { units, given_units, weights: vec![Strip::ZERO; panels * given_units], bias: vec![Strip::ZERO; panels] }
    }

    pub fn panel(&self, index: usize) -> &[ShortStrip] {
        &self.weights[index * self.given_units..][..self.given_units]
    }

    fn panel_mut(&mut self, index: usize) -> &mut [ShortStrip] {
        &mut self.weights[index * self.given_units..][..self.given_units]
    }

    /// An input is highest when just the units with positive weights are on, and lowest when just the others are.
    #[inline(never)]
    fn largest_sum(&self) -> i32 {
        let (mut highest, mut lowest) = (i16x8::ZERO, i16x8::ZERO);
        let zero = std::hint::black_box(i16x8::ZERO);
        for (panel, bias) in self.bias.iter().enumerate() {
            // Half a strip at a time, so that both sums stay in registers.
            for half in [0, 4] {
                let mut high: [i16x8; 4] = std::array::from_fn(|i| bias.0[half + i].max(zero));
                let mut low: [i16x8; 4] = std::array::from_fn(|i| bias.0[half + i].min(zero));
                for strip in self.panel(panel) {
                    for i in 0..4 {
                        high[i] = high[i].saturating_add(strip.0[half + i].max(zero));
                        low[i] = low[i].saturating_add(strip.0[half + i].min(zero));
                    }
                }
                highest = high.into_iter().fold(highest, i16x8::max);
                lowest = low.into_iter().fold(lowest, i16x8::min);
            }
        }
        highest.to_array().into_iter().chain(lowest.to_array()).map(|sum| i32::from(sum).abs()).fold(0, i32::max)
    }
}

/// Multiplies floats by a scale, and rounds them to the nearest 16-bit number.
#[derive(Clone, Copy)]
pub(super) struct Rounder {
    scale: f32x4,
    /// Adding 1.5 · 2²³ rounds to a whole number and leaves it in the low bits.
    shift: f32x4,
}

impl Rounder {
    #[inline(always)]
    pub fn at(scale: f32) -> Self {
        // Hidden from the optimizer, for the reason given in `logistic.rs`.
        Self { scale: f32x4::splat(scale), shift: std::hint::black_box(f32x4::splat(12_582_912.0)) }
    }

    /// Whatever is too large comes out at one end of the range.
    #[inline(always)]
    pub fn round(self, strip: &Strip) -> [i16x8; 4] {
        let whole = |at: usize| cast::<_, i32x4>(strip.0[at] * self.scale + self.shift) - cast::<_, i32x4>(self.shift);
        let eight = |at: usize| i16x8::from_i32x8_saturate(cast([whole(at), whole(at + 1)]));
        [eight(0), eight(2), eight(4), eight(6)]
    }
}
