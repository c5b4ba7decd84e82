//! Learning with one of the two phases left out.

use serde::Deserialize;
use tsify::Tsify;

use crate::Result;
use crate::inspect::Trace;
use crate::learn::{State, Trainer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Push {
    Positive,
    Negative,
}

/// A copy of `trainer` after an update of which only that part was applied. Its chains and its batches go on as usual.
pub fn after_one_push(trainer: &Trainer, push: Push) -> Result<Trainer> {
    let trace = Trace::of_next_update(trainer)?;
    let [positive, negative] = trace.after_each_part();
    let rbm = if push == Push::Positive { positive } else { negative };
    Trainer::resume(trainer.data().clone(), trainer.settings().clone(), State { rbm, ..trace.after.state().clone() })
}
