//! The sums behind one unit's state and behind one weight's step.

use serde::Serialize;
use tsify::Tsify;

use super::{Drawable, FOLLOWED, Trace};
use crate::kernels::{BitMatrix, Matrix};
use crate::learn::Phase;
use crate::model::Conditional;
use crate::model::plain::sigmoid;

/// A layer given one particle's other layer, with the arithmetic of one of its units.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct UnitFiring {
    pub given: Drawable,
    /// Of every unit in the layer.
    pub probabilities: Drawable,
    /// The unit's weight from each given unit.
    pub weights: Drawable,
    /// `given` × `weights`
    pub products: Drawable,
    pub given_on: usize,
    pub sum: f32,
    pub bias: f32,
    pub input: f32,
    pub probability: f32,
    /// σ at evenly spaced inputs from −`reach` to `reach`.
    pub curve: Drawable,
    pub reach: f32,
    /// The number that `probability` was compared with, if the unit was sampled.
    pub uniform: Option<f32>,
}

impl UnitFiring {
    /// `all` holds the layer's probabilities for `particles`. One row alone could be summed in another order.
    pub fn of(layer: &Conditional, particles: &BitMatrix, all: &Matrix, row: usize, unit: usize) -> Self {
        let state = particles.slice(row..row + 1);
        let (given, weights) = (Drawable::from(&state), layer.weights.column(unit));
        let products: Drawable = given.0.iter().zip(&weights).map(|(on, weight)| on * weight).collect();
        let input = layer.inputs(&state).get(0, unit);
        let reach = input.abs().ceil().max(6.0);
        Self {
            given,
            weights: Drawable(weights),
            given_on: state.count_on(0),
            sum: products.0.iter().sum(),
            products,
            bias: layer.bias[unit],
            input,
            probability: all.get(row, unit),
            probabilities: (0..all.columns()).map(|other| all.get(row, other)).collect(),
            curve: (-40..=40).map(|place| sigmoid(f64::from(reach) * f64::from(place) / 40.0) as f32).collect(),
            reach,
            uniform: None,
        }
    }
}

/// What the pictures of a unit's update do not hold already, for one of its weights.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WeightArithmetic {
    pub data: PhaseTerms,
    /// Absent where the sum is not a plain mean over particles: with `exact`, with recognition, and with weights.
    pub fantasy: Option<PhaseTerms>,
    /// λ and μ
    pub unit_offset: f32,
    pub pixel_offset: f32,
    /// The rate after its decay.
    pub rate: f32,
    /// ΔW is the sum of these three: rate · G, momentum · last step, and −rate · decay · W.
    pub from_gradient: f32,
    pub from_momentum: f32,
    pub from_decay: f32,
    /// The steps of the biases at the weight's two ends.
    pub visible_bias_step: f32,
    pub hidden_bias_step: f32,
}

/// A phase's statistic is the mean over its particles of `activity` × `pixel`, times their weights if they have any.
#[derive(Debug, Serialize, Tsify)]
pub struct PhaseTerms {
    /// How many particles there are; the arrays hold the first of them.
    pub count: usize,
    /// P(h|v) − λ
    pub activity: Drawable,
    /// v − μ
    pub pixel: Drawable,
    pub weights: Option<Drawable>,
    pub products: Drawable,
}

impl WeightArithmetic {
    pub fn of(trace: &Trace, unit: usize, pixel: usize) -> Self {
        let Trace { before, after, record, .. } = trace;
        let (unit_offset, pixel_offsets) = trace.offsets(unit);
        let pixel_offset = pixel_offsets[pixel];
        let terms = |phase: &Phase| {
            let rows = 0..phase.visible.rows().min(FOLLOWED);
            let activity: Drawable = rows.clone().map(|row| phase.p_hidden.get(row, unit) - unit_offset).collect();
            let pixel: Drawable =
                rows.clone().map(|row| f32::from(phase.visible.get(row, pixel)) - pixel_offset).collect();
            let weights = record.weighting.as_ref().map(|weighting| &weighting.data[..rows.end]);
            let product = |row: usize| activity.0[row] * pixel.0[row] * weights.map_or(1.0, |weights| weights[row]);
            let (products, weights) = (rows.map(product).collect(), weights.map(|weights| Drawable(weights.to_vec())));
            PhaseTerms { count: phase.visible.rows(), activity, pixel, weights, products }
        };
        let (optimizer, step) = (record.optimizer, &after.state().step);
        Self {
            data: terms(&record.data),
            fantasy: (record.exact.is_none() && record.recognition.is_none() && record.weighting.is_none())
                .then(|| terms(&record.fantasy)),
            unit_offset,
            pixel_offset,
            rate: optimizer.rate,
            from_gradient: optimizer.rate * after.gradient().weights.get(pixel, unit),
            from_momentum: optimizer.momentum * before.step.weights.get(pixel, unit),
            from_decay: -optimizer.rate * optimizer.weight_decay * before.rbm.weights().get(unit, pixel),
            visible_bias_step: step.visible_bias[pixel],
            hidden_bias_step: step.hidden_bias[unit],
        }
    }
}
