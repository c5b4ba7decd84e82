//! What the Watch screen's sentence says. A scene shows how the fantasies stand to the data, but CD's can copy the data
//! while the model is ruined, so the likelihood has the last word.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Likeness;
use crate::inspect::{Age, MIN_VARIETY, Remedy};
use crate::kernels::BitMatrix;
use crate::measure::{Fit, Grade};
use crate::model::Rbm;
use crate::settings::{FantasyOrigin, Settings};

/// On the scale of [`Likeness`].
const UNLIKE: f64 = 0.4;
const ALIKE: f64 = 0.75;
/// What may be left of the upward push, for the two to count as cancelling.
const CANCELLING: f64 = 0.25;

/// How the fantasies stand to the data in one scene.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Balance {
    /// The mean change in −F of the data from the positive part of the update, and of the fantasies from the negative.
    pub up: f64,
    pub down: f64,
    /// Their mean heights on the terrain.
    pub data_height: f64,
    pub fantasy_height: f64,
    pub age: Age,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// Worse than independent pixels.
    Worse,
    /// Level with them, although it has had time or is not being pushed.
    Stalled,
    /// Level with them so far, and the two phases are at work.
    Starting,
    /// Better than they are, by a method whose fantasies are no samples of the model, and so say nothing of it.
    Neighbours,
    Noise,
    /// The data has risen, and the fantasies are lower.
    Climbing,
    /// The fantasies are nearly all the same.
    Bunched,
    /// They look more like static than like the data.
    Unlike,
    /// They look somewhat like the data.
    Nearing,
    /// They look like the data, but the pushes do not cancel.
    Alike,
    /// They look like the data, and the rate has fallen to zero.
    Finished,
    /// They look like the data, and the pushes nearly cancel.
    Matched,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Verdict {
    pub standing: Standing,
    pub remedy: Option<Remedy>,
}

impl Verdict {
    /// It takes as long as a few hundred updates, so the page asks for it beside the trainer.
    pub fn of(rbm: &Rbm, data: &BitMatrix, settings: &Settings, balance: Balance, fantasies: &BitMatrix) -> Self {
        let fit = Fit::of(rbm, data);
        let remedy = Remedy::of(settings, data.columns(), balance.age, &fit, &[]);
        let standing = match (fit.grade, settings.method.spec().origin) {
            (Grade::Better, FantasyOrigin::Neighbours) => Standing::Neighbours,
            (Grade::Better, FantasyOrigin::BaseRates) => Standing::Noise,
            (grade, _) => Standing::of(grade, balance, &Likeness::new(data), fantasies),
        };
        Self { standing, remedy }
    }
}

impl Standing {
    fn of(grade: Grade, balance: Balance, to_data: &Likeness, fantasies: &BitMatrix) -> Self {
        let Balance { up, down, data_height, fantasy_height, age } = balance;
        let (likeness, variety) = (to_data.of(fantasies), to_data.variety_of(fantasies));
        let is_pushed = up > 0.0 && down < 0.0;
        let is_growing = is_pushed && age < Age::Grown;
        match grade {
            Grade::Worse => Self::Worse,
            Grade::Level if is_growing => Self::Starting,
            Grade::Level => Self::Stalled,
            Grade::Better if variety < MIN_VARIETY => Self::Bunched,
            Grade::Better if likeness >= ALIKE && is_pushed && (up + down).abs() <= CANCELLING * up => Self::Matched,
            Grade::Better if likeness >= ALIKE && up == 0.0 && down == 0.0 => Self::Finished,
            Grade::Better if likeness >= ALIKE => Self::Alike,
            Grade::Better if is_growing && (0.0..data_height).contains(&fantasy_height) => Self::Climbing,
            Grade::Better if likeness >= UNLIKE => Self::Nearing,
            Grade::Better => Self::Unlike,
        }
    }
}
