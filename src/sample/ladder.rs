//! Parallel tempering. Hot chains cross between modes easily, and swaps hand their states down to the cold ones.

use super::{Chains, Tempered, TemperedParticles};
use crate::kernels::{BitMatrix, Random};
use crate::settings::Sampler;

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
    /// equally many chains for each rung, the coldest first. Returns the coldest chains, and for each pair of
    /// neighbouring rungs the share of swaps accepted.
    pub fn run(&self, states: &mut BitMatrix, steps: u32, random: &mut Random) -> (Chains, Vec<f64>) {
        let count = states.rows() / self.rungs;
        let rung = |rung: usize| self.models.particles(states.slice(rung * count..(rung + 1) * count));
        let mut rungs: Vec<TemperedParticles> = (0..self.rungs).map(rung).collect();

        let mut swap_rates = vec![0.0; self.rungs - 1];
        // Even pairs and then odd pairs, so that a state which is on its way keeps going.
        for colder in (0..self.rungs - 1).step_by(2).chain((1..self.rungs - 1).step_by(2)) {
            swap_rates[colder] = self.swap(&mut rungs, colder, random) as f64 / count as f64;
        }

        let mut run_rung =
            |rung: usize| self.models.run(self.sampler, &rungs[rung], steps, self.coldness(rung), random);
        let coldest = run_rung(0);
        states.clone_from(&coldest.visible);
        (1..self.rungs).for_each(|rung| states.append(&run_rung(rung).visible));
        (coldest, swap_rates)
    }

    /// The Metropolis rule, with the hidden units summed out, which accepts more often. Returns how many swapped.
    fn swap(&self, rungs: &mut [TemperedParticles], colder: usize, random: &mut Random) -> usize {
        let gain_from_cooling = |particles: &TemperedParticles| -> Vec<f64> {
            let [cold, hot] = [colder, colder + 1].map(|rung| self.models.log_weights(particles, self.coldness(rung)));
            cold.into_iter().zip(hot).map(|(cold, hot)| cold - hot).collect()
        };
        let (cold, hot) = rungs[colder..].split_at_mut(1);
        let (losses, gains) = (gain_from_cooling(&cold[0]), gain_from_cooling(&hot[0]));
        let accepted = (0..gains.len()).filter(|&chain| random.uniform() < libm::exp(gains[chain] - losses[chain]));
        accepted.fold(0, |count, chain| {
            cold[0].swap_row(&mut hot[0], chain);
            count + 1
        })
    }
}
