//! A layer's inputs: each unit's bias, plus its weights from the units of the other layer that are on.

use super::logistic::add_softplus;
use super::row_sum::{Selection, prefetch};
use super::strip::{Strip, live_lanes};
use super::{BitMatrix, Matrix, Random, Vector};

/// `given` × `weights` + `bias`, not yet worked out. Most uses need each input only once, so they take the inputs a
/// panel at a time, while it is still in the cache.
#[derive(Clone, Copy)]
pub struct WeightedSums<'a> {
    pub given: &'a BitMatrix,
    pub weights: &'a Matrix,
    pub bias: &'a Vector,
}

impl WeightedSums<'_> {
    pub fn to_matrix(self) -> Matrix {
        let mut inputs = Matrix::zeros(self.given.rows(), self.bias.len());
        let mut selection = Selection::of(self.given, self.weights.panel_count());
        for (panel, bias) in self.bias.strips().iter().enumerate() {
            prefetch(self.weights.panel(panel));
            selection.sum_rows(self.weights.panel(panel), Some(bias), inputs.panel_mut(panel));
        }
        inputs
    }

    /// Turns each unit on with probability σ(input).
    pub fn sample(self, random: &mut Random) -> BitMatrix {
        let mut states = BitMatrix::zeros(self.given.rows(), self.bias.len());
        self.for_each_panel(|panel, inputs| random.sample_panel_from_inputs(inputs, &mut states, panel));
        states
    }

    /// Turns each unit on with probability σ(share · input + (1 − share) · base).
    pub fn sample_blended(self, share: f32, base: &Vector, random: &mut Random) -> BitMatrix {
        let mut states = BitMatrix::zeros(self.given.rows(), self.bias.len());
        self.for_each_panel(|panel, inputs| {
            let from_base = base.strips()[panel] * (1.0 - share);
            inputs.iter_mut().for_each(|input| *input = *input * share + from_base);
            random.sample_panel_from_inputs(inputs, &mut states, panel);
        });
        states
    }

    /// Σ softplus(input) for each row.
    pub fn softplus_totals(self) -> Vec<f64> {
        let mut totals = vec![0.0; self.given.rows()];
        self.for_each_panel(|panel, inputs| add_softplus(&mut totals, inputs, live_lanes(self.bias.len(), panel)));
        totals
    }

    /// Hands `visit` each panel's number and its units' inputs, one strip for each row of `given`.
    fn for_each_panel(self, mut visit: impl FnMut(usize, &mut [Strip])) {
        let mut selection = Selection::of(self.given, self.weights.panel_count());
        let mut inputs = vec![Strip::ZERO; self.given.rows()];
        for (panel, bias) in self.bias.strips().iter().enumerate() {
            prefetch(self.weights.panel(panel));
            selection.sum_rows(self.weights.panel(panel), Some(bias), &mut inputs);
            visit(panel, &mut inputs);
        }
    }
}

/// These treat the matrix as inputs that have been worked out, with a row for each chain.
impl Matrix {
    /// Turns each unit on with probability σ(share · input + (1 − share) · base).
    pub fn sample_blended(&self, share: f32, base: &Vector, random: &mut Random) -> BitMatrix {
        let mut states = BitMatrix::zeros(self.rows(), self.columns());
        let sample = |panel, inputs: &[Strip]| random.sample_panel_from_inputs(inputs, &mut states, panel);
        self.for_each_blended_panel(share, base, sample);
        states
    }

    /// Adds Σ softplus(share · input + (1 − share) · base) over each row to that row's total.
    pub fn add_blended_softplus(&self, share: f32, base: &Vector, totals: &mut [f64]) {
        let add = |panel, inputs: &[Strip]| add_softplus(totals, inputs, live_lanes(self.columns(), panel));
        self.for_each_blended_panel(share, base, add);
    }

    /// Σ softplus(input) over each row, after one given `unit` has changed by that row's entry of `flips`.
    pub fn softplus_totals_after_flip(&self, weights: &Matrix, unit: usize, flips: &[f32]) -> Vec<f64> {
        let (mut totals, mut flipped) = (vec![0.0; self.rows()], Vec::with_capacity(self.rows()));
        for panel in 0..self.panel_count() {
            let weights = weights.panel(panel)[unit];
            flipped.clear();
            flipped.extend(self.panel(panel).iter().zip(flips).map(|(&input, &flip)| input + weights * flip));
            add_softplus(&mut totals, &flipped, live_lanes(self.columns(), panel));
        }
        totals
    }

    /// Σ softplus(input) over one row, after each given unit in turn has changed by its entry of `flips`. One more
    /// total follows at the end, which is that of the row as it stands.
    pub fn softplus_totals_after_flips(&self, row: usize, weights: &Matrix, flips: &[f32]) -> Vec<f64> {
        let (mut totals, mut flipped) = (vec![0.0; flips.len() + 1], vec![Strip::ZERO; flips.len() + 1]);
        for panel in 0..self.panel_count() {
            flipped.fill(self.panel(panel)[row]);
            for ((input, &weights), &flip) in flipped.iter_mut().zip(weights.panel(panel)).zip(flips) {
                *input = *input + weights * flip;
            }
            add_softplus(&mut totals, &flipped, live_lanes(self.columns(), panel));
        }
        totals
    }

    fn for_each_blended_panel(&self, share: f32, base: &Vector, mut visit: impl FnMut(usize, &[Strip])) {
        let mut blended = Vec::with_capacity(self.rows());
        for (panel, &base) in base.strips().iter().enumerate() {
            let from_base = base * (1.0 - share);
            blended.clear();
            blended.extend(self.panel(panel).iter().map(|&input| input * share + from_base));
            visit(panel, &blended);
        }
    }
}
