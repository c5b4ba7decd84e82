//! How much annealing an estimate of log Z may take.

use crate::model::Rbm;

/// The steps of each round. The later ones grow slowly, since their runs are pooled with those before.
const ROUNDS: [u32; 13] = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 15_000, 20_000, 30_000, 50_000];
/// No round's steps times the model's weights exceed this, unless the steps were asked for.
const MAX_WORK: u64 = 100_000_000_000;
/// Longer rounds would add little to what is known of the spacing.
const MAX_PILOT_STEPS: u32 = 3000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// The estimate ends once it has settled, or else with the last round that is no longer than this.
    UpTo(u32),
    /// It ends with a round of this length, whatever that gives.
    Exactly(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AnnealingBudget {
    pub steps: Steps,
    /// How many cool in each round: at least eight. Half as many melt.
    pub runs: usize,
    /// Whether melting's estimate is wanted for itself, and so even where Z can be summed.
    pub reverse: bool,
}

impl AnnealingBudget {
    pub const FULL: Self = Self { steps: Steps::UpTo(u32::MAX), runs: 64, reverse: false };

    /// The steps of each round that may be made.
    pub fn rounds(self, rbm: &Rbm) -> Vec<u32> {
        let up_to = |most: u32| ROUNDS.into_iter().filter(move |&steps| steps <= most);
        match self.steps {
            Steps::UpTo(most) => {
                let weights = (rbm.visible().units() * rbm.hidden().units()) as u64;
                up_to(most).filter(|&steps| u64::from(steps) * weights <= MAX_WORK).collect()
            }
            Steps::Exactly(last) => up_to(MAX_PILOT_STEPS.min(last / 3)).chain([last]).collect(),
        }
    }
}
