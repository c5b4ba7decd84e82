//! Parallel tempering. Hot chains cross between modes easily, and swaps hand their states down to the cold ones.

use serde::Serialize;
use tsify::Tsify;

use super::{Chains, Tempered, TemperedParticles};
use crate::kernels::{BitMatrix, Random};
use crate::settings::Sampler;

/// An offer to swap the states of one chain on two neighbouring rungs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SwapOffer {
    /// The probability that it is accepted.
    pub chance: f64,
    pub is_accepted: bool,
}

/// One round of offers.
#[derive(Debug, Clone, PartialEq)]
pub struct Swaps {
    /// Of each rung.
    pub coldness: Vec<f32>,
    /// Equally many chains for each rung, the coldest first.
    pub before: BitMatrix,
    /// For each rung and the next, the offer to each chain.
    pub offers: Vec<Vec<SwapOffer>>,
}

impl Swaps {
    /// The colder rung of each pair in turn: even pairs and then odd ones, so that a state which is on its way keeps going.
    pub fn order(rungs: usize) -> impl Iterator<Item = usize> {
        (0..rungs - 1).step_by(2).chain((1..rungs - 1).step_by(2))
    }

    /// For each rung and the next, the share of offers that were accepted.
    pub fn rates(&self) -> Vec<f64> {
        let accepted = |offers: &[SwapOffer]| offers.iter().filter(|offer| offer.is_accepted).count();
        self.offers.iter().map(|offers| accepted(offers) as f64 / offers.len() as f64).collect()
    }
}

/// Rung 0 is the RBM, the last is independent pixels, and coldness falls evenly between them.
pub struct Ladder<'a> {
    pub models: Tempered<'a>,
    /// At least two.
    pub rungs: usize,
    pub sampler: Sampler,
}

impl Ladder<'_> {
    pub fn coldness(&self, rung: usize) -> f32 {
        1.0 - rung as f32 / (self.rungs - 1) as f32
    }

    /// Offers every pair of neighbours a swap, then takes `steps` steps (at least one) on each rung. `states` holds
    /// equally many chains for each rung, the coldest first. Returns the coldest chains, and the swaps.
    pub fn run(&self, states: &mut BitMatrix, steps: u32, random: &mut Random) -> (Chains, Swaps) {
        let count = states.rows() / self.rungs;
        let rung = |rung: usize| self.models.particles(states.slice(rung * count..(rung + 1) * count));
        let mut rungs: Vec<TemperedParticles> = (0..self.rungs).map(rung).collect();

        let coldness = (0..self.rungs).map(|rung| self.coldness(rung)).collect();
        let mut swaps = Swaps { coldness, before: states.clone(), offers: vec![Vec::new(); self.rungs - 1] };
        for colder in Swaps::order(self.rungs) {
            swaps.offers[colder] = self.swap(&mut rungs, colder, random);
        }

        let mut run_rung =
            |rung: usize| self.models.run(self.sampler, &rungs[rung], steps, self.coldness(rung), random);
        let coldest = run_rung(0);
        states.clone_from(&coldest.visible);
        (1..self.rungs).for_each(|rung| states.append(&run_rung(rung).visible));
        (coldest, swaps)
    }

    /// The Metropolis rule, with the hidden units summed out, which accepts more often.
    fn swap(&self, rungs: &mut [TemperedParticles], colder: usize, random: &mut Random) -> Vec<SwapOffer> {
        let gain_from_cooling = |particles: &TemperedParticles| -> Vec<f64> {
            let [cold, hot] = [colder, colder + 1].map(|rung| self.models.log_weights(particles, self.coldness(rung)));
            cold.into_iter().zip(hot).map(|(cold, hot)| cold - hot).collect()
        };
        let (cold, hot) = rungs[colder..].split_at_mut(1);
        let (losses, gains) = (gain_from_cooling(&cold[0]), gain_from_cooling(&hot[0]));
        let offer = |chain: usize| {
            let chance = libm::exp(gains[chain] - losses[chain]);
            let is_accepted = random.uniform() < chance;
            if is_accepted {
                cold[0].swap_row(&mut hot[0], chain);
            }
            SwapOffer { chance: chance.min(1.0), is_accepted }
        };
        (0..gains.len()).map(offer).collect()
    }
}
