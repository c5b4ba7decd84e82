//! What lies between a row of data and the visible units of the RBM that learns from it.
//!
//! For a plain RBM that is nothing. In a stack it is the frozen layers below, whose hidden states are the row's *code*.
//! With label units, one more unit for each class follows the pixels or the code.

use std::sync::Arc;

use super::Rbm;
use crate::kernels::{BitMatrix, Matrix, Random, Vector};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Encoder {
    /// From the pixels upwards.
    pub layers: Vec<Arc<Rbm>>,
    /// The name of each label unit.
    pub classes: Vec<String>,
}

impl Encoder {
    pub fn is_plain(&self) -> bool {
        self.layers.is_empty() && self.classes.is_empty()
    }

    /// Each layer is sampled given the one below. The label units are added, all off.
    pub fn sample_up(&self, pixels: &BitMatrix, random: &mut Random) -> BitMatrix {
        let code = self.layers.iter().fold(pixels.clone(), |states, layer| layer.hidden().sample(&states, random));
        code.with_columns(code.columns() + self.classes.len())
    }

    /// Each frozen layer's P(h|v), with the probabilities of the layer below in place of its states.
    pub fn means_up(&self, pixels: &BitMatrix) -> Vec<Matrix> {
        let mut means: Vec<Matrix> = Vec::new();
        for layer in self.layers.iter().map(|layer| layer.hidden()) {
            let inputs = means.last().map_or_else(|| layer.inputs(pixels), |below| layer.inputs_from_means(below));
            means.push(inputs.sigmoid());
        }
        means
    }

    /// The pixels' probabilities that a code stands for. Any label units after the code are passed over.
    pub fn means_down(&self, code: Matrix) -> Matrix {
        self.layers.iter().rev().fold(code, |above, layer| layer.visible().inputs_from_means(&above).sigmoid())
    }

    /// Weights on the code as weights on the pixels: the sum of the filters below, each as strong as its unit's weight.
    /// Each layer's sum is scaled so that random weights would keep their size.
    pub fn project_down(&self, weights: Matrix) -> Matrix {
        self.layers.iter().rev().fold(weights, |above, layer| {
            let filters = layer.weights();
            let scale = (filters.columns() as f32 / filters.sum_of_squares().max(f32::MIN_POSITIVE)).sqrt();
            above.times(filters, &Vector::zeros(filters.columns())).scaled(scale)
        })
    }
}
