//! The measurements that follow a run: one point on each chart.

use serde::Serialize;
use tsify::Tsify;

use super::log_z::{AnnealingBudget, Inquiry, Partition, Tasks};
use super::{AfterSteps, Effort, Figure, FreeEnergies, JobProgress, Likelihoods, MeanFreeEnergy, MixtureEstimate};
use super::{Evaluation, PROBE_ROWS, Quantity, Request, WithoutZ, after_steps, finish, mean};
use crate::kernels::{BitMatrix, Random};
use crate::model::Rbm;
use crate::{Error, Result};

/// Free energies of a larger set are estimated from this many rows, evenly spaced.
const FREE_ENERGY_ROWS: usize = 1024;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// The number of Gibbs steps behind `klDataK`, `contrastiveDivergence` and `freeEnergyGap`.
    pub k: u32,
    /// The number of rows in P₀.
    pub probe_rows: usize,
    /// KL(P₀‖Pₖ), in nats.
    pub kl_data_k: MixtureEstimate,
    /// KL(P₀‖P∞) − KL(Pₖ‖P∞), in nats.
    pub contrastive_divergence: Figure,
    /// Mean F under P₀ minus mean F under Pₖ, in nats. Not a divergence.
    pub free_energy_gap: Quantity,
    /// Σⱼ (vⱼ − P(vⱼ|h))² per row of the probe, with h sampled from v. Not a divergence.
    pub reconstruction_error: Quantity,
    /// Mean free energies, in nats.
    pub data_free_energy: Quantity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out_free_energy: Option<Quantity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fantasy_free_energy: Option<Quantity>,
    /// With label units: the percentage of held-out rows that are recognised, or of training rows if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Quantity>,
    /// Exact log-likelihoods, where the model and the sets are small enough for them to be quick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likelihoods: Option<Likelihoods>,
}

/// Holds the rows that readings use, which are the same for every seed and every run on a set.
pub struct Meter {
    data: BitMatrix,
    held_out: Option<BitMatrix>,
}

impl Meter {
    pub fn new(data: &BitMatrix, held_out: Option<&BitMatrix>) -> Self {
        Self { data: data.clone(), held_out: held_out.cloned() }
    }

    pub fn data(&self) -> &BitMatrix {
        &self.data
    }

    pub fn read(&self, rbm: &Rbm, k: u32, fantasy: Option<&BitMatrix>, random: &mut Random) -> Result<Reading> {
        self.check_widths(rbm, fantasy)?;
        let after_k =
            finish(async |progress| after_steps(rbm, &self.data, &[k], Effort::LIVE, random, progress).await).remove(0);
        Ok(Reading {
            k,
            probe_rows: after_k.probe_rows,
            kl_data_k: after_k.kl_data_k,
            contrastive_divergence: after_k.contrastive_divergence,
            free_energy_gap: after_k.free_energy_gap,
            reconstruction_error: reconstruction_error(rbm, &self.data.evenly_spaced(PROBE_ROWS), random),
            data_free_energy: mean_free_energy(rbm, &self.data),
            held_out_free_energy: self.held_out.as_ref().map(|set| mean_free_energy(rbm, set)),
            fantasy_free_energy: fantasy.map(|rows| Quantity::mean_of(&rbm.free_energies(rows))),
            accuracy: None,
            likelihoods: self
                .is_quick(rbm)
                .then(|| {
                    finish(async |progress| {
                        self.likelihoods(rbm, AnnealingBudget::FULL, 0, &Tasks::default(), &mut drop, progress).await
                    })
                })
                .transpose()?,
        })
    }

    /// `on_round` hears of each estimate on the way to the last.
    pub async fn likelihoods(
        &self,
        rbm: &Rbm,
        budget: AnnealingBudget,
        seed: u32,
        tasks: &Tasks,
        on_round: &mut dyn FnMut(Likelihoods),
        progress: &JobProgress,
    ) -> Result<Likelihoods> {
        self.check_widths(rbm, None)?;
        let [for_training, for_held_out, for_z] = progress.split([2.0, 1.0, 30.0]);
        let mut energies =
            FreeEnergies { training: MeanFreeEnergy::of(rbm, &self.data, &for_training).await, held_out: None };
        if let Some(set) = &self.held_out {
            energies.held_out = Some(MeanFreeEnergy::of(rbm, set, &for_held_out).await);
        }
        let on_round = &mut |partition: &Partition| on_round(energies.likelihoods(partition));
        let partition = Inquiry { rbm, data: &self.data, budget, seed }.partition(tasks, on_round, &for_z).await;
        Ok(energies.likelihoods(&partition))
    }

