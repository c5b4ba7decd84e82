//! Every one-unit flip of every row of a batch, without making the flipped rows.
//!
//! Flipping visible unit j adds ±Wᵢⱼ to hidden unit i's input. With p = P(hᵢ=1|v) and q = 1 − p, that multiplies the
//! row's unnormalized probability by q + p·exp(±Wᵢⱼ), and turns p into p·exp(±Wᵢⱼ) / (q + p·exp(±Wᵢⱼ)). So the
//! exponentials are worked out for the weights alone, and serve all the rows.

use std::hint::black_box;

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::logistic::exp_both_ways;
use super::strip::{STRIP, Strip};
use super::{BitMatrix, Matrix, Vector};

/// How many rows go past the weights together. Their strips then stay in the fastest cache.
const BLOCK: usize = 16;
/// Eight terms that each lie within e^±10 cannot overflow a float32 together.
const MAX_TAME_WEIGHT: f32 = 10.0;

pub struct Flips<'a> {
    rows: &'a BitMatrix,
    hidden_units: usize,
    panels: usize,
    /// q and p, for each row of the batch and then for each panel. In the padding they are 1 and 0.
    chances: Vec<[Strip; 2]>,
    /// exp(W) for turning a unit on, and exp(−W) for turning it off: for each visible unit and then for each panel.
    factors: [Vec<Strip>; 2],
    are_weights_tame: bool,
}

/// Sums of weight × P(h|flipped row), taken in two ways.
pub struct FlipSums {
    /// Over the flips of each row.
    pub by_row: Matrix,
    /// Over the rows, for each visible unit. A flip that turns the unit off counts as negative.
    pub by_unit: Matrix,
}

impl<'a> Flips<'a> {
    /// `weights` has a row for each visible unit, and `inputs` holds Wv + β for each row.
    pub fn of(rows: &'a BitMatrix, weights: &Matrix, inputs: &Matrix) -> Self {
        // 1 − p would round to zero for a unit that is surely on, which a flip can still turn off.
        let [off, on] = [-1.0, 1.0].map(|sign| by_row(&inputs.clone().scaled(sign).sigmoid()));
        let padded = |(q, p): (Strip, Strip)| [q.zip(p, |q, p| q + ((q + p).simd_eq(f32x4::ZERO) & f32x4::ONE)), p];
        let larger = |largest: f32x4, strip: &Strip| largest.fast_max(strip.map(f32x4::abs).fold(f32x4::fast_max));
        let largest = weights.strips().iter().fold(f32x4::ZERO, larger).to_array();
        Self {
            rows,
            hidden_units: weights.columns(),
            panels: weights.panel_count(),
            chances: off.into_iter().zip(on).map(padded).collect(),
            factors: exp_both_ways(by_row(weights)),
            are_weights_tame: largest.iter().all(|&size| size <= MAX_TAME_WEIGHT),
        }
    }

    /// P(flipped row) / P(row), kept between 2⁻¹⁰⁰ and 2¹⁰⁰: a row for each row, and a column for each unit.
    pub fn ratios(&self, visible_bias: &Vector) -> Matrix {
        let mut ratios = Matrix::zeros(self.rows.rows(), self.rows.columns());
        let of_biases = exp_both_ways(visible_bias.strips().into());
        let product = if self.are_weights_tame { product::<true> } else { product::<false> };
        self.for_each_flip(|row, unit, is_on| {
            let (panel, lane) = (unit / STRIP, unit % STRIP);
            let (chances, factors) = self.terms_of(row, unit, is_on);
            ratios.panel_mut(panel)[row].floats_mut()[lane] =
                product(of_biases[is_on][panel].floats()[lane], chances, factors);
        });
        ratios
    }

    /// `flip_weights` is laid out as [`Self::ratios`] is.
    pub fn weighted_hidden(&self, flip_weights: &Matrix) -> FlipSums {
        let (rows, units, panels) = (self.rows.rows(), self.rows.columns(), self.panels);
        let [mut of_rows, mut turning_on, mut turning_off] =
            [rows, units, units].map(|count| vec![Strip::ZERO; count * panels]);
        self.for_each_flip(|row, unit, is_on| {
            let (chances, factors) = self.terms_of(row, unit, is_on);
            let of_units = if is_on == 1 { &mut turning_off } else { &mut turning_on };
            let sums = [&mut of_rows[row * panels..], &mut of_units[unit * panels..]];
            add_flipped(chances, factors, flip_weights.get(row, unit), sums);
        });
        turning_on.iter_mut().zip(turning_off).for_each(|(on, off)| *on = *on - off);
        FlipSums { by_row: self.as_matrix(&of_rows), by_unit: self.as_matrix(&turning_on) }
    }

