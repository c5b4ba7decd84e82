use js_sys::{Object, Reflect};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, text_entries, to_js};
use super::data::Data;
use super::parameters::ModelParameters;
use super::settings::settings_from;
use super::snapshot::{SHOWN_PARTICLES, Snapshot};
use crate::data::Dataset;
use crate::learn::{self, Record};
use crate::run::Run;
use crate::settings::Settings;
use crate::store::write_net;
use crate::watch::Watching;

/// A slice of training ends at whichever of these comes first, but always makes one update.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Slice {
    /// Totals since the start of the run.
    #[tsify(optional)]
    until_updates: Option<f64>,
    #[tsify(optional)]
    until_examples: Option<f64>,
    milliseconds: f64,
    /// Saves the work that only a snapshot needs.
    #[serde(default)]
    unwatched: bool,
}

#[derive(Serialize, Tsify)]
pub struct Progress {
    pub updates: f64,
    pub examples: f64,
    /// The time that these updates took when they were first made. Pauses, measuring and replays add nothing.
    pub seconds: f64,
}

/// The settings that hold once `from` updates are done.
#[derive(Serialize, Tsify)]
pub struct ScheduleEntry {
    from: f64,
    settings: Settings,
}

#[wasm_bindgen]
pub struct Trainer {
    pub(crate) run: Run,
    pub(crate) last: Option<Record>,
    pub(super) watching: Watching,
    clock: web_sys::Performance,
}

#[wasm_bindgen]
impl Trainer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Data,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    ) -> JsResult<Trainer> {
        Self::of(Run::new(learn::Trainer::new(data.0.clone(), settings_from(settings)?)?))
    }

    pub fn advance(&mut self, #[wasm_bindgen(unchecked_param_type = "Slice")] slice: JsValue) -> JsResult<()> {
        Ok(self.run_slice(&from_js(slice)?)?)
    }

    /// Changes live settings once `updates` updates are done, or at once if that has passed.
    #[wasm_bindgen(js_name = changeAfter)]
    pub fn change_after(
        &mut self,
        updates: f64,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] changes: &Object,
    ) -> JsResult<()> {
        let updates = self.run.updates().max(updates as u64);
        let settings = self.run.settings_after(updates).with(text_entries(changes)?)?;
        Ok(self.run.change_after(updates, settings)?)
    }

    #[wasm_bindgen(unchecked_return_type = "ScheduleEntry[]")]
    pub fn schedule(&self) -> JsResult<JsValue> {
        let entries = self
            .run
            .schedule()
            .iter()
            .map(|(&from, settings)| ScheduleEntry { from: from as f64, settings: settings.clone() });
        to_js(&entries.collect::<Vec<_>>())
    }

    /// Jumps to a state from which advancing reaches update `target` soonest.
    pub fn approach(&mut self, target: f64) -> JsResult<()> {
        let before = self.run.updates();
        self.run.approach(target as u64)?;
        if self.run.updates() != before {
            self.last = None;
        }
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn progress(&self) -> JsResult<JsValue> {
        let state = self.run.trainer().state();
        to_js(&Progress { updates: state.updates as f64, examples: state.examples as f64, seconds: self.run.seconds() })
    }

    /// What the page draws, with the last update's arithmetic for hidden unit `unit`.
    #[wasm_bindgen(unchecked_return_type = "Snapshot")]
    pub fn snapshot(&self, unit: usize) -> JsResult<JsValue> {
        to_js(&Snapshot::of(self.run.trainer(), self.last.as_ref(), unit))
    }

    /// The snapshot that the next update will give. The run itself does not move.
    #[wasm_bindgen(js_name = nextSnapshot, unchecked_return_type = "Snapshot")]
    pub fn next_snapshot(&self, unit: usize) -> JsResult<JsValue> {
        let (copy, record) = self.preview(SHOWN_PARTICLES)?;
        to_js(&Snapshot::of(&copy, Some(&record), unit))
    }

    #[wasm_bindgen(unchecked_return_type = "ModelParameters")]
    pub fn parameters(&self) -> JsResult<JsValue> {
        to_js(&ModelParameters::of(self.run.trainer().rbm()))
    }

    /// The model as a safetensors file.
    pub fn model(&self) -> JsResult<Vec<u8>> {
        let trainer = self.run.trainer();
        Ok(write_net(&trainer.data().encoder(), trainer.rbm())?)
    }

    /// The last update's fantasy particles, as a packed set.
    pub fn fantasy(&self) -> Option<Vec<u8>> {
        const MOST: usize = 1024;
        let particles = self.last.as_ref()?.fantasy.visible.evenly_spaced(MOST);
        Some(Dataset::from_bits(particles, self.run.trainer().data().shape).pack())
    }
}

impl Trainer {
    pub(super) fn of(run: Run) -> JsResult<Self> {
        // Windows, workers and Node all have this global, but share no type that offers it.
        let clock = Reflect::get(&js_sys::global(), &"performance".into())?.unchecked_into();
        Ok(Self { run, last: None, watching: Watching::default(), clock })
    }

    /// Makes the next update on a copy, and follows that many particles through it.
    pub(super) fn preview(&self, watched: usize) -> crate::Result<(learn::Trainer, Record)> {
        let mut copy = self.run.trainer().clone();
        let record = copy.update(watched)?;
        Ok((copy, record))
    }

    /// Only the last update is watched, since the page can draw no other.
    fn run_slice(&mut self, slice: &Slice) -> crate::Result<()> {
        let reached = |count: u64, goal: Option<f64>| goal.is_some_and(|goal| count as f64 >= goal);
        let (mut now, mut last_duration) = (self.clock.now(), 0.0);
        let deadline = now + slice.milliseconds;
        loop {
            let trainer = self.run.trainer();
            let (state, batch) = (trainer.state(), trainer.settings().batch.of(trainer.data().rows()) as u64);
            let is_last = now + last_duration >= deadline
                || reached(state.updates + 1, slice.until_updates)
                || reached(state.examples + batch, slice.until_examples);
            self.last = Some(self.run.update(if is_last && !slice.unwatched { SHOWN_PARTICLES } else { 0 })?);
            let before = std::mem::replace(&mut now, self.clock.now());
            last_duration = now - before;
            self.run.count_time(last_duration / 1000.0);
            if is_last {
                return Ok(());
            }
        }
    }
}
