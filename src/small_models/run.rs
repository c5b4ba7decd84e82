//! The real trainer on a small set, with a chart's worth of exact measurements of its past.

use std::rc::Rc;

use crate::Result;
use crate::data::Dataset;
use crate::inspect::{Push, after_one_push};
use crate::learn::Trainer;
use crate::model::PlainRbm;
use crate::settings::Settings;

/// What a small run learns, and so how it is measured.
pub trait Task {
    /// One point of the chart.
    type Mark: Copy;
    /// The chart keeps every update at first, and later this many each time that the count of updates doubles.
    const MARKS_PER_DOUBLING: u64;

    fn mark(&self, trainer: &Trainer) -> Result<Self::Mark>;
}

#[derive(Debug, Clone)]
pub struct SmallRun<T: Task> {
    pub task: T,
    pub trainer: Trainer,
    marks: Vec<T::Mark>,
    /// Updates with one phase alone. The chart counts afresh for them, since they move fast.
    updates_alone: u64,
}

impl<T: Task> SmallRun<T> {
    pub(super) fn begin(task: T, data: Dataset, settings: Settings) -> Result<Self> {
        Ok(Self { task, trainer: Trainer::new(Rc::new(data), settings)?, marks: Vec::new(), updates_alone: 0 })
    }

    pub fn rbm(&self) -> PlainRbm {
        self.trainer.rbm().into()
    }

    /// A whole update, or one that makes only the push `alone`.
    pub fn update(&mut self, alone: Option<Push>) -> Result<()> {
        let count = if alone.is_some() { self.updates_alone } else { self.trainer.state().updates };
        if count.is_multiple_of(((count + 1).next_power_of_two() / (2 * T::MARKS_PER_DOUBLING)).max(1)) {
            self.marks.push(self.task.mark(&self.trainer)?);
        }
        let Some(push) = alone else { return self.trainer.update(0).map(drop) };
        self.trainer = after_one_push(&self.trainer, push)?;
        self.updates_alone += 1;
        Ok(())
    }

    /// The last is the model as it stands.
    pub fn history(&self) -> Result<Vec<T::Mark>> {
        Ok([&self.marks[..], &[self.task.mark(&self.trainer)?]].concat())
    }
}
