//! One layer given the other, in float64.

use crate::kernels::BitMatrix;
use crate::model::PlainRbm;
use crate::model::plain::{add_scaled, softplus};

#[derive(Debug, Clone)]
pub struct ConditionalLayer {
    /// A row for each unit of the given layer, a column for each unit of this one.
    pub weights: Vec<Vec<f64>>,
    pub bias: Vec<f64>,
}

impl ConditionalLayer {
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

/// F(v) for each row. A run's every reading asks this of all 70,000 digits, so hidden units are summed a few at a time,
/// in registers.
pub fn free_energies(rbm: &PlainRbm, rows: &BitMatrix) -> Vec<f64> {
    const WIDTH: usize = 8;
    let panel_of = |units: &[Vec<f64>]| -> Vec<[f64; WIDTH]> {
        let weights_from = |pixel: usize| std::array::from_fn(|lane| units.get(lane).map_or(0.0, |unit| unit[pixel]));
        (0..rbm.visible_bias.len()).map(weights_from).collect()
    };
    let panels: Vec<_> = rbm.weights.chunks(WIDTH).map(panel_of).collect();
    let mut on = Vec::new();
    let free_energy = |row| {
        on.clear();
        rows.for_each_on(row, |pixel| on.push(pixel));
        let mut sum: f64 = on.iter().map(|&pixel| rbm.visible_bias[pixel]).sum();
        for (panel, bias) in panels.iter().zip(rbm.hidden_bias.chunks(WIDTH)) {
            let add = |sums: [f64; WIDTH], &pixel: &usize| std::array::from_fn(|lane| sums[lane] + panel[pixel][lane]);
            let sums = on.iter().fold([0.0; WIDTH], add);
            sum += softplus_total(bias.iter().zip(sums).map(|(bias, sum)| bias + sum));
        }
        -sum
    };
    (0..rows.rows()).map(free_energy).collect()
}

/// softplus(x) = max(x, 0) + ln(1 + e^−|x|). A few factors of at most 2 cannot overflow, so they share one logarithm.
fn softplus_total(inputs: impl Iterator<Item = f64>) -> f64 {
    let (sum, product) =
        inputs.fold((0.0, 1.0), |(sum, product), x| (sum + x.max(0.0), product * (1.0 + libm::exp(-x.abs()))));
    sum + libm::log(product)
}
