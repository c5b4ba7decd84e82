//! A run on a small set of patterns, with its exact likelihood and its most probable states.

use serde::Serialize;
use tsify::Tsify;

use super::run::{SmallRun, Task};
use crate::Result;
use crate::data::Dataset;
use crate::kernels::{BitMatrix, Random, Stream};
use crate::learn::Trainer;
use crate::measure::exact::{MAX_LISTED_UNITS, check_reach, free_energies, kl_data_1, log_likelihood};
use crate::measure::{Effort, PROBE_ROWS, Quantity, empirical_entropy, finish, mean, reconstruction_error};
use crate::model::{PlainRbm, Rbm};
use crate::settings::Settings;

const SHOWN_STATES: usize = 32;

#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PatternMark {
    pub update: u32,
    /// Exact, in nats per example.
    pub log_likelihood: f64,
    /// KL(P₀‖P₁), in nats.
    pub kl_data_k: Quantity,
    pub reconstruction_error: Quantity,
}

#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RankedState {
    /// Bit j is unit j.
    pub state: u32,
    /// Exact.
    pub probability: f64,
    pub in_set: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PatternsPicture {
    pub units: usize,
    pub rows: usize,
    /// The rows in P₀ of `klDataK`.
    pub probe_rows: usize,
    /// Rows of the set, evenly spaced.
    pub examples: Vec<u32>,
    pub most_probable: Vec<RankedState>,
    /// The model's probability of all the set's rows together. Exact.
    pub on_set: f64,
    /// −H(P₀): no model's likelihood can pass it.
    pub ceiling: f64,
    /// The last is the model as it stands.
    pub history: Vec<PatternMark>,
}

pub type PatternRun = SmallRun<PatternTask>;

pub struct PatternTask;

impl Task for PatternTask {
    type Mark = PatternMark;
    const MARKS_PER_DOUBLING: u64 = 4;

    fn mark(&self, trainer: &Trainer) -> Result<PatternMark> {
        let (rows, rbm, update) = (&trainer.data().bits, PlainRbm::from(trainer.rbm()), trainer.state().updates);
        let random = &mut Random::new(trainer.settings().seed, Stream::Measure, update);
        Ok(PatternMark {
            update: update as u32,
            log_likelihood: log_likelihood(&rbm, rows)?,
            kl_data_k: Quantity::exact(finish(async |progress| kl_data_1(&rbm, &probe_of(trainer), progress).await)),
            reconstruction_error: reconstruction_error(trainer.rbm(), &rows.evenly_spaced(PROBE_ROWS), random),
        })
    }
}

impl PatternRun {
    /// The rows of `data` all differ.
    pub fn new(data: Dataset, settings: Settings) -> Result<Self> {
        check_reach(data.columns().max(settings.hidden as usize), MAX_LISTED_UNITS)?;
        Self::begin(PatternTask, data, settings)
    }

    pub fn picture(&self) -> Result<PatternsPicture> {
        let (rows, rbm, history) = (&self.trainer.data().bits, self.rbm(), self.history()?);
        // The likelihood has already summed Z, which is the slow part.
        let of_rows = free_energies(&rbm, rows);
        let log_z = -history[history.len() - 1].log_likelihood - mean(&of_rows);
        let probabilities = |energies: Vec<f64>| energies.into_iter().map(|energy| libm::exp(-energy - log_z));
        let (best, members) = (most_probable(self.trainer.rbm()), states_of(rows));
        let ranked = |(state, probability)| RankedState { state, probability, in_set: members.contains(&state) };
        Ok(PatternsPicture {
            units: rows.columns(),
            rows: rows.rows(),
            probe_rows: probe_of(&self.trainer).rows(),
            examples: states_of(&rows.evenly_spaced(SHOWN_STATES)),
            most_probable: states_of(&best)
                .into_iter()
                .zip(probabilities(free_energies(&rbm, &best)))
                .map(ranked)
                .collect(),
            on_set: probabilities(of_rows).sum(),
            ceiling: -empirical_entropy(rows),
            history,
        })
    }
}

/// The rows in P₀.
fn probe_of(trainer: &Trainer) -> BitMatrix {
    Effort::LIVE.data_rows(trainer.rbm(), &trainer.data().bits)
}

fn states_of(rows: &BitMatrix) -> Vec<u32> {
    (0..rows.rows()).map(|row| rows.row(row)[0]).collect()
}

fn rows_of(states: impl ExactSizeIterator<Item = u32>, units: usize) -> BitMatrix {
    let mut rows = BitMatrix::zeros(states.len(), units);
    states.enumerate().for_each(|(row, state)| rows.row_mut(row)[0] = state);
    rows
}

/// Every visible state is ranked, by the float32 kernels: half a million of them in float64 would not keep up.
fn most_probable(rbm: &Rbm) -> BitMatrix {
    const BLOCK: usize = 1024;
    let units = rbm.visible().units();
    let mut best: Vec<(u32, f64)> = Vec::new();
    for first in (0..1u32 << units).step_by(BLOCK) {
        let states = first..(first + BLOCK as u32).min(1 << units);
        for (state, energy) in states.clone().zip(rbm.free_energies(&rows_of(states, units))) {
            if best.get(SHOWN_STATES - 1).is_none_or(|&(_, worst)| energy < worst) {
                best.insert(best.partition_point(|&(_, better)| better <= energy), (state, energy));
                best.truncate(SHOWN_STATES);
            }
        }
    }
    rows_of(best.into_iter().map(|(state, _)| state), units)
}
