//! The methods. They differ only in where their fantasy particles come from, and in whether those have weights.
//! `settings/method.rs` describes each.

use super::Weighting;
use super::flips::weigh_flips;
use super::noise_contrast::weigh_noise;
use crate::Result;
use crate::kernels::{BitMatrix, Vector};
use crate::measure::exact::{Enumeration, Statistics};
use crate::model::FlipLoss;
use crate::sample::{Base, Chains, Gibbs, Ladder, Swaps, Tempered};
use crate::settings::{ChainLayout, Method, Settings};

pub struct Fantasy {
    pub chains: Chains,
    /// The model's own statistics, which `exact` uses instead of the particles'.
    pub exact: Option<Statistics>,
    /// From `pt`.
    pub swaps: Option<Swaps>,
    /// From the methods that never need Z, which use it instead of the particles' plain means.
    pub weighting: Option<Weighting>,
}

impl From<Chains> for Fantasy {
    fn from(chains: Chains) -> Self {
        Self { chains, exact: None, swaps: None, weighting: None }
    }
}

/// `persistent` holds whatever chains the method carries from one update to the next, and `log_z_guess` is `nce`'s.
pub fn fantasy_particles(
    settings: &Settings,
    gibbs: &mut Gibbs,
    data: &BitMatrix,
    pixel_means: &Vector,
    persistent: &mut BitMatrix,
    log_z_guess: Option<f64>,
) -> Result<Fantasy> {
    let (count, k, sampler) = (settings.chains as usize, settings.k, settings.sampler);
    // A method without persistent chains drops any that are left over. If the run later went back to PCD, they would be
    // samples of a model long gone.
    resize_from_data(persistent, persistent_rows(settings), data);
    Ok(match settings.method {
        Method::Cd => gibbs.run_with(sampler, data, k).into(),
        Method::Pcd => {
            let chains = gibbs.run_with(sampler, persistent, k);
            persistent.clone_from(&chains.visible);
            chains.into()
        }
        Method::Pt => {
            let models = Tempered { rbm: gibbs.rbm, base: &Base::of_data(pixel_means, gibbs.rbm) };
            let ladder = Ladder { models, rungs: settings.temperatures as usize, sampler };
            let (chains, swaps) = ladder.run(persistent, k, gibbs.random);
            Fantasy { swaps: Some(swaps), ..chains.into() }
        }
        Method::Mcmc => from_noise(settings, gibbs).into(),
        Method::Exact => {
            let enumeration = Enumeration::of(&gibbs.rbm.into())?;
            // Independent draws from the model, to be looked at. The gradient does not use them.
            let hidden = enumeration.sample_hidden(count, gibbs.random);
            let chains = Chains { visible: gibbs.draw_visible(&hidden), hidden };
            Fantasy { exact: Some(enumeration.statistics()), ..chains.into() }
        }
        Method::Pl => weighted(weigh_flips(FlipLoss::PseudoLikelihood, gibbs.rbm, data), gibbs),
        Method::Rm => weighted(weigh_flips(FlipLoss::RatioMatching, gibbs.rbm, data), gibbs),
        Method::Mpf => weighted(weigh_flips(FlipLoss::ProbabilityFlow, gibbs.rbm, data), gibbs),
        Method::Nce => weighted(weigh_noise(gibbs.rbm, data, pixel_means, log_z_guess, gibbs.random), gibbs),
    })
}

/// No hidden states made these particles. They get those that they bring about, to be looked at.
fn weighted((visible, weighting): (BitMatrix, Weighting), gibbs: &mut Gibbs) -> Fantasy {
    Fantasy { weighting: Some(weighting), ..Chains { hidden: gibbs.draw_hidden(&visible), visible }.into() }
}

/// How many chains the method keeps between updates.
pub fn persistent_rows(settings: &Settings) -> usize {
    match settings.method {
        Method::Pcd => settings.chains as usize,
        Method::Pt => settings.chains as usize * settings.temperatures as usize,
        Method::Cd | Method::Mcmc | Method::Exact | Method::Pl | Method::Rm | Method::Mpf | Method::Nce => 0,
    }
}

/// After the burn-in, each parallel chain gives one particle k steps later; a serial chain gives one every k steps.
fn from_noise(settings: &Settings, gibbs: &mut Gibbs) -> Chains {
    let count = settings.chains as usize;
    let starts = if settings.layout == ChainLayout::Serial { 1 } else { count };
    let noise = gibbs.random.noise(starts, gibbs.rbm.visible().units());
    let mut kept = gibbs.run_with(settings.sampler, &noise, settings.burn_in + settings.k);
    for taken in starts..count {
        let next = gibbs.run_with(settings.sampler, &kept.visible.slice(taken - 1..taken), settings.k);
        kept.hidden.append(&next.hidden);
        kept.visible.append(&next.visible);
    }
    kept
}

/// Keeps the chains that there are, and starts any new ones at the data.
fn resize_from_data(chains: &mut BitMatrix, count: usize, data: &BitMatrix) {
    if chains.rows() != count {
        *chains = chains.slice(0..count);
        chains.append(&data.gather((chains.rows()..count).map(|chain| chain % data.rows())));
    }
}
