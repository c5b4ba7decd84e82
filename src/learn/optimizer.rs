//! From gradient to step: step = momentum · last step + rate · (G − decay · W).

use bytemuck::cast;
use wide::{f32x4, u32x4};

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
        let [rate, momentum, decay] = [self.rate, self.momentum, self.weight_decay].map(f32x4::splat);
        if self.momentum == 0.0 && self.weight_decay == 0.0 {
            return take_steps(parameters, gradient, step, |_, gradient, _| gradient * rate);
        }
        take_steps(parameters, gradient, step, |parameter, gradient, last| {
            last * momentum + (gradient - parameter * decay) * rate
        })
    }
}

/// `new_step` takes (parameter, gradient, last step). Returns the size of the largest parameter.
#[inline(always)]
fn take_steps(
    parameters: &mut [Strip],
    gradient: &[Strip],
    step: &mut [Strip],
    new_step: impl Fn(f32x4, f32x4, f32x4) -> f32x4,
) -> f32 {
    // With the sign shifted out, sizes are ordered as their bits are, and whole numbers compare faster.
    let mut largest = u32x4::ZERO;
    for ((parameter, gradient), step) in parameters.iter_mut().zip(gradient).zip(step) {
        for ((parameter, &gradient), step) in parameter.0.iter_mut().zip(&gradient.0).zip(&mut step.0) {
            *step = new_step(*parameter, gradient, *step);
            *parameter += *step;
            largest = largest.max(cast::<_, u32x4>(*parameter) << 1);
        }
    }
    f32::from_bits(largest.to_array().into_iter().fold(0, u32::max) >> 1)
}

/// The share of the rate that is left: 1 until `fadeFrom`, then a straight line to 0 at `fadeTo`.
fn unfaded(updates: u64, settings: &Settings) -> f64 {
    let (from, to) = (u64::from(settings.fade_from), u64::from(settings.fade_to));
    if to == 0 {
        return 1.0;
    }
    (to.saturating_sub(updates) as f64 / to.saturating_sub(from).max(1) as f64).min(1.0)
}
