//! The real trainer, learning a finite sample from a distribution over a line.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::is_marked;
use super::line::{distribution_of, draw_bin, histogram, rows_of};
use crate::Result;
use crate::data::Dataset;
use crate::kernels::{Random, Stream};
use crate::learn::{Record, State, Trainer};
use crate::measure::exact::{Distribution, MAX_LIVE_UNITS, SmallModel, Statistics, check_reach};
use crate::model::plain::add_scaled;
use crate::model::{PlainRbm, Rbm};
use crate::settings::{Limit, Settings};

/// Which halves of the gradient an update applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phases {
    Both,
    Positive,
    Negative,
}

/// Exact, in nats.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LineMark {
    pub update: u32,
    /// KL(P₀‖P∞)
    pub kl_data_model: f64,
    /// The same from the true distribution, which training never sees.
    pub kl_truth_model: f64,
}

#[derive(Debug, Clone)]
pub struct LineRun {
    /// The true distribution, by bin.
    pub truth: Vec<f64>,
    /// P₀, by bin.
    pub sample: Vec<f64>,
    pub trainer: Trainer,
    marks: Vec<LineMark>,
    /// Updates with one phase alone. The chart counts afresh for them, since they move fast.
    alone: u64,
}

impl LineRun {
    /// A larger sample from the same seed starts with the smaller one.
    pub fn new(truth: Vec<f64>, samples: usize, settings: Settings) -> Result<Self> {
        let bins = truth.len();
        check_reach(bins.ilog2() as usize + settings.hidden as usize, MAX_LIVE_UNITS)?;
        let random = &mut Random::new(settings.seed, Stream::FixedPixels, 0);
        let members: Vec<_> = (0..samples).map(|_| draw_bin(&truth, random)).collect();
        // An update must be the plain sum of its two phases, over the whole sample, for either to be shown alone.
        let settings = Settings { batch: Limit::All, centring: false, momentum: 0.0, weight_decay: 0.0, ..settings };
        let trainer = Trainer::new(Rc::new(Dataset::from_bits(rows_of(&members, bins), None)), settings)?;
        Ok(Self { sample: histogram(&members, bins), truth, trainer, marks: Vec::new(), alone: 0 })
    }

    pub fn bins(&self) -> usize {
        self.truth.len()
    }

    pub fn rbm(&self) -> PlainRbm {
        self.trainer.rbm().into()
    }

    pub fn model(&self) -> Result<SmallModel> {
        SmallModel::new(&self.rbm())
    }

    pub fn data(&self) -> Distribution {
        distribution_of(&self.sample)
    }

    pub fn update(&mut self, phases: Phases) -> Result<Record> {
        if is_marked(if phases == Phases::Both { self.trainer.state().updates } else { self.alone }, 16) {
            self.marks.push(self.mark()?);
        }
        if phases == Phases::Both {
            return self.trainer.update(0);
        }
        // Whatever the method, the negative half of the real update is what is left without the positive half.
        let before = self.rbm();
        let record = self.trainer.update(0)?;
        let (positive, rate) = (Statistics::of_rows(&before, &record.data.visible), f64::from(record.optimizer.rate));
        let rbm = if phases == Phases::Positive {
            moved(before, rate, &positive)
        } else {
            moved(self.rbm(), -rate, &positive)
        };
        let state = State { rbm: Rbm::from(&rbm), ..self.trainer.state().clone() };
        self.trainer = Trainer::resume(self.trainer.data().clone(), self.trainer.settings().clone(), state)?;
        self.alone += 1;
        Ok(record)
    }

    /// The last is the model as it stands.
    pub fn history(&self) -> Result<Vec<LineMark>> {
        Ok([&self.marks[..], &[self.mark()?]].concat())
    }

    fn mark(&self) -> Result<LineMark> {
        let model = self.model()?;
        Ok(LineMark {
            update: self.trainer.state().updates as u32,
            kl_data_model: self.data().kl(model.equilibrium()),
            kl_truth_model: distribution_of(&self.truth).kl(model.equilibrium()),
        })
    }
}

fn moved(mut rbm: PlainRbm, rate: f64, direction: &Statistics) -> PlainRbm {
    rbm.weights.iter_mut().zip(&direction.products).for_each(|(row, along)| add_scaled(row, rate, along));
    add_scaled(&mut rbm.visible_bias, rate, &direction.visible);
    add_scaled(&mut rbm.hidden_bias, rate, &direction.hidden);
    rbm
}
