//! Exact KL(P₀‖P₁), which needs only the hidden layer's states listed.

use super::Enumeration;
use super::layer::{ConditionalLayer, subset_sums};
use super::products::{SMALLEST_TRUSTED, log_mixture};
use super::scaled::Scaled;
use crate::kernels::BitMatrix;
use crate::measure::{JobProgress, empirical_entropy, log_sum_exp, mean};
use crate::model::PlainRbm;
use crate::model::plain::dot;

/// KL(P₀‖P₁) for any number of visible units and at most [`super::MAX_LISTED_UNITS`] hidden ones:
/// P₁(v) = Σₕ P(v|h) · mean over rows of P(h|row).
pub async fn kl_data_1(rbm: &PlainRbm, rows: &BitMatrix, progress: &JobProgress) -> f64 {
    let [for_listing, for_rows] = progress.split([1.0, 1.0]);
    let hidden = ConditionalLayer::hidden(rbm);
    let inputs: Vec<_> = (0..rows.rows()).map(|row| hidden.inputs_of_row(rows, row)).collect();
    let log_shares = vec![-libm::log(rows.rows() as f64); rows.rows()];
    // log P(v|h) = αᵀv + hᵀ(Wv + β) − the log-weight of h, and only the middle term depends on both.
    let mut offsets = log_mixture(hidden.units(), &log_shares, |row, slots| slots.copy_from_slice(&inputs[row]));
    let listed = Enumeration::begin_listing(rbm, true).list_all(&for_listing).await;
    offsets.iter_mut().zip(listed.log_weights()).for_each(|(offset, log_weight)| *offset -= log_weight);
    let offsets = HiddenOffsets::new(offsets);
    let mut log_p_1 = Vec::new();
    for (row, inputs) in inputs.iter().enumerate() {
        let mut bias_term = 0.0;
        rows.for_each_on(row, |unit| bias_term += rbm.visible_bias[unit]);
        log_p_1.push(bias_term + offsets.log_sum_with(inputs));
        for_rows.reached(row as f64 / rows.rows() as f64).await;
    }
    (-empirical_entropy(rows) - mean(&log_p_1)).max(0.0)
}

/// A number for each hidden state, in blocks that share their high bits. Their exponentials are taken once, for all rows.
struct HiddenOffsets {
    low_units: usize,
    logs: Vec<f64>,
    blocks: Vec<Scaled>,
}

impl HiddenOffsets {
    fn new(logs: Vec<f64>) -> Self {
        let low_units = logs.len().ilog2().div_ceil(2) as usize;
        Self { low_units, blocks: logs.chunks(1 << low_units).map(Scaled::of).collect(), logs }
    }

    /// log Σₕ exp(h's offset + h · `inputs`)
    fn log_sum_with(&self, inputs: &[f64]) -> f64 {
        let (low, high) = inputs.split_at(self.low_units);
        let [low, high] = [low, high].map(|inputs| subset_sums(0.0, inputs.iter().copied()));
        let scaled = Scaled::of(&low);
        let of_block = |(block, logs): (&Scaled, &[f64])| match dot(&block.exponentials, &scaled.exponentials) {
            sum if sum > SMALLEST_TRUSTED => libm::log(sum) + block.largest + scaled.largest,
            _ => log_sum_exp(logs.iter().zip(&low).map(|(offset, input)| offset + input)),
        };
        let blocks: Vec<f64> = self.blocks.iter().zip(self.logs.chunks(low.len())).map(of_block).collect();
        log_sum_exp(blocks.iter().zip(&high).map(|(block, input)| block + input))
    }
}
