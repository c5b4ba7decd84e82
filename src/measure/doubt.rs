//! Signs that an estimate cannot be trusted. Their absence proves nothing: a mode that no chain finds leaves no sign.

use serde::Serialize;
use tsify::Tsify;

use super::{MixtureEstimate, Quantity};

/// A difference below this many nats is not worth a warning, however clearly it shows.
const NOTICEABLE: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Doubt {
    #[error(
        "the AIS estimate rests on only {effective:.1} of its {runs} runs, so its error bar is too narrow; use more steps"
    )]
    FewEffectiveRuns { effective: f64, runs: usize },
    #[error("log Z moved by {nats:.1} nats between a shorter AIS schedule and this one; use more steps")]
    ScheduleTooShort { nats: f64 },
    #[error("reverse AIS differs from the log-likelihood by {nats:.1} nats; use more steps")]
    DirectionsDisagree { nats: f64 },
    #[error(
        "about {:.0}% of the probability is in modes that AIS from the data's base rates all but misses; a search found them and they are counted, but there may be more",
        100.0 * share
    )]
    MissedMode { share: f64 },
    #[error("KL(P0‖Pk) moved by {nats:.1} nats with more chains or another estimator, so the bound may be loose")]
    LooseBound { nats: f64 },
}

/// A doubt, with its English wording.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Warning {
    pub doubt: Doubt,
    pub message: String,
}

impl Doubt {
    /// `other` is a second estimate of the same bound, where there is one.
    pub fn about_bound(best: &MixtureEstimate, other: Option<&MixtureEstimate>) -> Option<Self> {
        // A twentieth of a small value matters, and two nats of any.
        let tolerated = (best.quantity.value / 20.0).clamp(NOTICEABLE, 2.0);
        let moving =
            other.into_iter().chain([best]).map(|estimate| estimate.still_moving).filter(|&nats| nats > tolerated);
        let apart = other.and_then(|other| disagreement(best.quantity, other.quantity)).filter(|&nats| nats > 1.0);
        moving.chain(apart).reduce(f64::max).map(|nats| Self::LooseBound { nats })
    }
}

/// How far apart two independent estimates are, if that is more than chance explains.
pub fn disagreement(a: Quantity, b: Quantity) -> Option<f64> {
    let chance = 2.0 * libm::hypot(a.standard_error.unwrap_or(0.0), b.standard_error.unwrap_or(0.0));
    Some((a.value - b.value).abs()).filter(|&apart| apart > chance.max(NOTICEABLE))
}
