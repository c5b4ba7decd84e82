//! Signs that a run is going wrong. `tests/engine/health.rs` has a run that shows each, and healthy runs that show none.

use std::f32::consts::LOG10_E;

use serde::Serialize;
use tsify::Tsify;

use super::{Age, Drawable, FreeChains, MIN_VARIETY, Remedy, Trouble, UpdateWindow, root_mean_square, spread};
use crate::kernels::BitMatrix;
use crate::measure::{Fit, Grade, Quantity};
use crate::model::Rbm;
use crate::settings::Settings;

const BINS: usize = 41;
const ACTIVITY_ROWS: usize = 1024;
const FREE_ENERGY_ROWS: usize = 4096;

/// A unit is dead if P(h|v) is below this for every row, and saturated if it is always above one minus this.
const IDLE_PROBABILITY: f32 = 0.05;
const MAX_IDLE_SHARE: f64 = 0.1;
/// The ratio of the steps' size to the weights' size.
const USUAL_RATIO: [f64; 2] = [1e-5, 0.08];
/// One weight of this size already turns a unit fully on or off.
const MAX_WEIGHT_SIZE: f64 = 20.0;
/// The share of the distance between two data rows that CD's chains should at least travel.
const MIN_TRAVEL: f64 = 0.02;
/// Below this chance of a mistake, most rows of a batch of `nce` teach it nothing.
const MIN_CONFUSION: f64 = 0.03;
/// Fewer particles than this can be alike by chance.
const MIN_PARTICLES: usize = 8;
/// In nats, beyond three standard errors.
const MAX_HELD_OUT_GAP: f64 = 5.0;

/// A histogram. Its outermost bins also count whatever lies beyond them.
#[derive(Debug, Serialize, Tsify)]
pub struct Bins {
    pub low: f32,
    pub high: f32,
    pub counts: Vec<u32>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HealthReport {
    pub fit: Fit,
    pub weights: Bins,
    pub steps: Bins,
    /// log₁₀ |ΔW / W| for each weight that moved.
    pub ratios: Bins,
    /// Root mean squares.
    pub weight_size: f64,
    pub step_size: f64,
    pub window: UpdateWindow,
    /// The size of the window's steps over that of the weights.
    pub ratio: f64,
    /// Each hidden unit's mean P(h|v) over `activityRows` rows of the data.
    pub activity: Drawable,
    pub activity_rows: usize,
    pub dead: Vec<usize>,
    pub saturated: Vec<usize>,
    /// The mean number of pixels in which two rows differ.
    pub data_spread: Option<Quantity>,
    pub fantasy_spread: Option<Quantity>,
    pub free_chains: FreeChains,
    /// Mean F of held-out rows minus that of training rows, in nats. Z cancels, so it is also the gap in likelihood.
    pub held_out_gap: Option<Quantity>,
    pub troubles: Vec<Trouble>,
    pub remedy: Option<Remedy>,
}

impl HealthReport {
    /// `step` is the last ΔW, laid out as W is, and `fantasy` holds the particles that it used.
    pub fn of(
        rbm: &Rbm,
        step: &[f32],
        settings: &Settings,
        window: UpdateWindow,
        fantasy: Option<&BitMatrix>,
        data: &BitMatrix,
        held_out: Option<&BitMatrix>,
    ) -> Self {
        let weights = rbm.weights().to_row_major();
        let (weight_size, step_size) = (root_mean_square(&weights), root_mean_square(step));
        let moved = step.iter().zip(&weights).filter(|(step, _)| **step != 0.0);
        let ratios: Vec<f32> = moved.map(|(step, weight)| libm::logf((step / weight).abs()) * LOG10_E).collect();
        let p_hidden = rbm.hidden().probabilities(&data.evenly_spaced(ACTIVITY_ROWS));
        let always_near = |state: f32| {
            let stays = |&unit: &usize| p_hidden.column(unit).iter().all(|p| (p - state).abs() < IDLE_PROBABILITY);
            (0..p_hidden.columns()).filter(stays).collect()
        };
        let mut report = Self {
            fit: Fit::of(rbm, data),
            weights: Bins::about_zero(&weights, weight_size),
            steps: Bins::about_zero(step, step_size),
            ratios: Bins::of(&ratios, -7.0, 1.0),
            weight_size,
            step_size,
            window,
            ratio: if window.step_size > 0.0 { window.step_size / weight_size } else { 0.0 },
            activity: Drawable(p_hidden.column_means().to_vec()),
            activity_rows: p_hidden.rows(),
            dead: always_near(0.0),
            saturated: always_near(1.0),
            data_spread: spread(data),
            fantasy_spread: fantasy.filter(|particles| particles.rows() >= MIN_PARTICLES).and_then(spread),
            free_chains: FreeChains::of(rbm, data),
            held_out_gap: held_out.map(|rows| gap(rbm, rows, data)),
            troubles: Vec::new(),
            remedy: None,
        };
        report.troubles = report.diagnose(settings);
        report.remedy = Remedy::of(settings, data.columns(), window.age, &report.fit, &report.troubles);
        report
    }

