//! A walk through the space of pictures, over a few training rows, with each picture's gain in log-probability as its
//! height. It needs no Z, because Z is the same for every picture.

use rand::seq::SliceRandom;
use serde::Serialize;
use tsify::Tsify;

use crate::inspect::{Drawable, Trace, distance};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::learn::{Offsets, weigh_flips};
use crate::measure::mean;
use crate::model::{FlipLoss, Rbm};
use crate::sample::Gibbs;
use crate::settings::FantasyOrigin;

const HILLS: usize = 4;
/// The hills' rows are chosen from this many at the start of the set.
const CANDIDATE_ROWS: usize = 32;
/// An untrained model's pixels are all but independent, so its chains forget their start at once.
const FIRST_FANTASY_STEPS: u32 = 20;
/// A longer leg is measured at this many evenly spaced places after its start.
const MAX_STRIDES: usize = 32;

/// What stays the same for a whole run.
pub struct Landmarks {
    /// The untrained model, under which the terrain is flat.
    origin: Rbm,
    rows: BitMatrix,
    /// Samples of `origin`. Each row's hill lies between two of them.
    first_fantasies: BitMatrix,
    /// The order in which a walk flips pixels. It is random, since reading order would show the pictures' layout.
    order: Vec<u32>,
    seed: u32,
}

/// Heights and pushes are exact, and in nats.
#[derive(Debug, Serialize, Tsify)]
pub struct Hill {
    /// From a first fantasy to the row's fantasy now, from there to the row, and on to the next first fantasy.
    pub legs: [Leg; 3],
    /// The change in −F at the row from the positive part of the next update, and at its fantasy from the negative.
    pub up: f64,
    pub down: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Leg {
    pub start: Drawable,
    /// The pixels in which its two ends differ, in the order in which it flips them.
    pub flips: Vec<usize>,
    /// Where it was measured, as numbers of flips made, and the height there. Both ends are included.
    pub places: Vec<usize>,
    pub heights: Vec<f64>,
}

impl Landmarks {
    pub fn new(origin: Rbm, data: &BitMatrix, seed: u32) -> Self {
        let random = &mut Random::new(seed, Stream::Terrain, 0);
        let rows = most_different(&data.slice(0..CANDIDATE_ROWS), HILLS);
        let mut order: Vec<u32> = (0..data.columns() as u32).collect();
        order.shuffle(&mut random.scalar);
        let noise = random.noise(rows.rows() + 1, data.columns());
        let first_fantasies = Gibbs::new(&origin, random).run(&noise, FIRST_FANTASY_STEPS).visible;
        Self { origin, rows, first_fantasies, order, seed }
    }

    /// The terrain as it stands before the traced update. `parts` are the models after each part of it alone.
    pub fn hills(&self, trace: &Trace, [positive, negative]: &[Rbm; 2]) -> Vec<Hill> {
        let (rbm, fantasies) = (&trace.before.rbm, self.fantasies_now(trace));
        let (ups, downs) = (pushes(trace, positive, &self.rows), pushes(trace, negative, &fantasies));
        let hill = |index: usize| {
            let [left, fantasy, row, right] = [
                (&self.first_fantasies, index),
                (&fantasies, index),
                (&self.rows, index),
                (&self.first_fantasies, index + 1),
            ]
            .map(|(pictures, at)| pictures.slice(at..at + 1));
            let legs = [(&left, &fantasy), (&fantasy, &row), (&row, &right)].map(|(from, to)| self.leg(rbm, from, to));
            Hill { legs, up: ups[index], down: downs[index] }
        };
        (0..self.rows.rows()).map(hill).collect()
    }

    /// F untrained − F now, less the mean of that over the first fantasies.
    pub fn heights(&self, rbm: &Rbm, pictures: &BitMatrix) -> Vec<f64> {
        let ground = mean(&gains(&self.origin, rbm, &self.first_fantasies));
        gains(&self.origin, rbm, pictures).into_iter().map(|gain| gain - ground).collect()
    }

