//! A trainer with its past: which settings held when, and enough checkpoints to go back to any update.

use std::collections::BTreeMap;

use crate::Result;
use crate::learn::{Record, State, Trainer};
use crate::settings::Settings;

const CHECKPOINT_BYTES: usize = 48 << 20;
const MOST_CHECKPOINTS: usize = 256;

pub struct Run {
    trainer: Trainer,
    /// The settings that take over once so many updates are done. Entry 0 always exists.
    schedule: BTreeMap<u64, Settings>,
    checkpoints: BTreeMap<u64, State>,
    /// Doubles whenever the checkpoints outgrow their memory.
    checkpoint_interval: u64,
}

impl Run {
    /// `trainer` has made no update yet.
    pub fn new(trainer: Trainer) -> Self {
        let schedule = [(0, trainer.settings().clone())].into();
        Self { trainer, schedule, checkpoints: BTreeMap::new(), checkpoint_interval: 32 }
    }

    pub fn trainer(&self) -> &Trainer {
        &self.trainer
    }

    pub fn updates(&self) -> u64 {
        self.trainer.state().updates
    }

    pub fn schedule(&self) -> &BTreeMap<u64, Settings> {
        &self.schedule
    }

    pub fn settings_after(&self, updates: u64) -> &Settings {
        self.schedule.range(..=updates).next_back().map_or(self.trainer.settings(), |(_, settings)| settings)
    }

    pub fn update(&mut self, watched_rows: usize) -> Result<Record> {
        let record = self.trainer.update(watched_rows)?;
        if let Some(settings) = self.schedule.get(&self.updates()) {
            self.trainer.change(settings.clone())?;
        }
        if self.updates().is_multiple_of(self.checkpoint_interval) {
            self.keep_checkpoint();
        }
        Ok(record)
    }

    /// Lets `settings` take over after `updates` updates, now or later. This is a branch: whatever was
    /// planned or remembered beyond that point is forgotten.
    pub fn change_after(&mut self, updates: u64, settings: Settings) -> Result<()> {
        let updates = updates.max(self.updates());
        if updates == self.updates() {
            self.trainer.change(settings.clone())?;
        } else {
            self.trainer.clone().change(settings.clone())?;
        }
        self.schedule.split_off(&updates);
        self.checkpoints.split_off(&(updates + 1));
        if updates == 0 || *self.settings_after(updates) != settings {
            self.schedule.insert(updates, settings);
        }
        Ok(())
    }

    /// Jumps to the latest known state before `target`, from which updating leads there bit for bit.
    /// It stops short so that the update into `target` is made again and can be drawn.
    pub fn approach(&mut self, target: u64) -> Result<()> {
        let checkpoint = self.checkpoints.range(..target).next_back();
        if (checkpoint.map_or(0, |(&updates, _)| updates)..target).contains(&self.updates()) {
            return Ok(());
        }
        match checkpoint {
            Some((_, state)) => self.restore(state.clone()),
            None => Trainer::new(self.trainer.data().clone(), self.settings_after(0).clone())
                .map(|trainer| self.trainer = trainer),
        }
    }

    /// Continues from a state that this run's schedule leads to.
    pub fn restore(&mut self, state: State) -> Result<()> {
        let settings = self.settings_after(state.updates).clone();
        self.trainer = Trainer::resume(self.trainer.data().clone(), settings, state)?;
        Ok(())
    }

    pub fn checkpoint_count(&self) -> usize {
        self.checkpoints.len()
    }

    fn keep_checkpoint(&mut self) {
        let state = self.trainer.state();
        // W twice over and the last step, then the chains.
        let bytes = 3 * size_of_val(state.step.weights.strips())
            + state.persistent_chains.rows() * state.persistent_chains.words_per_row() * size_of::<u32>();
        let room = (CHECKPOINT_BYTES / bytes).min(MOST_CHECKPOINTS);
        if room == 0 {
            return;
        }
        self.checkpoints.entry(state.updates).or_insert_with(|| state.clone());
        while self.checkpoints.len() > room {
            self.checkpoint_interval *= 2;
            self.checkpoints.retain(|updates, _| updates.is_multiple_of(self.checkpoint_interval));
        }
    }
}
