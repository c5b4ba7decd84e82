//! One layer given the other. The RBM is symmetric, so this serves both directions.

use crate::kernels::{BitMatrix, Matrix, Random, Vector, WeightedSums};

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

    /// Each unit's bias plus its weights from the units that are on, not yet worked out.
    pub fn sums<'a>(&'a self, given: &'a BitMatrix) -> WeightedSums<'a> {
        WeightedSums { given, weights: &self.weights, bias: &self.bias }
    }

    pub fn inputs(&self, given: &BitMatrix) -> Matrix {
        self.sums(given).to_matrix()
    }

    /// The same, with the other layer's probabilities in place of its states.
    pub fn inputs_from_means(&self, given: &Matrix) -> Matrix {
        given.times(&self.weights, &self.bias)
    }

    /// P(unit = 1 | given), for every row and unit.
    pub fn probabilities(&self, given: &BitMatrix) -> Matrix {
        self.inputs(given).sigmoid()
    }

    pub fn sample(&self, given: &BitMatrix, random: &mut Random) -> BitMatrix {
        self.sums(given).sample(random)
    }

    /// Σ softplus(input) for each row: the log of this layer summed out.
    pub fn log_normalizers(&self, given: &BitMatrix) -> Vec<f64> {
        self.sums(given).softplus_totals()
    }

    /// bias · state, for one row of this layer's own states.
    pub fn bias_term(&self, states: &BitMatrix, row: usize) -> f64 {
        let (bias, mut sum) = (&*self.bias, 0.0);
        states.for_each_on(row, |unit| sum += f64::from(bias[unit]));
        sum
    }
}