    pub async fn without_z(&self, rbm: &Rbm, k: u32, seed: u32, progress: &JobProgress) -> Result<WithoutZ> {
        self.check_widths(rbm, None)?;
        Ok(WithoutZ::of(rbm, &self.data, k, seed, progress).await)
    }

    /// Z comes last, so that an evaluation which is stopped early has everything else. `on_round` is as for `likelihoods`.
    pub async fn evaluate(
        &self,
        rbm: &Rbm,
        Request { k, budget, seed }: Request,
        tasks: &Tasks,
        mut on_round: impl FnMut(Evaluation),
        progress: &JobProgress,
    ) -> Result<Evaluation> {
        let [for_rest, for_z] = progress.split(if Effort::FULL.lists_p_k(rbm) { [10.0, 1.0] } else { [1.0, 10.0] });
        let rest = self.without_z(rbm, k, seed, &for_rest).await?;
        let whole = |found| rest.with(found, self.held_out.as_ref().map_or(0, BitMatrix::rows), budget.reverse);
        self.likelihoods(rbm, budget, seed, tasks, &mut |found| on_round(whole(found)), &for_z).await.map(whole)
    }

    /// One model's readings for k from 1 to 100.
    pub async fn against_k(&self, rbm: &Rbm, random: &mut Random, progress: &JobProgress) -> Result<Vec<AfterSteps>> {
        self.check_widths(rbm, None)?;
        Ok(after_steps(rbm, &self.data, &[1, 2, 3, 5, 10, 20, 50, 100], Effort::LIVE, random, progress).await)
    }

    fn is_quick(&self, rbm: &Rbm) -> bool {
        const MAX_LISTED_UNITS: usize = 16;
        const MAX_HIDDEN_INPUTS: usize = 2_000_000;
        let (hidden, rows) =
            (rbm.hidden().units(), self.data.rows() + self.held_out.as_ref().map_or(0, BitMatrix::rows));
        hidden.min(rbm.visible().units()) <= MAX_LISTED_UNITS && rows <= MAX_HIDDEN_INPUTS / hidden
    }

    fn check_widths(&self, rbm: &Rbm, fantasy: Option<&BitMatrix>) -> Result<()> {
        let mut sets = [Some(&self.data), self.held_out.as_ref(), fantasy].into_iter().flatten();
        sets.try_for_each(|set| Error::check_width(rbm.visible().units(), set.columns()))
    }
}

fn mean_free_energy(rbm: &Rbm, set: &BitMatrix) -> Quantity {
    let energies = rbm.free_energies(&set.evenly_spaced(FREE_ENERGY_ROWS));
    if set.rows() <= FREE_ENERGY_ROWS { Quantity::exact(mean(&energies)) } else { Quantity::mean_of(&energies) }
}

pub fn reconstruction_error(rbm: &Rbm, rows: &BitMatrix, random: &mut Random) -> Quantity {
    // Most of a well-trained small model's error is in rare draws, so it takes many. They cost little there.
    const MAX_PRODUCTS: usize = 1 << 22;
    let pixels = rows.to_bytes();
    let draws = (MAX_PRODUCTS / pixels.len().max(1) / rbm.hidden().units()).clamp(8, 512);
    let error_of_draw = |_| {
        let rebuilt = rbm.visible().probabilities(&rbm.hidden().sample(rows, random)).to_row_major();
        let misses = pixels.iter().zip(rebuilt).map(|(&pixel, p)| f64::from(pixel) - f64::from(p));
        misses.map(|miss| miss * miss).sum::<f64>() / rows.rows() as f64
    };
    Quantity::mean_of(&(0..draws).map(error_of_draw).collect::<Vec<_>>())
}
