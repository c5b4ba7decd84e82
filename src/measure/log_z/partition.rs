//! log Z, with how it was found and what is known against it.

use serde::Serialize;
use tsify::Tsify;

use crate::measure::{Doubt, Quantity};

#[derive(Debug, Clone, PartialEq)]
pub struct Partition {
    pub log_z: Quantity,
    /// The same from the runs that melted, if any did.
    pub by_melting: Option<Quantity>,
    /// Absent where Z was summed.
    pub annealing: Option<AnnealingSummary>,
    pub doubts: Vec<Doubt>,
    pub missed_mode: Option<MissedMode>,
}

impl Partition {
    pub fn exact(log_z: f64) -> Self {
        Self { log_z: Quantity::exact(log_z), by_melting: None, annealing: None, doubts: Vec::new(), missed_mode: None }
    }
}

/// The annealing behind an estimate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct AnnealingSummary {
    /// Those of the longest round.
    pub steps: u32,
    /// How many cooled runs count.
    pub runs: usize,
    pub status: AnnealingStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum AnnealingStatus {
    /// The best so far. More rounds would narrow it.
    Unfinished,
    /// The range is narrow, and the checks agree.
    Settled,
    /// That was the last round allowed, and it has not settled.
    BudgetSpent,
}

/// Modes that annealing from the data's base rates misses, and that hold most of the model's probability.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct MissedMode {
    /// Their estimated share of the probability, from 0.5 to 1.
    pub share: f64,
    /// P(v|h) at the top of the largest: one probability for each visible unit.
    pub picture: Vec<f32>,
}
