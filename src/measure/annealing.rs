//! Annealed importance sampling (AIS): log Z from runs that cool slowly from independent pixels to the RBM.

use super::{Kind, Pace, Quantity, log_sum_exp};
use crate::kernels::{BitMatrix, Random};
use crate::sample::Tempered;

/// Reverse runs that start at the same row. One alone would be too pessimistic.
const RUNS_PER_ROW: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Schedule {
    /// Coldness goes from 0 to 1 in this many equal steps.
    pub steps: u32,
    /// At least eight.
    pub runs: usize,
}

pub struct Annealing<'a> {
    pub models: Tempered<'a>,
    pub random: &'a mut Random,
}

impl Annealing<'_> {
    /// log Z, and how many equally weighted runs the estimate is worth. Z itself is unbiased, so log Z is low in
    /// expectation.
    pub async fn forward(&mut self, schedule: Schedule, pace: &Pace) -> (Quantity, f64) {
        let starts = self.models.sample_base(schedule.runs, self.random);
        let logs = self.log_weights(starts, schedule.steps, |share| share, pace).await;
        let without = |run: usize| log_mean_exp(&[&logs[..run], &logs[run + 1..]].concat());
        let log_z = Quantity {
            value: self.models.base_log_z() + log_mean_exp(&logs),
            kind: Kind::Estimate,
            standard_error: Quantity::jackknife_error(&(0..logs.len()).map(without).collect::<Vec<_>>()),
        };
        let total = log_sum_exp(logs.iter().copied());
        let sum_of_squares: f64 = logs.iter().map(|log| libm::exp(2.0 * (log - total))).sum();
        (log_z, (1.0 / sum_of_squares).max(1.0))
    }

    /// Reverse AIS (RAISE) melts evenly spaced `rows`. Each gives its probability under the annealing process, and so
    /// the log Z that would give it that probability under the RBM. Returns their mean.
    pub async fn reverse(&mut self, rows: &BitMatrix, schedule: Schedule, pace: &Pace) -> Quantity {
        let groups = schedule.runs / RUNS_PER_ROW;
        let starts = rows.gather((0..groups * RUNS_PER_ROW).map(|run| run / RUNS_PER_ROW * rows.rows() / groups));
        let starts = self.models.step(&self.models.particles(starts), 1.0, self.random).visible;
        let logs = self.log_weights(starts, schedule.steps, |share| 1.0 - share, pace).await;
        let implied = logs.chunks(RUNS_PER_ROW).map(|logs| self.models.base_log_z() - log_mean_exp(logs));
        Quantity::mean_of(&implied.collect::<Vec<_>>())
    }

    /// Each run's weight gains the ratio of the next model to the present one; then the run steps under the next.
    async fn log_weights(
        &mut self,
        mut visible: BitMatrix,
        steps: u32,
        coldness: fn(f32) -> f32,
        pace: &Pace,
    ) -> Vec<f64> {
        let mut logs = vec![0.0; visible.rows()];
        for step in 0..steps {
            let [now, next] = [step, step + 1].map(|step| coldness(step as f32 / steps as f32));
            let particles = self.models.particles(visible);
            for ((log, now), next) in logs.iter_mut().zip(particles.log_weights(now)).zip(particles.log_weights(next)) {
                *log += next - now;
            }
            visible = self.models.step(&particles, next, self.random).visible;
            pace.reached(f64::from(step + 1) / f64::from(steps)).await;
        }
        logs
    }
}

fn log_mean_exp(logs: &[f64]) -> f64 {
    log_sum_exp(logs.iter().copied()) - libm::log(logs.len() as f64)
}
