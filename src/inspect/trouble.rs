//! What Health can find. The manual says when each is found.

use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    /// The model is less likely than independent pixels.
    Worse,
    /// It is no more likely than they are, although it has had time.
    Stalled,
    HugeWeights,
    LargeSteps,
    SmallSteps,
    Faded,
    Dead,
    Saturated,
    Collapsed,
    Stuck,
    /// `nce` tells its noise from the data so surely that there is little left to learn from.
    EasyNoise,
    Astray,
    Overfitting,
}
