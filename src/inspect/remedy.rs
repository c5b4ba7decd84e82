//! The one thing to try when a run has gone wrong. It is always to start again with a few settings changed, and
//! `tests/engine/verdicts.rs` checks that this leads to a more likely model in as many updates.

use serde::Serialize;
use tsify::Tsify;

use super::{Age, Trouble};
use crate::measure::{Fit, Grade};
use crate::settings::{FantasyOrigin, Limit, Method, Precision, Settings};

/// A set this narrow is slow to get going from weights near zero.
const FEW_PIXELS: usize = 32;
/// With this few, the exact gradient costs no more than sampling does.
const VERY_FEW_PIXELS: usize = 8;
const FEW_HIDDEN: u32 = 8;
/// In nats. Independent pixels are all but the best model of a set that has less than this to learn.
const NOTHING_TO_LEARN: f64 = 0.1;
/// On the scale of [`Fit::progress`].
const LITTLE_PROGRESS: f64 = 0.2;

/// The settings that differ from the run's, each with its new value as text.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Remedy(#[tsify(type = "[keyof Settings, string][]")] pub Vec<(&'static str, String)>);

impl Remedy {
    /// `troubles` are those that Health found, if it has looked.
    pub fn of(settings: &Settings, pixels: usize, age: Age, fit: &Fit, troubles: &[Trouble]) -> Option<Self> {
        use Trouble::{
            Astray, Collapsed, Dead, EasyNoise, HugeWeights, LargeSteps, Overfitting, Saturated, SmallSteps,
        };
        // The settings did not make an opened model, and a run that learns to recognise does not aim at the likelihood.
        if age == Age::Opened || settings.recognition > 0.0 || fit.possible_gain() < NOTHING_TO_LEARN {
            return None;
        }
        let has = |any: &[Trouble]| any.iter().any(|trouble| troubles.contains(trouble));
        let (has_failed, is_poor) = (age.has_failed(fit.grade), fit.progress() < LITTLE_PROGRESS);

        let mut better = settings.clone();
        let origin = settings.method.spec().origin;
        // Neighbours never bunch together, so a method of flips can be too fast without showing any sign of it.
        let may_be_too_fast =
            origin == FantasyOrigin::Neighbours || has(&[HugeWeights, LargeSteps, Dead, Saturated, Collapsed]);
        if has_failed || is_poor && may_be_too_fast {
            calm(&mut better, pixels);
        }
        if is_poor && fit.grade != Grade::Worse && (age == Age::Grown || has(&[SmallSteps])) {
            strengthen(&mut better, pixels);
        }
        if pixels <= VERY_FEW_PIXELS && (has_failed || better != *settings) {
            // Near zero weights the gradient sees only pairs of pixels, and in a set such as parity no pair says
            // anything. The run must start further out, and the noise of sampling would carry it back.
            (better.initial_spread, better.method, better.hidden) = (2.0, Method::Exact, better.hidden.max(16));
            better.rate = (32.0 / f64::from(better.hidden)).min(1.0);
        }
        let is_misled = has_failed || origin == FantasyOrigin::Data && has(&[Astray]) || is_poor && has(&[EasyNoise]);
        if better == *settings && is_misled && origin != FantasyOrigin::Model {
            (better.method, better.k) = (Method::Pcd, settings.k.max(10));
            better.rate = settings.rate.min(Method::Pcd.spec().usual_rate);
        }
        if better == *settings && has(&[Overfitting]) {
            better.rows = Limit::All;
        }
        if !better.allow_int16() {
            better.precision = Precision::Float32;
        }

        let pairs = better.to_texts().into_iter().zip(settings.to_texts());
        let changes: Vec<_> = pairs.filter_map(|(new, old)| (new != old).then_some(new)).collect();
        (!changes.is_empty()).then_some(Self(changes))
    }
}

/// Takes back whatever can throw the weights far out.
fn calm(settings: &mut Settings, pixels: usize) {
    let usual = settings.method.spec().usual_rate;
    if settings.rate / (1.0 - settings.momentum) > 2.0 * usual {
        (settings.rate, settings.momentum, settings.centring) = (usual, 0.0, true);
    }
    if settings.initial_spread > 0.5 {
        settings.initial_spread = if pixels <= FEW_PIXELS { 0.5 } else { Settings::default().initial_spread };
    }
}

/// Takes back whatever keeps a model from learning enough.
fn strengthen(settings: &mut Settings, pixels: usize) {
    let usual = settings.method.spec().usual_rate;
    if settings.rate < usual / 2.0 {
        settings.rate = usual;
    }
    for decay in [&mut settings.rate_decay, &mut settings.weight_decay] {
        *decay = if *decay > 0.01 { 0.0 } else { *decay };
    }
    if u64::from(settings.fade_to) < Age::GROWN_FROM {
        settings.fade_to = 0;
    }
    let origin = settings.method.spec().origin;
    // The high rate of `nce` soon takes it away from weights near zero. What it gains from is more hidden units.
    let is_nce = origin == FantasyOrigin::BaseRates;
    if settings.hidden < if is_nce { 2 * FEW_HIDDEN } else { FEW_HIDDEN } {
        settings.hidden = match (origin, pixels) {
            // Each further unit would double the cost of an update.
            (FantasyOrigin::Model, _) => FEW_HIDDEN,
            (_, ..=FEW_PIXELS) => 16,
            _ => Settings::default().hidden,
        };
    }
    if pixels <= FEW_PIXELS && !is_nce {
        settings.initial_spread = settings.initial_spread.max(0.5);
    }
}
