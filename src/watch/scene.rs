//! One picture of the Watch screen: a model, and the update that it is about to make.

use serde::Serialize;
use tsify::Tsify;

use super::terrain::gains;
use super::{Hill, Landmarks};
use crate::Result;
use crate::inspect::{Drawable, FOLLOWED, Trace};
use crate::learn::Trainer;
use crate::measure::mean;
use crate::settings::Method;

const SHOWN_UNITS: usize = 10;
const SHOWN_PARTICLES: usize = 16;

/// How the fantasies stand to the data. The screen's sentence says this in words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// The data has hardly risen yet.
    Flat,
    /// The data has risen, and the fantasies are lower.
    Climbing,
    /// The fantasies are about as high as the data, and the two pushes nearly cancel.
    Matched,
    /// The fantasies are higher than the data, or as high with pushes that do not cancel.
    Unsettled,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// The updates done so far.
    pub updates: f64,
    pub method: Method,
    /// The weights of the first few hidden units, one filter after another.
    pub filters: Drawable,
    /// The first particles of each phase.
    pub data: Drawable,
    pub fantasy: Drawable,
    /// Those units as the first data particle drives them: the states that CD drew, and for other methods P(h|v).
    pub data_hidden: Vec<f32>,
    /// Their states when the first fantasy particle was drawn.
    pub fantasy_hidden: Vec<f32>,
    /// The mean change in −F of the data from the positive part of the update, and of the fantasies from the negative.
    pub up: f64,
    pub down: f64,
    pub standing: Standing,
    pub hills: Vec<Hill>,
}

impl Scene {
    pub fn of(trainer: &Trainer, landmarks: &Landmarks) -> Result<Self> {
        let trace = Trace::of_next_update(trainer)?;
        let (rbm, record, parts) = (trainer.rbm(), &trace.record, trace.after_each_part());
        let [data, fantasy] = [&record.data, &record.fantasy].map(|phase| phase.visible.slice(0..FOLLOWED));
        let (up, down) = (mean(&gains(rbm, &parts[0], &data)), mean(&gains(rbm, &parts[1], &fantasy)));
        let heights = [&data, &fantasy].map(|particles| mean(&landmarks.heights(rbm, particles)));

        let units = 0..SHOWN_UNITS.min(rbm.hidden().units());
        let drawn_from_data = trace.chain.as_ref().filter(|_| record.settings.method == Method::Cd);
        let data_hidden = |unit| match drawn_from_data {
            Some(chain) => f32::from(chain.hidden[0].states.get(0, unit)),
            None => record.data.p_hidden.get(0, unit),
        };
        Ok(Self {
            updates: trainer.state().updates as f64,
            method: record.settings.method,
            filters: Drawable(rbm.weights().first_rows(units.end)),
            data: (&data.slice(0..SHOWN_PARTICLES)).into(),
            fantasy: (&fantasy.slice(0..SHOWN_PARTICLES)).into(),
            data_hidden: units.clone().map(data_hidden).collect(),
            fantasy_hidden: units.map(|unit| f32::from(record.fantasy_hidden.get(0, unit))).collect(),
            up,
            down,
            standing: Standing::of(heights, up, down, data.columns()),
            hills: landmarks.hills(&trace, &parts),
        })
    }
}

impl Standing {
    fn of([data, fantasy]: [f64; 2], up: f64, down: f64, pixels: usize) -> Self {
        // Heights grow with the number of pixels: on digits this is 24 nats, a tenth of what they will reach.
        const RISEN_NATS_PER_PIXEL: f64 = 0.03;
        const MATCHING_HEIGHTS: f64 = 0.1;
        const CANCELLING_PUSHES: f64 = 0.25;
        if data.max(fantasy) < RISEN_NATS_PER_PIXEL * pixels as f64 {
            Self::Flat
        } else if fantasy < (1.0 - MATCHING_HEIGHTS) * data {
            Self::Climbing
        } else if fantasy <= (1.0 + MATCHING_HEIGHTS) * data && (up + down).abs() <= CANCELLING_PUSHES * up {
            Self::Matched
        } else {
            Self::Unsettled
        }
    }
}
