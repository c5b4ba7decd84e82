//! The quantities that compare P₀ with Pₖ, each by the best means that the model's size allows.

use serde::Serialize;
use tsify::Tsify;

use super::exact::{MAX_JOINT_UNITS, MAX_LISTED_UNITS, MAX_LIVE_UNITS, divergences_at, kl_data_1};
use super::{Doubt, Figure, JobProgress, MixtureEstimate, PROBE_ROWS, ProbeChains, Quantity};
use crate::kernels::{BitMatrix, Random};
use crate::model::Rbm;
use crate::sample::Gibbs;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AfterSteps {
    /// The number of block Gibbs steps.
    pub k: u32,
    /// The number of rows in P₀.
    pub probe_rows: usize,
    /// KL(P₀‖Pₖ), in nats.
    pub kl_data_k: MixtureEstimate,
    /// KL(P₀‖P∞) − KL(Pₖ‖P∞), in nats.
    pub contrastive_divergence: Figure,
    /// Mean F under P₀ minus mean F under Pₖ, in nats. Not a divergence.
    pub free_energy_gap: Quantity,
    /// Whether `klDataK` is a loose bound.
    pub doubts: Vec<Doubt>,
}

/// How long an answer may take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effort {
    /// Pₖ is listed up to this many units in both layers together.
    joint_units: usize,
    /// KL(P₀‖P₁) is summed up to this many hidden units.
    hidden_units: usize,
    /// What the chains may cost, in visits to a weight.
    weight_visits: f64,
    /// How many times a chain's final state may be scored under another chain, for H(Pₖ).
    scored_pairs: usize,
}

impl Effort {
    /// Keeps up with a running page.
    pub const LIVE: Self =
        Self { joint_units: MAX_LIVE_UNITS, hidden_units: 16, weight_visits: 5e9, scored_pairs: 1 << 21 };
    pub const FULL: Self = Self {
        joint_units: MAX_JOINT_UNITS,
        hidden_units: MAX_LISTED_UNITS,
        weight_visits: 2e11,
        scored_pairs: 1 << 24,
    };

    pub fn lists_p_k(self, rbm: &Rbm) -> bool {
        rbm.visible().units() + rbm.hidden().units() <= self.joint_units
    }

    /// P₀: every row if Pₖ is listed, and otherwise the probe.
    pub fn data_rows(self, rbm: &Rbm, set: &BitMatrix) -> BitMatrix {
        set.evenly_spaced(if self.lists_p_k(rbm) { set.rows() } else { PROBE_ROWS })
    }

    /// 64, or fewer where they would cost too much.
    fn chains_per_row(self, rbm: &Rbm, k: u32, rows: usize) -> usize {
        let weights = rbm.hidden().units() * rbm.visible().units();
        (self.weight_visits / (weights as f64 * f64::from(k) * rows as f64)).clamp(8.0, 64.0) as usize
    }
}

/// One answer for each of `ks`, which rise from at least 1. The same chains go on from one to the next.
pub async fn after_steps(
    rbm: &Rbm,
    set: &BitMatrix,
    ks: &[u32],
    effort: Effort,
    random: &mut Random,
    progress: &JobProgress,
) -> Vec<AfterSteps> {
    let rows = effort.data_rows(rbm, set);
    if !effort.lists_p_k(rbm) {
        return from_chains(rbm, &rows, ks, effort, random, progress).await;
    }
    let exact = divergences_at(&rbm.into(), &rows, ks, progress).await;
    let answers = ks.iter().zip(exact).map(|(&k, exact)| AfterSteps {
        k,
        probe_rows: rows.rows(),
        kl_data_k: MixtureEstimate::exact(exact.kl_data_k),
        contrastive_divergence: Quantity::exact(exact.contrastive_divergence).into(),
        free_energy_gap: Quantity::exact(exact.free_energy_gap),
        doubts: Vec::new(),
    });
    answers.collect()
}

async fn from_chains(
    rbm: &Rbm,
    probe: &BitMatrix,
    ks: &[u32],
    effort: Effort,
    random: &mut Random,
    progress: &JobProgress,
) -> Vec<AfterSteps> {
    let last = ks[ks.len() - 1];
    let per_row = effort.chains_per_row(rbm, last, probe.rows());
    let mut chains = ProbeChains::run(rbm, probe, 1, per_row, random);
    // For the second estimate: these chains' hidden states half way to each k, and other chains to meet them there.
    let mut half_way = vec![None; last as usize + 1];
    let mut others = ProbeChains::starts(probe, per_row);
    let mut answers = Vec::new();
    for k in 1..=last {
        let progress = progress.between(f64::from(k - 1) / f64::from(last), f64::from(k) / f64::from(last));
        if k > 1 {
            chains.step(random);
        }
        if k % 2 == 0 {
            others = Gibbs::new(rbm, random).step(&others).visible;
        }
        if ks.iter().any(|wanted| wanted.div_ceil(2) == k) {
            half_way[k as usize] = Some(chains.chains().hidden.clone());
        }
        if ks.contains(&k) {
            let mut estimates = vec![if k == 1 && rbm.hidden().units() <= effort.hidden_units {
                MixtureEstimate::exact(kl_data_1(&rbm.into(), probe, &progress).await)
            } else {
                chains.kl_data_k()
            }];
            if let Some(hidden) = half_way[k.div_ceil(2) as usize].as_ref().filter(|_| k > 1) {
                estimates.push(chains.kl_data_k_meeting(hidden, &others));
            }
            // Both are upper bounds, so the lower is the better.
            if estimates.get(1).is_some_and(|second| second.quantity.value < estimates[0].quantity.value) {
                estimates.swap(0, 1);
            }
            let kl_data_k = estimates[0];
            answers.push(AfterSteps {
                k,
                probe_rows: probe.rows(),
                kl_data_k,
                contrastive_divergence: chains
                    .contrastive_divergence(effort.scored_pairs / (probe.rows() * chains.chains().hidden.rows())),
                free_energy_gap: chains.free_energy_gap(),
                doubts: Doubt::about_bound(&kl_data_k, estimates.get(1)).into_iter().collect(),
            });
        }
        progress.reached(1.0).await;
    }
    answers
}
