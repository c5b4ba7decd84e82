use rand::RngExt;

use super::{Conditional, PlainRbm};
use crate::kernels::{BitMatrix, Matrix, Random, Vector};

/// The float32 model that trains. W is held in both orientations, one for each conditional.
#[derive(Debug, Clone, PartialEq)]
pub struct Rbm {
    hidden: Conditional,
    visible: Conditional,
}

impl Rbm {
    /// `weights` has a row for each hidden unit.
    pub fn new(weights: Matrix, visible_bias: Vector, hidden_bias: Vector) -> Self {
        assert_eq!((weights.rows(), weights.columns()), (hidden_bias.len(), visible_bias.len()));
        Self {
            hidden: Conditional { weights: weights.transposed(), bias: hidden_bias },
            visible: Conditional { weights, bias: visible_bias },
        }
    }

    /// Weights uniform in ±`spread`, and visible biases that already give each pixel its mean.
    pub fn untrained(pixel_means: &[f32], hidden_bias: Vector, spread: f32, random: &mut Random) -> Self {
        let weight = |_, _| spread * (2.0 * random.scalar.random::<f32>() - 1.0);
        Self::new(
            Matrix::from_fn(hidden_bias.len(), pixel_means.len(), weight),
            base_log_odds(pixel_means),
            hidden_bias,
        )
    }

    /// P(h|v)
    pub fn hidden(&self) -> &Conditional {
        &self.hidden
    }

    /// P(v|h)
    pub fn visible(&self) -> &Conditional {
        &self.visible
    }

    /// W, with a row (a filter) for each hidden unit.
    pub fn weights(&self) -> &Matrix {
        &self.visible.weights
    }

    /// F(v) for each row.
    pub fn free_energies(&self, visible: &BitMatrix) -> Vec<f64> {
        let hidden_terms = self.hidden.log_normalizers(visible).into_iter().enumerate();
        hidden_terms.map(|(row, term)| -self.visible.bias_term(visible, row) - term).collect()
    }

    /// E(v,h) for each pair of rows.
    pub fn energies(&self, visible: &BitMatrix, hidden: &BitMatrix) -> Vec<f64> {
        let inputs = self.hidden.inputs(visible);
        let energy = |row| {
            let mut sum = self.visible.bias_term(visible, row);
            hidden.for_each_on(row, |unit| sum += f64::from(inputs.get(row, unit)));
            -sum
        };
        (0..visible.rows()).map(energy).collect()
    }

    /// Lends out (Wᵀ, α, β) to be changed, then brings the other orientation of W up to date.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Matrix, &mut Vector, &mut Vector) -> T) -> T {
        let result = change(&mut self.hidden.weights, &mut self.visible.bias, &mut self.hidden.bias);
        self.hidden.weights.transpose_into(&mut self.visible.weights);
        result
    }
}

/// The log-odds of pixels with these means, kept finite for a pixel that never changes.
pub fn base_log_odds(pixel_means: &[f32]) -> Vector {
    const RAREST: f32 = 1e-3;
    let log_odds = |mean: f32| libm::logf(mean.max(RAREST) / (1.0 - mean).max(RAREST));
    Vector::from_fn(pixel_means.len(), |pixel| log_odds(pixel_means[pixel]))
}

impl From<&PlainRbm> for Rbm {
    fn from(plain: &PlainRbm) -> Self {
        let narrow = |values: &[f64]| Vector::from_fn(values.len(), |index| values[index] as f32);
        let (hidden, visible) = (plain.hidden_bias.len(), plain.visible_bias.len());
        let weights = Matrix::from_fn(hidden, visible, |i, j| plain.weights[i][j] as f32);
        Self::new(weights, narrow(&plain.visible_bias), narrow(&plain.hidden_bias))
    }
}

impl From<&Rbm> for PlainRbm {
    fn from(rbm: &Rbm) -> Self {
        let widen = |values: &[f32]| values.iter().copied().map(f64::from).collect();
        Self {
            weights: rbm.weights().to_row_major().chunks(rbm.visible.units()).map(widen).collect(),
            visible_bias: widen(&rbm.visible.bias),
            hidden_bias: widen(&rbm.hidden.bias),
        }
    }
}
