//! The two phases of the update that comes next, bin by bin.

use std::f64::consts::LN_10;

use serde::Serialize;
use tsify::Tsify;

use super::line::{bins_of, by_bin, code_of, codes, histogram};
use super::line_run::{LineMark, LineRun};
use crate::Result;
use crate::inspect::Trace;
use crate::learn::{FantasyWeights, Record, Weighting};
use crate::measure::exact::{SmallModel, state_units};
use crate::measure::largest;

/// Lists go by bin. All is exact, given the particles that the next update will really use.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhasesPicture {
    pub codes: Vec<usize>,
    pub truth: Vec<f64>,
    pub sample: Vec<f64>,
    pub model: Vec<f64>,
    /// The share of the fantasy particles in each bin, times their weights if they have any. For the exact method, the
    /// model itself.
    pub fantasy: Vec<f64>,
    /// The same for the data: the sample itself, unless its rows have weights.
    pub data: Vec<f64>,
    /// The change in log P̂ at each bin that its own data samples make, in nats.
    pub up: Vec<f64>,
    /// The same for its own fantasy particles.
    pub down: Vec<f64>,
    /// P̂ = exp(−F), in units of 10 to the power `exponent`, because P̂ itself can overflow.
    pub unnormalized: Vec<f64>,
    /// Z, in the same units.
    pub area: f64,
    pub exponent: f64,
    pub log_z: f64,
    /// The change in log Z that each half of the next update would make alone.
    pub log_z_by_positive: f64,
    pub log_z_by_negative: f64,
    pub log_likelihood: f64,
    pub history: Vec<LineMark>,
}

pub fn picture(run: &LineRun) -> Result<PhasesPicture> {
    let (rbm, model) = (run.rbm(), run.model()?);
    let probabilities = by_bin(&model.equilibrium().probabilities());
    let trace = Trace::of_next_update(&run.trainer)?;
    let next = &trace.record;
    let [data, fantasy] = match (&next.exact, &next.weighting) {
        (Some(_), _) => [run.task.sample.clone(), probabilities.clone()],
        (_, Some(weighting)) => weights_by_bin(next, weighting, run.bins()),
        _ => [run.task.sample.clone(), histogram(&bins_of(&next.fantasy.visible), run.bins())],
    };
    let pushes = |shares: &[f64], sign: f64| {
        let push = |(bin, share): (usize, &f64)| {
            let (units, mut pushed) = ([state_units(code_of(bin), rbm.visible_bias.len())], rbm.clone());
            pushed.learn(&units, &[], sign * share * f64::from(next.optimizer.rate));
            rbm.free_energy(&units[0]) - pushed.free_energy(&units[0])
        };
        shares.iter().enumerate().map(push).collect()
    };
    let log_z = model.log_z();
    let [by_positive, by_negative] =
        trace.after_each_push().map(|pushed| SmallModel::new(&(&pushed).into()).map(|after| after.log_z() - log_z));
    let log_heights: Vec<_> = by_bin(model.free_energies()).iter().map(|energy| -energy).collect();
    let exponent = (largest(log_heights.iter().copied()) / LN_10).floor();
    let scaled = |log: f64| libm::exp(log - exponent * LN_10);
    Ok(PhasesPicture {
        codes: codes(run.bins()),
        truth: run.task.truth.clone(),
        sample: run.task.sample.clone(),
        up: pushes(&data, 1.0),
        down: pushes(&fantasy, -1.0),
        model: probabilities,
        data,
        fantasy,
        unnormalized: log_heights.into_iter().map(scaled).collect(),
        area: scaled(log_z),
        exponent,
        log_z,
        log_z_by_positive: by_positive?,
        log_z_by_negative: by_negative?,
        log_likelihood: model.log_likelihood(&run.data()),
        history: run.history()?,
    })
}

/// The weight that each phase has in each bin, for one row of the batch.
fn weights_by_bin(record: &Record, weighting: &Weighting, bins: usize) -> [Vec<f64>; 2] {
    let (batch, rows) = (&record.data.visible, weighting.data.len());
    let mut by_state = [vec![0.0; bins], vec![0.0; bins]];
    let mut add =
        |phase: usize, state: u32, weight: f32| by_state[phase][state as usize] += f64::from(weight) / rows as f64;
    for row in 0..rows {
        let state = batch.row(row)[0];
        add(0, state, weighting.data[row]);
        match &weighting.fantasy {
            FantasyWeights::Flips(weights) => {
                (0..batch.columns()).for_each(|unit| add(1, state ^ 1 << unit, weights.get(row, unit)));
            }
            FantasyWeights::Noise { weights, .. } => add(1, record.fantasy.visible.row(row)[0], weights[row]),
        }
    }
    by_state.map(|weights| by_bin(&weights))
}
