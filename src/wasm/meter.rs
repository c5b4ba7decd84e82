use std::rc::Rc;

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use super::measurement::{Measurement, meter_from, request_from};
use super::settings::settings_from;
use crate::Error;
use crate::data::Dataset;
use crate::kernels::{Random, Stream};
use crate::measure::{self, Annealing, Request};
use crate::sample::{Base, Tempered};
use crate::settings::Settings;
use crate::store::read_model;

#[wasm_bindgen]
pub struct Meter(Rc<measure::Meter>);

#[wasm_bindgen]
impl Meter {
    /// Both sets are packed.
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8], held_out: Option<Vec<u8>>) -> JsResult<Meter> {
        Ok(Self(Rc::new(meter_from(data, held_out)?)))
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

    /// Ends with `Likelihoods`. Every update uses the same random numbers, so that the curve's noise is smooth.
    pub fn likelihoods(&self, model: &[u8], seed: u32) -> JsResult<Measurement> {
        let (meter, rbm, mut random) = (self.0.clone(), read_model(model)?, Random::new(seed, Stream::Measure, 0));
        Ok(Measurement::of(async move |pace| meter.likelihoods(&rbm, &mut random, pace).await))
    }

    /// Ends with log Z as a `Quantity`, by one schedule of AIS and nothing else, so that AIS can be timed.
    pub fn anneal(
        &self,
        model: &[u8],
        #[wasm_bindgen(unchecked_param_type = "AnnealingInput")] annealing: &Object,
    ) -> JsResult<Measurement> {
        let (meter, rbm) = (self.0.clone(), read_model(model)?);
        let Request { schedule, seed, .. } = request_from(&Settings::default(), annealing)?;
        Error::check_width(rbm.visible().units(), meter.data().columns())?;
        Ok(Measurement::of(async move |pace| {
            let models = Tempered { rbm: &rbm, base: &Base::of_data(&meter.data().column_means(), &rbm) };
            let random = &mut Random::new(seed, Stream::Measure, 0);
            Ok(Annealing { models, random }.forward(schedule, pace).await.log_z())
        }))
    }
}
