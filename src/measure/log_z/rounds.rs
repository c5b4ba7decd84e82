//! Annealing in ever longer rounds. Each cools some runs and melts others, and shows the next where its steps are needed.

use super::{Annealer, Annealing, CoolingSchedule, Direction, Runs, Tasks};
use crate::kernels::BitMatrix;
use crate::measure::{JobProgress, Quantity, mean, variance};
use crate::model::Rbm;
use crate::sample::Base;

/// Runs are made in groups of this many, each with its own random stream, so that any number of cores gives the same.
const GROUP: usize = 16;
/// How many cooled runs of a round keep their pictures.
const PICTURED_RUNS: usize = 4;
/// Runs that cooled in fewer steps are further from the model's samples than the data is, so melting starts at the data.
const MIN_STEPS_TO_SAMPLE: u32 = 10;
const MIN_BURN_IN: u32 = 30;
/// A round counts towards the estimate while it has this share of the newest one's steps.
const POOLED_SHARE: f64 = 0.4;

#[derive(Debug, Clone)]
pub struct Round {
    pub schedule: CoolingSchedule,
    pub cooled: Runs,
    pub melted: Runs,
}

/// The runs of the last rounds together.
pub struct Pool {
    pub cooled: Runs,
    pub melted: Runs,
    /// The variance of a log-weight, by the worst of three signs.
    pub spread: f64,
    /// What the last round that is not in the pool gave.
    pub earlier: Option<Runs>,
}

impl Pool {
    /// How far melting's estimate is above cooling's, and the error of that.
    pub fn gap(&self) -> Quantity {
        self.melted.log_z_by_melting().minus(self.cooled.log_z())
    }
}

pub struct Rounds {
    annealer: Annealer,
    pub base: Base,
    /// Evenly spaced rows of the data, one for each run that melts.
    pub rows: BitMatrix,
    pub runs: usize,
    pub done: Vec<Round>,
    tasks: Tasks,
    /// The seed, and the last random stream that was used.
    stream: (u32, u32),
}

impl Rounds {
    pub fn new(rbm: &Rbm, data: &BitMatrix, runs: usize, seed: u32, tasks: &Tasks) -> Self {
        let melting = runs.div_ceil(2) as u64;
        Self {
            annealer: Annealer::new(rbm.clone()),
            base: Base::of_data(&data.column_means(), rbm),
            rows: data.gather((0..melting).map(|run| (run * data.rows() as u64 / melting) as usize)),
            runs,
            done: Vec::new(),
            tasks: tasks.clone(),
            stream: (seed, 0),
        }
    }

    pub fn rbm(&self) -> &Rbm {
        self.annealer.rbm()
    }

    pub async fn add(&mut self, steps: u32, progress: &JobProgress) -> &Round {
        let last = self.done.last();
        let schedule =
            last.map_or(CoolingSchedule::even(steps), |last| last.schedule.respaced(steps, &last.cooled, &last.melted));
        // A run that was lucky enough to find a heavy mode now starts most of the melting. If the new runs cool past that
        // mode, the two directions then disagree.
        let samples = last.filter(|last| last.schedule.steps >= MIN_STEPS_TO_SAMPLE);
        let from = samples.map_or(self.rows.clone(), |last| last.cooled.resampled(self.rows.rows()));
        let burn_in = MIN_BURN_IN.max(steps / 10);

        let base = self.base.clone();
        let mut annealings = self.coolings(&base, &schedule, self.runs);
        annealings[0].pictured = PICTURED_RUNS;
        let groups = annealings.len();
        for first in (0..from.rows()).step_by(GROUP) {
            let direction = Direction::Melting { from: from.slice(first..first + GROUP), burn_in };
            annealings.push(self.annealing(&base, &schedule, direction));
        }
        let mut cooled = self.tasks.carry_out(&self.annealer, annealings, progress).await;
        let melted = Runs::joined(cooled.split_off(groups));
        self.done.push(Round { schedule, cooled: Runs::joined(cooled), melted });
        &self.done[self.done.len() - 1]
    }

    /// So many runs from each of some other `bases`, in even steps.
    pub async fn cool_from(&mut self, bases: &[Base], steps: u32, runs: usize, progress: &JobProgress) -> Vec<Runs> {
        let schedule = CoolingSchedule::even(steps);
        let annealings = bases.iter().flat_map(|base| self.coolings(base, &schedule, runs)).collect();
        let groups = self.tasks.carry_out(&self.annealer, annealings, progress).await;
        groups.chunks(runs.div_ceil(GROUP)).map(|groups| Runs::joined(groups.iter().cloned())).collect()
    }

    /// There must have been a round.
    ///
    /// A few rare runs carry much of Z, and where none of them came up the rest look as if they agreed. So the spread is
    /// also read from two means, which need no luck. If log-weights are normal with a variance V, their mean is V / 2
    /// below log Z and the melted runs' is as far above it, and a schedule a third as long would have V less.
    pub fn pool(&self) -> Pool {
        let steps_of = |round: &Round| f64::from(round.schedule.steps);
        let newest = &self.done[self.done.len() - 1];
        let (earlier, pooled) =
            self.done.split_at(self.done.partition_point(|round| steps_of(round) < POOLED_SHARE * steps_of(newest)));
        let cooled = Runs::joined(pooled.iter().map(|round| round.cooled.clone()));
        let melted = Runs::joined(pooled.iter().map(|round| round.melted.clone()));
        let gap = -mean(&melted.log_weights) - mean(&cooled.log_weights);
        let before = self.done.iter().nth_back(1).unwrap_or(newest);
        let rise = mean(&newest.cooled.log_weights) - mean(&before.cooled.log_weights);
        let spread = variance(&cooled.log_weights).max(gap).max(rise);
        Pool { cooled, melted, spread, earlier: earlier.last().map(|round| round.cooled.clone()) }
    }

    fn coolings(&mut self, base: &Base, schedule: &CoolingSchedule, runs: usize) -> Vec<Annealing> {
        let groups = (0..runs).step_by(GROUP).map(|first| Direction::Cooling { runs: GROUP.min(runs - first) });
        groups.map(|direction| self.annealing(base, schedule, direction)).collect()
    }

    fn annealing(&mut self, base: &Base, schedule: &CoolingSchedule, direction: Direction) -> Annealing {
        self.stream.1 += 1;
        Annealing { base: base.clone(), schedule: schedule.clone(), direction, stream: self.stream, pictured: 0 }
    }
}
