//! One annealing: runs that cool slowly from independent units to the RBM, or melt the other way.

use serde::{Deserialize, Serialize};

use super::{CoolingSchedule, Runs};
use crate::kernels::{BitMatrix, Random, Rounded, Stream};
use crate::measure::JobProgress;
use crate::model::Rbm;
use crate::sample::{Base, Gibbs, Tempered};

/// On a coarser grid the rounded model is so unlike the real one that its weights would lose more than its speed gains.
const MIN_SCALE: f32 = 64.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    /// From independent draws of the base.
    Cooling { runs: usize },
    /// From these pictures, once `burn_in` Gibbs steps have made them more like the model's own samples.
    Melting { from: BitMatrix, burn_in: u32 },
}

/// With the model, this fixes every bit of its runs, whichever thread makes them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Annealing {
    pub base: Base,
    pub schedule: CoolingSchedule,
    pub direction: Direction,
    /// The seed and the index of its random stream.
    pub stream: (u32, u32),
    /// How many runs have their pictures kept.
    pub pictured: usize,
}

impl Annealing {
    pub fn runs(&self) -> usize {
        match &self.direction {
            Direction::Cooling { runs } => *runs,
            Direction::Melting { from, .. } => from.rows(),
        }
    }
}

/// Anneals one RBM.
///
/// The runs walk towards its rounded copy, whose integer sums are faster. One more factor in each weight, the ratio of
/// the real model to the copy, is then the last step of the way. So the estimate is unbiased for the real model.
pub struct Annealer {
    rbm: Rbm,
    /// The rounded copy, as floats and as integers.
    copy: Option<(Rbm, Rounded)>,
}

impl Annealer {
    pub fn new(rbm: Rbm) -> Self {
        let rounded = Some(rbm.rounded()).filter(|rounded| rounded.scale() >= MIN_SCALE);
        Self { rbm, copy: rounded.map(|rounded| ((&rounded).into(), rounded)) }
    }

    pub fn rbm(&self) -> &Rbm {
        &self.rbm
    }

    /// At each step a run's weight gains the ratio of the next model to the present one. Then the run takes a Gibbs step
    /// under the next.
    pub async fn anneal(&self, annealing: &Annealing, progress: &JobProgress) -> Runs {
        let Annealing { base, schedule, direction, stream: (seed, index), pictured } = annealing;
        let (rbm, rounded) = self.copy.as_ref().map_or((&self.rbm, None), |(rbm, rounded)| (rbm, Some(rounded)));
        let (models, steps) = (Tempered { rbm, base }, schedule.steps);
        let random = &mut Random::new(*seed, Stream::Annealing, u64::from(*index));
        let mut gibbs = Gibbs::with_precision(rbm, rounded, random);

        let is_cooling = matches!(direction, Direction::Cooling { .. });
        let (mut visible, mut logs) = match direction {
            Direction::Cooling { runs } => (models.sample_base(*runs, gibbs.random), vec![base.log_z(); *runs]),
            Direction::Melting { from, burn_in } => {
                let mut visible = from.clone();
                for _ in 0..*burn_in {
                    let hidden = gibbs.draw_hidden(&visible);
                    visible = gibbs.draw_visible(&hidden);
                    progress.reached(0.0).await;
                }
                let logs = self.real_over_copy(&visible).map(|ratio| -ratio - base.log_z()).collect();
                (visible, logs)
            }
        };
        let coldness = |step: u32| schedule.coldness(if is_cooling { step } else { steps - step });
        let (marks, mut traces, mut pictures) = (schedule.marks(), vec![Vec::new(); logs.len()], Vec::new());
        for step in 0..=steps {
            if step > 0 {
                let particles = models.particles_with(gibbs.hidden_inputs(&visible), visible);
                let [before, after] = [step - 1, step].map(|step| models.log_weights(&particles, coldness(step)));
                logs.iter_mut().zip(before).zip(after).for_each(|((log, before), after)| *log += after - before);
                let hidden = models.sample_hidden(&particles, coldness(step), gibbs.random);
                visible = gibbs.visible_inputs(&hidden).sample_blended(coldness(step), &base.visible, gibbs.random);
            }
            if step == steps && is_cooling {
                logs.iter_mut().zip(self.real_over_copy(&visible)).for_each(|(log, ratio)| *log += ratio);
            }
            if marks.binary_search(&step).is_ok() {
                traces.iter_mut().zip(&logs).for_each(|(trace, &log)| trace.push(log as f32));
                pictures.extend((*pictured > 0).then(|| visible.slice(0..*pictured)));
            }
            progress.reached(f64::from(step) / f64::from(steps)).await;
        }
        Runs { visible, log_weights: logs, traces, pictures }
    }

    /// For each row, the log of the ratio of its unnormalized probabilities.
    fn real_over_copy(&self, visible: &BitMatrix) -> impl Iterator<Item = f64> + use<> {
        let copy = self.copy.as_ref().map_or(&self.rbm, |(rbm, _)| rbm);
        copy.free_energies(visible).into_iter().zip(self.rbm.free_energies(visible)).map(|(copy, real)| copy - real)
    }
}