    /// Calls `visit(row, unit, the unit's state in that row)`.
    #[inline(always)]
    fn for_each_flip(&self, mut visit: impl FnMut(usize, usize, usize)) {
        for first in (0..self.rows.rows()).step_by(BLOCK) {
            for unit in 0..self.rows.columns() {
                for row in first..self.rows.rows().min(first + BLOCK) {
                    visit(row, unit, self.rows.get(row, unit).into());
                }
            }
        }
    }

    #[inline(always)]
    fn terms_of(&self, row: usize, unit: usize, is_on: usize) -> (&[[Strip; 2]], &[Strip]) {
        (&self.chances[row * self.panels..][..self.panels], &self.factors[is_on][unit * self.panels..])
    }

    /// The reverse of [`by_row`].
    fn as_matrix(&self, strips: &[Strip]) -> Matrix {
        let mut matrix = Matrix::zeros(strips.len() / self.panels, self.hidden_units);
        strips.iter().enumerate().for_each(|(at, &strip)| matrix.panel_mut(at % self.panels)[at / self.panels] = strip);
        matrix
    }
}

/// A matrix's strips, with those of one row side by side.
fn by_row(matrix: &Matrix) -> Vec<Strip> {
    let panels = matrix.panel_count();
    (0..matrix.rows() * panels).map(|at| matrix.panel(at % panels)[at / panels]).collect()
}

/// first · Π (q + p · factor). It could overflow on the way, so it is split into its power of two, which is added up,
/// and the rest, which lies between 1 and 2 and is multiplied up. Unless the weights are tame, so is every term.
#[inline(never)]
fn product<const IS_TAME: bool>(first: f32, chances: &[[Strip; 2]], factors: &[Strip]) -> f32 {
    const EXPONENT_BIAS: i32 = 127;
    let splits = 4 * (1 + chances.len() * if IS_TAME { 1 } else { 9 }) as i32;
    let [fraction_bits, one] = *black_box(&SPLITTERS);
    let mut powers = u32x4::ZERO;
    let mut without_power = |term: f32x4| {
        powers += cast::<_, u32x4>(term) >> 23;
        cast::<_, f32x4>(cast::<_, u32x4>(term) & fraction_bits | one)
    };
    let mut rest = without_power(f32x4::new([first, 1.0, 1.0, 1.0]));
    for ([q, p], factor) in chances.iter().zip(factors) {
        let mut term = |lanes: usize| {
            let term = q.0[lanes] + p.0[lanes] * factor.0[lanes];
            if IS_TAME { term } else { without_power(term) }
        };
        let of_strip = ((term(0) * term(1)) * (term(2) * term(3))) * ((term(4) * term(5)) * (term(6) * term(7)));
        rest = without_power(rest * of_strip);
    }
    let power = powers.to_array().iter().sum::<u32>() as i32 - EXPONENT_BIAS * splits;
    let [a, b, c, d] = rest.to_array();
    (a * b) * (c * d) * f32::from_bits(((power.clamp(-100, 96) + EXPONENT_BIAS) as u32) << 23)
}

/// The bits of a float's fraction, and those of 1.0. They are hidden from the optimizer, as in `logistic.rs`.
static SPLITTERS: [u32x4; 2] = [u32x4::splat((1 << 23) - 1), u32x4::splat(1f32.to_bits())];

/// Adds weight × P(h|flipped row) to both sums.
#[inline(never)]
fn add_flipped(chances: &[[Strip; 2]], factors: &[Strip], weight: f32, [first, second]: [&mut [Strip]; 2]) {
    let weight = f32x4::splat(weight);
    for ((([q, p], factor), first), second) in chances.iter().zip(factors).zip(first).zip(second) {
        for lanes in 0..8 {
            let on = p.0[lanes] * factor.0[lanes];
            let term = on / (q.0[lanes] + on) * weight;
            first.0[lanes] += term;
            second.0[lanes] += term;
        }
    }
}
