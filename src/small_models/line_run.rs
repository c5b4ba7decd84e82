//! A run that learns a finite sample from a distribution over a line.

use serde::Serialize;
use tsify::Tsify;

use super::line::{distribution_of, draw_bin, histogram, rows_of};
use super::run::{SmallRun, Task};
use crate::Result;
use crate::data::Dataset;
use crate::kernels::{Random, Stream};
use crate::learn::Trainer;
use crate::measure::exact::{Distribution, MAX_LIVE_UNITS, SmallModel, check_reach};
use crate::settings::{Limit, Settings};

pub type LineRun = SmallRun<LineTask>;

#[derive(Debug, Clone)]
pub struct LineTask {
    /// The true distribution, by bin.
    pub truth: Vec<f64>,
    /// P₀, by bin.
    pub sample: Vec<f64>,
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

impl Task for LineTask {
    type Mark = LineMark;
    const MARKS_PER_DOUBLING: u64 = 16;

    fn mark(&self, trainer: &Trainer) -> Result<LineMark> {
        let model = SmallModel::new(&trainer.rbm().into())?;
        Ok(LineMark {
            update: trainer.state().updates as u32,
            kl_data_model: distribution_of(&self.sample).kl(model.equilibrium()),
            kl_truth_model: distribution_of(&self.truth).kl(model.equilibrium()),
        })
    }
}

impl LineRun {
    /// A larger sample from the same seed starts with the smaller one.
    pub fn new(truth: Vec<f64>, samples: usize, settings: Settings) -> Result<Self> {
        let bins = truth.len();
        check_reach(bins.ilog2() as usize + settings.hidden as usize, MAX_LIVE_UNITS)?;
        let random = &mut Random::new(settings.seed, Stream::FixedPixels, 0);
        let members: Vec<_> = (0..samples).map(|_| draw_bin(&truth, random)).collect();
        // The pictures show an update as the plain sum of its two phases, over the whole sample.
        let settings = Settings { batch: Limit::All, centring: false, momentum: 0.0, weight_decay: 0.0, ..settings };
        let data = Dataset::from_bits(rows_of(&members, bins), None);
        Self::begin(LineTask { truth, sample: histogram(&members, bins) }, data, settings)
    }

    pub fn bins(&self) -> usize {
        self.task.truth.len()
    }

    pub fn model(&self) -> Result<SmallModel> {
        SmallModel::new(&self.rbm())
    }

    pub fn data(&self) -> Distribution {
        distribution_of(&self.task.sample)
    }
}
