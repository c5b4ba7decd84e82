//! Adds rounds of annealing until the estimate settles, and counts in any modes that they miss.

use super::{AnnealingBudget, AnnealingStatus, AnnealingSummary, MissedMode, Mode, Partition, Pool, Regions, Rounds};
use super::{Steps, Tasks, climb, quenched_starts, scattered_starts};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::measure::doubt::disagreement;
use crate::measure::exact::Enumeration;
use crate::measure::{Doubt, JobProgress, Quantity, log_add};
use crate::model::Rbm;
use crate::sample::Base;

/// An estimate has settled once its standard error is this small, which makes its range ±0.75 nats, and nothing is in doubt.
const SETTLED_ERROR: f64 = 0.25;
/// Shorter rounds only space the steps of the next, and are not worth a search for modes.
pub const MIN_JUDGED_STEPS: u32 = 100;
/// A short round often looks narrow just because it has missed the heavy runs, and stopping there would make the estimate
/// low. So below this length, a narrow round only earns one more, and that one gives the answer.
const STEPS_TO_STAND_ALONE: u32 = 10_000;
/// Nothing melts into a mode to check its annealing. So where modes hold most of Z, it takes a longer round to settle, and
/// one that moves the estimate by no more than this many nats.
const MIN_STEPS_WITH_MODES: u32 = 1000;
const MAX_MOVE_WITH_MODES: f64 = 0.5;
const MIN_EFFECTIVE_RUNS: f64 = 4.0;
const NOTICEABLE_RISE: f64 = 1.0;

const CLIMBS: usize = 128;
/// Quenches cost about as much as a round of this length, so they wait for one. No estimate settles sooner.
const MIN_STEPS_TO_QUENCH: u32 = 300;
/// How many of the likeliest modes get a short trial of annealing, and its runs and steps.
const MODES_TRIED: usize = 12;
const TRIAL_RUNS: usize = 16;
const TRIAL_STEPS: (u32, u32) = (30, 300);
/// Where some modes were missed, the search may have missed others. This much error, in nats, is allowed for them.
const UNFOUND_MODES: f64 = 1.0 / 3.0;

/// Not a generic, since each use would then put another copy of the estimator into the download.
type OnRound<'a> = &'a mut dyn FnMut(&Partition);

/// What to find log Z of, and how.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub rbm: &'a Rbm,
    pub data: &'a BitMatrix,
    pub budget: AnnealingBudget,
    pub seed: u32,
}

impl Inquiry<'_> {
    /// Sums Z where that is within reach. Otherwise `on_round` hears of each estimate on the way to the last.
    pub async fn partition(self, tasks: &Tasks, on_round: OnRound<'_>, progress: &JobProgress) -> Partition {
        let Ok(enumeration) = Enumeration::begin(&self.rbm.into()) else {
            return self.annealed(tasks, on_round, progress).await;
        };
        let [for_sum, for_melting] = progress.split([1.0, f64::from(self.budget.reverse)]);
        let mut partition = Partition::exact(enumeration.list_all(&for_sum).await.log_z());
        if self.budget.reverse {
            partition.by_melting = self.annealed(tasks, &mut |_| (), &for_melting).await.by_melting;
        }
        partition
    }

    pub async fn annealed(self, tasks: &Tasks, on_round: OnRound<'_>, progress: &JobProgress) -> Partition {
        let (rounds, may_stop) = (self.budget.rounds(self.rbm), matches!(self.budget.steps, Steps::UpTo(_)));
        // An estimate that may stop seldom needs its longest rounds, so those get less of the bar than of the work.
        let share_of = |&steps: &u32| if may_stop { libm::cbrt(steps.into()) } else { steps.into() };
        let share_by =
            |round: usize| rounds[..round].iter().map(share_of).sum::<f64>() / rounds.iter().map(share_of).sum::<f64>();
        let mut estimator = Estimator::new(self, tasks);
        for (round, &steps) in rounds.iter().enumerate() {
            let [for_round, for_modes] = progress.between(share_by(round), share_by(round + 1)).split([4.0, 1.0]);
            estimator.rounds.add(steps, &for_round).await;
            if steps >= MIN_JUDGED_STEPS && round + 1 < rounds.len() {
                let (partition, has_settled) = estimator.judge(AnnealingStatus::Unfinished, may_stop, &for_modes).await;
                if has_settled {
                    return partition;
                }
                on_round(&partition);
            }
        }
        estimator.judge(AnnealingStatus::BudgetSpent, true, &progress.between(0.98, 1.0)).await.0
    }
}

