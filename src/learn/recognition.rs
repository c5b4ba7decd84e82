//! Learning to recognise: the exact gradient of log P(y|v).
//!
//! It has the same two phases as ever. The positive one is the data with its true label. In the negative one only the
//! label is the model's own, so its average has a term for each class and needs no sampling. Together they give each
//! label of each row the weight [it is the true one] − P(y|v).

use std::borrow::Cow;

use super::{Contrast, Phase};
use crate::kernels::{BitMatrix, Matrix, Vector, WeightedRows};
use crate::model::{Labelling, Rbm};
use crate::sample::{Chains, Gibbs};

#[derive(Debug, Clone)]
pub struct Recognition {
    /// The batch with its labels off.
    unlabelled: BitMatrix,
    labelling: Labelling,
    /// The rows that are not yet recognised beyond doubt, each with its weighted sum of P(h|v, y).
    doubtful: Phase,
    /// For each label, the weighted sum of P(h|v, y) over the rows. `weight_by_class` sums the weights alone.
    by_class: Matrix,
    weight_by_class: Vec<f32>,
}

impl Recognition {
    pub fn of(gibbs: &mut Gibbs, batch: &BitMatrix, classes: usize) -> Self {
        let (rbm, first_label): (&Rbm, _) = (gibbs.rbm, batch.columns() - classes);
        let unlabelled = batch.with_columns(first_label).with_columns(batch.columns());
        let inputs = gibbs.hidden_inputs(&unlabelled);
        let labelling = Labelling::of(rbm, classes, &inputs);
        let weight = |row, class| f64::from(batch.get(row, first_label + class)) - labelling.probability(row, class);
        let sums = labelling.weighted_hidden(rbm, &inputs, weight);
        let total = |class| (0..batch.rows()).map(|row| weight(row, class)).sum::<f64>() as f32;
        let doubtful = Phase { visible: unlabelled.gather(sums.rows), p_hidden: sums.by_row };
        Self {
            weight_by_class: (0..classes).map(total).collect(),
            unlabelled,
            labelling,
            doubtful,
            by_class: sums.by_class,
        }
    }

    pub fn add_to<'a>(&'a self, contrast: &mut Contrast<'a>, share: f32) {
        let (Phase { visible: bits, p_hidden: values }, share) =
            (&self.doubtful, share / self.unlabelled.rows() as f32);
        if bits.rows() == 0 {
            return;
        }
        // A row's weights add up to zero, so the biases of its own units have no gradient.
        contrast.weights.add_floats(&[WeightedRows { bits, values, share }], &mut Vector::zeros(bits.columns()));
        contrast.weights.add_to_last_rows(Cow::Owned(self.by_class.clone().scaled(share)));
        for (bias, weight) in contrast.visible_bias[self.first_label()..].iter_mut().zip(&self.weight_by_class) {
            *bias += share * weight;
        }
        for (bias, mean) in contrast.hidden_bias.iter_mut().zip(values.column_means().iter()) {
            *bias += share * bits.rows() as f32 * mean;
        }
    }

    /// Positive minus negative, of what [`Phase::unit_statistics`] gives.
    pub fn unit_gradient(&self, unit: usize, unit_offset: f32, pixel_offsets: &[f32]) -> Vec<f32> {
        let rows = self.unlabelled.rows() as f32;
        let of_doubtful = self.doubtful.unit_statistics(unit, 0.0, pixel_offsets).into_iter();
        let mut gradient: Vec<f32> =
            of_doubtful.map(|mean| mean * self.doubtful.visible.rows() as f32 / rows).collect();
        for (class, slope) in gradient[self.first_label()..].iter_mut().enumerate() {
            *slope += (self.by_class.get(class, unit) - unit_offset * self.weight_by_class[class]) / rows;
        }
        gradient
    }

    /// The batch with labels drawn from P(y|v), to be looked at. The gradient does not use them.
    pub fn guesses(&self, gibbs: &mut Gibbs) -> Chains {
        let mut visible = self.unlabelled.clone();
        for row in 0..visible.rows() {
            let mut left = gibbs.random.uniform();
            let drawn = (0..self.labelling.classes()).position(|class| {
                left -= self.labelling.probability(row, class);
                left < 0.0
            });
            visible.set(row, self.first_label() + drawn.unwrap_or(self.labelling.likeliest(row)), true);
        }
        Chains { hidden: gibbs.draw_hidden(&visible), visible }
    }

    /// What the first of the guesses were drawn from.
    pub fn guess_probabilities(&self, rows: usize) -> Matrix {
        let visible = &self.unlabelled;
        Matrix::from_fn(rows.min(visible.rows()), visible.columns(), |row, unit| {
            match unit.checked_sub(self.first_label()) {
                Some(class) => self.labelling.probability(row, class) as f32,
                None => f32::from(visible.get(row, unit)),
            }
        })
    }

    fn first_label(&self) -> usize {
        self.unlabelled.columns() - self.labelling.classes()
    }
}
