//! Positive statistics minus negative statistics.

use super::Phase;
use crate::kernels::{Matrix, Vector, WeightedRows, centre, sum_outer_products};
use crate::measure::exact::PlainGradient;
use crate::model::plain::sigmoid;

/// The direction in which an update moves the parameters, before the rate, momentum and decay make a step of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    /// A row for each *visible* unit.
    pub weights: Matrix,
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

    /// Sets this to ⟨·⟩ over `data` minus ⟨·⟩ over `fantasy`, each divided by its own number of rows.
    pub fn contrast(&mut self, data: &Phase, fantasy: &Phase) {
        let positive =
            WeightedRows { bits: &data.visible, values: &data.p_hidden, share: 1.0 / data.visible.rows() as f32 };
        let share = -1.0 / fantasy.visible.rows() as f32;
        let negative = WeightedRows { bits: &fantasy.visible, values: &fantasy.p_hidden, share };
        sum_outer_products([positive, negative], &mut self.weights, &mut self.visible_bias);
        let (data_means, fantasy_means) = (data.p_hidden.column_means(), fantasy.p_hidden.column_means());
        self.hidden_bias = Vector::from_fn(data_means.len(), |unit| data_means[unit] - fantasy_means[unit]);
    }

    /// Moves this `share` of the way to `other`.
    pub fn blend(&mut self, other: &Self, share: f32) {
        self.weights.blend(&other.weights, share);
        self.visible_bias.blend(&other.visible_bias, share);
        self.hidden_bias.blend(&other.hidden_bias, share);
    }

    /// G' = G − λ gαᵀ − gβ μᵀ,  gα' = gα − G'ᵀλ,  gβ' = gβ − G'μ
    pub fn centre(&mut self, offsets: &Offsets) {
        centre(&mut self.weights, &mut self.visible_bias, &mut self.hidden_bias, &offsets.visible, &offsets.hidden);
    }
}
