//! The boundary of `watch`.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use super::settings::settings_from;
use super::trainer::Trainer;
use crate::Error;
use crate::data::Dataset;
use crate::store::read_model;
use crate::watch::{Verdict, upcoming_fantasies};

#[wasm_bindgen]
impl Trainer {
    /// The run's scene. Each call that names a phase instead takes a copy a few updates further with that phase alone.
    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Push | undefined")] alone: JsValue,
    ) -> JsResult<JsValue> {
        to_js(&self.watching.scene(&self.run, from_js(alone)?)?)
    }

    /// The fantasies that `verdictOn` judges, packed.
    #[wasm_bindgen(js_name = upcomingFantasies)]
    pub fn upcoming_fantasies(&self) -> JsResult<Vec<u8>> {
        Ok(Dataset::from_bits(upcoming_fantasies(self.run.trainer())?, None).pack())
    }
}

/// The verdict on a model file, given the packed rows that it learns from, the balance of its scene and its fantasies.
#[wasm_bindgen(js_name = verdictOn, unchecked_return_type = "Verdict")]
pub fn verdict_on(
    model: &[u8],
    data: &[u8],
    #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    #[wasm_bindgen(unchecked_param_type = "Balance")] balance: JsValue,
    fantasies: &[u8],
) -> JsResult<JsValue> {
    let (rbm, data) = (read_model(model)?, Dataset::unpack(data)?.bits);
    let fantasies = Dataset::unpack(fantasies)?.bits;
    Error::check_width(rbm.visible().units(), fantasies.columns())?;
    Error::check_width(rbm.visible().units(), data.columns())?;
    to_js(&Verdict::of(&rbm, &data, &settings_from(settings)?, from_js(balance)?, &fantasies))
}
