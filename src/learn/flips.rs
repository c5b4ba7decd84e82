//! Pseudo-likelihood, ratio matching and minimum probability flow. Their fantasies are the batch's one-unit
//! neighbours, all of them, and each row pushes up as hard as its neighbours together push down.

use super::weighting::weighted_statistics;
use super::{FantasyWeights, Weighting};
use crate::kernels::{BitMatrix, FlipSums, Flips, Matrix};
use crate::model::{FlipLoss, Rbm};

/// Also gives each row's heaviest neighbour, to be looked at.
pub fn weigh_flips(loss: FlipLoss, rbm: &Rbm, data: &BitMatrix) -> (BitMatrix, Weighting) {
    let inputs = rbm.hidden().inputs(data);
    let flips = Flips::of(data, &rbm.hidden().weights, &inputs);
    let mut flip_weights = flips.ratios(rbm.visible_bias());

    let (mut heaviest, mut totals) = (data.clone(), vec![0.0; data.rows()]);
    // Σ weight × (neighbour − row), for each unit
    let mut changes = vec![0.0; data.columns()];
    for (row, total) in totals.iter_mut().enumerate() {
        let mut top = (0, 0.0);
        for (unit, change) in changes.iter_mut().enumerate() {
            let weight = weight_of(loss, flip_weights.get(row, unit));
            flip_weights.set(row, unit, weight);
            *total += weight;
            *change += if data.get(row, unit) { -weight } else { weight };
            top = if weight > top.1 { (unit, weight) } else { top };
        }
        heaviest.set(row, top.0, !data.get(row, top.0));
    }

    // A neighbour is its row in every unit but one. So the neighbours' statistics are those of the rows, paired with
    // the neighbours' hidden activity, plus a correction for the unit that flips.
    let FlipSums { by_row, by_unit } = flips.weighted_hidden(&flip_weights);
    let (mut negative, share) = (weighted_statistics(data, &by_row, &totals), 1.0 / data.rows() as f32);
    negative.weights.add_scaled(share, &by_unit);
    negative.visible_bias.iter_mut().zip(changes).for_each(|(mean, change)| *mean += share * change);

    let hidden: Matrix = inputs.sigmoid().with_rows_scaled(&totals);
    let positive = weighted_statistics(data, &hidden, &totals);
    let (fantasy, even_weight) = (FantasyWeights::Flips(flip_weights), weight_of(loss, 1.0));
    (heaviest, Weighting { data: totals, fantasy, even_weight, positive, negative })
}

/// [`FlipLoss::weight`], from the exponential of the gain. It then needs no exponential or logarithm of its own.
#[inline(always)]
fn weight_of(loss: FlipLoss, ratio: f32) -> f32 {
    const MAX_FLOW: f32 = 148.413_16; // e⁵
    // Far smaller numbers would make every sum that they enter very slow.
    const NEGLIGIBLE: f32 = 1e-18;
    let (chance, other_chance) = (ratio / (1.0 + ratio), 1.0 / (1.0 + ratio));
    let weight = match loss {
        FlipLoss::PseudoLikelihood => chance,
        FlipLoss::RatioMatching => 2.0 * chance * chance * other_chance,
        FlipLoss::ProbabilityFlow => ratio.sqrt().min(MAX_FLOW) / 2.0,
    };
    if weight < NEGLIGIBLE { 0.0 } else { weight }
}
