//! Learning to recognise: the exact gradient of log P(y|v).
//!
//! It has the same two phases as ever. The positive one is the data with its true label. In the negative one only the
//! label is the model's own, so its average has a term for each class and needs no sampling.

use super::{Gradient, Phase};
use crate::kernels::{BitMatrix, Matrix};
use crate::model::{Labelling, Rbm};
use crate::sample::{Chains, Gibbs};

/// The negative phase of log P(y|v).
#[derive(Debug, Clone)]
pub struct Recognition {
    /// The batch with its labels off, and its hidden activity averaged over the labels.
    unlabelled: Phase,
    labelling: Labelling,
    /// ⟨P(h|v, y) y⟩, with a row for each label unit.
    label_statistics: Matrix,
}

impl Recognition {
    pub fn of(rbm: &Rbm, batch: &BitMatrix, classes: usize) -> Self {
        let visible = batch.with_columns(batch.columns() - classes).with_columns(batch.columns());
        let inputs = rbm.hidden().inputs(&visible);
        let labelling = Labelling::of(rbm, classes, &inputs);
        let expected = labelling.expected_hidden(rbm, &inputs);
        let label_statistics = expected.by_class.scaled(1.0 / batch.rows() as f32);
        Self { unlabelled: Phase { visible, p_hidden: expected.by_row }, labelling, label_statistics }
    }

    pub fn gradient(&self, data: &Phase) -> Gradient {
        let mut gradient = Gradient::zeros(data.visible.columns(), data.p_hidden.columns());
        gradient.contrast(data, &self.unlabelled);
        for (class, unit) in self.label_units().enumerate() {
            gradient.weights.add_scaled_row(unit, -1.0, &self.label_statistics, class);
            gradient.visible_bias[unit] -= self.mean_probability(class);
        }
        gradient
    }

    /// As [`Phase::unit_statistics`].
    pub fn unit_statistics(&self, unit: usize, unit_offset: f32, pixel_offsets: &[f32]) -> Vec<f32> {
        let mut statistics = self.unlabelled.unit_statistics(unit, unit_offset, pixel_offsets);
        for (class, label) in self.label_units().enumerate() {
            statistics[label] += self.label_statistics.get(class, unit) - unit_offset * self.mean_probability(class);
        }
        statistics
    }

    /// The batch with labels drawn from P(y|v), to be looked at. The gradient does not use them.
    pub fn guesses(&self, gibbs: &mut Gibbs) -> Chains {
        let mut visible = self.unlabelled.visible.clone();
        for row in 0..visible.rows() {
            let mut left = gibbs.random.uniform();
            let drawn = (0..self.labelling.classes()).position(|class| {
                left -= self.labelling.probability(row, class);
                left < 0.0
            });
            visible.set(row, self.label_units().start + drawn.unwrap_or(self.labelling.likeliest(row)), true);
        }
        Chains { hidden: gibbs.draw_hidden(&visible), visible }
    }

    /// What the first of the guesses were drawn from.
    pub fn guess_probabilities(&self, rows: usize) -> Matrix {
        let visible = &self.unlabelled.visible;
        Matrix::from_fn(rows.min(visible.rows()), visible.columns(), |row, unit| {
            match unit.checked_sub(self.label_units().start) {
                Some(class) => self.labelling.probability(row, class) as f32,
                None => f32::from(visible.get(row, unit)),
            }
        })
    }

    fn label_units(&self) -> std::ops::Range<usize> {
        let units = self.unlabelled.visible.columns();
        units - self.labelling.classes()..units
    }

    fn mean_probability(&self, class: usize) -> f32 {
        let rows = self.unlabelled.visible.rows();
        ((0..rows).map(|row| self.labelling.probability(row, class)).sum::<f64>() / rows as f64) as f32
    }
}
