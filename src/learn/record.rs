use super::{Optimizer, Phase, Recognition, Weighting};
use crate::kernels::{BitMatrix, Matrix};
use crate::measure::exact::Statistics;
use crate::sample::Swaps;
use crate::settings::Settings;

/// What one update really used, kept for the page to draw.
#[derive(Debug, Clone)]
pub struct Record {
    pub data: Phase,
    /// With method `exact`, draws from the model that the update did not need. With a method of flips, each row's
    /// heaviest neighbour.
    pub fantasy: Phase,
    /// The hidden states from which the fantasy particles were drawn.
    pub fantasy_hidden: BitMatrix,
    /// The negative statistics of method `exact`.
    pub exact: Option<Statistics>,
    /// Both phases of a method that never needs Z.
    pub weighting: Option<Weighting>,
    /// The negative phase of log P(y|v), if that had a share in the gradient.
    pub recognition: Option<Recognition>,
    /// From `pt`.
    pub swaps: Option<Swaps>,
    /// P(v|h) from which the first fantasy particles were drawn; as many rows as were asked for.
    pub p_fantasy: Matrix,
    pub optimizer: Optimizer,
    /// Later changes of the settings do not relabel this update.
    pub settings: Settings,
}

impl Record {
    /// [`Phase::unit_statistics`] for both phases, however the method got them. Their difference is the gradient.
    pub fn unit_statistics(&self, unit: usize, unit_offset: f32, pixel_offsets: &[f32]) -> [Vec<f32>; 2] {
        let [positive, negative] = match &self.weighting {
            Some(weighting) => weighting.unit_statistics(unit, unit_offset, pixel_offsets),
            None => [
                self.data.unit_statistics(unit, unit_offset, pixel_offsets),
                self.model_statistics(unit, unit_offset, pixel_offsets),
            ],
        };
        let Some(recognition) = &self.recognition else { return [positive, negative] };
        let (of_labels, share) =
            (recognition.unit_gradient(unit, unit_offset, pixel_offsets), self.settings.recognition as f32);
        let mixed = |pixel: usize| (1.0 - share) * negative[pixel] + share * (positive[pixel] - of_labels[pixel]);
        let negative = (0..positive.len()).map(mixed).collect();
        [positive, negative]
    }

    fn model_statistics(&self, unit: usize, unit_offset: f32, pixel_offsets: &[f32]) -> Vec<f32> {
        let Some(model) = &self.exact else {
            return self.fantasy.unit_statistics(unit, unit_offset, pixel_offsets);
        };
        let (lambda, activity) = (f64::from(unit_offset), model.hidden[unit]);
        let pixels = model.products[unit].iter().zip(&model.visible).zip(pixel_offsets);
        pixels.map(|((hv, v), &mu)| (hv - lambda * v - (activity - lambda) * f64::from(mu)) as f32).collect()
    }
}
