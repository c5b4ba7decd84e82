//! What annealing leaves behind: runs with weights.

use serde::{Deserialize, Serialize};

use crate::kernels::BitMatrix;
use crate::measure::{Quantity, QuantityKind, log_add, log_sum_exp, variance};

/// Cooled runs are a weighted sample of the RBM, and their mean weight is an unbiased estimate of Z. So the weights of
/// those that ended in some region give its part of Z. The mean weight of melted runs estimates 1 / Z.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Runs {
    /// Where each ended.
    pub visible: BitMatrix,
    pub log_weights: Vec<f64>,
    /// For each run, its log-weight at each of the schedule's marks, in the order in which it passed them.
    pub traces: Vec<Vec<f32>>,
    /// The first few runs at each mark, if they were asked for.
    pub pictures: Vec<BitMatrix>,
}

impl Runs {
    /// One group after another, of which there must be one. The pictures are those of the first.
    pub fn joined(groups: impl IntoIterator<Item = Self>) -> Self {
        let join = |mut all: Self, group: Self| {
            all.visible.append(&group.visible);
            all.log_weights.extend(group.log_weights);
            all.traces.extend(group.traces);
            all
        };
        groups.into_iter().reduce(join).expect("there is a group of runs")
    }

    pub fn count(&self) -> usize {
        self.log_weights.len()
    }

    /// Each run's share of all the weight.
    pub fn shares(&self) -> Vec<f64> {
        let total = log_sum_exp(self.log_weights.iter().copied());
        self.log_weights.iter().map(|log_weight| libm::exp(log_weight - total)).collect()
    }

    /// So many of the runs' ends, each as often as its weight deserves: an unweighted sample.
    pub fn resampled(&self, count: usize) -> BitMatrix {
        let mut reached = self.shares();
        (1..reached.len()).for_each(|run| reached[run] += reached[run - 1]);
        let run_at = |draw: usize| reached.partition_point(|&share| share < (draw as f64 + 0.5) / count as f64);
        self.visible.gather((0..count).map(|draw| run_at(draw).min(self.count() - 1)))
    }

    /// The log of each run's part of the mean weight.
    pub fn log_parts(&self) -> Vec<f64> {
        let log_count = libm::log(self.count() as f64);
        self.log_weights.iter().map(|log_weight| log_weight - log_count).collect()
    }

    /// The log of the mean weight, which is low in expectation.
    pub fn log_mass(&self) -> f64 {
        log_sum_exp(self.log_parts().into_iter())
    }

    /// The same with its error, after adding a fixed `rest` that other runs have found.
    pub fn log_mass_with(&self, rest: f64) -> Quantity {
        let (logs, count) = (self.log_parts(), self.count() as f64);
        let without = |run: usize| {
            let others = log_sum_exp(logs[..run].iter().chain(&logs[run + 1..]).copied());
            log_add(rest, others + libm::log(count / (count - 1.0)))
        };
        Quantity {
            value: log_add(rest, self.log_mass()),
            kind: QuantityKind::Estimate,
            standard_error: Quantity::jackknife_error(&(0..logs.len()).map(without).collect::<Vec<_>>()),
        }
    }

    /// For cooled runs.
    pub fn log_z(&self) -> Quantity {
        self.log_mass_with(f64::NEG_INFINITY)
    }

    /// For melted runs.
    pub fn log_z_by_melting(&self) -> Quantity {
        let inverse = self.log_z();
        Quantity { value: -inverse.value, ..inverse }
    }

    /// Of what the runs' log-weights gained between two marks.
    pub fn variance_between(&self, from: usize, to: usize) -> f64 {
        variance(&self.traces.iter().map(|trace| f64::from(trace[to] - trace[from])).collect::<Vec<_>>())
    }

    /// Where the run with the most weight ended.
    pub fn heaviest(&self) -> BitMatrix {
        let by_weight = |&a: &usize, &b: &usize| self.log_weights[a].total_cmp(&self.log_weights[b]);
        self.visible.gather((0..self.visible.rows()).max_by(by_weight))
    }

    /// A run that does not count keeps its place with no weight, since it is still part of the sample.
    pub fn counting(&self, counts: impl Fn(usize) -> bool) -> Self {
        let weigh = |(run, &log_weight)| if counts(run) { log_weight } else { f64::NEG_INFINITY };
        let log_weights = self.log_weights.iter().enumerate().map(weigh).collect();
        Self { visible: self.visible.clone(), log_weights, traces: Vec::new(), pictures: Vec::new() }
    }
}

/// How many equally weighted runs these are worth.
pub fn effective_runs(log_weights: &[f64]) -> f64 {
    let total = log_sum_exp(log_weights.iter().copied());
    (1.0 / log_weights.iter().map(|log| libm::exp(2.0 * (log - total))).sum::<f64>()).max(1.0)
}
