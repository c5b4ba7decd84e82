//! The models between independent pixels and an RBM, which tempering and annealing both walk along.
//!
//! At coldness c (one over the temperature) the energy is c · E(v,h) − (1 − c) · aᵀv. So c = 1 is the RBM, and
//! c = 0 is independent pixels with log-odds a, whose Z is known. Pixels at the data's base rates are much closer
//! to a trained model than fair coins are, so fewer steps lie between.

use super::Chains;
use crate::kernels::{BitMatrix, Matrix, Random, Vector};
use crate::model::Rbm;
use crate::model::plain::softplus;
use crate::settings::Sampler;

/// Visible states, with the sums that give their weight at any coldness.
#[derive(Debug, Clone)]
pub struct Particles {
    pub visible: BitMatrix,
    /// Wv + β
    hidden_inputs: Matrix,
    /// (α − a)ᵀv
    bias_excess: Vec<f64>,
}

impl Particles {
    /// Exchanges one row with the same row of `other`.
    pub fn swap_row(&mut self, other: &mut Self, row: usize) {
        self.visible.row_mut(row).swap_with_slice(other.visible.row_mut(row));
        std::mem::swap(&mut self.bias_excess[row], &mut other.bias_excess[row]);
        self.hidden_inputs.swap_row(&mut other.hidden_inputs, row);
    }

    /// Each row's unnormalized log-probability, less aᵀv, which is the same at every coldness.
    pub fn log_weights(&self, coldness: f32) -> Vec<f64> {
        let mut sums: Vec<f64> = self.bias_excess.iter().map(|excess| f64::from(coldness) * excess).collect();
        self.hidden_inputs.add_scaled_softplus(coldness, &mut sums);
        sums
    }

    fn sample_hidden(&self, coldness: f32, random: &mut Random) -> BitMatrix {
        self.hidden_inputs.sample_scaled(coldness, random)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Tempered<'a> {
    pub rbm: &'a Rbm,
    /// The log-odds a of the independent pixels.
    pub base: &'a Vector,
}

impl Tempered<'_> {
    /// log Z at coldness 0, where each hidden unit is a fair coin.
    pub fn base_log_z(&self) -> f64 {
        let pixels: f64 = self.base.iter().map(|&log_odds| softplus(log_odds.into())).sum();
        pixels + self.rbm.hidden().units() as f64 * std::f64::consts::LN_2
    }

    /// Independent draws at coldness 0.
    pub fn sample_base(&self, rows: usize, random: &mut Random) -> BitMatrix {
        self.sample_visible(&BitMatrix::zeros(rows, self.rbm.hidden().units()), 0.0, random)
    }

    pub fn particles(&self, visible: BitMatrix) -> Particles {
        let (bias, base) = (&*self.rbm.visible().bias, &**self.base);
        let excess = |row| {
            let mut sum = 0.0;
            visible.for_each_on(row, |unit| sum += f64::from(bias[unit] - base[unit]));
            sum
        };
        let bias_excess = (0..visible.rows()).map(excess).collect();
        Particles { hidden_inputs: self.rbm.hidden().inputs(&visible), bias_excess, visible }
    }

    /// One block Gibbs step of the model at this coldness.
    pub fn step(&self, from: &Particles, coldness: f32, random: &mut Random) -> Chains {
        let hidden = from.sample_hidden(coldness, random);
        Chains { visible: self.sample_visible(&hidden, coldness, random), hidden }
    }

    /// Takes `steps` steps, at least one, as [`super::Gibbs::run_with`] does at coldness 1.
    pub fn run(&self, sampler: Sampler, from: &Particles, steps: u32, coldness: f32, random: &mut Random) -> Chains {
        match sampler {
            Sampler::Block => {
                let first = self.step(from, coldness, random);
                (1..steps).fold(first, |chains, _| self.step(&self.particles(chains.visible), coldness, random))
            }
            Sampler::SingleUnit => {
                let first = Chains { hidden: from.sample_hidden(coldness, random), visible: from.visible.clone() };
                (0..steps).fold(first, |chains, _| self.sweep(chains, coldness, random))
            }
        }
    }

    fn sample_visible(&self, hidden: &BitMatrix, coldness: f32, random: &mut Random) -> BitMatrix {
        self.rbm.visible().sums(hidden).sample_blended(coldness, self.base, random)
    }
}
