//! KL(P₀‖Pₖ) where Pₖ cannot be listed.
//!
//! Chains start at the probe's rows. Each one's last hidden state hᶜ gives a whole distribution
//! P(v|hᶜ), and their mean Qₖ is an unbiased estimate of Pₖ. Its logarithm is biased low, so
//! −H(P₀) − mean log Qₖ(row) is an upper bound in expectation, and falls as chains are added.
//!
//! If the chains run away from the data, Pₖ(row) rests on returns so rare that no chain makes one. A second estimate
//! needs no return: Gibbs steps are reversible, so chains that leave the row can meet the others half way.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::{Figure, Quantity, QuantityKind, log_sum_exp, mean};
use crate::kernels::{BitMatrix, Matrix, Random, Vector};
use crate::model::{Conditional, Rbm};
use crate::sample::{Chains, Gibbs};

/// P₀ of a larger set is this many of its rows, evenly spaced.
pub const PROBE_ROWS: usize = 64;

/// The chains fall into this many independent groups, which give the error and the M/8 estimate.
const GROUPS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MixtureEstimate {
    #[serde(flatten)]
    pub quantity: Quantity,
    /// M, the number of chains from each row; 0 if the value is exact.
    pub chains_per_row: usize,
    /// How far the estimate fell between M/8 chains and M. If this is large, the bound is loose.
    pub still_moving: f64,
}

impl MixtureEstimate {
    pub fn exact(value: f64) -> Self {
        Self { quantity: Quantity::exact(value), chains_per_row: 0, still_moving: 0.0 }
    }
}

/// Chain c started at row c mod N of the probe, and has taken k steps.
pub struct ProbeChains<'a> {
    pub rbm: &'a Rbm,
    pub probe: &'a BitMatrix,
    chains: Chains,
    /// Those of each chain's P(v|h). They are most of the work, and two estimates need them.
    log_normalizers: OnceCell<Vec<f64>>,
}

impl<'a> ProbeChains<'a> {
    pub fn run(rbm: &'a Rbm, probe: &'a BitMatrix, k: u32, chains_per_row: usize, random: &mut Random) -> Self {
        let chains = Gibbs::new(rbm, random).run(&Self::starts(probe, chains_per_row), k);
        Self { rbm, probe, chains, log_normalizers: OnceCell::new() }
    }

    pub fn step(&mut self, random: &mut Random) {
        self.chains = Gibbs::new(self.rbm, random).step(&self.chains.visible);
        self.log_normalizers.take();
    }

    pub fn chains(&self) -> &Chains {
        &self.chains
    }

    fn log_normalizers(&self) -> &[f64] {
        self.log_normalizers.get_or_init(|| self.rbm.visible().log_normalizers(&self.chains.hidden))
    }

    /// `chains_per_row` is rounded up to a multiple of eight.
    pub fn starts(probe: &BitMatrix, chains_per_row: usize) -> BitMatrix {
        let count = probe.rows() * chains_per_row.next_multiple_of(GROUPS);
        probe.gather((0..count).map(|chain| chain % probe.rows()))
    }

    pub fn chains_per_row(&self) -> usize {
        self.chains.hidden.rows() / self.probe.rows()
    }

    pub fn kl_data_k(&self) -> MixtureEstimate {
        let group = |group| log_mixture(self.rbm, &self.chains.hidden, self.log_normalizers(), group, self.probe);
        self.estimate(std::array::from_fn(group))
    }

    /// The second estimate. `hidden` is where chains like these stood after j of the k steps. `others` are independent
    /// chains after the other k − j. With v′ one of those from a row, Pₖ(row) is the mean of Pⱼ(v′) · P(row) / P(v′).
    pub fn kl_data_k_meeting(&self, hidden: &BitMatrix, others: &BitMatrix) -> MixtureEstimate {
        let (rows, of_rows) = (self.probe.rows(), self.rbm.free_energies(self.probe));
        let log_normalizers = self.rbm.visible().log_normalizers(hidden);
        let group = |group| {
            let ends = others.slice(chains_of(group, others));
            let log_q = log_mixture(self.rbm, hidden, &log_normalizers, group, &ends);
            let terms: Vec<f64> = log_q.iter().zip(self.rbm.free_energies(&ends)).map(|(q, end)| q + end).collect();
            let log_count = libm::log((terms.len() / rows) as f64);
            let of_row =
                |row: usize| log_sum_exp(terms[row..].iter().step_by(rows).copied()) - log_count - of_rows[row];
            (0..rows).map(of_row).collect()
        };
        self.estimate(std::array::from_fn(group))
    }

