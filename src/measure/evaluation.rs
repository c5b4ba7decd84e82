//! Everything that can be said about one model on one set.

use serde::Serialize;
use tsify::Tsify;

use super::doubt::disagreement;
use super::exact::MAX_LISTED_UNITS;
use super::{
    Annealing, AnnealingSchedule, Doubt, Effort, Figure, JobProgress, MissedMode, Partition, Quantity, Warning,
};
use super::{after_steps, empirical_entropy, pseudo_log_likelihood};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::model::Rbm;
use crate::sample::{Base, Tempered};
use crate::settings::{Range, Settings};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Request {
    pub k: u32,
    pub schedule: AnnealingSchedule,
    /// Whether to cross-check with reverse AIS.
    pub reverse: bool,
    pub seed: u32,
}

impl Request {
    pub fn new(settings: &Settings) -> Self {
        Self {
            k: settings.k,
            schedule: AnnealingSchedule { steps: 10_000, runs: 64 },
            reverse: false,
            seed: settings.seed,
        }
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        match name {
            "steps" => self.schedule.steps = Range::whole(1, 1_000_000).read(name, text)?,
            "runs" => self.schedule.runs = Range::whole(8, 1024).read::<u32>(name, text)? as usize,
            "reverse" => self.reverse = Range::Switch.read(name, text)?,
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
    /// Over every row.
    pub log_likelihood: Figure,
    /// The same by reverse AIS, if that was asked for.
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
}

pub async fn evaluate(
    rbm: &Rbm,
    set: &BitMatrix,
    held_out: Option<&BitMatrix>,
    request: Request,
    progress: &JobProgress,
) -> Result<Evaluation> {
    Error::check_width(rbm.visible().units(), set.columns())?;
    let Request { k, schedule, seed, .. } = request;
    // A stream for each part, so that asking for one does not change another.
    let stream = |part: u64| Random::new(seed, Stream::Measure, u64::MAX - part);
    let [for_z, for_reverse, for_steps, for_rows, for_probe, for_pseudo] =
        progress.split(rough_costs(rbm, set, request));

    let partition = Partition::of(rbm, set, schedule, &mut stream(0), &for_z).await;
    let mut reverse_log_z = None;
    if request.reverse {
        let base = &Base::of_data(&set.column_means(), rbm);
        let mut annealing = Annealing { models: Tempered { rbm, base }, random: &mut stream(1) };
        reverse_log_z = Some(partition.with_missed_modes(annealing.reverse(set, schedule, &for_reverse).await));
    }
    let after_k = after_steps(rbm, set, &[k], Effort::FULL, &mut stream(2), &for_steps).await.remove(0);
    let log_likelihood = partition.log_likelihood(rbm, set, &for_rows).await;
    let mut of_held_out = None;
    if let Some(rows) = held_out {
        let log_likelihood = partition.log_likelihood(rbm, rows, &for_probe).await.into();
        of_held_out = Some(HeldOut { rows: rows.rows(), log_likelihood });
    }
    let probe = Effort::FULL.data_rows(rbm, set);
    let of_probe = partition.log_likelihood(rbm, &probe, &for_probe).await;
    let kl_data_model = Figure::from(Quantity { value: -empirical_entropy(&probe) - of_probe.value, ..of_probe });

    let Partition { log_z, mut doubts, missed_mode, .. } = partition;
    let apart = reverse_log_z.and_then(|reverse| disagreement(log_z, reverse));
    doubts.extend(apart.map(|nats| Doubt::DirectionsDisagree { nats }));
    doubts.extend(after_k.doubts);
    let with_log_z = |other: Quantity| Quantity { value: log_likelihood.value + log_z.value - other.value, ..other };
    Ok(Evaluation {
        log_z: log_z.into(),
        log_likelihood: log_likelihood.into(),
        reverse_log_likelihood: reverse_log_z.map(|reverse| with_log_z(reverse).into()),
        held_out: of_held_out,
        pseudo_log_likelihood: pseudo_log_likelihood(rbm, set, &for_pseudo).await.into(),
        kl_data_model: kl_data_model.never_negative(),
        kl_data_k: after_k.kl_data_k.quantity.into(),
        kl_k_model: kl_data_model.minus(after_k.contrastive_divergence).never_negative(),
        contrastive_divergence: after_k.contrastive_divergence,
        free_energy_gap: after_k.free_energy_gap.into(),
        k,
        rows: set.rows(),
        probe_rows: after_k.probe_rows,
        warnings: doubts.into_iter().map(|doubt| Warning { doubt, message: doubt.to_string() }).collect(),
        missed_mode,
    })
}

/// Of each part of [`evaluate`], in Gibbs steps of one chain. They only share out the progress bar.
fn rough_costs(rbm: &Rbm, set: &BitMatrix, request: Request) -> [f64; 6] {
    let (visible, hidden) = (rbm.visible().units(), rbm.hidden().units());
    let states = |units: usize| libm::exp2(units as f64);
    let annealing = f64::from(request.schedule.steps) * request.schedule.runs as f64;
    let listed = visible.min(hidden);
    let one_step = if Effort::FULL.lists_p_k(rbm) { states(visible + hidden) / 300.0 } else { 4096.0 };
    [
        if listed <= MAX_LISTED_UNITS { states(listed) / 8.0 } else { Partition::COST * annealing },
        if request.reverse { annealing } else { 0.0 },
        one_step * f64::from(request.k) + 50_000.0,
        set.rows() as f64,
        0.0,
        20.0 * set.rows().min(1024) as f64,
    ]
}
