//! The trainer keeps only the end of its chains. Running them again from the same stream gives every state.

use super::{FOLLOWED, Trace};
use crate::kernels::{BitMatrix, Random, STRIP, Stream, Strip};
use crate::sample::Gibbs;
use crate::settings::{Method, Sampler};

/// One layer of the followed particles, as it was drawn.
pub struct Drawn {
    pub states: BitMatrix,
    /// The stream just before the draw.
    random: Random,
    /// How many particles shared the draw, followed or not.
    rows: usize,
}

pub struct Chain {
    /// The data for CD; for PCD, where the last update left off.
    pub start: BitMatrix,
    /// h, then v, for each Gibbs step.
    pub steps: Vec<(Drawn, Drawn)>,
}

impl Chain {
    /// Only for CD and PCD with block Gibbs steps, and only if it ends at the very particles that the trainer used.
    pub(super) fn retrace(Trace { before, record, .. }: &Trace) -> Option<Self> {
        let (settings, batch) = (&record.settings, &record.data.visible);
        let mut visible = match (settings.method, settings.sampler) {
            (Method::Cd, Sampler::Block) => batch.clone(),
            (Method::Pcd, Sampler::Block) => {
                let mut kept = before.persistent_chains.slice(0..settings.chains as usize);
                kept.append(&batch.gather((kept.rows()..settings.chains as usize).map(|new| new % batch.rows())));
                kept
            }
            _ => return None,
        };
        // Sampled pixels come from the stream's scalar generator, so its lanes are still at their start.
        let random = &mut Random::new(settings.seed, Stream::Update, before.updates);

        let gibbs = &mut Gibbs::new(&before.rbm, random);
        // Later sums may be corrections of these, and must round as the trainer's did.
        gibbs.p_hidden(batch);

        let start = visible.slice(0..FOLLOWED);
        let drawn = |all: &BitMatrix, random| Drawn { states: all.slice(0..FOLLOWED), random, rows: all.rows() };
        let mut steps = Vec::new();
        for _ in 0..settings.k {
            let (before_up, hidden) = (gibbs.random.clone(), gibbs.draw_hidden(&visible));
            let before_down = gibbs.random.clone();
            visible = gibbs.draw_visible(&hidden);
            steps.push((drawn(&hidden, before_up), drawn(&visible, before_down)));
        }
        (visible == record.fantasy.visible).then_some(Self { start, steps })
    }

    /// The followed particles after so many Gibbs steps.
    pub fn visible_after(&self, steps: usize) -> &BitMatrix {
        steps.checked_sub(1).map_or(&self.start, |last| &self.steps[last].1.states)
    }
}

impl Drawn {
    /// The uniform number u that decided a unit: it came on if u was below its probability. The sampler
    /// gives out only that verdict, so u is found by asking again with other probabilities.
    pub fn uniform(&self, row: usize, unit: usize) -> f32 {
        let (mut random, mut verdicts) = (self.random.clone(), BitMatrix::zeros(self.rows, STRIP));
        let mut probabilities = vec![Strip::ZERO; self.rows];
        for _ in 0..unit / STRIP {
            random.sample_panel(&probabilities, &mut verdicts, 0);
        }
        let mut uniform = 0.0;
        for place in 1..=f32::MANTISSA_DIGITS {
            let guess = uniform + 1.0 / (1u32 << place) as f32;
            probabilities[row].floats_mut().fill(guess);
            random.clone().sample_panel(&probabilities[..=row], &mut verdicts, 0);
            if !verdicts.get(row, unit % STRIP) {
                uniform = guess;
            }
        }
        uniform
    }
}