pub struct Estimator {
    pub rounds: Rounds,
    random: Random,
    modes: Vec<Mode>,
    /// The last estimate, and whether it was narrow.
    last: (f64, bool),
}

impl Estimator {
    pub fn new(Inquiry { rbm, data, budget, seed }: Inquiry, tasks: &Tasks) -> Self {
        let (rounds, random) =
            (Rounds::new(rbm, data, budget.runs, seed, tasks), Random::new(seed, Stream::Annealing, 0));
        Self { rounds, random, modes: Vec::new(), last: (f64::NAN, false) }
    }

    /// The estimate from the rounds so far, and whether it has settled. If it has not, or may not, its status is `otherwise`.
    pub async fn judge(
        &mut self,
        otherwise: AnnealingStatus,
        may_settle: bool,
        progress: &JobProgress,
    ) -> (Partition, bool) {
        let (pool, steps) = (self.rounds.pool(), self.rounds.done[self.rounds.done.len() - 1].schedule.steps);
        let regions = self.regions(&pool, steps, progress).await;
        let (annealed, in_modes) = (regions.log_z(), regions.log_mass_of_modes());
        let share = regions.share_missed_by(&pool.cooled);
        let log_z = Quantity {
            value: annealed.value.max(Mode::floor(&self.modes)),
            standard_error: annealed.standard_error.map(|error| libm::hypot(error, UNFOUND_MODES * share.max(0.0))),
            ..annealed
        };
        // Melting checks only what cooling reaches, so the modes are added to it as they are to cooling.
        let (gap, near_data) = (pool.gap(), regions.outside_modes(&pool.cooled).log_mass());
        let value = log_add(near_data + gap.value, in_modes);
        let weight = libm::exp(near_data + gap.value - value);
        let errors = [pool.melted.log_z(), log_z].map(|estimate| estimate.standard_error.unwrap_or(0.0));
        let by_melting = Quantity {
            value,
            standard_error: Some(libm::hypot(weight * errors[0], (1.0 - weight) * errors[1])),
            ..gap
        };

        let effective = regions.effective_runs();
        let mut doubts: Vec<Doubt> = [
            (effective < MIN_EFFECTIVE_RUNS)
                .then_some(Doubt::FewEffectiveRuns { effective, runs: pool.cooled.count() }),
            shortfall(&pool, &regions, annealed, steps).map(|nats| Doubt::ScheduleTooShort { nats }),
            disagreement(annealed, by_melting).map(|nats| Doubt::DirectionsDisagree { nats }),
        ]
        .into_iter()
        .flatten()
        .collect();
        let largest = regions.largest_mode().filter(|_| share > 0.5);
        // No number of steps shrinks the allowance for unfound modes, so where that is large it is left out here.
        let error = if largest.is_some() { annealed } else { log_z }.standard_error;
        let is_narrow = error.is_some_and(|error| error <= SETTLED_ERROR);
        let (before, was_narrow) = std::mem::replace(&mut self.last, (log_z.value, is_narrow));
        let are_modes_steady = steps >= MIN_STEPS_WITH_MODES && (log_z.value - before).abs() <= MAX_MOVE_WITH_MODES;
        let is_confirmed = (was_narrow || steps >= STEPS_TO_STAND_ALONE) && (largest.is_none() || are_modes_steady);
        let has_settled = may_settle && is_narrow && is_confirmed && doubts.is_empty();

        doubts.extend(largest.map(|_| Doubt::MissedMode { share }));
        let status = if has_settled { AnnealingStatus::Settled } else { otherwise };
        let partition = Partition {
            log_z,
            by_melting: Some(by_melting),
            annealing: Some(AnnealingSummary { steps, runs: pool.cooled.count(), status }),
            doubts,
            missed_mode: largest.map(|base| MissedMode { share, picture: base.pixel_probabilities() }),
        };
        (partition, has_settled)
    }

