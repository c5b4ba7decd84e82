//! What each phase averages, and the gradient that is the difference between the two, in float64.

use super::layer::{ConditionalLayer, transposed};
use crate::kernels::BitMatrix;
use crate::model::PlainRbm;
use crate::model::plain::{add_scaled, sigmoid};

/// Means over one phase, in which h stands for P(h|v).
#[derive(Debug, Clone, PartialEq)]
pub struct Statistics {
    /// `products[i][j]` is ⟨hᵢvⱼ⟩.
    pub products: Vec<Vec<f64>>,
    /// ⟨v⟩
    pub visible: Vec<f64>,
    /// ⟨h⟩
    pub hidden: Vec<f64>,
}

/// The slope for each parameter of a [`PlainRbm`], in that parameter's place.
#[derive(Debug, Clone, PartialEq)]
pub struct PlainGradient {
    pub weights: Vec<Vec<f64>>,
    pub visible_bias: Vec<f64>,
    pub hidden_bias: Vec<f64>,
}

impl Statistics {
    /// `states` gives each state's probability and the visible units that are on in it.
    pub fn of_states(rbm: &PlainRbm, states: impl Iterator<Item = (f64, Vec<usize>)>) -> Self {
        let layer = ConditionalLayer::hidden(rbm);
        let mut products = vec![vec![0.0; layer.units()]; rbm.visible_bias.len()];
        let (mut visible, mut hidden) = (vec![0.0; products.len()], vec![0.0; layer.units()]);
        for (share, on) in states {
            let mut p_hidden = layer.bias.clone();
            on.iter().for_each(|&unit| add_scaled(&mut p_hidden, 1.0, &layer.weights[unit]));
            p_hidden.iter_mut().for_each(|input| *input = sigmoid(*input));
            add_scaled(&mut hidden, share, &p_hidden);
            for unit in on {
                visible[unit] += share;
                add_scaled(&mut products[unit], share, &p_hidden);
            }
        }
        Self { products: transposed(&products), visible, hidden }
    }

    /// The statistics of a phase whose particles are `rows`.
    pub fn of_rows(rbm: &PlainRbm, rows: &BitMatrix) -> Self {
        let state = |row| {
            let mut on = Vec::new();
            rows.for_each_on(row, |unit| on.push(unit));
            (1.0 / rows.rows() as f64, on)
        };
        Self::of_states(rbm, (0..rows.rows()).map(state))
    }

    /// Positive statistics minus negative statistics.
    pub fn minus(mut self, negative: &Self) -> PlainGradient {
        self.products.iter_mut().zip(&negative.products).for_each(|(row, other)| add_scaled(row, -1.0, other));
        add_scaled(&mut self.visible, -1.0, &negative.visible);
        add_scaled(&mut self.hidden, -1.0, &negative.hidden);
        PlainGradient { weights: self.products, visible_bias: self.visible, hidden_bias: self.hidden }
    }
}