    /// `by_group` holds log Qₖ of each row of the probe, from each group of chains alone.
    fn estimate(&self, by_group: [Vec<f64>; GROUPS]) -> MixtureEstimate {
        let entropy = empirical_entropy(self.probe);
        let estimate_from = |included: &dyn Fn(usize) -> bool| {
            let groups = (0..GROUPS).filter(|&group| included(group));
            let log_count = libm::log(groups.clone().count() as f64);
            let log_q = |row: usize| log_sum_exp(groups.clone().map(|group| by_group[group][row])) - log_count;
            -entropy - mean(&(0..self.probe.rows()).map(log_q).collect::<Vec<_>>())
        };
        let value = estimate_from(&|_| true);
        let each_alone: [f64; GROUPS] = std::array::from_fn(|one| estimate_from(&|group| group == one));
        // The jackknife, because one lucky chain often carries a row and a variance formula misses that.
        let each_left_out: [f64; GROUPS] = std::array::from_fn(|one| estimate_from(&|group| group != one));
        let standard_error = Quantity::jackknife_error(&each_left_out);
        MixtureEstimate {
            quantity: Quantity { value, kind: QuantityKind::UpperBound, standard_error },
            chains_per_row: self.chains_per_row(),
            still_moving: mean(&each_alone) - value,
        }
    }

    /// Mean F under P₀ minus mean F under Pₖ.
    pub fn free_energy_gap(&self) -> Quantity {
        let start = mean(&self.rbm.free_energies(self.probe));
        // One chain from each row makes one independent sample of the gap.
        let ends = self.rbm.free_energies(&self.chains.visible);
        Quantity::mean_of(&ends.chunks(self.probe.rows()).map(|ends| start - mean(ends)).collect::<Vec<_>>())
    }

    /// gap + H(Pₖ) − H(P₀), with H(Pₖ) from the final states of the first `scored_per_row` chains of each row.
    /// A state scores too well under a mixture that holds its own chain, and too badly under one that leaves it out.
    pub fn contrastive_divergence(&self, scored_per_row: usize) -> Figure {
        let (hidden, rows, per_row) = (&self.chains.hidden, self.probe.rows(), self.chains_per_row());
        let start = mean(&self.rbm.free_energies(self.probe)) - empirical_entropy(self.probe);
        let log_count = libm::log(hidden.rows() as f64);
        let mean_log_q = |couplings: &Matrix| mean(&couplings.column_log_sum_exps(self.log_normalizers())) - log_count;
        let standing_in = libm::log(per_row as f64 / (per_row - 1) as f64) as f32;
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        // One chain from each row makes one sample of each bound.
        for first in (0..scored_per_row.min(per_row)).map(|sample| sample * rows) {
            let states = self.chains.visible.slice(first..first + rows);
            let mut couplings = couplings_with(self.rbm, &states).inputs(hidden);
            let with_own = mean_log_q(&couplings);
            // Leaving a chain out would give its row too little weight in the mixture, so that row's other chains count
            // for more.
            for chain in 0..hidden.rows() {
                let row = chain % rows;
                let change = if chain == first + row { f32::NEG_INFINITY } else { standing_in };
                couplings.set(chain, row, couplings.get(chain, row) + change);
            }
            let without_own = mean_log_q(&couplings);
            let rest = start - mean(&self.rbm.free_energies(&states));
            lower.push(rest - with_own);
            upper.push(rest - without_own);
        }
        Figure::band(Quantity::mean_of(&lower), Quantity::mean_of(&upper)).never_negative()
    }
}

fn chains_of(group: usize, states: &BitMatrix) -> Range<usize> {
    let size = states.rows() / GROUPS;
    group * size..(group + 1) * size
}

/// For each of `rows`, the log of the mean of P(row|h) over one group of the `hidden` states.
fn log_mixture(rbm: &Rbm, hidden: &BitMatrix, log_normalizers: &[f64], group: usize, rows: &BitMatrix) -> Vec<f64> {
    let chains = chains_of(group, hidden);
    let couplings = couplings_with(rbm, rows).inputs(&hidden.slice(chains.clone()));
    let log_count = libm::log(chains.len() as f64);
    couplings.column_log_sum_exps(&log_normalizers[chains]).into_iter().map(|log_sum| log_sum - log_count).collect()
}

/// log P(v|h) = (hᵀWv + αᵀv) − Σⱼ softplus(input j). For fixed rows v the bracket is linear in h, so it
/// is the input of a layer with one unit per row, and the row-sum kernel scores every pair at once.
fn couplings_with(rbm: &Rbm, rows: &BitMatrix) -> Conditional {
    let hidden = rbm.hidden();
    let without_bias = Conditional { weights: hidden.weights.clone(), bias: Vector::zeros(hidden.units()) };
    Conditional {
        weights: Matrix::transposed(&without_bias.inputs(rows)),
        bias: Vector::from_fn(rows.rows(), |row| rbm.visible().bias_term(rows, row) as f32),
    }
}

/// H(P₀). Rows can repeat, so this is not always log N.
pub fn empirical_entropy(rows: &BitMatrix) -> f64 {
    let mut counts = BTreeMap::new();
    for row in 0..rows.rows() {
        *counts.entry(rows.row(row)).or_insert(0.0) += 1.0;
    }
    counts.values().map(|count| count / rows.rows() as f64).map(|p| -p * libm::log(p)).sum()
}
