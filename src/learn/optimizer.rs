//! From gradient to step: step = momentum · last step + rate · (G − decay · W).

use wide::f32x4;

use super::{Gradient, Step};
use crate::kernels::Ascend;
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
            rate: (settings.rate / (1.0 + settings.rate_decay * updates as f64) * Self::unfaded(updates, settings))
                as f32,
            momentum: settings.momentum as f32,
            weight_decay: settings.weight_decay as f32,
        }
    }

    /// The share of the rate that is left: 1 until `fadeFrom`, then a straight line to 0 at `fadeTo`.
    pub fn unfaded(updates: u64, settings: &Settings) -> f64 {
        let (from, to) = (u64::from(settings.fade_from), u64::from(settings.fade_to));
        if to == 0 {
            return 1.0;
        }
        (to.saturating_sub(updates) as f64 / to.saturating_sub(from).max(1) as f64).min(1.0)
    }

    /// Replaces `step` with the new step and takes it. Returns the size of the largest parameter.
    pub fn apply(self, rbm: &mut Rbm, gradient: &Gradient, step: &mut Step) -> f32 {
        let for_biases = Self { weight_decay: 0.0, ..self };
        rbm.edit(|weights, visible_bias, hidden_bias| {
            let largest = [
                self.move_along(weights, &gradient.weights, &mut step.weights),
                for_biases.move_along(visible_bias, &gradient.visible_bias, &mut step.visible_bias),
                for_biases.move_along(hidden_bias, &gradient.hidden_bias, &mut step.hidden_bias),
            ];
            largest.into_iter().fold(0.0, f32::max)
        })
    }

    fn move_along<T: Ascend>(self, parameters: &mut T, gradient: &T, step: &mut T) -> f32 {
        let [rate, momentum, decay] = [self.rate, self.momentum, self.weight_decay].map(f32x4::splat);
        if self.momentum == 0.0 && self.weight_decay == 0.0 {
            return parameters.ascend(gradient, step, |_, gradient, _| gradient * rate);
        }
        parameters
            .ascend(gradient, step, |parameter, gradient, last| last * momentum + (gradient - parameter * decay) * rate)
    }
}
