use std::sync::OnceLock;

use rand::RngExt;

use super::{Conditional, PlainRbm};
use crate::kernels::{BitMatrix, Master, Matrix, Random, Rounded, SamplingCopy, Vector};

/// The float32 model that trains. W is held in both orientations, one for each conditional.
#[derive(Debug, Clone)]
pub struct Rbm {
    hidden: Conditional,
    visible_bias: Vector,
    /// P(v|h), with W in the other orientation. Training in int16 samples its rounded copy instead, so this is made
    /// only when it is first asked for.
    visible: OnceLock<Conditional>,
}

impl PartialEq for Rbm {
    fn eq(&self, other: &Self) -> bool {
        (&self.hidden, &self.visible_bias) == (&other.hidden, &other.visible_bias)
    }
}

impl Rbm {
    /// `weights` has a row for each hidden unit.
    pub fn new(weights: Matrix, visible_bias: Vector, hidden_bias: Vector) -> Self {
        assert_eq!((weights.rows(), weights.columns()), (hidden_bias.len(), visible_bias.len()));
        Self {
            hidden: Conditional { weights: weights.transposed(), bias: hidden_bias },
            visible: Conditional { weights, bias: visible_bias.clone() }.into(),
            visible_bias,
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
        self.visible
            .get_or_init(|| Conditional { weights: self.hidden.weights.transposed(), bias: self.visible_bias.clone() })
    }

    pub fn visible_bias(&self) -> &Vector {
        &self.visible_bias
    }

    /// W, with a row (a filter) for each hidden unit.
    pub fn weights(&self) -> &Matrix {
        &self.visible().weights
    }

    /// F(v) for each row.
    pub fn free_energies(&self, visible: &BitMatrix) -> Vec<f64> {
        let hidden_terms = self.hidden.log_normalizers(visible).into_iter().enumerate();
        hidden_terms.map(|(row, term)| -self.visible().bias_term(visible, row) - term).collect()
    }

    /// E(v,h) for each pair of rows.
    pub fn energies(&self, visible: &BitMatrix, hidden: &BitMatrix) -> Vec<f64> {
        let inputs = self.hidden.inputs(visible);
        let energy = |row| {
            let mut sum = self.visible().bias_term(visible, row);
            hidden.for_each_on(row, |unit| sum += f64::from(inputs.get(row, unit)));
            -sum
        };
        (0..visible.rows()).map(energy).collect()
    }

    /// Lends out (Wᵀ, α, β) to be changed, with a copy of W to be kept in step: `rounded` if there is one, and otherwise
    /// the other orientation.
    pub fn edit<T>(
        &mut self,
        rounded: Option<&mut Rounded>,
        change: impl FnOnce(&mut Matrix, &mut Vector, &mut Vector, SamplingCopy) -> T,
    ) -> T {
        let (Conditional { weights, bias }, visible) = (&mut self.hidden, self.visible.take());
        if let Some(rounded) = rounded {
            let result = change(weights, &mut self.visible_bias, bias, SamplingCopy::Rounded(rounded));
            rounded.settle(self.master());
            return result;
        }
        let mut transposed =
            visible.map_or_else(|| Matrix::zeros(weights.columns(), weights.rows()), |old| old.weights);
        let result = change(weights, &mut self.visible_bias, bias, SamplingCopy::Transposed(&mut transposed));
        self.visible = Conditional { weights: transposed, bias: self.visible_bias.clone() }.into();
        result
    }

    pub fn rounded(&self) -> Rounded {
        Rounded::of(self.master())
    }

    fn master(&self) -> Master<'_> {
        Master { weights: &self.hidden.weights, visible_bias: &self.visible_bias, hidden_bias: &self.hidden.bias }
    }
}

impl From<&Rounded> for Rbm {
    fn from(rounded: &Rounded) -> Self {
        let (weights, visible_bias, hidden_bias) = rounded.to_floats();
        Self::new(weights, visible_bias, hidden_bias)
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
            weights: rbm.weights().to_row_major().chunks(rbm.visible_bias.len()).map(widen).collect(),
            visible_bias: widen(&rbm.visible_bias),
            hidden_bias: widen(&rbm.hidden.bias),
        }
    }
}