    /// The first search starts from scattered states. Each long round adds to it with new quenches.
    async fn search(&mut self, pool: &Pool, steps: u32, progress: &JobProgress) {
        let (rbm, random, [for_quenches, for_climbs]) =
            (self.rounds.rbm(), &mut self.random, progress.split([1.0, 1.0]));
        let mut starts = BitMatrix::zeros(0, rbm.hidden().units());
        if self.modes.is_empty() {
            let mut pictures = self.rounds.rows.evenly_spaced(CLIMBS / 4);
            pictures.append(&pool.cooled.heaviest());
            starts.append(&scattered_starts(rbm, &pictures, CLIMBS, random));
        }
        if steps >= MIN_STEPS_TO_QUENCH {
            starts.append(&quenched_starts(rbm, random, &for_quenches).await);
        }
        climb(rbm, starts, &mut self.modes, &for_climbs).await;
    }

    /// That of the data's base rates, and one for each mode from which annealing does better than from those.
    async fn regions(&mut self, pool: &Pool, steps: u32, progress: &JobProgress) -> Regions {
        let [for_search, for_trials, for_modes] = progress.split([1.0, 1.0, 1.0]);
        self.search(pool, steps, &for_search).await;
        let likeliest = self.modes.iter().take(MODES_TRIED);
        let bases: Vec<Base> = likeliest.map(|mode| mode.base(self.rounds.rbm())).collect();
        // With more steps than the base rates get, any mode would seem to have been missed.
        let mode_steps = steps.div_ceil(4);
        let trial_steps = (steps / 10).clamp(TRIAL_STEPS.0, TRIAL_STEPS.1).min(mode_steps);
        let trials = self.rounds.cool_from(&bases, trial_steps, TRIAL_RUNS, &for_trials).await;

        let mut regions = Regions::new(self.rounds.base.clone(), &pool.cooled, pool.spread);
        for (base, trial) in bases.chunks(1).zip(&trials) {
            if regions.would_gain_from(&base[0], trial) {
                let longer = self.rounds.cool_from(base, mode_steps, self.rounds.runs, &for_modes).await;
                if regions.would_gain_from(&base[0], &longer[0]) {
                    regions.add(&base[0], &longer[0]);
                }
            }
        }
        regions
    }
}

/// How far log Z has moved since the round before the pool, if that shows that the schedule is too short.
fn shortfall(pool: &Pool, regions: &Regions, annealed: Quantity, steps: u32) -> Option<f64> {
    let earlier = pool.earlier.as_ref()?;
    // A shorter schedule is expected to give less. If it gave more, it found something that these runs have not.
    let then = regions.outside_modes(earlier).log_mass_with(regions.log_mass_of_modes());
    let fall = disagreement(then, annealed).filter(|_| then.value > annealed.value);
    // The modes may seem to hold most of Z only because the schedule from the base rates is too short. That is suspected if
    // its estimate would pass log Z by rising once more as much as it just did.
    let plain = pool.cooled.log_z();
    let could_catch_up =
        |nats: &f64| plain.value + nats > annealed.value && regions.share_missed_by(&pool.cooled) > 0.5;
    // Wide errors can hide any movement, and so can the modes after a short round. Then a rise needs no more proof.
    let may_hide = steps < MIN_STEPS_WITH_MODES || annealed.standard_error.is_none_or(|error| error > SETTLED_ERROR);
    let rise = Some(plain.value - earlier.log_mass()).filter(|&nats| may_hide && nats > NOTICEABLE_RISE);
    fall.or(disagreement(earlier.log_z(), plain).filter(could_catch_up)).or(rise)
}
