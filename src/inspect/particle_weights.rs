//! The weights of an update's particles, as the screens draw them.

use serde::Serialize;
use tsify::Tsify;

use super::Drawable;
use crate::learn::{FantasyWeights, Record};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ParticleWeights {
    /// The first rows of the batch, whose flips are the fantasies, or the first rows of noise.
    pub pictures: Drawable,
    /// For each of their pixels: the weight of its flip, or that of its row of noise where it is on.
    pub glow: Drawable,
    /// The weight of a fantasy that the model cannot tell from data.
    pub even_weight: f32,
    /// The weight of each of those rows of noise, or of all the flips of each of those rows.
    pub of_rows: Drawable,
    /// With `nce`, as the update found it.
    pub log_z_guess: Option<f64>,
}

impl ParticleWeights {
    /// Nothing for a method whose particles all count the same.
    pub fn of(record: &Record, rows: usize) -> Option<Self> {
        let weighting = record.weighting.as_ref()?;
        let (pictures, glow, of_rows, log_z_guess) = match &weighting.fantasy {
            FantasyWeights::Flips(weights) => {
                (Drawable::from(&record.data.visible.slice(0..rows)), weights.first_rows(rows), &weighting.data, None)
            }
            FantasyWeights::Noise { weights, log_z_guess } => {
                let noise = &record.fantasy.visible;
                let pictures = Drawable::from(&noise.slice(0..rows));
                let glow = pictures.0.iter().enumerate().map(|(at, on)| on * weights[at / noise.columns()]).collect();
                (pictures, glow, weights, Some(*log_z_guess))
            }
        };
        let (even_weight, of_rows) = (weighting.even_weight, of_rows.iter().take(rows).copied().collect());
        Some(Self { pictures, glow: Drawable(glow), even_weight, of_rows, log_z_guess })
    }
}
