//! The Ising model on a torus. It is exactly an RBM, and its Z is known at any size.
//!
//! Spins s = 2v − 1 have P(s) ∝ exp(K Σ sᵢsⱼ), where the sum is over the bonds and K is one over the temperature.

use std::f64::consts::{LN_2, PI};

use libm::{acosh, cos, cosh, exp, log, log1p, sinh, tanh};

use super::Rbm;
use crate::kernels::{BitMatrix, Matrix, Random, Vector};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ising {
    /// At least three, so that no two spins are joined twice.
    pub side: usize,
    pub temperature: f64,
}

impl Ising {
    pub fn spins(self) -> usize {
        self.side * self.side
    }

    /// Each spin with the one to its right, and with the one below.
    pub fn bonds(self) -> impl Iterator<Item = [usize; 2]> {
        let (side, spins) = (self.side, self.spins());
        (0..spins).flat_map(move |spin| [[spin, spin / side * side + (spin + 1) % side], [spin, (spin + side) % spins]])
    }

    /// Each bond gets a hidden unit, joined to its two spins. Summing that unit out leaves the bond's own factor.
    pub fn as_rbm(self) -> Rbm {
        let w = self.edge_weight() as f32;
        let mut weights = Matrix::zeros(2 * self.spins(), self.spins());
        for (unit, ends) in self.bonds().enumerate() {
            ends.into_iter().for_each(|spin| weights.set(unit, spin, 4.0 * w));
        }
        // The biases come from writing each ±1 unit as 2x − 1. A spin has four edges, and a hidden unit two.
        Rbm::new(weights, Vector::from_fn(self.spins(), |_| -8.0 * w), Vector::from_fn(2 * self.spins(), |_| -4.0 * w))
    }

    /// That of [`Self::as_rbm`]. Each bond's hidden unit adds a factor 2 exp(K), and each edge a constant to the energy.
    pub fn log_z_of_rbm(self) -> f64 {
        let per_bond = LN_2 + self.temperature.recip() - 2.0 * self.edge_weight();
        self.log_z() + 2.0 * self.spins() as f64 * per_bond
    }

    /// By Kaufman's formula of 1949.
    pub fn log_z(self) -> f64 {
        let (side, k) = (self.side as f64, self.temperature.recip());
        let gamma = |index: usize| match index {
            0 => 2.0 * k + log(tanh(k)),
            _ => acosh(cosh(2.0 * k) / tanh(2.0 * k) - cos(PI * index as f64 / side)),
        };
        // The log of Π 2 cosh x + Π 2 sinh x, over the odd indices or the even.
        let log_pair = |first: usize| {
            let halves = (first..2 * self.side).step_by(2).map(|index| side * gamma(index) / 2.0);
            let of_cosh: f64 = halves.clone().map(|x| x.abs() + log1p(exp(-2.0 * x.abs()))).sum();
            of_cosh + log1p(halves.map(tanh).product())
        };
        let (odd, even) = (log_pair(1), log_pair(0));
        odd + log1p(exp(even - odd)) - LN_2 + self.spins() as f64 / 2.0 * log(2.0 * sinh(2.0 * k))
    }

    /// Nearly independent samples, by the cluster moves of Swendsen and Wang. Single flips would mix too slowly near the
    /// critical temperature.
    pub fn sample(self, rows: usize, random: &mut Random) -> BitMatrix {
        const MOVES_FIRST: usize = 100;
        const MOVES_BETWEEN: usize = 5;
        let (mut spins, mut samples) = (vec![true; self.spins()], BitMatrix::zeros(0, self.spins()));
        for row in 0..rows {
            (0..if row == 0 { MOVES_FIRST } else { MOVES_BETWEEN })
                .for_each(|_| self.flip_clusters(&mut spins, random));
            samples.append(&BitMatrix::from_fn(1, self.spins(), |_, spin| spins[spin]));
        }
        samples
    }

    /// Ties neighbours that agree together at random, and gives each cluster a new sign.
    fn flip_clusters(self, spins: &mut [bool], random: &mut Random) {
        let tie = 1.0 - exp(-2.0 / self.temperature);
        // Each spin points at an earlier one of its cluster, and the first at itself.
        let mut earlier: Vec<usize> = (0..spins.len()).collect();
        for ends in self.bonds().filter(|&[a, b]| spins[a] == spins[b] && random.uniform() < tie) {
            let [a, b] = ends.map(|mut spin| {
                while earlier[spin] != spin {
                    earlier[spin] = earlier[earlier[spin]];
                    spin = earlier[spin];
                }
                spin
            });
            earlier[a.max(b)] = a.min(b);
        }
        for spin in 0..spins.len() {
            spins[spin] = if earlier[spin] == spin { random.uniform() < 0.5 } else { spins[earlier[spin]] };
        }
    }

    /// w, with cosh 2w = exp(2K).
    fn edge_weight(self) -> f64 {
        acosh(exp(2.0 / self.temperature)) / 2.0
    }
}
