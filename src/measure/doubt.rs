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
    #[error("log Z moved by {nats:.1} nats between a quarter of the AIS steps and all of them; use more steps")]
    ScheduleTooShort { nats: f64 },
    #[error("reverse AIS differs from the log-likelihood by {nats:.1} nats; use more steps")]
    DirectionsDisagree { nats: f64 },
    #[error("KL(P0‖Pk) fell by {nats:.1} nats between an eighth of the chains and all of them, so the bound is loose")]
    LooseBound { nats: f64 },
}

/// A doubt, with its English wording.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Warning {
    pub doubt: Doubt,
    pub message: String,
}

impl Doubt {
    pub fn about_bound(estimate: &MixtureEstimate) -> Option<Self> {
        // A twentieth of a small value matters, and two nats of any.
        let tolerated = (estimate.quantity.value / 20.0).clamp(NOTICEABLE, 2.0);
        (estimate.still_moving > tolerated).then_some(Self::LooseBound { nats: estimate.still_moving })
    }
}

/// How far apart two independent estimates are, if that is more than chance explains.
pub fn disagreement(a: Quantity, b: Quantity) -> Option<f64> {
    let chance = 2.0 * libm::hypot(a.standard_error.unwrap_or(0.0), b.standard_error.unwrap_or(0.0));
    Some((a.value - b.value).abs()).filter(|&apart| apart > chance.max(NOTICEABLE))
}
