//! The weights' gradient, which is a sum of outer products. It is worked out a panel at a time, just before that panel's
//! weights move, so that it never has to leave the cache.

use std::borrow::Cow;

use wide::{f32x4, i16x8};

use super::rounded::Rounder;
use super::row_sum::Selection;
use super::strip::{ShortStrip, Strip};
use super::{BitMatrix, Matrix, Vector};

/// How many rows of each batch are summed at once. One panel of both batches then fills half of a 32 KiB cache.
const BLOCK: usize = 64;
/// In int16, a probability is a whole number from 0 to this. The sum of a block's 64 rows then just fits in 16 bits.
const PROBABILITY_STEPS: f32 = 511.0;
/// Each summand keeps lists of terms, which take memory. So with a very large batch, every so many are added up into
/// one dense matrix.
const MAX_SUMMANDS: usize = 8;

/// Rows of bits, each paired with the same row of `values`, and all weighted by `share`.
#[derive(Clone, Copy)]
pub struct WeightedRows<'a> {
    pub bits: &'a BitMatrix,
    pub values: &'a Matrix,
    pub share: f32,
}

/// Σ share · bits valuesᵀ, not yet worked out.
pub struct Products<'a> {
    size: [usize; 2],
    summands: Vec<Summand<'a>>,
}

