//! Everything that the Train screen draws, taken from what the last update really used.

use serde::Serialize;
use tsify::Tsify;

use super::convert::{float32_array, uint8_array};
use crate::inspect::ParticleWeights;
use crate::learn::{Phase, Record, Trainer};
use crate::sample::Swaps;
use crate::settings::Settings;

pub const SHOWN_PARTICLES: usize = 64;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    updates: f64,
    examples: f64,
    /// One filter after another.
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    weights: Vec<f32>,
    /// A size that all but the largest 0.5% of the weights stay within.
    weight_scale: f32,
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    visible_bias: Vec<f32>,
    /// Absent before the first update.
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<LastUpdate>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LastUpdate {
    settings: Settings,
    /// The rate after its decay.
    rate: f32,
    data: Particles,
    fantasy: Particles,
    /// P(v|h) from which each shown fantasy particle was drawn.
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    fantasy_probabilities: Vec<f32>,
    /// From `pt`: the share of swaps accepted between each pair of neighbouring temperatures, coldest first.
    swap_rates: Vec<f64>,
    /// With a method that never needs Z.
    particle_weights: Option<ParticleWeights>,
    unit: UnitUpdate,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Particles {
    /// How many the phase had; the arrays hold the first of them.
    count: usize,
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    visible: Vec<u8>,
    /// P(h|v)
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    hidden: Vec<f32>,
}

/// One hidden unit's part of an update, pixel by pixel: positive − negative = gradient.
#[derive(Serialize, Tsify)]
pub struct UnitUpdate {
    index: usize,
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    positive: Vec<f32>,
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    negative: Vec<f32>,
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    gradient: Vec<f32>,
    /// ΔW
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    step: Vec<f32>,
}

impl Snapshot {
    pub fn of(trainer: &Trainer, last: Option<&Record>, unit: usize) -> Self {
        let (state, rbm) = (trainer.state(), trainer.rbm());
        let weights = rbm.weights().to_row_major();
        Self {
            updates: state.updates as f64,
            examples: state.examples as f64,
            weight_scale: typical_extreme(&weights),
            weights,
            visible_bias: rbm.visible().bias.to_vec(),
            last: last.map(|record| LastUpdate {
                settings: record.settings.clone(),
                rate: record.optimizer.rate,
                data: Particles::of(&record.data),
                fantasy: Particles::of(&record.fantasy),
                fantasy_probabilities: record.p_fantasy.to_row_major(),
                swap_rates: record.swaps.as_ref().map(Swaps::rates).unwrap_or_default(),
                particle_weights: ParticleWeights::of(record, SHOWN_PARTICLES),
                unit: UnitUpdate::of(trainer, record, unit.min(rbm.hidden().units() - 1)),
            }),
        }
    }
}

impl Particles {
    fn of(phase: &Phase) -> Self {
        Self {
            count: phase.visible.rows(),
            visible: phase.visible.slice(0..SHOWN_PARTICLES).to_bytes(),
            hidden: phase.p_hidden.first_rows(SHOWN_PARTICLES),
        }
    }
}

impl UnitUpdate {
    fn of(trainer: &Trainer, record: &Record, index: usize) -> Self {
        let state = trainer.state();
        let no_offsets = vec![0.0; state.offsets.visible.len()];
        let (unit_offset, pixel_offsets) = if record.settings.centring {
            (state.offsets.hidden[index], &*state.offsets.visible)
        } else {
            (0.0, &*no_offsets)
        };
        let [positive, negative] = record.unit_statistics(index, unit_offset, pixel_offsets);
        Self {
            index,
            positive,
            negative,
            gradient: trainer.gradient().weights.column(index),
            step: state.step.weights.column(index),
        }
    }
}

/// Scaling colours to the very largest weight would wash out all the others.
fn typical_extreme(values: &[f32]) -> f32 {
    const SAMPLED: usize = 8192;
    // An odd stride does not keep landing on the same columns of an even-sided picture.
    let mut sizes: Vec<f32> = values.iter().step_by((values.len() / SAMPLED) | 1).map(|value| value.abs()).collect();
    let rank = sizes.len() * 199 / 200;
    *sizes.select_nth_unstable_by(rank, f32::total_cmp).1
}