    fn diagnose(&self, settings: &Settings) -> Vec<Trouble> {
        let (age, grade) = (self.window.age, self.fit.grade);
        let too_many = |units: &[usize]| units.len() as f64 > MAX_IDLE_SHARE * self.activity.0.len() as f64;
        let (dead, saturated) = (too_many(&self.dead), too_many(&self.saturated));
        let spreads = self.fantasy_spread.zip(self.data_spread);
        let is_wide = |gap: Quantity| gap.value - 3.0 * gap.standard_error.unwrap_or(0.0) > MAX_HELD_OUT_GAP;
        let is_huge = self.weight_size > MAX_WEIGHT_SIZE;
        let travel = self.window.flips.zip(self.data_spread);
        let is_stuck = travel.is_some_and(|(flips, data)| flips < MIN_TRAVEL * data.value);
        let is_easy = self.window.confusion.is_some_and(|chance| chance < MIN_CONFUSION);
        // Each of these makes the steps small by itself. `SmallSteps` would then advise a higher rate, which is the
        // wrong cure.
        let are_small_anyway = is_huge || self.window.is_fading || dead || saturated || is_stuck || is_easy;
        // Large random first weights are worse than none, which is no fault of the training.
        let is_as_it_began = age == Age::Forming && self.weight_size <= settings.initial_spread;
        let signs = [
            (Trouble::Worse, grade == Grade::Worse && !is_as_it_began),
            (Trouble::Stalled, grade == Grade::Level && age.has_failed(grade)),
            (Trouble::HugeWeights, is_huge),
            (Trouble::LargeSteps, age > Age::Forming && self.ratio > USUAL_RATIO[1]),
            (Trouble::SmallSteps, self.window.updates > 0 && self.ratio < USUAL_RATIO[0] && !are_small_anyway),
            (Trouble::Faded, self.window.is_faded),
            (Trouble::Dead, dead),
            (Trouble::Saturated, saturated),
            (Trouble::Collapsed, spreads.is_some_and(|(fantasy, data)| fantasy.value < MIN_VARIETY * data.value)),
            (Trouble::Stuck, is_stuck),
            (Trouble::EasyNoise, is_easy),
            (Trouble::Astray, age > Age::Forming && self.free_chains.are_astray()),
            (Trouble::Overfitting, self.held_out_gap.is_some_and(is_wide)),
        ];
        signs.into_iter().filter_map(|(trouble, shows)| shows.then_some(trouble)).collect()
    }
}

impl Bins {
    fn of(values: &[f32], low: f32, high: f32) -> Self {
        let mut counts = vec![0; BINS];
        for value in values {
            counts[(((value - low) / (high - low) * BINS as f32) as usize).min(BINS - 1)] += 1;
        }
        Self { low, high, counts }
    }

    /// Reaching out to the very largest value would leave all the others in one bin.
    fn about_zero(values: &[f32], size: f64) -> Self {
        let reach = if size > 0.0 { 4.0 * size as f32 } else { 1.0 };
        Self::of(values, -reach, reach)
    }
}

/// Both sets are samples of the same source, so even a set that is used whole has a standard error.
fn gap(rbm: &Rbm, held_out: &BitMatrix, data: &BitMatrix) -> Quantity {
    let [unseen, seen] =
        [held_out, data].map(|set| Quantity::mean_of(&rbm.free_energies(&set.evenly_spaced(FREE_ENERGY_ROWS))));
    unseen.minus(seen)
}
