//! From gradient to step: step = momentum · last step + rate · (G − decay · W).

use super::{Contrast, Gradient, Offsets, UpdateStep};
use crate::kernels::{Centring, Rounded, StepRule, WeightGradient};
use crate::model::Rbm;
use crate::settings::Settings;

/// The coefficients of one update.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Optimizer {
    pub rate: f32,
    pub momentum: f32,
    pub weight_decay: f32,
}

/// What an update changes.
pub struct UpdateTarget<'a> {
    pub rbm: &'a mut Rbm,
    /// The model's copy in int16, if it has one.
    pub rounded: Option<&'a mut Rounded>,
    /// The last step, which the new one replaces.
    pub step: &'a mut UpdateStep,
    /// Where to keep the gradient, if anyone is to look at it.
    pub gradient: Option<&'a mut Gradient>,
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

    /// Takes one step, centred about `offsets` if they are given. Returns the size of the largest parameter.
    pub fn apply(self, contrast: Contrast, offsets: Option<&Offsets>, target: UpdateTarget) -> f32 {
        let (
            Contrast { weights: products, mut visible_bias, mut hidden_bias },
            UpdateTarget { rbm, rounded, step, mut gradient },
        ) = (contrast, target);
        let rule = StepRule { rate: self.rate, momentum: self.momentum, decay: self.weight_decay };
        let for_biases = StepRule { decay: 0.0, ..rule };
        let largest = rbm.edit(rounded, |weights, alpha, beta, copy| {
            let centring =
                offsets.map(|means| Centring::new(&mut visible_bias, &mut hidden_bias, &means.visible, &means.hidden));
            let kept = gradient.as_mut().map(|gradient| &mut gradient.weights);
            // Centring changes the biases' gradients too, so the weights go first.
            let of_weights =
                rule.move_weights(weights, WeightGradient { products, centring, kept }, &mut step.weights, copy);
            let of_alpha = for_biases.move_vector(alpha, &visible_bias, &mut step.visible_bias);
            of_weights.max(of_alpha).max(for_biases.move_vector(beta, &hidden_bias, &mut step.hidden_bias))
        });
        if let Some(gradient) = gradient {
            (gradient.visible_bias, gradient.hidden_bias) = (visible_bias, hidden_bias);
        }
        largest
    }
}
