//! Pₖ from k = 0 to equilibrium, for chains that start at the data and at noise.

use serde::Serialize;
use tsify::Tsify;

use super::LineRun;
use super::line::{by_bin, codes, distribution_of, point_mass, total_variation};
use crate::Result;
use crate::measure::exact::{Divergences, SmallModel};
use crate::model::plain::add_scaled;

/// The values of k that are shown. Past 1 each is the sum of the one before and an earlier one.
pub const LADDER: [u32; 20] = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000];

/// A chain counts as mixed once its total variation from P∞ is below this.
pub const MIXED: f64 = 0.02;

/// Row b is where a chain from bin b is after some number of steps.
pub type Transition = Vec<Vec<f64>>;

/// Σ `shares`[b] · `rows`[b]
pub fn mix(shares: &[f64], rows: &[Vec<f64>]) -> Vec<f64> {
    let mut sum = vec![0.0; rows[0].len()];
    shares.iter().zip(rows).for_each(|(&share, row)| add_scaled(&mut sum, share, row));
    sum
}

/// One transition for each k of [`LADDER`]: a few matrix products in place of a thousand steps.
pub fn transitions(model: &SmallModel, bins: usize) -> Vec<Transition> {
    let after =
        |k| (0..bins).map(|bin| by_bin(&model.after_steps(&point_mass(bin, bins), k).probabilities())).collect();
    let mut powers: Vec<Transition> = vec![after(0), after(1)];
    for rung in 2..LADDER.len() {
        let rest = LADDER.partition_point(|&k| k < LADDER[rung] - LADDER[rung - 1]);
        powers.push(powers[rung - 1].iter().map(|row| mix(row, &powers[rest])).collect());
    }
    powers
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Walk {
    /// Pₖ by bin, for each k of the ladder and then for k = ∞.
    pub distributions: Vec<Vec<f64>>,
    /// The total variation of each from P∞.
    pub distances: Vec<f64>,
    /// The first k at which the chain has mixed. Absent if that is past the ladder's end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mixing_time: Option<u32>,
}

/// Everything here is exact.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StepsPicture {
    pub codes: Vec<usize>,
    pub ladder: Vec<u32>,
    pub mixed: f64,
    pub from_data: Walk,
    pub from_noise: Walk,
    /// One for each distribution of `fromData`.
    pub divergences: Vec<Divergences>,
}

pub fn picture(run: &LineRun) -> Result<StepsPicture> {
    let (model, data, bins) = (run.model()?, run.data(), run.bins());
    let (powers, equilibrium) = (transitions(&model, bins), by_bin(&model.equilibrium().probabilities()));
    let walk = |start: &[f64]| {
        let mut distributions: Vec<_> = powers.iter().map(|power| mix(start, power)).collect();
        distributions.push(equilibrium.clone());
        let distances: Vec<_> = distributions.iter().map(|p_k| total_variation(p_k, &equilibrium)).collect();
        // Total variation never rises, so only the steps from the last unmixed rung need walking.
        let last_unmixed = distances.partition_point(|&distance| distance >= MIXED).saturating_sub(1);
        let mut p_k = distributions[last_unmixed].clone();
        let mixing_time = (LADDER[last_unmixed]..=LADDER[LADDER.len() - 1]).find(|_| {
            let has_mixed = total_variation(&p_k, &equilibrium) < MIXED;
            p_k = mix(&p_k, &powers[1]);
            has_mixed
        });
        Walk { distributions, distances, mixing_time }
    };
    let from_data = walk(&run.task.sample);
    Ok(StepsPicture {
        codes: codes(bins),
        ladder: LADDER.into(),
        mixed: MIXED,
        divergences: from_data
            .distributions
            .iter()
            .map(|p_k| model.divergences(&data, &distribution_of(p_k)))
            .collect(),
        from_noise: walk(&vec![1.0 / bins as f64; bins]),
        from_data,
    })
}
