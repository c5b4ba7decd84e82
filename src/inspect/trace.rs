//! The run's next update, made on a copy. Its random stream is named by its number, so the run will make the same.

use super::{Chain, FOLLOWED};
use crate::Result;
use crate::learn::{Record, State, Trainer};
use crate::model::Rbm;
use crate::settings::Sampler;

pub struct Trace {
    pub before: State,
    /// The model that the update sampled, which in int16 is `before`'s rounded.
    pub sampled: Rbm,
    pub after: Trainer,
    pub record: Record,
    /// The Gibbs steps inside the update, where they are followed.
    pub chain: Option<Chain>,
}

impl Trace {
    pub fn of_next_update(trainer: &Trainer) -> Result<Self> {
        let settings = trainer.settings();
        let is_followed =
            settings.method.spec().is_plain_chain && settings.sampler == Sampler::Block && settings.recognition < 1.0;
        let mut chain = is_followed.then(|| Chain::new(trainer.data().columns()));
        let mut after = trainer.clone();
        let record = after.update_observed(FOLLOWED, chain.as_mut().map(|chain| chain as _))?;
        Ok(Self { before: trainer.state().clone(), sampled: trainer.sampled_rbm(), after, record, chain })
    }

    /// How many particles can be chosen: each choice is a data row and the fantasy particle of the same number.
    pub fn followed(&self) -> usize {
        self.record.data.visible.rows().max(self.record.fantasy.visible.rows()).min(FOLLOWED)
    }

    /// The data row and the fantasy row of a choice. The smaller phase wraps round.
    pub fn rows_of(&self, particle: usize) -> (usize, usize) {
        let particle = particle.min(self.followed() - 1);
        (particle % self.record.data.visible.rows(), particle % self.record.fantasy.visible.rows())
    }

    /// λ for one hidden unit and μ for every pixel, as this update used them: all zero without centring.
    pub fn offsets(&self, unit: usize) -> (f32, Vec<f32>) {
        let offsets = &self.after.state().offsets;
        if self.record.settings.centring {
            (offsets.hidden[unit], offsets.visible.to_vec())
        } else {
            (0.0, vec![0.0; offsets.visible.len()])
        }
    }
}
