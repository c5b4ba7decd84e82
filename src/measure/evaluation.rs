//! Everything that can be said about one model on one set.

use serde::Serialize;
use tsify::Tsify;

use super::log_z::{AnnealingBudget, AnnealingSummary, MissedMode, Steps};
use super::{Doubt, Effort, Figure, JobProgress, Likelihood, Likelihoods, MeanFreeEnergy, Quantity, Warning};
use super::{after_steps, empirical_entropy, pseudo_log_likelihood};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::model::Rbm;
use crate::settings::{Range, Settings};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Request {
    pub k: u32,
    pub budget: AnnealingBudget,
    pub seed: u32,
}

impl Request {
    pub fn new(settings: &Settings) -> Self {
        Self { k: settings.k, budget: AnnealingBudget::FULL, seed: settings.seed }
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        match name {
            "steps" => self.budget.steps = Steps::Exactly(Range::whole(1, 1_000_000).read(name, text)?),
            "runs" => self.budget.runs = Range::whole(8, 1024).read::<u32>(name, text)? as usize,
            "reverse" => self.budget.reverse = Range::Switch.read(name, text)?,
            _ => return Err(Error::UnknownSetting { name: name.into() }),
        }
        Ok(())
    }
}

/// All in nats; all but `logZ` per example.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    pub log_z: Figure,
    /// Over every row. Its range covers only the error of log Z.
    pub log_likelihood: Figure,
    /// What the choice of rows is worth to it each way, if they are a sample: three standard errors of their mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_margin: Option<f64>,
    /// The log-likelihood by reverse AIS, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reverse_log_likelihood: Option<Figure>,
    /// For a set that has a held-out part. Everything else here is of its training part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<HeldOut>,
    /// Σⱼ log P(vⱼ | the other units). Not a likelihood.
    pub pseudo_log_likelihood: Figure,
    /// KL(P₀‖P∞)
    pub kl_data_model: Figure,
    /// KL(P₀‖Pₖ)
    pub kl_data_k: Figure,
    /// KL(Pₖ‖P∞)
    pub kl_k_model: Figure,
    /// KL(P₀‖P∞) − KL(Pₖ‖P∞)
    pub contrastive_divergence: Figure,
    /// Mean F under P₀ minus mean F under Pₖ. Not a divergence.
    pub free_energy_gap: Figure,
    pub k: u32,
    /// The number of rows in the set.
    pub rows: usize,
    /// The number of rows in P₀.
    pub probe_rows: usize,
    /// Absent where Z was summed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annealing: Option<AnnealingSummary>,
    /// Signs that an estimate above cannot be trusted.
    pub warnings: Vec<Warning>,
    /// Given with the warning `missed-mode`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed_mode: Option<MissedMode>,
}

/// Rows that the model was not trained on.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HeldOut {
    pub rows: usize,
    pub log_likelihood: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_margin: Option<f64>,
}

/// The part of an evaluation that needs no Z. Its fields are as in [`Evaluation`].
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WithoutZ {
    pub pseudo_log_likelihood: Figure,
    pub kl_data_k: Figure,
    pub contrastive_divergence: Figure,
    pub free_energy_gap: Figure,
    /// KL(P₀‖P∞) − log Z
    pub kl_less_log_z: f64,
    pub k: u32,
    pub rows: usize,
    pub probe_rows: usize,
    pub doubts: Vec<Doubt>,
}

impl WithoutZ {
    pub async fn of(rbm: &Rbm, set: &BitMatrix, k: u32, seed: u32, progress: &JobProgress) -> Self {
        let [for_steps, for_probe, for_pseudo] = progress.split([f64::from(k) + 2.0, 0.0, 1.0]);
        let random = &mut Random::new(seed, Stream::Measure, u64::MAX - 2);
        let after_k = after_steps(rbm, set, &[k], Effort::FULL, random, &for_steps).await.remove(0);
        let probe = Effort::FULL.data_rows(rbm, set);
        Self {
            kl_less_log_z: MeanFreeEnergy::of(rbm, &probe, &for_probe).await.0.value - empirical_entropy(&probe),
            pseudo_log_likelihood: pseudo_log_likelihood(rbm, set, &for_pseudo).await.into(),
            kl_data_k: after_k.kl_data_k.quantity.into(),
            contrastive_divergence: after_k.contrastive_divergence,
            free_energy_gap: after_k.free_energy_gap.into(),
            k,
            rows: set.rows(),
            probe_rows: after_k.probe_rows,
            doubts: after_k.doubts,
        }
    }

    /// `held_out_rows` is the size of the held-out part, if `likelihoods` has one.
    pub fn with(&self, likelihoods: Likelihoods, held_out_rows: usize, reverse: bool) -> Evaluation {
        let Likelihoods { log_z, training, held_out, annealing, doubts, missed_mode, .. } = likelihoods;
        let [kl_data_model, kl_k_model] =
            divergences_from_model(self.kl_less_log_z, self.contrastive_divergence, log_z);
        let doubts = doubts.into_iter().chain(self.doubts.iter().copied());
        Evaluation {
            log_z,
            log_likelihood: training.figure,
            row_margin: training.row_margin,
            reverse_log_likelihood: likelihoods.reverse.filter(|_| reverse).map(|likelihood| likelihood.figure),
            held_out: held_out.map(|Likelihood { figure, row_margin }| HeldOut {
                rows: held_out_rows,
                log_likelihood: figure,
                row_margin,
            }),
            pseudo_log_likelihood: self.pseudo_log_likelihood,
            kl_data_model,
            kl_data_k: self.kl_data_k,
            kl_k_model,
            contrastive_divergence: self.contrastive_divergence,
            free_energy_gap: self.free_energy_gap,
            k: self.k,
            rows: self.rows,
            probe_rows: self.probe_rows,
            annealing,
            warnings: doubts.map(|doubt| Warning { doubt, message: doubt.to_string() }).collect(),
            missed_mode,
        }
    }
}

/// KL(P₀‖P∞) and KL(Pₖ‖P∞), which are the two that need Z.
pub fn divergences_from_model(kl_less_log_z: f64, contrastive_divergence: Figure, log_z: Figure) -> [Figure; 2] {
    let of_data = log_z.minus(Quantity::exact(-kl_less_log_z).into());
    [of_data, of_data.minus(contrastive_divergence)].map(Figure::never_negative)
}
