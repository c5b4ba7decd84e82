//! One layer given the other, in float64, and the statistics that the two phases average.

use crate::kernels::BitMatrix;
use crate::model::PlainRbm;
use crate::model::plain::{add_scaled, sigmoid, softplus};

#[derive(Debug, Clone)]
pub struct Layer {
    /// A row for each unit of the given layer, a column for each unit of this one.
    pub weights: Vec<Vec<f64>>,
    pub bias: Vec<f64>,
}

impl Layer {
    pub fn hidden(rbm: &PlainRbm) -> Self {
        Self { weights: transposed(&rbm.weights), bias: rbm.hidden_bias.clone() }
    }

    pub fn visible(rbm: &PlainRbm) -> Self {
        Self { weights: rbm.weights.clone(), bias: rbm.visible_bias.clone() }
    }

    pub fn units(&self) -> usize {
        self.bias.len()
    }

    /// Sets `inputs` to what this layer's first units receive when the given layer is in `state`.
    pub fn inputs_at(&self, state: usize, inputs: &mut [f64]) {
        inputs.copy_from_slice(&self.bias[..inputs.len()]);
        units_on(state).for_each(|unit| add_scaled(inputs, 1.0, &self.weights[unit]));
    }

    pub fn inputs_of_row(&self, rows: &BitMatrix, row: usize) -> Vec<f64> {
        let mut inputs = self.bias.clone();
        rows.for_each_on(row, |unit| add_scaled(&mut inputs, 1.0, &self.weights[unit]));
        inputs
    }
}

pub fn units_on(state: usize) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(state), |bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

/// Entry s is `start` plus the `terms` whose bits are on in s.
pub fn subset_sums(start: f64, terms: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut sums = vec![start];
    for term in terms {
        let half = sums.len();
        sums.extend_from_within(..);
        sums[half..].iter_mut().for_each(|sum| *sum += term);
    }
    sums
}

pub fn transposed(rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// −F(v) for the visible states that differ from state `first` only in their first `units` units, which it has off.
pub fn log_weights_from(rbm: &PlainRbm, first: usize, units: usize) -> Vec<f64> {
    let sums = |start: f64, terms: &[f64]| {
        subset_sums(start + units_on(first).map(|unit| terms[unit]).sum::<f64>(), terms[..units].iter().copied())
    };
    let mut logs = sums(0.0, &rbm.visible_bias);
    for (weights, &bias) in rbm.weights.iter().zip(&rbm.hidden_bias) {
        logs.iter_mut().zip(sums(bias, weights)).for_each(|(log, input)| *log += softplus(input));
    }
    logs
}

/// F(v) for each row.
pub fn free_energies(rbm: &PlainRbm, rows: &BitMatrix) -> Vec<f64> {
    let hidden = Layer::hidden(rbm);
    let free_energy = |row| {
        let mut sum: f64 = hidden.inputs_of_row(rows, row).into_iter().map(softplus).sum();
        rows.for_each_on(row, |unit| sum += rbm.visible_bias[unit]);
        -sum
    };
    (0..rows.rows()).map(free_energy).collect()
}

/// ⟨P(h|v) vᵀ⟩, ⟨v⟩ and ⟨P(h|v)⟩, each in the place of the parameter whose gradient it is part of.
/// `states` gives each state's probability and the visible units that are on in it.
pub fn statistics(rbm: &PlainRbm, states: impl Iterator<Item = (f64, Vec<usize>)>) -> PlainRbm {
    let hidden = Layer::hidden(rbm);
    let mut products = vec![vec![0.0; hidden.units()]; rbm.visible_bias.len()];
    let (mut visible_bias, mut hidden_bias) = (vec![0.0; products.len()], vec![0.0; hidden.units()]);
    for (share, on) in states {
        let mut p_hidden = hidden.bias.clone();
        on.iter().for_each(|&unit| add_scaled(&mut p_hidden, 1.0, &hidden.weights[unit]));
        p_hidden.iter_mut().for_each(|input| *input = sigmoid(*input));
        add_scaled(&mut hidden_bias, share, &p_hidden);
        for unit in on {
            visible_bias[unit] += share;
            add_scaled(&mut products[unit], share, &p_hidden);
        }
    }
    PlainRbm { weights: transposed(&products), visible_bias, hidden_bias }
}

/// The statistics of one phase whose particles are `rows`.
pub fn row_statistics(rbm: &PlainRbm, rows: &BitMatrix) -> PlainRbm {
    let state = |row| {
        let mut on = Vec::new();
        rows.for_each_on(row, |unit| on.push(unit));
        (1.0 / rows.rows() as f64, on)
    };
    statistics(rbm, (0..rows.rows()).map(state))
}

/// Positive statistics minus negative statistics: a gradient.
pub fn difference(mut positive: PlainRbm, negative: &PlainRbm) -> PlainRbm {
    positive.weights.iter_mut().zip(&negative.weights).for_each(|(row, other)| add_scaled(row, -1.0, other));
    add_scaled(&mut positive.visible_bias, -1.0, &negative.visible_bias);
    add_scaled(&mut positive.hidden_bias, -1.0, &negative.hidden_bias);
    positive
}
