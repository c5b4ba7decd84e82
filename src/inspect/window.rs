//! A few updates taken together, since one alone can be large or small by chance.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Age, distance, root_mean_square};
use crate::learn::{Optimizer, Trainer};
use crate::run::Run;
use crate::settings::{FantasyOrigin, Method};

const MAX_UPDATES: usize = 64;
/// The most work that a window may take, counted as weights × rows × Gibbs steps. Only updates with many rows or steps
/// reach it, and they vary so little that a few will do.
const MAX_WORK: f64 = 4e8;

#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct UpdateWindow {
    pub updates: usize,
    /// The model's age before these updates.
    pub age: Age,
    /// The root mean square of ΔW, over every weight and update.
    pub step_size: f64,
    /// With CD: the mean number of pixels in which a fantasy differs from the data row that it started at.
    pub flips: Option<f64>,
    /// With `nce`: the mean chance that the model takes noise for data, or data for noise.
    pub confusion: Option<f64>,
    /// Whether `fadeTo` has begun to lower the rate, and whether it has brought it to zero.
    pub is_fading: bool,
    pub is_faded: bool,
}

impl UpdateWindow {
    /// The next updates, made on a copy. There are none if the weights are about to overflow.
    pub fn after(run: &Run) -> Self {
        let trainer = run.trainer();
        let (settings, mut copy) = (trainer.settings(), trainer.clone());
        let (mut squares, mut flips, mut rows, mut updates) = (0.0, 0, 0, 0);
        let mut confusion = None;
        while updates < affordable_updates(trainer) {
            let Ok(record) = copy.update(0) else { break };
            squares += root_mean_square(&copy.state().step.weights.to_row_major()).powi(2);
            updates += 1;
            if settings.method.spec().origin == FantasyOrigin::Data && settings.recognition < 1.0 {
                let (data, fantasy) = (&record.data.visible, &record.fantasy.visible);
                flips += (0..data.rows()).map(|row| distance(data.row(row), fantasy.row(row)) as usize).sum::<usize>();
                rows += data.rows();
            }
            if let Some(weighting) = record.weighting.filter(|_| copy.state().log_z_guess.is_some()) {
                let [of_data, of_noise] = weighting.mean_weights();
                *confusion.get_or_insert(0.0) += f64::from(of_data + of_noise) / 2.0;
            }
        }
        let share_left = Optimizer::unfaded(trainer.state().updates, settings);
        Self {
            updates,
            age: Age::of(run),
            step_size: (squares / updates.max(1) as f64).sqrt(),
            flips: (rows > 0).then(|| flips as f64 / rows as f64),
            confusion: confusion.map(|sum| sum / updates as f64),
            is_fading: share_left < 1.0,
            is_faded: share_left == 0.0,
        }
    }
}

fn affordable_updates(trainer: &Trainer) -> usize {
    let (settings, data) = (trainer.settings(), trainer.data());
    let (batch, chains, k) = (settings.batch.of(data.rows()) as f64, f64::from(settings.chains), f64::from(settings.k));
    let steps = match settings.method {
        Method::Cd => batch * k,
        Method::Pcd => chains * k,
        Method::Pt => chains * k * f64::from(settings.temperatures),
        Method::Mcmc => chains * (k + f64::from(settings.burn_in)),
        Method::Exact => libm::exp2(f64::from(settings.hidden).min(data.columns() as f64)),
        // All the flips of a row cost about as much as this many Gibbs steps.
        Method::Pl | Method::Rm | Method::Mpf => batch * 10.0,
        Method::Nce => batch,
    };
    let work = (batch + steps) * data.columns() as f64 * f64::from(settings.hidden);
    ((MAX_WORK / work) as usize).clamp(1, MAX_UPDATES)
}