    /// One for each row. A method that does not make its fantasies from rows gives its nearest real particle.
    fn fantasies_now(&self, trace: &Trace) -> BitMatrix {
        let (settings, particles) = (&trace.record.settings, &trace.record.fantasy.visible);
        if settings.method.spec().origin == FantasyOrigin::Data {
            // The noise is the same at every update, so that a fantasy changes only as the model does.
            let random = &mut Random::new(self.seed, Stream::Terrain, 1);
            return Gibbs::new(&trace.before.rbm, random).run_with(settings.sampler, &self.rows, settings.k).visible;
        }
        if settings.method.spec().origin == FantasyOrigin::Neighbours {
            // Pseudo-likelihood weighs a neighbour more the likelier it is, so this gives each row's likeliest.
            return weigh_flips(FlipLoss::PseudoLikelihood, &trace.before.rbm, &self.rows).0;
        }
        let nearest = |row| (0..particles.rows()).min_by_key(|&at| distance(particles.row(at), self.rows.row(row)));
        particles.gather((0..self.rows.rows()).filter_map(nearest))
    }

    fn leg(&self, rbm: &Rbm, from: &BitMatrix, to: &BitMatrix) -> Leg {
        let differs = |pixel: &usize| from.get(0, *pixel) != to.get(0, *pixel);
        let flips: Vec<usize> = self.order.iter().map(|&pixel| pixel as usize).filter(differs).collect();
        let strides = flips.len().clamp(1, MAX_STRIDES);
        let places: Vec<usize> = (0..=strides).map(|stride| stride * flips.len() / strides).collect();
        let (mut picture, mut pictures) = (from.clone(), from.clone());
        for stride in places.windows(2) {
            flips[stride[0]..stride[1]].iter().for_each(|&pixel| picture.set(0, pixel, to.get(0, pixel)));
            pictures.append(&picture);
        }
        Leg { start: from.into(), flips, places, heights: self.heights(rbm, &pictures) }
    }
}

/// How much one part of the traced update, which leads to the model `after`, raises −F at each picture.
///
/// −F is fixed only up to a constant. A centred model counts its energy from the units' means, and only if we do the
/// same is the positive part a step up −F at the data, and the negative part a step down it at the fantasies.
pub(super) fn pushes(trace: &Trace, after: &Rbm, pictures: &BitMatrix) -> Vec<f64> {
    let (before, offsets) = (&trace.before.rbm, &trace.after.state().offsets);
    let shift = match trace.record.settings.centring {
        true => minus_energy_at(offsets, after) - minus_energy_at(offsets, before),
        false => 0.0,
    };
    gains(before, after, pictures).into_iter().map(|gain| gain - shift).collect()
}

/// −E(μ, λ) = αᵀμ + βᵀλ + λᵀWμ
fn minus_energy_at(Offsets { visible: mu, hidden: lambda }: &Offsets, rbm: &Rbm) -> f64 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    let weights = rbm.weights().to_row_major();
    let coupling: f64 = weights.chunks(mu.len()).zip(lambda.iter()).map(|(row, &h)| f64::from(h) * dot(row, mu)).sum();
    dot(rbm.visible_bias(), mu) + dot(&rbm.hidden().bias, lambda) + coupling
}

/// How much −F has risen at each picture between two models.
fn gains(earlier: &Rbm, later: &Rbm, pictures: &BitMatrix) -> Vec<f64> {
    let (before, after) = (earlier.free_energies(pictures), later.free_energies(pictures));
    before.iter().zip(after).map(|(before, after)| before - after).collect()
}

/// At most `count` distinct rows. The first has the most ink, and each other lies furthest from those before it.
fn most_different(rows: &BitMatrix, count: usize) -> BitMatrix {
    let mut taken = Vec::from_iter((0..rows.rows()).max_by_key(|&row| rows.count_on(row)));
    while taken.len() < count {
        let gap = |row: usize| taken.iter().map(|&other| distance(rows.row(row), rows.row(other))).min();
        match (0..rows.rows()).max_by_key(|&row| gap(row)) {
            Some(row) if gap(row) > Some(0) => taken.push(row),
            _ => break,
        }
    }
    rows.gather(taken)
}
