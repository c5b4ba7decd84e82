//! log Z: summed where that is within reach, and otherwise annealed, from the data's base rates and from any mode that
//! this misses.

use serde::Serialize;
use tsify::Tsify;

use super::doubt::disagreement;
use super::exact::Enumeration;
use super::{Annealing, AnnealingSchedule, Doubt, JobProgress, Mode, Quantity, Regions, Runs, find_modes, log_add};
use crate::kernels::{BitMatrix, Random};
use crate::model::Rbm;
use crate::sample::{Base, Tempered};

const CLIMBS: usize = 128;
/// How many of the likeliest modes get a short trial of annealing.
const MODES_TRIED: usize = 12;
/// Where some modes were missed, the search may have missed others. This much error, in nats, is allowed for them.
const UNFOUND_MODES: f64 = 1.0 / 3.0;
const MIN_EFFECTIVE_RUNS: f64 = 4.0;

/// log Z, with what is known against it.
#[derive(Debug, Clone, PartialEq)]
pub struct Partition {
    pub log_z: Quantity,
    pub doubts: Vec<Doubt>,
    pub missed_mode: Option<MissedMode>,
    /// The log of the part of Z that was found by annealing from modes.
    in_modes: f64,
}

/// Modes that annealing from the data's base rates misses, and that hold most of the model's probability.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct MissedMode {
    /// Their estimated share of the probability, from 0.5 to 1.
    pub share: f64,
    /// P(v|h) at the top of the largest: one probability for each visible unit.
    pub picture: Vec<f32>,
}

impl Partition {
    /// The usual work of an estimate, in schedules.
    pub const COST: f64 = 1.75;

    pub async fn of(
        rbm: &Rbm,
        data: &BitMatrix,
        schedule: AnnealingSchedule,
        random: &mut Random,
        progress: &JobProgress,
    ) -> Self {
        let Ok(enumeration) = Enumeration::begin(&rbm.into()) else {
            return Self::annealed(rbm, data, schedule, random, progress).await;
        };
        let log_z = Quantity::exact(enumeration.list_all(progress).await.log_z());
        Self { log_z, doubts: Vec::new(), missed_mode: None, in_modes: f64::NEG_INFINITY }
    }

    pub async fn annealed(
        rbm: &Rbm,
        data: &BitMatrix,
        schedule: AnnealingSchedule,
        random: &mut Random,
        progress: &JobProgress,
    ) -> Self {
        let [for_short, for_full, for_search, for_modes] = progress.split([0.25, 1.0, 0.1, 0.4]);
        let base = Base::of_data(&data.column_means(), rbm);
        // A second, shorter schedule shows whether length still matters.
        let short = anneal(rbm, &base, schedule.shortened(4), random, &for_short).await;
        let runs = anneal(rbm, &base, schedule, random, &for_full).await;

        let mut pictures = data.evenly_spaced(CLIMBS / 4);
        pictures.append(&runs.heaviest());
        let modes = find_modes(rbm, &pictures, CLIMBS, random, &for_search).await;
        let mut regions = Regions::new(base, runs.clone());
        for (index, mode) in modes.iter().take(MODES_TRIED).enumerate() {
            let [from, to] = [index, index + 1].map(|done| done as f64 / MODES_TRIED as f64);
            let (base, [for_trial, for_rest]) = (mode.base(rbm), for_modes.between(from, to).split([1.0, 1.0]));
            let trial =
                anneal(rbm, &base, AnnealingSchedule { runs: 16, ..schedule.shortened(16) }, random, &for_trial).await;
            if regions.would_gain_from(&base, &trial) {
                let longer = anneal(rbm, &base, schedule.shortened(4), random, &for_rest).await;
                if regions.would_gain_from(&base, &longer) {
                    regions.add(base, longer);
                }
            }
        }

        let (plain, plain_move) = (runs.log_z(), disagreement(short.log_z(), runs.log_z()));
        let (annealed, in_modes, share) = (regions.log_z(), regions.log_mass_of_modes(), regions.share_missed_by(runs));
        let log_z = Quantity {
            value: annealed.value.max(Mode::floor(&modes)),
            standard_error: annealed.standard_error.map(|error| libm::hypot(error, UNFOUND_MODES * share.max(0.0))),
            ..annealed
        };
        let largest = regions.largest_mode().filter(|_| share > 0.5);
        let missed_mode = largest.map(|base| MissedMode { share, picture: base.pixel_probabilities() });
        let effective = regions.effective_runs();
        // The modes may seem to hold most of Z only because the schedule from the base rates is too short. That is
        // suspected if its estimate would pass log Z by rising once more as much as it did from the short schedule.
        let could_catch_up = plain_move.filter(|nats| plain.value + nats > log_z.value);
        let doubts = [
            (effective < MIN_EFFECTIVE_RUNS).then_some(Doubt::FewEffectiveRuns { effective, runs: schedule.runs }),
            disagreement(regions.outside_modes(short).log_mass_with(in_modes), annealed)
                .or(could_catch_up)
                .map(|nats| Doubt::ScheduleTooShort { nats }),
            largest.map(|_| Doubt::MissedMode { share }),
        ];
        Self { log_z, doubts: doubts.into_iter().flatten().collect(), missed_mode, in_modes }
    }

    /// Completes another estimate of log Z that stays near the data, and so misses the same modes.
    pub fn with_missed_modes(&self, near_data: Quantity) -> Quantity {
        let value = log_add(near_data.value, self.in_modes);
        let parts = [(near_data.value, near_data.standard_error), (self.in_modes, self.log_z.standard_error)];
        let [own, of_modes] = parts.map(|(part, error)| libm::exp(part - value) * error.unwrap_or(0.0));
        Quantity { value, standard_error: Some(libm::hypot(own, of_modes)), ..near_data }
    }
}

async fn anneal(
    rbm: &Rbm,
    base: &Base,
    schedule: AnnealingSchedule,
    random: &mut Random,
    progress: &JobProgress,
) -> Runs {
    Annealing { models: Tempered { rbm, base }, random }.forward(schedule, progress).await
}
