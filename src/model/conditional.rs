//! One layer given the other. The RBM is symmetric, so this serves both directions.

use crate::kernels::{BitMatrix, Matrix, Random, Selection, Strip, Vector, add_softplus, live_lanes, prefetch};

#[derive(Debug, Clone, PartialEq)]
pub struct Conditional {
    /// A row for each unit of the given layer, a column for each unit of this one.
    pub weights: Matrix,
    pub bias: Vector,
}

impl Conditional {
    pub fn units(&self) -> usize {
        self.bias.len()
    }

    /// Hands `visit` each panel's number and its units' inputs, one strip for each row of `given`.
    pub fn for_each_panel(&self, given: &BitMatrix, mut visit: impl FnMut(usize, &mut [Strip])) {
        let mut selection = Selection::of(given, self.weights.panel_count());
        let mut inputs = vec![Strip::ZERO; given.rows()];
        for (panel, bias) in self.bias.strips().iter().enumerate() {
            prefetch(self.weights.panel(panel));
            selection.sum_rows(self.weights.panel(panel), Some(bias), &mut inputs);
            visit(panel, &mut inputs);
        }
    }

    /// Each unit's bias plus its weights from the units that are on.
    pub fn inputs(&self, given: &BitMatrix) -> Matrix {
        let mut inputs = Matrix::zeros(given.rows(), self.units());
        let mut selection = Selection::of(given, self.weights.panel_count());
        for (panel, bias) in self.bias.strips().iter().enumerate() {
            prefetch(self.weights.panel(panel));
            selection.sum_rows(self.weights.panel(panel), Some(bias), inputs.panel_mut(panel));
        }
        inputs
    }

    /// P(unit = 1 | given), for every row and unit.
    pub fn probabilities(&self, given: &BitMatrix) -> Matrix {
        self.inputs(given).sigmoid()
    }

    pub fn sample(&self, given: &BitMatrix, random: &mut Random) -> BitMatrix {
        let mut states = BitMatrix::zeros(given.rows(), self.units());
        self.for_each_panel(given, |panel, inputs| random.sample_panel_from_inputs(inputs, &mut states, panel));
        states
    }

    /// Σ softplus(input) for each row: the log of this layer summed out.
    pub fn log_normalizers(&self, given: &BitMatrix) -> Vec<f64> {
        let mut sums = vec![0.0; given.rows()];
        self.for_each_panel(given, |panel, inputs| add_softplus(&mut sums, inputs, live_lanes(self.units(), panel)));
        sums
    }

    /// bias · state, for one row of this layer's own states.
    pub fn bias_term(&self, states: &BitMatrix, row: usize) -> f64 {
        let (bias, mut sum) = (&*self.bias, 0.0);
        states.for_each_on(row, |unit| sum += f64::from(bias[unit]));
        sum
    }
}
