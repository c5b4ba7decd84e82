//! Free energy on the way from a data particle to its fantasy particle, and what each phase does to it.

use rand::seq::SliceRandom;
use serde::Serialize;
use tsify::Tsify;

use super::{Drawable, FOLLOWED, Trace};
use crate::kernels::{BitMatrix, Random, Stream};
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
        let [positive, negative] = self.after_each_push();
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
}
