//! The models between independent units and an RBM, which tempering and annealing both walk along.
//!
//! At coldness c (one over the temperature) the energy is c · E(v,h) − (1 − c) · (aᵀv + bᵀh). So c = 1 is the RBM, and
//! c = 0 is the *base*: independent units with log-odds a and b, whose Z is known.

use serde::{Deserialize, Serialize};

use super::Chains;
use crate::kernels::{BitMatrix, Matrix, Random, Vector};
use crate::model::plain::{sigmoid, softplus};
use crate::model::{Rbm, base_log_odds};
use crate::settings::Sampler;

/// The log-odds of independent units.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Base {
    pub visible: Vector,
    pub hidden: Vector,
}

impl Base {
    /// Pixels at the data's base rates are much closer to a trained model than fair coins are, so fewer steps lie
    /// between. The hidden units are fair coins.
    pub fn of_data(pixel_means: &[f32], rbm: &Rbm) -> Self {
        Self { visible: base_log_odds(pixel_means), hidden: Vector::zeros(rbm.hidden().units()) }
    }

    pub fn log_z(&self) -> f64 {
        log_normalizer(&self.visible) + log_normalizer(&self.hidden)
    }

    pub fn pixel_probabilities(&self) -> Vec<f32> {
        self.visible.iter().map(|&log_odds| sigmoid(log_odds.into()) as f32).collect()
    }

    /// log P(v) for each row.
    pub fn log_probabilities(&self, visible: &BitMatrix) -> Vec<f64> {
        let all_off = -log_normalizer(&self.visible);
        let of_row = |row| {
            let mut sum = all_off;
            visible.for_each_on(row, |unit| sum += f64::from(self.visible[unit]));
            sum
        };
        (0..visible.rows()).map(of_row).collect()
    }
}

fn log_normalizer(log_odds: &[f32]) -> f64 {
    log_odds.iter().map(|&log_odds| softplus(log_odds.into())).sum()
}

/// Visible states, with the sums that give their weight at any coldness.
#[derive(Debug, Clone)]
pub struct TemperedParticles {
    pub visible: BitMatrix,
    /// Wv + β
    hidden_inputs: Matrix,
    /// (α − a)ᵀv
    bias_excess: Vec<f64>,
}

impl TemperedParticles {
    /// Exchanges one row with the same row of `other`.
    pub fn swap_row(&mut self, other: &mut Self, row: usize) {
        self.visible.row_mut(row).swap_with_slice(other.visible.row_mut(row));
        std::mem::swap(&mut self.bias_excess[row], &mut other.bias_excess[row]);
        self.hidden_inputs.swap_row(&mut other.hidden_inputs, row);
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Tempered<'a> {
    pub rbm: &'a Rbm,
    pub base: &'a Base,
}

impl Tempered<'_> {
    /// Each row's unnormalized log-probability, less aᵀv, which is the same at every coldness.
    pub fn log_weights(&self, particles: &TemperedParticles, coldness: f32) -> Vec<f64> {
        let mut sums: Vec<f64> = particles.bias_excess.iter().map(|excess| f64::from(coldness) * excess).collect();
        particles.hidden_inputs.add_blended_softplus(coldness, &self.base.hidden, &mut sums);
        sums
    }

    /// Independent draws at coldness 0.
    pub fn sample_base(&self, rows: usize, random: &mut Random) -> BitMatrix {
        self.sample_visible(&BitMatrix::zeros(rows, self.rbm.hidden().units()), 0.0, random)
    }

    pub fn particles(&self, visible: BitMatrix) -> TemperedParticles {
        self.particles_with(self.rbm.hidden().inputs(&visible), visible)
    }

    /// The same, where the hidden units' inputs are known already.
    pub fn particles_with(&self, hidden_inputs: Matrix, visible: BitMatrix) -> TemperedParticles {
        let (bias, base) = (&*self.rbm.visible().bias, &*self.base.visible);
        let excess = |row| {
            let mut sum = 0.0;
            visible.for_each_on(row, |unit| sum += f64::from(bias[unit] - base[unit]));
            sum
        };
        let bias_excess = (0..visible.rows()).map(excess).collect();
        TemperedParticles { hidden_inputs, bias_excess, visible }
    }

    /// One block Gibbs step of the model at this coldness.
    pub fn step(&self, from: &TemperedParticles, coldness: f32, random: &mut Random) -> Chains {
        let hidden = self.sample_hidden(from, coldness, random);
        Chains { visible: self.sample_visible(&hidden, coldness, random), hidden }
    }

    /// Takes `steps` steps, at least one, as [`super::Gibbs::run_with`] does at coldness 1.
    pub fn run(
        &self,
        sampler: Sampler,
        from: &TemperedParticles,
        steps: u32,
        coldness: f32,
        random: &mut Random,
    ) -> Chains {
        match sampler {
            Sampler::Block => {
                let first = self.step(from, coldness, random);
                (1..steps).fold(first, |chains, _| self.step(&self.particles(chains.visible), coldness, random))
            }
            Sampler::SingleUnit => {
                let first =
                    Chains { hidden: self.sample_hidden(from, coldness, random), visible: from.visible.clone() };
                (0..steps).fold(first, |chains, _| self.sweep(chains, coldness, random))
            }
        }
    }

    pub fn sample_hidden(&self, given: &TemperedParticles, coldness: f32, random: &mut Random) -> BitMatrix {
        given.hidden_inputs.sample_blended(coldness, &self.base.hidden, random)
    }

    pub fn sample_visible(&self, hidden: &BitMatrix, coldness: f32, random: &mut Random) -> BitMatrix {
        self.rbm.visible().sums(hidden).sample_blended(coldness, &self.base.visible, random)
    }
}
