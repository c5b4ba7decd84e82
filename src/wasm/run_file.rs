//! Saving a run, and opening a model or a run.

use js_sys::Object;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use super::data::Data;
use super::settings::settings_from;
use super::trainer::Trainer;
use crate::run::Run;
use crate::settings::Settings;
use crate::store::{RunFile, carried_data, read_model, read_net, read_run, with_data, write_run};

#[derive(Serialize, Tsify)]
pub struct FileSummary {
    /// The length of the data's rows.
    visible: usize,
    /// In the top layer.
    hidden: usize,
    layers: usize,
    classes: Vec<String>,
    /// Absent if the file is only a model.
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<RunSummary>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunSummary {
    /// Those that it began with.
    settings: Settings,
    history: String,
    began_from_model: bool,
    mixed_engines: bool,
}

#[wasm_bindgen(js_name = summarizeFile, unchecked_return_type = "FileSummary")]
pub fn summarize_file(file: &[u8]) -> JsResult<JsValue> {
    let net = read_net(file)?;
    let run = read_run(file)?.map(|RunFile { mut run, history, .. }| RunSummary {
        settings: run.schedule.remove(&0).unwrap_or_default(),
        history,
        began_from_model: run.origin.is_some(),
        mixed_engines: run.mixed_engines,
    });
    let (visible, hidden, layers) = (net.pixels(), net.top.hidden().units(), net.encoder.layers.len() + 1);
    to_js(&FileSummary { visible, hidden, layers, classes: net.encoder.classes, run })
}

/// The packed training set, or held-out set, that a run file carries.
#[wasm_bindgen(js_name = carriedSet)]
pub fn carried_set(file: &[u8], held_out: bool) -> JsResult<Option<Vec<u8>>> {
    Ok(carried_data(file)?[usize::from(held_out)].map(Vec::from))
}

/// The same file, carrying these packed sets instead of any that it had.
#[wasm_bindgen(js_name = withSets)]
pub fn with_sets(file: &[u8], training: Option<Vec<u8>>, held_out: Option<Vec<u8>>) -> JsResult<Vec<u8>> {
    Ok(with_data(file, [training.as_deref(), held_out.as_deref()])?)
}

#[wasm_bindgen]
impl Trainer {
    /// Begins a run with `settings` from a model file, or resumes a run file, which takes from them only its data's name.
    pub fn open(
        data: &Data,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
        file: &[u8],
    ) -> JsResult<Trainer> {
        let settings = settings_from(settings)?;
        match read_run(file)? {
            Some(RunFile { mut run, seconds, .. }) => {
                run.schedule.values_mut().for_each(|entry| entry.data.clone_from(&settings.data));
                let mut run = Run::resume(data.0.clone(), run)?;
                run.count_time(seconds);
                Self::of(run)
            }
            None => Self::of(Run::begin(data.0.clone(), settings, Some(read_model(file)?))?),
        }
    }

    /// The whole run but its data: as it stands, or as it stood before it was rewound.
    #[wasm_bindgen(js_name = runFile)]
    pub fn run_file(&self, history: String, at_furthest: bool) -> JsResult<Vec<u8>> {
        let (run, seconds) =
            if at_furthest { self.run.saved_at_furthest() } else { (self.run.saved(), self.run.seconds()) };
        let file = RunFile { run, seconds, history };
        Ok(write_run(&file, &self.run.trainer().data().encoder())?)
    }
}
