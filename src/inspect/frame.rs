//! What slow motion draws: a traced update as seen from one particle, one Gibbs step and one weight.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{
    Chain, Drawable, FOLLOWED, ParticleWeights, Trace, TracedSwaps, UnitFiring, WeightArithmetic, place_of_largest,
};
use crate::settings::Settings;

/// What slow motion points at. A number past the end, such as unit 99 of 16, means the last one.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct TraceFocus {
    pub particle: usize,
    /// Counted from 1.
    pub gibbs: usize,
    pub unit: usize,
    /// If absent, the pixel with the unit's largest gradient.
    pub pixel: Option<usize>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceFrame {
    /// The number of the traced update, counted from 1.
    pub update: f64,
    pub settings: Settings,
    #[tsify(type = "TraceFocus & { pixel: number }")]
    pub focus: TraceFocus,
    /// The followed particles of each phase.
    pub data: Drawable,
    pub fantasy: Drawable,
    /// P(h|v) for the chosen particle of each phase.
    pub data_hidden: UnitFiring,
    pub fantasy_hidden: UnitFiring,
    /// Absent where the method's inner steps are not followed.
    pub gibbs: Option<TracedStep>,
    /// With parallel tempering.
    pub swaps: Option<TracedSwaps>,
    /// With a method that never needs Z.
    pub particle_weights: Option<ParticleWeights>,
    /// The chosen unit's weights, pixel by pixel.
    pub positive: Drawable,
    pub negative: Drawable,
    pub gradient: Drawable,
    pub step: Drawable,
    pub before: Drawable,
    pub after: Drawable,
    pub weight: WeightArithmetic,
}

/// v → P(h|v) → h → P(v|h) → v
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TracedStep {
    pub up: UnitFiring,
    pub down: UnitFiring,
    pub visible: Drawable,
    /// Whether this update started the particle's chain, at a data row.
    pub is_new: bool,
}

impl Trace {
    pub fn frame(&self, wanted: TraceFocus) -> TraceFrame {
        let Self { before, after, record, .. } = self;
        let (hidden, visible) = (self.sampled.hidden(), self.sampled.visible());
        let unit = wanted.unit.min(hidden.units() - 1);
        let gradient = after.gradient().weights.column(unit);
        let steepest = || place_of_largest(gradient.iter().map(|slope| slope.abs()));
        let pixel = wanted.pixel.unwrap_or_else(steepest).min(visible.units() - 1);
        let gibbs = wanted.gibbs.clamp(1, record.settings.k as usize);
        let (data_row, row) = self.rows_of(wanted.particle);
        let (unit_offset, pixel_offsets) = self.offsets(unit);
        let [positive, negative] = record.unit_statistics(unit, unit_offset, &pixel_offsets).map(Drawable);

        let step_of = |chain: &Chain| {
            let (from, up, down) =
                (chain.visible_after(gibbs - 1), &chain.hidden[gibbs - 1], &chain.visible[gibbs - 1]);
            TracedStep {
                up: UnitFiring {
                    uniform: Some(up.uniforms.get(row, unit)),
                    ..UnitFiring::of(hidden, from, &hidden.probabilities(from), row, unit)
                },
                down: UnitFiring {
                    uniform: Some(down.uniforms.get(row, pixel)),
                    ..UnitFiring::of(visible, &up.states, &visible.probabilities(&up.states), row, pixel)
                },
                visible: (&down.states.slice(row..row + 1)).into(),
                is_new: row >= before.persistent_chains.rows(),
            }
        };
        TraceFrame {
            update: after.state().updates as f64,
            settings: record.settings.clone(),
            focus: TraceFocus { particle: wanted.particle.min(self.followed() - 1), gibbs, unit, pixel: Some(pixel) },
            data: (&record.data.visible.slice(0..FOLLOWED)).into(),
            fantasy: (&record.fantasy.visible.slice(0..FOLLOWED)).into(),
            data_hidden: UnitFiring::of(hidden, &record.data.visible, &record.data.p_hidden, data_row, unit),
            fantasy_hidden: UnitFiring::of(hidden, &record.fantasy.visible, &record.fantasy.p_hidden, row, unit),
            gibbs: self.chain.as_ref().map(step_of),
            swaps: record.swaps.as_ref().map(|swaps| TracedSwaps::of(swaps, &after.state().persistent_chains, row)),
            particle_weights: ParticleWeights::of(record, FOLLOWED),
            positive,
            negative,
            gradient: Drawable(gradient),
            step: Drawable(after.state().step.weights.column(unit)),
            before: Drawable(before.rbm.hidden().weights.column(unit)),
            after: Drawable(after.rbm().hidden().weights.column(unit)),
            weight: WeightArithmetic::of(self, unit, pixel),
        }
    }
}
