//! A trainer with its past: which settings held when, and enough checkpoints to go back to any update.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::data::Dataset;
use crate::learn::{Record, State, Trainer};
use crate::model::Rbm;
use crate::settings::Settings;
use crate::training_time::TrainingTime;
use crate::{Error, Result};

const CHECKPOINT_BYTES: usize = 32 << 20;
const MAX_CHECKPOINTS: usize = 256;

pub struct Run {
    trainer: Trainer,
    /// The settings that take over once so many updates are done. Entry 0 always exists.
    schedule: BTreeMap<u64, Settings>,
    checkpoints: BTreeMap<u64, State>,
    /// Doubles whenever the checkpoints outgrow their memory.
    checkpoint_interval: u64,
    /// The model that the run began from, if the seed did not give it.
    origin: Option<Rbm>,
    /// The state that a file held. It is never thinned out, since another engine's replay would not lead back to it.
    resumed: Option<State>,
    /// Where the run stood before it was rewound. If the user then changes a setting, the page keeps that old future as
    /// a run of its own.
    furthest: Option<State>,
    /// Whether some of the run's past was made by other arithmetic.
    mixed_engines: bool,
    time: TrainingTime,
}

/// What a run file keeps of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedRun {
    pub state: State,
    pub schedule: BTreeMap<u64, Settings>,
    pub origin: Option<Rbm>,
    pub mixed_engines: bool,
}

impl Run {
    /// `trainer` has made no update yet.
    pub fn new(trainer: Trainer) -> Self {
        let schedule = [(0, trainer.settings().clone())].into();
        // A checkpoint costs as much as several quick updates, so those get few. Slow updates take long to replay, so
        // the larger k is, the closer the checkpoints lie.
        let checkpoint_interval = u64::from(256 / trainer.settings().k).max(16);
        Self {
            trainer,
            schedule,
            checkpoints: BTreeMap::new(),
            checkpoint_interval,
            origin: None,
            resumed: None,
            furthest: None,
            mixed_engines: false,
            time: TrainingTime::default(),
        }
    }

    /// A run whose update 0 is `origin`, if there is one, and otherwise what the seed gives.
    pub fn begin(data: Rc<Dataset>, settings: Settings, origin: Option<Rbm>) -> Result<Self> {
        let run = Self::new(first_trainer(data, settings, origin.as_ref())?);
        Ok(Self { origin, ..run })
    }

    pub fn resume(data: Rc<Dataset>, saved: SavedRun) -> Result<Self> {
        let SavedRun { state, mut schedule, origin, mixed_engines } = saved;
        let mut run = Self::begin(data, schedule.remove(&0).unwrap_or_default(), origin)?;
        for (updates, settings) in schedule {
            run.change_after(updates, settings)?;
        }
        check_hidden(run.trainer.settings(), &state.rbm)?;
        run.restore(state.clone())?;
        Ok(Self { resumed: Some(state), mixed_engines, ..run })
    }

    pub fn saved(&self) -> SavedRun {
        SavedRun {
            state: self.trainer.state().clone(),
            schedule: self.schedule.clone(),
            origin: self.origin.clone(),
            mixed_engines: self.mixed_engines,
        }
    }

    /// As [`Self::saved`], but at the furthest update that the run has reached, even if it has been rewound since. The
    /// number is the seconds that it took to get there.
    pub fn saved_at_furthest(&self) -> (SavedRun, f64) {
        let state = self.furthest.as_ref().filter(|state| state.updates > self.updates());
        let state = state.unwrap_or(self.trainer.state()).clone();
        let seconds = self.time.seconds_at(state.updates);
        (SavedRun { state, ..self.saved() }, seconds)
    }

    pub fn trainer(&self) -> &Trainer {
        &self.trainer
    }

    /// The model that the seed gives, even if the run began from another.
    pub fn untrained_model(&self) -> Result<Rbm> {
        Ok(Trainer::new(self.trainer.data().clone(), self.settings_after(0).clone())?.rbm().clone())
    }

    pub fn began_from_model(&self) -> bool {
        self.origin.is_some()
    }

    pub fn updates(&self) -> u64 {
        self.trainer.state().updates
    }

    /// The training time that the run took to reach its present update, when it first did so.
    pub fn seconds(&self) -> f64 {
        self.time.seconds_at(self.updates())
    }

    /// Counts the time of the update just made, or of all those that a file held. A replayed update adds nothing.
    pub fn count_time(&mut self, seconds: f64) {
        self.time.count(self.updates(), seconds);
    }

    pub fn schedule(&self) -> &BTreeMap<u64, Settings> {
        &self.schedule
    }

    pub fn settings_after(&self, updates: u64) -> &Settings {
        self.schedule.range(..=updates).next_back().map_or(self.trainer.settings(), |(_, settings)| settings)
    }

    pub fn update(&mut self, watched_rows: usize) -> Result<Record> {
        let record = self.trainer.update(watched_rows)?;
        if let Some(state) = self.resumed.as_ref().filter(|state| self.mixed_engines && state.updates == self.updates())
        {
            self.restore(state.clone())?;
        }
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
        self.time.forget_after(updates);
        self.resumed.take_if(|state| state.updates > updates);
        self.furthest.take_if(|state| state.updates > updates);
        if updates == 0 || *self.settings_after(updates) != settings {
            self.schedule.insert(updates, settings);
        }
        Ok(())
    }

    /// Jumps to the latest known state before `target`, from which updating leads there bit for bit.
    /// It stops short so that the update into `target` is made again and can be drawn.
    pub fn approach(&mut self, target: u64) -> Result<()> {
        if target < self.updates() && self.furthest.as_ref().is_none_or(|state| state.updates < self.updates()) {
            self.furthest = Some(self.trainer.state().clone());
        }
        let known = self.checkpoints.values().chain(&self.resumed);
        let checkpoint = known.filter(|state| state.updates < target).max_by_key(|state| state.updates);
        if (checkpoint.map_or(0, |state| state.updates)..target).contains(&self.updates()) {
            return Ok(());
        }
        match checkpoint {
            Some(state) => self.restore(state.clone()),
            None => self.first_trainer().map(|trainer| self.trainer = trainer),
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

    fn first_trainer(&self) -> Result<Trainer> {
        first_trainer(self.trainer.data().clone(), self.settings_after(0).clone(), self.origin.as_ref())
    }

    fn keep_checkpoint(&mut self) {
        let state = self.trainer.state();
        // A state holds W in both orientations, the last step, which is as large, and the persistent chains.
        let bytes = 3 * state.step.weights.bytes()
            + state.persistent_chains.rows() * state.persistent_chains.words_per_row() * size_of::<u32>();
        let room = (CHECKPOINT_BYTES / bytes).min(MAX_CHECKPOINTS);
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

fn first_trainer(data: Rc<Dataset>, settings: Settings, origin: Option<&Rbm>) -> Result<Trainer> {
    let fresh = Trainer::new(data.clone(), settings.clone())?;
    let Some(rbm) = origin else { return Ok(fresh) };
    check_hidden(&settings, rbm)?;
    Trainer::resume(data, settings, State { rbm: rbm.clone(), ..fresh.state().clone() })
}

fn check_hidden(settings: &Settings, rbm: &Rbm) -> Result<()> {
    let fits = rbm.hidden().units() == settings.hidden as usize;
    if fits { Ok(()) } else { Err(Error::FixedSetting { name: "hidden".into() }) }
}
