//! One picture of the Watch screen: a model, and the update that it is about to make.

use serde::Serialize;
use tsify::Tsify;

use super::terrain::pushes;
use super::{Balance, Hill, Landmarks};
use crate::Result;
use crate::inspect::{Age, Drawable, FOLLOWED, ParticleWeights, Trace};
use crate::learn::Trainer;
use crate::measure::mean;
use crate::settings::FantasyOrigin;

const SHOWN_UNITS: usize = 10;
const SHOWN_PARTICLES: usize = 16;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// The updates done so far.
    pub updates: f64,
    /// The weights of the first few hidden units, one filter after another.
    pub filters: Drawable,
    /// The first particles of each phase.
    pub data: Drawable,
    pub fantasy: Drawable,
    /// With a method that never needs Z.
    pub particle_weights: Option<ParticleWeights>,
    /// Those units as the first data particle drives them: the states that CD drew, and for other methods P(h|v).
    pub data_hidden: Vec<f32>,
    /// Their states when the first fantasy particle was drawn.
    pub fantasy_hidden: Vec<f32>,
    pub balance: Balance,
    pub hills: Vec<Hill>,
}

impl Scene {
    pub fn of(trainer: &Trainer, age: Age, landmarks: &Landmarks) -> Result<Self> {
        let trace = Trace::of_next_update(trainer)?;
        let (rbm, record) = (trainer.rbm(), &trace.record);
        // A row can weigh a hundred. Its push alone would then overshoot so far that the arrow pointed the wrong way.
        let row_weight = record.weighting.as_ref().map_or(1.0, |weighting| weighting.mean_weights()[0]);
        let parts = trace.after_share_of_each_push(1.0 / row_weight.max(1.0));
        let [data, fantasy] = [&record.data, &record.fantasy].map(|phase| phase.visible.slice(0..FOLLOWED));
        let (up, down) = (mean(&pushes(&trace, &parts[0], &data)), mean(&pushes(&trace, &parts[1], &fantasy)));
        let [data_height, fantasy_height] = [&data, &fantasy].map(|particles| mean(&landmarks.heights(rbm, particles)));

        let units = 0..SHOWN_UNITS.min(rbm.hidden().units());
        let drawn_from_data =
            trace.chain.as_ref().filter(|_| record.settings.method.spec().origin == FantasyOrigin::Data);
        let data_hidden = |unit| match drawn_from_data {
            Some(chain) => f32::from(chain.hidden[0].states.get(0, unit)),
            None => record.data.p_hidden.get(0, unit),
        };
        Ok(Self {
            updates: trainer.state().updates as f64,
            filters: Drawable(rbm.weights().first_rows(units.end)),
            data: (&data.slice(0..SHOWN_PARTICLES)).into(),
            fantasy: (&fantasy.slice(0..SHOWN_PARTICLES)).into(),
            particle_weights: ParticleWeights::of(record, SHOWN_PARTICLES),
            data_hidden: units.clone().map(data_hidden).collect(),
            fantasy_hidden: units.map(|unit| f32::from(record.fantasy_hidden.get(0, unit))).collect(),
            balance: Balance { up, down, data_height, fantasy_height, age },
            hills: landmarks.hills(&trace, &parts),
        })
    }
}
