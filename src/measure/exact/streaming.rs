//! Exact Pₖ without holding it. Only a distribution over the smaller layer is kept; the larger layer's states pass
//! by in blocks, so 28 + 4 units need no more memory than 16 + 16.

use std::collections::BTreeMap;

use super::layer::{ConditionalLayer, free_energies, log_weights_from};
use super::products::log_mixture;
use super::{Divergences, Enumeration, beyond_rounding};
use crate::kernels::BitMatrix;
use crate::measure::{JobProgress, empirical_entropy, log_sum_exp, mean};
use crate::model::PlainRbm;
use crate::model::plain::softplus;

/// One answer for each of `ks`, which rise from at least 1. The model has at most [`super::MAX_JOINT_UNITS`] units.
pub async fn divergences_at(rbm: &PlainRbm, rows: &BitMatrix, ks: &[u32], progress: &JobProgress) -> Vec<Divergences> {
    let (hidden, visible) = (ConditionalLayer::hidden(rbm), ConditionalLayer::visible(rbm));
    let keeps_hidden = hidden.units() <= visible.units();
    let log_z = Enumeration::begin_listing(rbm, keeps_hidden).list_all(&progress.between(0.0, 0.0)).await.log_z();
    let mut data = BTreeMap::new();
    (0..rows.rows()).for_each(|row| *data.entry(rows.row(row)[0] as usize).or_insert(0.0) += 1.0 / rows.rows() as f64);
    let start =
        Start { rbm, log_z, entropy: empirical_entropy(rows), free_energy: mean(&free_energies(rbm, rows)), data };

    let (trip, mut kept) = if keeps_hidden {
        let (states, logs): (Vec<usize>, Vec<f64>) =
            start.data.iter().map(|(&state, &p)| (state, libm::log(p))).unzip();
        let first = log_mixture(hidden.units(), &logs, |row, inputs| hidden.inputs_at(states[row], inputs));
        (RoundTrip { kept: hidden, passing: visible }, first)
    } else {
        let first = (0..1 << visible.units()).map(|state| libm::log(*start.data.get(&state).unwrap_or(&0.0))).collect();
        (RoundTrip { kept: visible, passing: hidden }, first)
    };

    let (last, mut answers) = (ks[ks.len() - 1], Vec::new());
    for k in 1..=last {
        let mut tally = ks.contains(&k).then(Tally::default);
        let mut next = vec![f64::NEG_INFINITY; kept.len()];
        for block in 0..trip.blocks() {
            let first = block << trip.block_units();
            let passing = trip.out(&kept, first);
            if let Some(tally) = tally.as_mut().filter(|_| keeps_hidden) {
                tally.add(&start, first, &passing);
            }
            if k < last || !keeps_hidden {
                trip.back(&passing, first, &mut next);
            }
            progress.reached((f64::from(k - 1) + (block + 1) as f64 / trip.blocks() as f64) / f64::from(last)).await;
        }
        kept = next;
        if let Some(tally) = tally.as_mut().filter(|_| !keeps_hidden) {
            tally.add(&start, 0, &kept);
        }
        answers.extend(tally.map(|tally| tally.divergences(&start)));
    }
    answers
}

struct RoundTrip {
    kept: ConditionalLayer,
    passing: ConditionalLayer,
}

impl RoundTrip {
    /// A block fits the cache, and takes well under a second.
    fn block_units(&self) -> usize {
        self.passing.units().min(16).min(29 - self.kept.units())
    }

    fn blocks(&self) -> usize {
        1 << (self.passing.units() - self.block_units())
    }

    /// The log-probabilities of the block that begins at state `first`.
    fn out(&self, kept: &[f64], first: usize) -> Vec<f64> {
        let low = self.block_units();
        let mut inputs = vec![0.0; self.passing.units()];
        let with_high_bits = |(state, log): (usize, &f64)| {
            self.passing.inputs_at(state, &mut inputs);
            let against = |unit: usize| if first >> unit & 1 == 1 { -inputs[unit] } else { inputs[unit] };
            log - (low..inputs.len()).map(against).map(softplus).sum::<f64>()
        };
        let log_shares: Vec<f64> = kept.iter().enumerate().map(with_high_bits).collect();
        log_mixture(low, &log_shares, |state, inputs| self.passing.inputs_at(state, inputs))
    }

    /// Adds what that block sends back to the logarithms `kept`.
    fn back(&self, block: &[f64], first: usize, kept: &mut [f64]) {
        let sent = log_mixture(self.kept.units(), block, |state, inputs| self.kept.inputs_at(first + state, inputs));
        kept.iter_mut().zip(sent).for_each(|(log, sent)| *log = log_sum_exp([*log, sent].into_iter()));
    }
}

/// The model, and what is known of P₀.
struct Start<'a> {
    rbm: &'a PlainRbm,
    log_z: f64,
    data: BTreeMap<usize, f64>,
    entropy: f64,
    free_energy: f64,
}

/// Sums over the states of Pₖ seen so far.
#[derive(Default)]
struct Tally {
    entropy: f64,
    free_energy: f64,
    /// −Σ P₀ log Pₖ
    cross_entropy: f64,
}

impl Tally {
    fn add(&mut self, start: &Start, first: usize, logs: &[f64]) {
        for (log, log_weight) in logs.iter().zip(log_weights_from(start.rbm, first, logs.len().ilog2() as usize)) {
            let p = libm::exp(*log);
            self.entropy -= p * log;
            self.free_energy -= p * log_weight;
        }
        for (state, p) in start.data.range(first..first + logs.len()) {
            self.cross_entropy -= p * logs[state - first];
        }
    }

    fn divergences(&self, start: &Start) -> Divergences {
        let free_energy_gap = beyond_rounding(start.free_energy - self.free_energy);
        Divergences {
            kl_data_model: beyond_rounding(start.free_energy + start.log_z - start.entropy).max(0.0),
            kl_data_k: beyond_rounding(self.cross_entropy - start.entropy).max(0.0),
            kl_k_model: beyond_rounding(self.free_energy + start.log_z - self.entropy).max(0.0),
            contrastive_divergence: beyond_rounding(free_energy_gap + self.entropy - start.entropy).max(0.0),
            free_energy_gap,
        }
    }
}
