//! The two phases of a method that never needs Z. In these, each particle pushes with a weight of its own.

use super::{Contrast, Gradient, Offsets};
use crate::kernels::{BitMatrix, Matrix, Products, Vector, WeightedRows};

#[derive(Debug, Clone)]
pub struct Weighting {
    /// The weight of each row of the batch.
    pub data: Vec<f32>,
    pub fantasy: FantasyWeights,
    /// The weight of a fantasy that the model cannot tell from data.
    pub even_weight: f32,
    /// Each phase's weighted statistics, divided by the number of rows in the batch.
    pub positive: Gradient,
    pub negative: Gradient,
}

#[derive(Debug, Clone)]
pub enum FantasyWeights {
    /// A row for each row of the batch, and a column for each unit that can flip.
    Flips(Matrix),
    /// One for each row of noise, given this guess of log Z.
    Noise { weights: Vec<f32>, log_z_guess: f64 },
}

impl Weighting {
    /// `share` times positive minus negative, ready to be centred about `offsets` if there are any.
    pub fn contrast(&self, share: f32, offsets: Option<&Offsets>) -> Contrast<'static> {
        let mut gradient = self.positive.clone();
        gradient.add_scaled(-1.0, &self.negative);
        // Centring takes the phases to weigh the same, and with noise they do not. The difference is made up by a
        // particle at the offsets themselves, whose centred statistics are zero.
        if let (FantasyWeights::Noise { .. }, Some(Offsets { visible: mu, hidden: lambda })) = (&self.fantasy, offsets)
        {
            let [of_data, of_noise] = self.mean_weights();
            let weights = Matrix::from_fn(mu.len(), lambda.len(), |pixel, unit| mu[pixel] * lambda[unit]);
            let at_offsets = Gradient { weights, visible_bias: mu.clone(), hidden_bias: lambda.clone() };
            gradient.add_scaled(of_noise - of_data, &at_offsets);
        }
        Contrast::of(gradient, share)
    }

    /// The mean weight of a data row, and that of a row's fantasies together. With flips the two are equal.
    pub fn mean_weights(&self) -> [f32; 2] {
        let mean = |weights: &[f32]| weights.iter().sum::<f32>() / weights.len() as f32;
        match &self.fantasy {
            FantasyWeights::Flips(_) => [mean(&self.data); 2],
            FantasyWeights::Noise { weights, .. } => [mean(&self.data), mean(weights)],
        }
    }

    /// What [`super::Phase::unit_statistics`] gives, for each phase.
    pub fn unit_statistics(&self, unit: usize, unit_offset: f32, pixel_offsets: &[f32]) -> [Vec<f32>; 2] {
        let [of_data, of_fantasy] = self.mean_weights();
        [(&self.positive, of_data), (&self.negative, of_fantasy)].map(|(statistics, weight)| {
            let Gradient { weights, visible_bias, hidden_bias } = statistics;
            let activity = hidden_bias[unit] - weight * unit_offset;
            let centred =
                |(pixel, offset)| weights.get(pixel, unit) - unit_offset * visible_bias[pixel] - activity * offset;
            pixel_offsets.iter().copied().enumerate().map(centred).collect()
        })
    }
}

/// The mean over the rows of weight × statistics. `hidden` holds P(h|v), already multiplied by the weights.
pub(super) fn weighted_statistics(visible: &BitMatrix, hidden: &Matrix, weights: &[f32]) -> Gradient {
    let (units, share) = (visible.columns(), 1.0 / visible.rows() as f32);
    let mut products = Products::zeros(units, hidden.columns());
    products.add_floats(&[WeightedRows { bits: visible, values: hidden, share }], &mut Vector::zeros(units));
    let mut visible_bias = Vector::zeros(units);
    for (row, weight) in weights.iter().enumerate() {
        visible.for_each_on(row, |unit| visible_bias[unit] += share * weight);
    }
    Gradient { weights: products.to_matrix(), visible_bias, hidden_bias: hidden.column_means() }
}
