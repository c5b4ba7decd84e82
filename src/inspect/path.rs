//! Free energy on the way from a data particle to its fantasy particle, and what each phase does to it.

use rand::seq::SliceRandom;
use serde::Serialize;
use tsify::Tsify;

use super::{Drawable, FOLLOWED, Trace};
use crate::kernels::{BitMatrix, Matrix, Random, Stream};
use crate::learn::{Contrast, Gradient, Optimizer, Phase, Step, Target};
use crate::measure::mean;
use crate::model::Rbm;
use crate::settings::Settings;

/// Pictures taken along the way, both ends included.
const STILLS: usize = 11;

#[derive(Debug, Serialize, Tsify)]
pub struct FlipPath {
    /// The number of the traced update, counted from 1.
    pub update: f64,
    pub settings: Settings,
    pub particle: usize,
    /// The followed data particles.
    pub data: Drawable,
    pub stills: Vec<PathStill>,
    pub before: PathProfile,
    pub positive: PathProfile,
    pub negative: PathProfile,
    pub both: PathProfile,
}

#[derive(Debug, Serialize, Tsify)]
pub struct PathStill {
    pub flips: usize,
    pub picture: Drawable,
}

/// One version of the model. Everything is exact and in nats, and changes are from the model before the update.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PathProfile {
    /// F after 0, 1, 2, … flips.
    pub free_energy: Vec<f64>,
    pub change: Vec<f64>,
    /// The mean change over all the particles of each phase.
    pub data_change: f64,
    pub fantasy_change: f64,
}

impl Trace {
    pub fn flip_path(&self, particle: usize) -> FlipPath {
        let (path, record) = (self.flips(particle), &self.record);
        let energies =
            |rbm: &Rbm| [&path, &record.data.visible, &record.fantasy.visible].map(|rows| rbm.free_energies(rows));
        let old = energies(&self.before.rbm);
        let profile = |[on_path, data, fantasy]: [Vec<f64>; 3]| PathProfile {
            change: on_path.iter().zip(&old[0]).map(|(new, old)| new - old).collect(),
            free_energy: on_path,
            data_change: mean(&data) - mean(&old[1]),
            fantasy_change: mean(&fantasy) - mean(&old[2]),
        };
        let [positive, negative] = self.after_each_part();
        let count = STILLS.min(path.rows());
        let places = (0..count).map(|still| still * (path.rows() - 1) / (count - 1).max(1));
        FlipPath {
            update: self.after.state().updates as f64,
            settings: record.settings.clone(),
            particle: particle.min(self.followed() - 1),
            data: (&record.data.visible.slice(0..FOLLOWED)).into(),
            stills: places.map(|flips| PathStill { flips, picture: (&path.slice(flips..flips + 1)).into() }).collect(),
            before: profile(old.clone()),
            positive: profile(energies(&positive)),
            negative: profile(energies(&negative)),
            both: profile(energies(self.after.rbm())),
        }
    }

    /// The data particle, then a row for each flip of a pixel in which the fantasy particle differs. The order is
    /// random, since reading order would sweep over the picture and show its layout more than the model.
    pub fn flips(&self, particle: usize) -> BitMatrix {
        let ((from, to), record) = (self.rows_of(particle), &self.record);
        let (mut state, fantasy) = (record.data.visible.slice(from..from + 1), &record.fantasy.visible);
        let mut pixels: Vec<u32> = (0..state.columns() as u32).collect();
        pixels.shuffle(&mut Random::new(record.settings.seed, Stream::Measure, self.before.updates).scalar);
        let mut path = state.clone();
        for pixel in pixels.into_iter().map(|pixel| pixel as usize) {
            if state.get(0, pixel) != fantasy.get(to, pixel) {
                state.set(0, pixel, fantasy.get(to, pixel));
                path.append(&state);
            }
        }
        path
    }

    /// The model after rate × the positive statistics alone, and after −rate × the negative statistics alone.
    /// Momentum and decay belong to neither phase.
    pub fn after_each_part(&self) -> [Rbm; 2] {
        let (rbm, positive) = (&self.before.rbm, self.positive_part());
        let step_along = |gradient: &Gradient, sign: f32, from: &Rbm| {
            let (mut moved, rate) = (from.clone(), sign * self.record.optimizer.rate);
            let step = &mut Step::zeros(from.visible().units(), from.hidden().units());
            let target = Target { rbm: &mut moved, rounded: None, step, gradient: None };
            Optimizer { rate, momentum: 0.0, weight_decay: 0.0 }.apply(
                Contrast::of(gradient.clone(), 1.0),
                None,
                target,
            );
            moved
        };
        // The negative part is what the whole gradient has beyond the positive part, however the method got it.
        let whole = step_along(self.after.gradient(), 1.0, rbm);
        [step_along(&positive, 1.0, rbm), step_along(&positive, -1.0, &whole)]
    }

    fn positive_part(&self) -> Gradient {
        let (pixels, units) = (self.before.rbm.visible().units(), self.before.rbm.hidden().units());
        let nothing = Phase { visible: BitMatrix::zeros(1, pixels), p_hidden: Matrix::zeros(1, units) };
        let mut part = Gradient::between(&self.record.data, &nothing, self.record.settings.precision);
        if self.record.settings.centring {
            // Less the offsets' own statistics, centring gives ⟨(h − λ)(v − μ)⟩.
            let offsets = &self.after.state().offsets;
            let (mu, lambda) = (&offsets.visible, &offsets.hidden);
            part.weights = Matrix::from_fn(pixels, units, |j, i| part.weights.get(j, i) - lambda[i] * mu[j]);
            part.visible_bias.iter_mut().zip(mu.iter()).for_each(|(mean, offset)| *mean -= offset);
            part.hidden_bias.iter_mut().zip(lambda.iter()).for_each(|(mean, offset)| *mean -= offset);
            part.centre(offsets);
        }
        part
    }
}
