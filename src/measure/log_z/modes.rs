//! A search for the model's modes, among the hidden states with the pixels summed out.
//!
//! CD only ever looks near the data, so it can leave narrow, deep modes far away. A sampler almost never falls into one,
//! but a climb that starts from a random hidden state often does.

use crate::kernels::{BitMatrix, Random, Vector};
use crate::measure::{JobProgress, log_add};
use crate::model::Rbm;
use crate::model::plain::softplus;
use crate::sample::Base;

/// A smaller gain, in nats, may be float32 rounding.
const MIN_GAIN: f64 = 1e-3;
/// Climbs end well before this, unless the weights are so large that rounding sends them in circles.
const MAX_SWEEPS: usize = 40;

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

/// The distinct modes that `climbs` climbs reach, the likeliest first. One starts from each of the `pictures`, and the
/// others at random.
pub async fn find_modes(
    rbm: &Rbm,
    pictures: &BitMatrix,
    climbs: usize,
    random: &mut Random,
    progress: &JobProgress,
) -> Vec<Mode> {
    let mut starts = rbm.hidden().sample(pictures, random);
    let others = climbs - starts.rows();
    // From almost all units off to almost all on.
    let is_on = |row: usize, _| random.uniform() < (row as f64 + 0.5) / others as f64;
    starts.append(&BitMatrix::from_fn(others, rbm.hidden().units(), is_on));

    let mut modes: Vec<Mode> = Vec::new();
    for _ in 0..MAX_SWEEPS {
        let before = starts.clone();
        let swept = sweep(rbm, &mut starts, progress, 1.0 - before.rows() as f64 / climbs as f64).await;
        let (stayed, moved): (Vec<_>, Vec<_>) = (0..starts.rows()).partition(|&row| starts.row(row) == before.row(row));
        for mode in stayed.into_iter().map(|row| &swept[row]) {
            if modes.iter().all(|known| known.hidden != mode.hidden) {
                modes.insert(modes.partition_point(|known| known.rough_log_mass >= mode.rough_log_mass), mode.clone());
            }
        }
        if moved.is_empty() {
            break;
        }
        starts = starts.gather(moved);
    }
    modes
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
    let describe = |row| {
        let height = rbm.hidden().bias_term(hidden, row) + totals[row];
        Mode { hidden: hidden.slice(row..row + 1), height, rough_log_mass: height + surroundings[row] }
    };
    (0..hidden.rows()).map(describe).collect()
}
