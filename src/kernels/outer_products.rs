//! Sums of outer products, which is what the weights' gradient and its centring both are.

use super::row_sum::{Selection, prefetch};
use super::strip::Strip;
use super::{BitMatrix, Matrix, Vector};

/// How many rows of each batch are summed at once. One panel of both batches then fills half of a 32 KiB cache.
const BLOCK: usize = 64;

/// Rows of bits, each paired with the same row of `values`, and all weighted by `share`.
#[derive(Clone, Copy)]
pub struct WeightedRows<'a> {
    pub bits: &'a BitMatrix,
    pub values: &'a Matrix,
    pub share: f32,
}

/// Over all the rows of both batches, sets `products` to Σ share · bits valuesᵀ, and `bit_sums` to Σ share · bits.
pub fn sum_outer_products(batches: [WeightedRows; 2], products: &mut Matrix, bit_sums: &mut Vector) {
    bit_sums.fill(0.0);
    for first in (0..batches[0].bits.rows().max(batches[1].bits.rows())).step_by(BLOCK) {
        add_block(batches, first, products, bit_sums);
    }
}

/// Row j of the products is the sum of the weighted values of those rows in which bit j is on. So once the bits are
/// transposed, this too is a sum of selected rows.
fn add_block(batches: [WeightedRows; 2], first: usize, products: &mut Matrix, bit_sums: &mut Vector) {
    // Each batch takes exactly half of the block, with blank rows where it has run out.
    let mut block = BitMatrix::zeros(0, products.rows());
    for batch in batches {
        let rows = batch.bits.slice(first..first + BLOCK);
        block.append(&rows);
        block.append(&BitMatrix::zeros(BLOCK - rows.rows(), rows.columns()));
    }
    let by_bit = block.transposed();
    for (bit, sum) in bit_sums.iter_mut().enumerate() {
        let count = |half: &[u32]| half.iter().map(|word| word.count_ones()).sum::<u32>() as f32;
        let (in_first, in_second) = by_bit.row(bit).split_at(BLOCK / BitMatrix::UNITS_PER_WORD);
        *sum += count(in_first) * batches[0].share + count(in_second) * batches[1].share;
    }

    let mut selection = Selection::of(&by_bit, products.panel_count());
    let start = (first == 0).then_some(&Strip::ZERO);
    let mut weighted = vec![Strip::ZERO; 2 * BLOCK];
    for panel in 0..products.panel_count() {
        for (half, WeightedRows { values, share, .. }) in weighted.chunks_mut(BLOCK).zip(batches) {
            half.iter_mut()
                .zip(values.panel(panel).iter().skip(first))
                .for_each(|(slot, &value)| *slot = value * share);
        }
        prefetch(products.panel(panel));
        selection.sum_rows(&weighted, start, products.panel_mut(panel));
    }
}

/// The three formulas of `Gradient::centre`, in one pass over the weights' gradient. That has a row for each entry of
/// `g_alpha` and `mu`, and a column for each entry of `g_beta` and `lambda`.
pub fn centre(g_weights: &mut Matrix, g_alpha: &mut Vector, g_beta: &mut Vector, mu: &Vector, lambda: &Vector) {
    let mut centred_alpha = g_alpha.clone();
    for (panel, (lambda, g_beta)) in lambda.strips().iter().zip(g_beta.strips_mut()).enumerate() {
        let mut g_mu = Strip::ZERO;
        let pixels = mu.iter().zip(g_alpha.iter()).zip(centred_alpha.iter_mut());
        for (g, ((&mu, &g_alpha), centred_g_alpha)) in g_weights.panel_mut(panel).iter_mut().zip(pixels) {
            *g = *g - *lambda * g_alpha - *g_beta * mu;
            *centred_g_alpha -= (*g * *lambda).sum();
            g_mu = g_mu + *g * mu;
        }
        *g_beta = *g_beta - g_mu;
    }
    *g_alpha = centred_alpha;
}
