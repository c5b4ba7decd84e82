//! From gradient to step: step = momentum · last step + rate · (G − decay · W).

use wide::f32x4;

use super::Gradient;
use crate::kernels::Strip;
use crate::model::Rbm;
use crate::settings::Settings;

/// The coefficients of one update.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Optimizer {
    pub rate: f32,
    pub momentum: f32,
    pub weight_decay: f32,
}

impl Optimizer {
    pub fn after(updates: u64, settings: &Settings) -> Self {
        Self {
            rate: (settings.rate / (1.0 + settings.rate_decay * updates as f64) * unfaded(updates, settings)) as f32,
            momentum: settings.momentum as f32,
            weight_decay: settings.weight_decay as f32,
        }
    }

    /// Replaces `step` with the new step and takes it. Returns the size of the largest parameter.
    pub fn apply(self, rbm: &mut Rbm, gradient: &Gradient, step: &mut Gradient) -> f32 {
        let for_biases = Self { weight_decay: 0.0, ..self };
        rbm.edit(|weights, visible_bias, hidden_bias| {
            let largest = [
                self.ascend(weights.strips_mut(), gradient.weights.strips(), step.weights.strips_mut()),
                for_biases.ascend(
                    visible_bias.strips_mut(),
                    gradient.visible_bias.strips(),
                    step.visible_bias.strips_mut(),
                ),
                for_biases.ascend(
                    hidden_bias.strips_mut(),
                    gradient.hidden_bias.strips(),
                    step.hidden_bias.strips_mut(),
                ),
            ];
            largest.into_iter().fold(0.0, f32::max)
        })
    }

    fn ascend(self, parameters: &mut [Strip], gradient: &[Strip], step: &mut [Strip]) -> f32 {
        let mut largest = f32x4::ZERO;
        for ((parameter, gradient), step) in parameters.iter_mut().zip(gradient).zip(step) {
            for ((parameter, &gradient), step) in parameter.0.iter_mut().zip(&gradient.0).zip(&mut step.0) {
                *step = *step * self.momentum + (gradient - *parameter * self.weight_decay) * self.rate;
                *parameter += *step;
                largest = largest.fast_max(parameter.abs());
            }
        }
        largest.to_array().into_iter().fold(0.0, f32::max)
    }
}

/// The share of the rate that is left: 1 until `fadeFrom`, then a straight line to 0 at `fadeTo`.
fn unfaded(updates: u64, settings: &Settings) -> f64 {
    let (from, to) = (u64::from(settings.fade_from), u64::from(settings.fade_to));
    if to == 0 {
        return 1.0;
    }
    (to.saturating_sub(updates) as f64 / to.saturating_sub(from).max(1) as f64).min(1.0)
}
