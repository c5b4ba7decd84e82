//! A search for the model's modes, among the hidden states with the pixels summed out.
//!
//! CD only ever looks near the data, so it can leave narrow, deep modes far away. A sampler almost never falls into one,
//! but a climb that starts from a random hidden state often does.

use crate::kernels::{BitMatrix, Random, Vector};
use crate::measure::{JobProgress, log_add};
use crate::model::Rbm;
use crate::model::plain::softplus;
use crate::sample::{Base, Tempered};

/// A smaller gain, in nats, may be float32 rounding.
const MIN_GAIN: f64 = 1e-3;
/// Climbs end well before this, unless the weights are so large that rounding sends them in circles.
const MAX_SWEEPS: usize = 40;

/// Each batch of quenches gives one start.
const QUENCH_BATCHES: usize = 32;
const QUENCH_BATCH: usize = 16;
const QUENCH_STEPS: usize = 80;
const FIRST_COLDNESS: f32 = 0.6;

/// A hidden state that no single flip makes more probable.
#[derive(Debug, Clone)]
pub struct Mode {
    /// One row.
    pub hidden: BitMatrix,
    /// −F(h): the log of this one state's part of Z.
    pub height: f64,
    /// The same for the states around it too, if flips were independent. It only serves to rank the modes.
    rough_log_mass: f64,
}

impl Mode {
    /// Independent units that are close to the RBM inside this mode.
    pub fn base(&self, rbm: &Rbm) -> Base {
        const HIDDEN_LOG_ODDS: f32 = 4.0;
        let towards_mode = |unit| if self.hidden.get(0, unit) { HIDDEN_LOG_ODDS } else { -HIDDEN_LOG_ODDS };
        Base {
            visible: Vector::from(&rbm.visible().inputs(&self.hidden).to_row_major()[..]),
            hidden: Vector::from_fn(self.hidden.columns(), towards_mode),
        }
    }

    /// log Z is certainly no lower than this, since it adds up distinct terms of Z.
    pub fn floor(modes: &[Self]) -> f64 {
        modes.iter().map(|mode| mode.height).fold(f64::NEG_INFINITY, log_add)
    }
}

/// Hidden states from which to climb: one for each of the `pictures`, and random ones up to `count` in all.
pub fn scattered_starts(rbm: &Rbm, pictures: &BitMatrix, count: usize, random: &mut Random) -> BitMatrix {
    let mut starts = rbm.hidden().sample(pictures, random);
    starts.append(&random_hidden(rbm, count - starts.rows(), random));
    starts
}

/// From almost all units off to almost all on.
fn random_hidden(rbm: &Rbm, rows: usize, random: &mut Random) -> BitMatrix {
    BitMatrix::from_fn(rows, rbm.hidden().units(), |row, _| random.uniform() < (row as f64 + 0.5) / rows as f64)
}

/// More states from which to climb: the highest ends of many quenches. A quench is a short Gibbs chain from a random state
/// that begins warm and cools to the model. It costs less than a climb and steps over small hills, so it finds modes that
/// one climb in thousands would.
pub async fn quenched_starts(rbm: &Rbm, random: &mut Random, progress: &JobProgress) -> BitMatrix {
    let (visible_units, hidden_units) = (rbm.visible().units(), rbm.hidden().units());
    let models =
        Tempered { rbm, base: &Base { visible: Vector::zeros(visible_units), hidden: Vector::zeros(hidden_units) } };
    let (mut ends, steps) = (BitMatrix::zeros(0, hidden_units), QUENCH_BATCHES * QUENCH_STEPS);
    for batch in 0..QUENCH_BATCHES {
        let mut hidden = random_hidden(rbm, QUENCH_BATCH, random);
        for step in 0..QUENCH_STEPS {
            let coldness = FIRST_COLDNESS + (1.0 - FIRST_COLDNESS) * (step + 1) as f32 / QUENCH_STEPS as f32;
            let particles = models.particles(models.sample_visible(&hidden, coldness, random));
            hidden = models.sample_hidden(&particles, coldness, random);
            progress.reached((batch * QUENCH_STEPS + step) as f64 / steps as f64).await;
        }
        let heights = heights(rbm, &hidden, &rbm.visible().log_normalizers(&hidden));
        ends.append(&hidden.gather((0..QUENCH_BATCH).max_by(|&a, &b| heights[a].total_cmp(&heights[b]))));
    }
    ends
}

/// Climbs from each of the `starts`, and adds any new mode to `modes`, which has the likeliest first.
pub async fn climb(rbm: &Rbm, mut starts: BitMatrix, modes: &mut Vec<Mode>, progress: &JobProgress) {
    let climbs = starts.rows();
    for _ in 0..MAX_SWEEPS {
        if starts.rows() == 0 {
            break;
        }
        let before = starts.clone();
        let swept = sweep(rbm, &mut starts, progress, 1.0 - before.rows() as f64 / climbs as f64).await;
        let (stayed, moved): (Vec<_>, Vec<_>) = (0..starts.rows()).partition(|&row| starts.row(row) == before.row(row));
        for mode in stayed.into_iter().map(|row| &swept[row]) {
            if modes.iter().all(|known| known.hidden != mode.hidden) {
                modes.insert(modes.partition_point(|known| known.rough_log_mass >= mode.rough_log_mass), mode.clone());
            }
        }
        starts = starts.gather(moved);
    }
}

/// Offers each hidden unit of each row one flip, which is kept if it raises −F(h). A row that kept none is a mode.
async fn sweep(rbm: &Rbm, hidden: &mut BitMatrix, progress: &JobProgress, share_done: f64) -> Vec<Mode> {
    let (visible, bias) = (rbm.visible(), &rbm.hidden().bias);
    let (mut inputs, mut totals) = (visible.inputs(hidden), visible.log_normalizers(hidden));
    let mut surroundings = vec![0.0; hidden.rows()];
    for unit in 0..hidden.columns() {
        let flips: Vec<f32> = (0..hidden.rows()).map(|row| if hidden.get(row, unit) { -1.0 } else { 1.0 }).collect();
        for (row, total) in inputs.softplus_totals_after_flip(&visible.weights, unit, &flips).into_iter().enumerate() {
            let gain = f64::from(flips[row] * bias[unit]) + total - totals[row];
            surroundings[row] += softplus(gain);
            if gain > MIN_GAIN {
                hidden.set(row, unit, flips[row] > 0.0);
                inputs.add_scaled_row(row, flips[row], &visible.weights, unit);
                totals[row] = total;
            }
        }
        progress.reached(share_done).await;
    }
    let describe = |(row, height): (usize, f64)| Mode {
        hidden: hidden.slice(row..row + 1),
        height,
        rough_log_mass: height + surroundings[row],
    };
    heights(rbm, hidden, &totals).into_iter().enumerate().map(describe).collect()
}

/// −F(h) of each row, given the logs of its sum over the pixels.
fn heights(rbm: &Rbm, hidden: &BitMatrix, totals: &[f64]) -> Vec<f64> {
    totals.iter().enumerate().map(|(row, total)| rbm.hidden().bias_term(hidden, row) + total).collect()
}
