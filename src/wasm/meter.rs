use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use super::settings::settings_from;
use crate::data::Dataset;
use crate::kernels::{Random, Stream};
use crate::measure;
use crate::store::read_model;

#[wasm_bindgen]
pub struct Meter(measure::Meter);

#[wasm_bindgen]
impl Meter {
    /// Both sets are packed.
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8], held_out: Option<Vec<u8>>) -> JsResult<Meter> {
        let held_out = held_out.as_deref().map(Dataset::unpack).transpose()?;
        Ok(Self(measure::Meter::new(&Dataset::unpack(data)?.bits, held_out.as_ref().map(|set| &set.bits))))
    }

    /// Measures a model file as it stood after `update`, with the k and the seed of `settings`.
    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn read(
        &self,
        model: &[u8],
        fantasy: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
        update: f64,
    ) -> JsResult<JsValue> {
        let settings = settings_from(settings)?;
        let fantasy = fantasy.as_deref().map(Dataset::unpack).transpose()?;
        let random = &mut Random::new(settings.seed, Stream::Measure, update as u64);
        to_js(&self.0.read(&read_model(model)?, settings.k, fantasy.as_ref().map(|set| &set.bits), random)?)
    }
}
