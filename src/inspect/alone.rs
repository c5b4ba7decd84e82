//! An update with one of its two phases left out, as Watch, Inspect and Small models all show it.

use serde::Deserialize;
use tsify::Tsify;

use super::Trace;
use crate::Result;
use crate::kernels::{BitMatrix, Matrix};
use crate::learn::{Contrast, Gradient, Optimizer, Phase, State, Trainer, UpdateStep, UpdateTarget};
use crate::model::Rbm;

/// What one phase does to the model: the positive pushes the data up, and the negative pushes the fantasies down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Push {
    Positive,
    Negative,
}

/// A copy of `trainer` after an update that made only that push. Its chains and its batches go on as usual.
pub fn after_one_push(trainer: &Trainer, push: Push) -> Result<Trainer> {
    let trace = Trace::of_next_update(trainer)?;
    let [positive, negative] = trace.after_each_push();
    let rbm = if push == Push::Positive { positive } else { negative };
    Trainer::resume(trainer.data().clone(), trainer.settings().clone(), State { rbm, ..trace.after.state().clone() })
}

impl Trace {
    /// The model after rate × the positive statistics alone, and after −rate × the negative statistics alone.
    /// Momentum and decay belong to neither phase.
    pub fn after_each_push(&self) -> [Rbm; 2] {
        self.after_share_of_each_push(1.0)
    }

    pub fn after_share_of_each_push(&self, share: f32) -> [Rbm; 2] {
        let (rbm, positive) = (&self.before.rbm, self.positive_part());
        let step_along = |gradient: &Gradient, sign: f32, from: &Rbm| {
            let (mut moved, rate) = (from.clone(), sign * share * self.record.optimizer.rate);
            let step = &mut UpdateStep::zeros(from.visible().units(), from.hidden().units());
            let target = UpdateTarget { rbm: &mut moved, rounded: None, step, gradient: None };
            Optimizer { rate, momentum: 0.0, weight_decay: 0.0 }.apply(
                Contrast::of(gradient.clone(), 1.0),
                None,
                target,
            );
            moved
        };
        // The negative part is what the whole gradient has beyond the positive part, however the method got it.
        let whole = step_along(self.after.gradient(), 1.0, rbm);
        [step_along(&positive, 1.0, rbm), step_along(&positive, -1.0, &whole)]
    }

    fn positive_part(&self) -> Gradient {
        let (pixels, units) = (self.before.rbm.visible().units(), self.before.rbm.hidden().units());
        let nothing = Phase { visible: BitMatrix::zeros(1, pixels), p_hidden: Matrix::zeros(1, units) };
        let (mut part, weight) = match &self.record.weighting {
            Some(weighting) => (weighting.positive.clone(), weighting.mean_weights()[0]),
            None => (Gradient::between(&self.record.data, &nothing, self.record.settings.precision), 1.0),
        };
        if self.record.settings.centring {
            // Centring expects a difference of two phases. With the statistics of the point (μ, λ) as the second phase, it
            // gives ⟨(h − λ)(v − μ)⟩ over the data.
            let offsets = &self.after.state().offsets;
            let (mu, lambda) = (&offsets.visible, &offsets.hidden);
            part.weights = Matrix::from_fn(pixels, units, |j, i| part.weights.get(j, i) - weight * lambda[i] * mu[j]);
            part.visible_bias.iter_mut().zip(mu.iter()).for_each(|(mean, offset)| *mean -= weight * offset);
            part.hidden_bias.iter_mut().zip(lambda.iter()).for_each(|(mean, offset)| *mean -= weight * offset);
            part.centre(offsets);
        }
        part
    }
}
