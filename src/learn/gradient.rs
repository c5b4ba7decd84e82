//! Positive statistics minus negative statistics.

use std::borrow::Cow;

use super::Phase;
use crate::kernels::{Centring, Matrix, Products, Vector, WeightedRows};
use crate::measure::exact::PlainGradient;
use crate::model::plain::sigmoid;
use crate::settings::Precision;

/// The direction in which an update moves the parameters, before the rate, momentum and decay make a step of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    /// A row for each *visible* unit.
    pub weights: Matrix,
    pub visible_bias: Vector,
    pub hidden_bias: Vector,
}

/// A gradient whose weights' part has not been worked out yet. That is left to the pass that moves the weights.
pub struct Contrast<'a> {
    pub weights: Products<'a>,
    pub visible_bias: Vector,
    pub hidden_bias: Vector,
}

/// The means about which centring takes the statistics.
#[derive(Debug, Clone, PartialEq)]
pub struct Offsets {
    /// μ, the data's pixel means.
    pub visible: Vector,
    /// λ, a running mean of P(h|v) over the data.
    pub hidden: Vector,
}

impl Offsets {
    /// λ starts at the activity that the first hidden bias alone gives.
    pub fn new(pixel_means: Vector, hidden_units: usize, hidden_bias: f64) -> Self {
        Self { visible: pixel_means, hidden: Vector::from_fn(hidden_units, |_| sigmoid(hidden_bias) as f32) }
    }

    pub fn follow(&mut self, data: &Phase) {
        const SLIDE: f32 = 0.01;
        for (offset, mean) in self.hidden.iter_mut().zip(data.p_hidden.column_means().iter()) {
            *offset += SLIDE * (mean - *offset);
        }
    }
}

impl<'a> Contrast<'a> {
    pub fn zeros(visible: usize, hidden: usize) -> Self {
        Self {
            weights: Products::zeros(visible, hidden),
            visible_bias: Vector::zeros(visible),
            hidden_bias: Vector::zeros(hidden),
        }
    }

    /// `share` times: ⟨·⟩ over `data` minus ⟨·⟩ over `fantasy`, each divided by its own number of rows.
    pub fn between(data: &'a Phase, fantasy: &'a Phase, share: f32, precision: Precision) -> Self {
        let mut contrast = Self::zeros(data.visible.columns(), data.p_hidden.columns());
        let batches = [(data, share), (fantasy, -share)].map(|(Phase { visible: bits, p_hidden: values }, share)| {
            WeightedRows { bits, values, share: share / bits.rows() as f32 }
        });
        match precision {
            Precision::Float32 => contrast.weights.add_floats(&batches, &mut contrast.visible_bias),
            Precision::Int16 => contrast.weights.add_shorts(batches, &mut contrast.visible_bias),
        }
        let (data_means, fantasy_means) = (data.p_hidden.column_means(), fantasy.p_hidden.column_means());
        contrast.hidden_bias =
            Vector::from_fn(data_means.len(), |unit| (data_means[unit] - fantasy_means[unit]) * share);
        contrast
    }

    /// `share` times a gradient that has been worked out.
    pub fn of(gradient: Gradient, share: f32) -> Self {
        let scaled = |values: &Vector| Vector::from_fn(values.len(), |index| values[index] * share);
        let mut weights = Products::zeros(gradient.weights.rows(), gradient.weights.columns());
        weights.add_to_last_rows(Cow::Owned(gradient.weights.scaled(share)));
        Self { weights, visible_bias: scaled(&gradient.visible_bias), hidden_bias: scaled(&gradient.hidden_bias) }
    }
}

impl From<&PlainGradient> for Gradient {
    fn from(entries: &PlainGradient) -> Self {
        let narrow = |values: &[f64]| Vector::from_fn(values.len(), |index| values[index] as f32);
        let (visible_bias, hidden_bias) = (narrow(&entries.visible_bias), narrow(&entries.hidden_bias));
        let weights = Matrix::from_fn(visible_bias.len(), hidden_bias.len(), |j, i| entries.weights[i][j] as f32);
        Self { weights, visible_bias, hidden_bias }
    }
}

impl Gradient {
    pub fn zeros(visible: usize, hidden: usize) -> Self {
        Self {
            weights: Matrix::zeros(visible, hidden),
            visible_bias: Vector::zeros(visible),
            hidden_bias: Vector::zeros(hidden),
        }
    }

    /// ⟨·⟩ over `data` minus ⟨·⟩ over `fantasy`, worked out at once.
    pub fn between(data: &Phase, fantasy: &Phase, precision: Precision) -> Self {
        let Contrast { mut weights, visible_bias, hidden_bias } = Contrast::between(data, fantasy, 1.0, precision);
        Self { weights: weights.to_matrix(), visible_bias, hidden_bias }
    }

    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        self.weights.add_scaled(factor, &other.weights);
        for (sums, values) in
            [(&mut self.visible_bias, &other.visible_bias), (&mut self.hidden_bias, &other.hidden_bias)]
        {
            sums.iter_mut().zip(values.iter()).for_each(|(sum, value)| *sum += factor * value);
        }
    }

    /// G' = G − λ gαᵀ − gβ μᵀ,  gα' = gα − G'ᵀλ,  gβ' = gβ − G'μ
    pub fn centre(&mut self, offsets: &Offsets) {
        Centring::new(&mut self.visible_bias, &mut self.hidden_bias, &offsets.visible, &offsets.hidden)
            .centre(&mut self.weights);
    }
}
