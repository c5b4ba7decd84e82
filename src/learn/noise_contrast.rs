//! Noise-contrastive estimation. Its fantasies are noise, with each pixel on as often as it is in the data. A row's
//! weight is the chance that the model takes it for the other kind.

use super::weighting::weighted_statistics;
use super::{FantasyWeights, Offsets, UpdateStep, Weighting};
use crate::kernels::{BitMatrix, Matrix, Random};
use crate::model::Rbm;
use crate::model::plain::sigmoid;
use crate::sample::Base;

/// Draws as many rows of noise as the batch has. A run that has no guess of log Z yet takes one from these rows.
pub fn weigh_noise(
    rbm: &Rbm,
    data: &BitMatrix,
    pixel_means: &[f32],
    log_z_guess: Option<f64>,
    random: &mut Random,
) -> (BitMatrix, Weighting) {
    let base = Base::of_data(pixel_means, rbm);
    let rates = base.pixel_probabilities();
    let noise = BitMatrix::from_fn(data.rows(), data.columns(), |_, pixel| random.uniform() < rates[pixel].into());
    // −F(v) − log Q(v), which is log Z wherever the model and the noise agree.
    let [of_data, of_noise] = [data, &noise].map(|rows| -> Vec<f64> {
        rbm.free_energies(rows)
            .iter()
            .zip(base.log_probabilities(rows))
            .map(|(energy, log_q)| -energy - log_q)
            .collect()
    });
    let log_z_guess = log_z_guess.unwrap_or_else(|| best_guess(&of_data, &of_noise));

    let weigh = |rows: &BitMatrix, log_ratios: &[f64], sign: f64| {
        let weights: Vec<f32> = log_ratios.iter().map(|ratio| sigmoid(sign * (log_z_guess - ratio)) as f32).collect();
        (weighted_statistics(rows, &rbm.hidden().probabilities(rows).with_rows_scaled(&weights), &weights), weights)
    };
    let ((positive, data), (negative, weights)) = (weigh(data, &of_data, 1.0), weigh(&noise, &of_noise, -1.0));
    let fantasy = FantasyWeights::Noise { weights, log_z_guess };
    (noise, Weighting { data, fantasy, even_weight: 0.5, positive, negative })
}

/// The guess with the least loss on these rows, at which both phases weigh the same. An untrained model is all but the
/// noise itself, so this is its own log Z. Unlike a sum, it can also be had when a run changes to this method half-way.
fn best_guess(of_data: &[f64], of_noise: &[f64]) -> f64 {
    let extreme = |pick: fn(f64, f64) -> f64| of_data.iter().chain(of_noise).copied().fold(of_data[0], pick);
    let (mut low, mut high) = (extreme(f64::min), extreme(f64::max));
    for _ in 0..50 {
        let guess = (low + high) / 2.0;
        let excess = |(data, noise): (&f64, &f64)| sigmoid(guess - data) - sigmoid(noise - guess);
        if of_data.iter().zip(of_noise).map(excess).sum::<f64>() > 0.0 { high = guess } else { low = guess }
    }
    low
}

/// The guess after the update that took this `step`.
///
/// With centring it also follows what the step did to −E(μ, λ). Otherwise each step would move the scores of all rows
/// at once, by far more than the guess can make up, and a large model would swing wildly.
pub fn next_guess(weighting: &Weighting, rate: f32, step: &UpdateStep, offsets: Option<&Offsets>) -> Option<f64> {
    let FantasyWeights::Noise { log_z_guess, .. } = weighting.fantasy else { return None };
    let [of_data, of_noise] = weighting.mean_weights();
    let shift = offsets.map_or(0.0, |Offsets { visible: mu, hidden: lambda }| {
        let inputs = Matrix::from_fn(1, mu.len(), |_, pixel| mu[pixel]).times(&step.weights, &step.hidden_bias);
        let of_hidden: f32 = lambda.iter().enumerate().map(|(unit, mean)| mean * inputs.get(0, unit)).sum();
        of_hidden + mu.iter().zip(step.visible_bias.iter()).map(|(mean, step)| mean * step).sum::<f32>()
    });
    Some(log_z_guess + f64::from(rate * (of_noise - of_data) + shift))
}
