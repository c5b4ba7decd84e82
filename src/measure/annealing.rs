//! Annealed importance sampling (AIS): log Z from runs that cool slowly from independent units to the RBM.

use super::{JobProgress, Quantity, QuantityKind, log_add, log_sum_exp};
use crate::kernels::{BitMatrix, Random};
use crate::sample::Tempered;

/// Reverse runs that start at the same row. One alone would be too pessimistic.
const RUNS_PER_ROW: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AnnealingSchedule {
    /// Coldness goes from 0 to 1 in this many equal steps.
    pub steps: u32,
    /// At least eight.
    pub runs: usize,
}

impl AnnealingSchedule {
    pub fn shortened(self, times: u32) -> Self {
        Self { steps: self.steps.div_ceil(times), ..self }
    }
}

pub struct Annealing<'a> {
    pub models: Tempered<'a>,
    pub random: &'a mut Random,
}

/// Where the runs ended. They are a weighted sample of the RBM, and their weights add up to an unbiased estimate of Z.
/// So the weights of those that ended in some region add up to its part of Z.
#[derive(Debug, Clone)]
pub struct Runs {
    pub visible: BitMatrix,
    pub log_weights: Vec<f64>,
}

impl Runs {
    /// The log of the weights' sum, which is low in expectation.
    pub fn log_mass(&self) -> f64 {
        log_sum_exp(self.log_weights.iter().copied())
    }

    /// The same with its error, after adding a fixed `rest` that other runs have found.
    pub fn log_mass_with(&self, rest: f64) -> Quantity {
        let (logs, count) = (&self.log_weights, self.log_weights.len() as f64);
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

    pub fn log_z(&self) -> Quantity {
        self.log_mass_with(f64::NEG_INFINITY)
    }

    /// Where the run with the most weight ended.
    pub fn heaviest(&self) -> BitMatrix {
        let by_weight = |&a: &usize, &b: &usize| self.log_weights[a].total_cmp(&self.log_weights[b]);
        self.visible.gather((0..self.visible.rows()).max_by(by_weight))
    }

    /// A run that does not count keeps its place with no weight, since it is still part of the sample.
    pub fn counting(mut self, counts: impl Fn(usize) -> bool) -> Self {
        for (run, log_weight) in self.log_weights.iter_mut().enumerate() {
            *log_weight = if counts(run) { *log_weight } else { f64::NEG_INFINITY };
        }
        self
    }
}

impl Annealing<'_> {
    pub async fn forward(&mut self, schedule: AnnealingSchedule, progress: &JobProgress) -> Runs {
        let starts = self.models.sample_base(schedule.runs, self.random);
        let mut runs = self.walk(starts, schedule.steps, |share| share, progress).await;
        let at_start = self.models.base.log_z() - libm::log(schedule.runs as f64);
        runs.log_weights.iter_mut().for_each(|log_weight| *log_weight += at_start);
        runs
    }

    /// Reverse AIS (RAISE) melts evenly spaced `rows`. Each gives its probability under the annealing process, and so
    /// the log Z that would give it that probability under the RBM. Returns their mean.
    pub async fn reverse(&mut self, rows: &BitMatrix, schedule: AnnealingSchedule, progress: &JobProgress) -> Quantity {
        let groups = schedule.runs / RUNS_PER_ROW;
        let starts = rows.gather((0..groups * RUNS_PER_ROW).map(|run| run / RUNS_PER_ROW * rows.rows() / groups));
        let starts = self.models.step(&self.models.particles(starts), 1.0, self.random).visible;
        let logs = self.walk(starts, schedule.steps, |share| 1.0 - share, progress).await.log_weights;
        let implied = logs.chunks(RUNS_PER_ROW).map(|logs| self.models.base.log_z() - log_mean_exp(logs));
        Quantity::mean_of(&implied.collect::<Vec<_>>())
    }

    /// Each run's weight gains the ratio of the next model to the present one; then the run steps under the next.
    async fn walk(
        &mut self,
        mut visible: BitMatrix,
        steps: u32,
        coldness: fn(f32) -> f32,
        progress: &JobProgress,
    ) -> Runs {
        let mut logs = vec![0.0; visible.rows()];
        for step in 0..steps {
            let [now, next] = [step, step + 1].map(|step| coldness(step as f32 / steps as f32));
            let particles = self.models.particles(visible);
            let [before, after] = [now, next].map(|coldness| self.models.log_weights(&particles, coldness));
            for ((log, before), after) in logs.iter_mut().zip(before).zip(after) {
                *log += after - before;
            }
            visible = self.models.step(&particles, next, self.random).visible;
            progress.reached(f64::from(step + 1) / f64::from(steps)).await;
        }
        Runs { visible, log_weights: logs }
    }
}

fn log_mean_exp(logs: &[f64]) -> f64 {
    log_sum_exp(logs.iter().copied()) - libm::log(logs.len() as f64)
}
