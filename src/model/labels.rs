//! P(y|v) in an RBM whose last visible units are labels.
//!
//! Exactly one label is on, so P(y|v) = exp(−F(v, y)) / Σ exp(−F(v, y′)): a partition function with a term for each class.

use super::Rbm;
use crate::kernels::Matrix;

/// A label that is less probable than this adds nothing that a float32 could hold.
const NEGLIGIBLE: f64 = 1e-9;

/// What an RBM makes of rows whose labels it is not told.
#[derive(Debug, Clone)]
pub struct Labelling {
    classes: usize,
    /// −F(v, y) without the term αᵀv, which all the labels share. One row after another.
    pub scores: Vec<f64>,
    /// log Σ exp(score) for each row.
    pub log_totals: Vec<f64>,
}

/// Hidden activity, averaged over the labels by their probabilities.
#[derive(Debug, Clone)]
pub struct ExpectedHidden {
    /// Σ P(y|v) P(h|v, y) over the labels, for each row.
    pub by_row: Matrix,
    /// The same terms summed over the rows, for each label.
    pub by_class: Matrix,
}

impl Labelling {
    /// `inputs` are the hidden units' inputs with every label off.
    pub fn of(rbm: &Rbm, classes: usize, inputs: &Matrix) -> Self {
        let (first, turn_on) = (rbm.visible().units() - classes, vec![1.0; inputs.rows()]);
        let mut scores = vec![0.0; inputs.rows() * classes];
        for class in 0..classes {
            let totals = inputs.softplus_totals_after_flip(&rbm.hidden().weights, first + class, &turn_on);
            let bias = f64::from(rbm.visible().bias[first + class]);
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
    pub fn expected_hidden(&self, rbm: &Rbm, inputs: &Matrix) -> ExpectedHidden {
        let first = rbm.visible().units() - self.classes;
        let pairs = (0..inputs.rows()).flat_map(|row| (0..self.classes).map(move |class| (row, class)));
        let likely: Vec<_> = pairs.filter(|&(row, class)| self.probability(row, class) > NEGLIGIBLE).collect();
        let mut labelled = Matrix::zeros(likely.len(), inputs.columns());
        for (pair, &(row, class)) in likely.iter().enumerate() {
            labelled.add_scaled_row(pair, 1.0, inputs, row);
            labelled.add_scaled_row(pair, 1.0, &rbm.hidden().weights, first + class);
        }
        let p_hidden = labelled.sigmoid();
        let [mut by_row, mut by_class] =
            [inputs.rows(), self.classes].map(|rows| Matrix::zeros(rows, inputs.columns()));
        for (pair, &(row, class)) in likely.iter().enumerate() {
            let probability = self.probability(row, class) as f32;
            by_row.add_scaled_row(row, probability, &p_hidden, pair);
            by_class.add_scaled_row(class, probability, &p_hidden, pair);
        }
        ExpectedHidden { by_row, by_class }
    }
}
