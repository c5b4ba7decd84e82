//! One long chain against many short ones, from noise, for the same number of Gibbs steps.

use serde::Serialize;
use tsify::Tsify;

use super::LineRun;
use super::line::{bins_of, by_bin, draw_bin, histogram, total_variation};
use crate::Result;
use crate::error::check_size;
use crate::kernels::{Random, Stream};
use crate::sample::Gibbs;

const MAX_PARTICLES: usize = 500;
const MAX_STEPS: usize = 100;
const INDEPENDENT_TRIALS: usize = 16;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ChainSample {
    /// The bins that each chain visited, its start first.
    pub paths: Vec<Vec<usize>>,
    /// The share of the particles in each bin.
    pub shares: Vec<f64>,
    /// Their total variation from P∞.
    pub distance: f64,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ChainsPicture {
    pub model: Vec<f64>,
    pub one: ChainSample,
    pub many: ChainSample,
    /// An estimate of the distance that as many independent draws from P∞ would have.
    pub independent_distance: f64,
}

/// Every particle costs `steps` steps: of a fresh chain, or of the one chain since its last particle.
pub fn picture(run: &LineRun, particles: u32, steps: u32, draw: u32) -> Result<ChainsPicture> {
    let particles = check_size("particles", particles.into(), MAX_PARTICLES)?;
    let steps = check_size("burnIn", steps.into(), MAX_STEPS)?;
    let (rbm, bins) = (run.trainer.rbm(), run.bins());
    let model = by_bin(&run.model()?.equilibrium().probabilities());
    let random = &mut Random::new(run.trainer.settings().seed, Stream::Measure, draw.into());

    let mut sample = |chains: usize, length: usize| {
        let mut states = random.noise(chains, rbm.visible().units());
        let mut paths: Vec<_> = bins_of(&states).into_iter().map(|bin| vec![bin]).collect();
        for _ in 0..length {
            states = Gibbs::new(rbm, random).step(&states).visible;
            paths.iter_mut().zip(bins_of(&states)).for_each(|(path, bin)| path.push(bin));
        }
        let kept: Vec<_> = paths.iter().flat_map(|path| path[steps..].iter().step_by(steps)).copied().collect();
        let shares = histogram(&kept, bins);
        ChainSample { paths, distance: total_variation(&shares, &model), shares }
    };
    let (one, many) = (sample(1, particles * steps), sample(particles, steps));

    let trial = |_| {
        let draws: Vec<_> = (0..particles).map(|_| draw_bin(&model, random)).collect();
        total_variation(&histogram(&draws, bins), &model)
    };
    let independent_distance = (0..INDEPENDENT_TRIALS).map(trial).sum::<f64>() / INDEPENDENT_TRIALS as f64;
    Ok(ChainsPicture { model, one, many, independent_distance })
}
