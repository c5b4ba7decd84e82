//! The quick measurements that follow a run: one point on each chart.

use serde::Serialize;
use tsify::Tsify;

use super::{MixtureEstimate, PROBE_ROWS, ProbeChains, Quantity, mean};
use crate::kernels::{BitMatrix, Random};
use crate::model::Rbm;
use crate::{Error, Result};

/// Free energies of a larger set are estimated from this many rows, evenly spaced.
const FREE_ENERGY_ROWS: usize = 1024;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// The number of Gibbs steps behind `klDataK` and `freeEnergyGap`.
    pub k: u32,
    /// The number of rows in P₀.
    pub probe_rows: usize,
    /// KL(P₀‖Pₖ), in nats.
    pub kl_data_k: MixtureEstimate,
    /// Mean F under P₀ minus mean F under Pₖ, in nats. Not a divergence.
    pub free_energy_gap: Quantity,
    /// Σⱼ (vⱼ − P(vⱼ|h))² per row of P₀, with h sampled from v. Not a divergence.
    pub reconstruction_error: Quantity,
    /// Mean free energies, in nats.
    pub data_free_energy: Quantity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out_free_energy: Option<Quantity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fantasy_free_energy: Option<Quantity>,
}

/// Holds the rows that readings use, which are the same for every seed and every run on a set.
pub struct Meter {
    probe: BitMatrix,
    data: Subset,
    held_out: Option<Subset>,
}

impl Meter {
    pub fn new(data: &BitMatrix, held_out: Option<&BitMatrix>) -> Self {
        Self { probe: data.evenly_spaced(PROBE_ROWS), data: Subset::of(data), held_out: held_out.map(Subset::of) }
    }

    pub fn read(&self, rbm: &Rbm, k: u32, fantasy: Option<&BitMatrix>, random: &mut Random) -> Result<Reading> {
        let model = rbm.visible().units();
        let sets = [Some(&self.probe), self.held_out.as_ref().map(|set| &set.rows), fantasy];
        if let Some(set) = sets.into_iter().flatten().find(|set| set.columns() != model) {
            return Err(Error::WidthMismatch { model, data: set.columns() });
        }
        let chains = ProbeChains::run(rbm, &self.probe, k, self.affordable_chains_per_row(rbm, k), random);
        Ok(Reading {
            k,
            probe_rows: self.probe.rows(),
            kl_data_k: chains.kl_data_k(),
            free_energy_gap: chains.free_energy_gap(),
            reconstruction_error: reconstruction_error(rbm, &self.probe, random),
            data_free_energy: self.data.free_energy(rbm),
            held_out_free_energy: self.held_out.as_ref().map(|set| set.free_energy(rbm)),
            fantasy_free_energy: fantasy.map(|rows| Quantity::mean_of(&rbm.free_energies(rows))),
        })
    }

    /// 64 chains per row, or fewer where they would keep the charts waiting.
    fn affordable_chains_per_row(&self, rbm: &Rbm, k: u32) -> usize {
        const WEIGHT_VISITS: f64 = 5e9;
        let weights = rbm.hidden().units() * rbm.visible().units();
        (WEIGHT_VISITS / (weights as f64 * f64::from(k) * self.probe.rows() as f64)).clamp(8.0, 64.0) as usize
    }
}

struct Subset {
    rows: BitMatrix,
    is_whole_set: bool,
}

impl Subset {
    fn of(set: &BitMatrix) -> Self {
        Self { rows: set.evenly_spaced(FREE_ENERGY_ROWS), is_whole_set: set.rows() <= FREE_ENERGY_ROWS }
    }

    fn free_energy(&self, rbm: &Rbm) -> Quantity {
        let energies = rbm.free_energies(&self.rows);
        if self.is_whole_set { Quantity::exact(mean(&energies)) } else { Quantity::mean_of(&energies) }
    }
}

fn reconstruction_error(rbm: &Rbm, rows: &BitMatrix, random: &mut Random) -> Quantity {
    const DRAWS: usize = 8;
    let pixels = rows.to_bytes();
    let errors: [f64; DRAWS] = std::array::from_fn(|_| {
        let rebuilt = rbm.visible().probabilities(&rbm.hidden().sample(rows, random)).to_row_major();
        let misses = pixels.iter().zip(rebuilt).map(|(&pixel, p)| f64::from(pixel) - f64::from(p));
        misses.map(|miss| miss * miss).sum::<f64>() / rows.rows() as f64
    });
    Quantity::mean_of(&errors)
}
