//! A general Boltzmann machine: any two units may share an edge. With no hidden units it is a Markov random field.
//!
//! A state is a number whose bit i is unit i. The visible units come first.

use super::{Result, SmallModelError};
use crate::kernels::Random;
use crate::measure::log_sum_exp;
use crate::model::plain::sigmoid;

/// With edges inside the layers neither layer can be summed out, so Z has a term for every joint state.
pub const MAX_UNITS: usize = 20;

/// A bias (one unit) or an edge (two). It adds its weight to −E whenever all its units are on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Factor {
    pub units: u32,
    pub weight: f64,
}

impl Factor {
    pub fn is_active(&self, state: u32) -> bool {
        state & self.units == self.units
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct BoltzmannMachine {
    visible: usize,
    hidden: usize,
    /// The biases in the order of their units, then the edges.
    pub factors: Vec<Factor>,
}

impl BoltzmannMachine {
    /// The layers are fully joined, and with `inner_edges` so is each in itself. `weight` is given a factor's units.
    pub fn new(visible: usize, hidden: usize, inner_edges: bool, mut weight: impl FnMut(u32) -> f64) -> Result<Self> {
        let units = visible.saturating_add(hidden);
        if units > MAX_UNITS {
            return Err(SmallModelError::TooManyStates { units, most: MAX_UNITS });
        }
        let biases = (0..units).map(|unit| 1 << unit);
        let pairs = (0..units).flat_map(|a| (a + 1..units).map(move |b| (a, b)));
        let edges = pairs.filter(|&(a, b)| inner_edges || (a < visible) != (b < visible)).map(|(a, b)| 1 << a | 1 << b);
        let factors = biases.chain(edges).map(|units| Factor { units, weight: weight(units) }).collect();
        Ok(Self { visible, hidden, factors })
    }

    pub fn visible(&self) -> usize {
        self.visible
    }

    pub fn units(&self) -> usize {
        self.visible + self.hidden
    }

    pub fn visible_part(&self, state: u32) -> u32 {
        state & ((1 << self.visible) - 1)
    }

    /// Whether no edge lies inside a layer, so that a layer's units are independent given the other layer.
    pub fn is_restricted(&self) -> bool {
        self.factors[self.units()..].iter().all(|edge| self.visible_part(edge.units).count_ones() == 1)
    }

    pub fn energy(&self, state: u32) -> f64 {
        -self.factors.iter().filter(|factor| factor.is_active(state)).map(|factor| factor.weight).sum::<f64>()
    }

    /// The fall in energy when `unit` turns on: its bias plus its edges to units that are on.
    pub fn input(&self, unit: usize, state: u32) -> f64 {
        self.energy(state & !(1 << unit)) - self.energy(state | 1 << unit)
    }

    /// P(unit = 1 | all the other units)
    pub fn conditional(&self, unit: usize, state: u32) -> f64 {
        sigmoid(self.input(unit, state))
    }

    /// Every joint state that has this visible part.
    pub fn completions(&self, visible: u32) -> impl Iterator<Item = u32> + Clone {
        (0..1 << self.hidden).map(move |hidden| visible | hidden << self.visible)
    }

    /// F(v) = −ln Σₕ exp(−E(v,h))
    pub fn free_energy(&self, visible: u32) -> f64 {
        -log_sum_exp(self.completions(visible).map(|state| -self.energy(state)))
    }

    /// The chance that all of a factor's units are on, given the visible units.
    pub fn chance_given(&self, factor: &Factor, visible: u32) -> f64 {
        let (active, free_energy) =
            (self.completions(visible).filter(|&state| factor.is_active(state)), self.free_energy(visible));
        active.fold(0.0, |chance, state| chance + libm::exp(free_energy - self.energy(state)))
    }

    pub fn log_z(&self) -> f64 {
        log_sum_exp((0..1 << self.units()).map(|state| -self.energy(state)))
    }

    /// P(v) for every visible state.
    pub fn marginals(&self) -> Vec<f64> {
        let log_z = self.log_z();
        (0..1 << self.visible).map(|visible| libm::exp(-self.free_energy(visible) - log_z)).collect()
    }

    pub fn log_likelihood(&self, data: &[u32]) -> f64 {
        -data.iter().map(|&row| self.free_energy(row)).sum::<f64>() / data.len() as f64 - self.log_z()
    }

    /// For each factor, how often it is active with the visible units held at the data, less how often when all
    /// run free. Unlike an RBM's, the positive phase too needs a sum over the hidden states.
    pub fn exact_gradient(&self, data: &[u32]) -> Vec<f64> {
        let mut gradient = vec![0.0; self.factors.len()];
        for &row in data {
            let free_energy = self.free_energy(row);
            for state in self.completions(row) {
                self.count(&mut gradient, state, libm::exp(free_energy - self.energy(state)) / data.len() as f64);
            }
        }
        let log_z = self.log_z();
        for state in 0..1 << self.units() {
            self.count(&mut gradient, state, -libm::exp(-self.energy(state) - log_z));
        }
        gradient
    }

    /// The same difference from samples: one sweep of every chain. The `clamped` chains keep their visible units.
    pub fn sampled_gradient(&self, clamped: &mut [u32], free: &mut [u32], random: &mut Random) -> Vec<f64> {
        let mut gradient = vec![0.0; self.factors.len()];
        for (chains, first_unit, sign) in [(clamped, self.visible, 1.0), (free, 0, -1.0)] {
            let share = sign / chains.len() as f64;
            for state in chains {
                *state = (first_unit..self.units()).fold(*state, |state, unit| self.resample(unit, state, random));
                self.count(&mut gradient, *state, share);
            }
        }
        gradient
    }

    pub fn ascend(&mut self, gradient: &[f64], rate: f64) {
        self.factors.iter_mut().zip(gradient).for_each(|(factor, slope)| factor.weight += rate * slope);
    }

    /// Single-unit Gibbs sampling: draws one unit given all the others.
    pub fn resample(&self, unit: usize, state: u32, random: &mut Random) -> u32 {
        state & !(1 << unit) | u32::from(random.uniform() < self.conditional(unit, state)) << unit
    }

    /// Draws every hidden unit at once, then every visible unit at once.
    pub fn block_step(&self, state: u32, random: &mut Random) -> Result<u32> {
        if !self.is_restricted() {
            return Err(SmallModelError::NoBlockGibbs);
        }
        Ok([self.visible..self.units(), 0..self.visible].into_iter().fold(state, |given, layer| {
            layer.fold(given, |next, unit| next & !(1 << unit) | self.resample(unit, given, random) & 1 << unit)
        }))
    }

    fn count(&self, sums: &mut [f64], state: u32, share: f64) {
        for (sum, _) in sums.iter_mut().zip(&self.factors).filter(|(_, factor)| factor.is_active(state)) {
            *sum += share;
        }
    }
}
