//! A model small enough to hold P₀, Pₖ and P∞ in full.

use serde::Serialize;
use tsify::Tsify;

use super::layer::{ConditionalLayer, log_weights_from, units_on};
use super::products::half_step;
use super::{Distribution, MAX_JOINT_UNITS, MAX_LISTED_UNITS, PlainGradient, Statistics, beyond_rounding, check_reach};
use crate::Result;
use crate::model::PlainRbm;

/// All in nats.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Divergences {
    /// KL(P₀‖P∞)
    pub kl_data_model: f64,
    /// KL(P₀‖Pₖ)
    pub kl_data_k: f64,
    /// KL(Pₖ‖P∞)
    pub kl_k_model: f64,
    /// KL(P₀‖P∞) − KL(Pₖ‖P∞)
    pub contrastive_divergence: f64,
    /// Mean F under P₀ minus mean F under Pₖ. Not a divergence.
    pub free_energy_gap: f64,
}

/// Every distribution given to it or returned by it is over the visible layer.
#[derive(Debug, Clone)]
pub struct SmallModel {
    rbm: PlainRbm,
    hidden: ConditionalLayer,
    visible: ConditionalLayer,
    free_energies: Vec<f64>,
    equilibrium: Distribution,
}

impl SmallModel {
    pub fn new(rbm: &PlainRbm) -> Result<Self> {
        let (hidden, visible) = (ConditionalLayer::hidden(rbm), ConditionalLayer::visible(rbm));
        check_reach(hidden.units() + visible.units(), MAX_JOINT_UNITS)?;
        check_reach(hidden.units().max(visible.units()), MAX_LISTED_UNITS)?;
        let log_weights = log_weights_from(rbm, 0, visible.units());
        let free_energies = log_weights.iter().map(|log| -log).collect();
        let equilibrium = Distribution::from_log_weights(log_weights);
        Ok(Self { rbm: rbm.clone(), hidden, visible, free_energies, equilibrium })
    }

    /// F(v) for every state.
    pub fn free_energies(&self) -> &[f64] {
        &self.free_energies
    }

    /// P∞
    pub fn equilibrium(&self) -> &Distribution {
        &self.equilibrium
    }

    pub fn log_z(&self) -> f64 {
        -self.free_energies[0] - self.equilibrium.log_probabilities()[0]
    }

    pub fn log_likelihood(&self, data: &Distribution) -> f64 {
        data.mean_of(|state| self.equilibrium.log_probabilities()[state])
    }

    /// Pₖ₊₁ from Pₖ: one block Gibbs step.
    pub fn step(&self, from: &Distribution) -> Distribution {
        Distribution::from_log_weights(half_step(&self.visible, &half_step(&self.hidden, from.log_probabilities())))
    }

    pub fn after_steps(&self, start: &Distribution, k: u32) -> Distribution {
        (0..k).fold(start.clone(), |distribution, _| self.step(&distribution))
    }

    /// `after_k` is `data` after some number of steps.
    pub fn divergences(&self, data: &Distribution, after_k: &Distribution) -> Divergences {
        let (kl_data_model, kl_k_model) = (data.kl(&self.equilibrium), after_k.kl(&self.equilibrium));
        let mean_free_energy = |of: &Distribution| of.mean_of(|state| self.free_energies[state]);
        Divergences {
            kl_data_model,
            kl_data_k: data.kl(after_k),
            kl_k_model,
            contrastive_divergence: beyond_rounding(kl_data_model - kl_k_model).max(0.0),
            free_energy_gap: beyond_rounding(mean_free_energy(data) - mean_free_energy(after_k)),
        }
    }

    pub fn statistics(&self, distribution: &Distribution) -> Statistics {
        Statistics::of_states(&self.rbm, distribution.support().map(|(state, p)| (p, units_on(state).collect())))
    }

    /// The expected CD-k gradient if `fantasy` is Pₖ, and the true gradient if it is P∞.
    pub fn gradient(&self, data: &Distribution, fantasy: &Distribution) -> PlainGradient {
        self.statistics(data).minus(&self.statistics(fantasy))
    }
}
