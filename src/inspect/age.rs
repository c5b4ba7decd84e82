//! How much training lies behind a model, which says what can be expected of it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::measure::Grade;
use crate::run::Run;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Age {
    /// The first steps are bound to be large beside weights that start near zero.
    Forming,
    /// A small set can take several hundred updates to get going.
    Young,
    Grown,
    /// It came from a model file, which does not say how long it was trained.
    Opened,
}

impl Age {
    const YOUNG_FROM: u64 = 200;
    pub(super) const GROWN_FROM: u64 = 1000;

    pub fn of(run: &Run) -> Self {
        match run.updates() {
            _ if run.began_from_model() => Self::Opened,
            Self::GROWN_FROM.. => Self::Grown,
            Self::YOUNG_FROM.. => Self::Young,
            _ => Self::Forming,
        }
    }

    /// Whether a model of this age should have done better.
    pub fn has_failed(self, grade: Grade) -> bool {
        match grade {
            Grade::Worse => self >= Self::Young,
            Grade::Level => self >= Self::Grown,
            Grade::Better => false,
        }
    }
}
