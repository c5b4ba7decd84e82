//! P(y|v) in an RBM whose last visible units are labels.
//!
//! Exactly one label is on, so P(y|v) = exp(−F(v, y)) / Σ exp(−F(v, y′)): a partition function with a term for each class.

use super::Rbm;
use crate::kernels::Matrix;

/// A label with less weight than this adds less than float32's own rounding.
const NEGLIGIBLE: f64 = 1e-7;

/// What an RBM makes of rows whose labels it is not told.
#[derive(Debug, Clone)]
pub struct Labelling {
    classes: usize,
    /// −F(v, y) without the term αᵀv, which all the labels share. One row after another.
    pub scores: Vec<f64>,
    /// log Σ exp(score) for each row.
    pub log_totals: Vec<f64>,
}

/// P(h|v, y), weighted and summed.
#[derive(Debug, Clone)]
pub struct WeightedHidden {
    /// The rows in which any label has weight.
    pub rows: Vec<usize>,
    /// Over the labels, for each of those rows.
    pub by_row: Matrix,
    /// Over the rows, for each label.
    pub by_class: Matrix,
}

impl Labelling {
    /// `inputs` are the hidden units' inputs with every label off.
    pub fn of(rbm: &Rbm, classes: usize, inputs: &Matrix) -> Self {
        let (first, turn_on) = (rbm.visible_bias().len() - classes, vec![1.0; inputs.rows()]);
        let mut scores = vec![0.0; inputs.rows() * classes];
        for class in 0..classes {
            let totals = inputs.softplus_totals_after_flip(&rbm.hidden().weights, first + class, &turn_on);
            let bias = f64::from(rbm.visible_bias()[first + class]);
            scores[class..].iter_mut().step_by(classes).zip(totals).for_each(|(score, total)| *score = bias + total);
        }
        let log_total = |scores: &[f64]| {
            let largest = scores.iter().copied().fold(f64::MIN, f64::max);
            largest + libm::log(scores.iter().map(|score| libm::exp(score - largest)).sum())
        };
        Self { classes, log_totals: scores.chunks(classes).map(log_total).collect(), scores }
    }

    pub fn classes(&self) -> usize {
        self.classes
    }

    /// P(y|v)
    pub fn probability(&self, row: usize, class: usize) -> f64 {
        libm::exp(self.scores[row * self.classes + class] - self.log_totals[row])
    }

    pub fn likeliest(&self, row: usize) -> usize {
        let scores = &self.scores[row * self.classes..][..self.classes];
        (0..self.classes).fold(0, |best, class| if scores[class] > scores[best] { class } else { best })
    }

    /// `inputs` are those that this was made from.
    pub fn weighted_hidden(&self, rbm: &Rbm, inputs: &Matrix, weight: impl Fn(usize, usize) -> f64) -> WeightedHidden {
        let first = rbm.visible_bias().len() - self.classes;
        let pairs = (0..inputs.rows()).flat_map(|row| (0..self.classes).map(move |class| (row, class)));
        let terms: Vec<_> = pairs
            .map(|(row, class)| (row, class, weight(row, class)))
            .filter(|term| term.2.abs() > NEGLIGIBLE)
            .collect();
        let mut rows: Vec<usize> = terms.iter().map(|term| term.0).collect();
        rows.dedup();

        let mut p_hidden = Matrix::zeros(1, inputs.columns());
        let [mut by_row, mut by_class] = [rows.len(), self.classes].map(|rows| Matrix::zeros(rows, inputs.columns()));
        for (row, class, weight) in terms {
            p_hidden.set_to_sum_of_rows([(inputs, row), (&rbm.hidden().weights, first + class)]);
            p_hidden = p_hidden.sigmoid();
            by_row.add_scaled_row(rows.partition_point(|&earlier| earlier < row), weight as f32, &p_hidden, 0);
            by_class.add_scaled_row(class, weight as f32, &p_hidden, 0);
        }
        WeightedHidden { rows, by_row, by_class }
    }
}
