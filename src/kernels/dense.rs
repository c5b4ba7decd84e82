//! Work on probabilities, where no row can be skipped as it is for bits. Training's usual path needs none of it.

use super::logistic::add_softplus;
use super::strip::{Strip, live_lanes};
use super::{Matrix, Vector};

impl Matrix {
    /// This × `weights` + `bias`. Where one has more columns than the other has rows, the rest count as zeros.
    pub fn times(&self, weights: &Matrix, bias: &Vector) -> Matrix {
        let (factors, mut product) = (self.to_row_major(), Matrix::zeros(self.rows(), weights.columns()));
        for (panel, &bias) in bias.strips().iter().enumerate() {
            for (sum, factors) in product.panel_mut(panel).iter_mut().zip(factors.chunks(self.columns())) {
                *sum = weighted_sum(bias, weights.panel(panel), factors);
            }
        }
        product
    }

    /// Σ softplus(entry) for each row.
    pub fn softplus_totals(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.rows()];
        for panel in 0..self.panel_count() {
            add_softplus(&mut totals, self.panel(panel), live_lanes(self.columns(), panel));
        }
        totals
    }

    /// Sets this matrix, which has one row, to the sum of a row of `a` and a row of `b`.
    pub fn set_to_sum_of_rows(&mut self, [(a, of_a), (b, of_b)]: [(&Self, usize); 2]) {
        for (panel, sum) in self.strips_mut().iter_mut().enumerate() {
            *sum = a.panel(panel)[of_a] + b.panel(panel)[of_b];
        }
    }

    /// Adds `factor` times a matrix of the same size.
    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        self.strips_mut().iter_mut().zip(other.strips()).for_each(|(sum, &strip)| *sum = *sum + strip * factor);
    }

    /// Each row times its own factor.
    pub fn with_rows_scaled(mut self, factors: &[f32]) -> Self {
        let repeated = factors.iter().cycle();
        self.strips_mut().iter_mut().zip(repeated).for_each(|(strip, &factor)| *strip = *strip * factor);
        self
    }

    pub fn sum_of_squares(&self) -> f32 {
        self.strips().iter().fold(Strip::ZERO, |sum, &strip| sum + strip * strip).sum()
    }

    pub fn first_columns(self, columns: usize) -> Self {
        if columns == self.columns() {
            self
        } else {
            Self::from_fn(self.rows(), columns, |row, column| self.get(row, column))
        }
    }
}

#[inline(never)]
fn weighted_sum(start: Strip, strips: &[Strip], factors: &[f32]) -> Strip {
    strips.iter().zip(factors).fold(start, |sum, (&strip, &factor)| sum + strip * factor)
}
