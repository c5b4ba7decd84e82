//! A whole model, as a file holds it: an RBM, with any frozen layers below it and any label units.

use std::sync::Arc;

use super::{Encoder, Labelling, Rbm};
use crate::kernels::{BitMatrix, Matrix, Vector};
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq)]
pub struct Net {
    pub encoder: Encoder,
    pub top: Rbm,
}

/// Pictures on their way up through a net, as probabilities. Nothing is sampled, and no label is given.
pub struct Ascent<'a> {
    net: &'a Net,
    pixels: &'a BitMatrix,
    /// The activity of each frozen layer.
    pub below: Vec<Matrix>,
    /// Of the top hidden units, with every label off.
    inputs: Matrix,
    pub labelling: Option<Labelling>,
}

impl From<Rbm> for Net {
    fn from(top: Rbm) -> Self {
        Self { encoder: Encoder::default(), top }
    }
}

impl Net {
    /// The top RBM's visible units before its labels.
    pub fn code_units(&self) -> usize {
        self.top.visible().units() - self.encoder.classes.len()
    }

    pub fn pixels(&self) -> usize {
        self.encoder.layers.first().map_or(self.code_units(), |first| first.visible().units())
    }

    pub fn class_called(&self, name: &str) -> Result<usize> {
        let classes = &self.encoder.classes;
        let unknown = || Error::UnknownClass { name: name.into(), classes: classes.clone() };
        classes.iter().position(|class| class == name).ok_or_else(unknown)
    }

    /// Every layer, ready to carry another. Labels belong at the top, so this top gives its own up. Their mean effect
    /// stays in its hidden biases.
    pub fn frozen(&self) -> Vec<Arc<Rbm>> {
        let (kept, classes, weights) = (self.code_units(), self.encoder.classes.len(), self.top.weights());
        let of_labels = |unit| (0..classes).map(|class| weights.get(unit, kept + class) / classes as f32).sum::<f32>();
        let top = Rbm::new(
            Matrix::from_fn(weights.rows(), kept, |unit, below| weights.get(unit, below)),
            self.top.visible().bias[..kept].into(),
            Vector::from_fn(weights.rows(), |unit| self.top.hidden().bias[unit] + of_labels(unit)),
        );
        self.encoder.layers.iter().cloned().chain([Arc::new(top)]).collect()
    }

    pub fn ascend<'a>(&'a self, pixels: &'a BitMatrix) -> Ascent<'a> {
        let (below, hidden, classes) = (self.encoder.means_up(pixels), self.top.hidden(), self.encoder.classes.len());
        let inputs = match below.last() {
            Some(code) => hidden.inputs_from_means(code),
            None => hidden.inputs(&pixels.with_columns(self.top.visible().units())),
        };
        let labelling = (classes > 0).then(|| Labelling::of(&self.top, classes, &inputs));
        Ascent { net: self, pixels, below, inputs, labelling }
    }
}

impl Ascent<'_> {
    /// P(h|v) of the top layer, averaged over any labels by P(y|v).
    pub fn features(&self) -> Matrix {
        match &self.labelling {
            Some(labelling) => {
                labelling
                    .weighted_hidden(&self.net.top, &self.inputs, |row, class| labelling.probability(row, class))
                    .by_row
            }
            None => self.inputs.clone().sigmoid(),
        }
    }

    /// The top RBM's F for each row, with any labels summed out. In a stack it is that of the row's mean code.
    pub fn free_energies(&self) -> Vec<f64> {
        let totals = self.labelling.as_ref().map_or_else(|| self.inputs.softplus_totals(), |of| of.log_totals.clone());
        totals.into_iter().enumerate().map(|(row, total)| -self.bias_term(row) - total).collect()
    }

    /// αᵀv of the top RBM, without the labels.
    pub fn bias_term(&self, row: usize) -> f64 {
        let visible = self.net.top.visible();
        let Some(code) = self.below.last() else { return visible.bias_term(self.pixels, row) };
        (0..code.columns()).map(|unit| f64::from(visible.bias[unit] * code.get(row, unit))).sum()
    }

    /// The pixels' probabilities after going all the way up and down again.
    pub fn reconstructions(&self) -> Matrix {
        let code = self.net.top.visible().inputs_from_means(&self.features()).sigmoid();
        self.net.encoder.means_down(code).first_columns(self.net.pixels())
    }
}