/// Row j of the products is the sum of the values of those rows in which bit j is on. So once the bits are transposed,
/// a block too is a sum of selected rows.
enum Summand<'a> {
    Floats(Block<'a>, Selection),
    /// A panel of shorts is as wide as two panels of floats. The vector keeps its sums from the first of those two, for
    /// the second to use.
    Shorts(Block<'a>, Selection<i16x8>, Vec<ShortStrip>),
    /// A matrix that is already worked out. One with fewer rows than the products, such as the label units' gradient,
    /// is added to their last rows.
    Dense(Cow<'a, Matrix>),
}

/// `BLOCK` rows from row `first` on, of one batch or of two. A batch that ends sooner is padded with blank rows.
struct Block<'a> {
    batches: Vec<WeightedRows<'a>>,
    first: usize,
}

impl<'a> Products<'a> {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { size: [rows, columns], summands: Vec::new() }
    }

    /// Adds one batch or two, and adds Σ share · bits to `bit_sums`.
    pub fn add_floats(&mut self, batches: &[WeightedRows<'a>], bit_sums: &mut Vector) {
        let panels = batches[0].values.panel_count();
        self.add_blocks(batches, bit_sums, |block, by_bit| Summand::Floats(block, Selection::of(by_bit, panels)));
    }

    /// The same in int16, for probabilities that have been [rounded](Matrix::rounded_for_products). The second batch's
    /// share must have the other sign.
    pub fn add_shorts(&mut self, batches: [WeightedRows<'a>; 2], bit_sums: &mut Vector) {
        let panels = batches[0].values.panel_count().div_ceil(2);
        // Whole numbers are summed first, and the sum is multiplied by one share. So both batches go into one sum only
        // if their shares have the same size. With 64 data rows and 100 chains, say, each batch gets a sum of its own.
        for batches in batches.chunks(if batches[0].share == -batches[1].share { 2 } else { 1 }) {
            self.add_blocks(batches, bit_sums, |block, by_bit| {
                Summand::Shorts(block, Selection::of(by_bit, panels), vec![Strip::ZERO; by_bit.rows()])
            });
        }
    }

    pub fn add_to_last_rows(&mut self, values: Cow<'a, Matrix>) {
        self.summands.push(Summand::Dense(values));
    }

    pub fn to_matrix(&mut self) -> Matrix {
        let mut matrix = Matrix::zeros(self.size[0], self.size[1]);
        (0..matrix.panel_count()).for_each(|panel| self.fill_panel(panel, matrix.panel_mut(panel)));
        matrix
    }

    /// The panels must be asked for in order.
    pub(super) fn fill_panel(&mut self, panel: usize, sums: &mut [Strip]) {
        for (index, summand) in self.summands.iter_mut().enumerate() {
            summand.add_panel(panel, sums, index == 0);
        }
    }

    fn add_blocks(
        &mut self,
        batches: &[WeightedRows<'a>],
        bit_sums: &mut Vector,
        summand: impl Fn(Block<'a>, &BitMatrix) -> Summand<'a>,
    ) {
        for first in (0..batches.iter().map(|batch| batch.bits.rows()).fold(0, usize::max)).step_by(BLOCK) {
            if self.summands.len() == MAX_SUMMANDS {
                self.summands = vec![Summand::Dense(Cow::Owned(self.to_matrix()))];
            }
            let block = Block { batches: batches.into(), first };
            let by_bit = block.bits().transposed();
            for (sum, words) in bit_sums.iter_mut().zip(by_bit.words().chunks(by_bit.words_per_row())) {
                let of_batch = |batch: usize| {
                    (words[2 * batch].count_ones() + words[2 * batch + 1].count_ones()) as f32 * batches[batch].share
                };
                *sum += if batches.len() == 2 { of_batch(0) + of_batch(1) } else { of_batch(0) };
            }
            self.summands.push(summand(block, &by_bit));
        }
    }
}

impl Summand<'_> {
    /// The first summand replaces whatever `sums` held.
    fn add_panel(&mut self, panel: usize, sums: &mut [Strip], is_first: bool) {
        match self {
            Self::Floats(block, selection) => {
                let mut weighted = [Strip::ZERO; 2 * BLOCK];
                for (slots, batch) in weighted.chunks_mut(BLOCK).zip(&block.batches) {
                    slots
                        .iter_mut()
                        .zip(block.values(batch, panel))
                        .for_each(|(slot, &value)| *slot = value * batch.share);
                }
                selection.sum_rows(&weighted, is_first.then_some(&Strip::ZERO), sums);
            }
            Self::Shorts(block, selection, shorts) => {
                if panel.is_multiple_of(2) {
                    selection.sum_rows(&block.short_values(panel), Some(&Strip::ZERO), shorts);
                }
                add_half(shorts, panel % 2, block.batches[0].share / PROBABILITY_STEPS, sums, is_first);
            }
            Self::Dense(values) if is_first => sums.copy_from_slice(values.panel(panel)),
            Self::Dense(values) => {
                sums.iter_mut()
                    .rev()
                    .zip(values.panel(panel).iter().rev())
                    .for_each(|(sum, &value)| *sum = *sum + value);
            }
        }
    }
}

#[inline(never)]
fn add_half(shorts: &[ShortStrip], half: usize, factor: f32, sums: &mut [Strip], is_first: bool) {
    if is_first {
        sums.iter_mut().zip(shorts).for_each(|(sum, short)| *sum = short.half(half) * factor);
    } else {
        sums.iter_mut().zip(shorts).for_each(|(sum, short)| *sum = *sum + short.half(half) * factor);
    }
}

impl Block<'_> {
    fn bits(&self) -> BitMatrix {
        let mut bits = BitMatrix::zeros(0, self.batches[0].bits.columns());
        for batch in &self.batches {
            let rows = batch.bits.slice(self.first..self.first + BLOCK);
            bits.append(&rows);
            bits.append(&BitMatrix::zeros(BLOCK - rows.rows(), rows.columns()));
        }
        bits
    }

    fn values<'a>(&self, batch: &WeightedRows<'a>, panel: usize) -> &'a [Strip] {
        batch.values.panel(panel).get(self.first..).unwrap_or_default()
    }

    /// The values of two panels of floats, `panel` and the next, as one panel of shorts. A second batch's are negated,
    /// so that one sum gives positive minus negative.
    fn short_values(&self, panel: usize) -> [ShortStrip; 2 * BLOCK] {
        let mut shorts = [Strip::ZERO; 2 * BLOCK];
        for ((slots, batch), sign) in shorts.chunks_mut(BLOCK).zip(&self.batches).zip([1.0, -1.0]) {
            let rounder = Rounder::at(sign * PROBABILITY_STEPS);
            for half in 0..2.min(batch.values.panel_count() - panel) {
                for (slot, value) in slots.iter_mut().zip(self.values(batch, panel + half)) {
                    slot.0.as_chunks_mut().0[half] = rounder.round(value);
                }
            }
        }
        shorts
    }
}

impl Matrix {
    /// Probabilities as [`Products::add_shorts`] sums them: each within 1/1022 of what it was.
    pub(super) fn rounded_for_products(mut self) -> Self {
        let [steps, step, shift] =
            std::hint::black_box([PROBABILITY_STEPS, PROBABILITY_STEPS.recip(), 12_582_912.0].map(f32x4::splat));
        self.strips_mut().iter_mut().for_each(|strip| *strip = strip.map(|p| (p * steps + shift - shift) * step));
        self
    }
}
