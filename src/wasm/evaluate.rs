//! The measurements that are made only when asked for. Every set is packed.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::JsResult;
use super::measurement::{Measurement, meter_from, request_from};
use super::settings::settings_from;
use crate::kernels::{Random, Stream};
use crate::store::read_model;

/// Ends with `AfterSteps[]`.
#[wasm_bindgen(js_name = againstK)]
pub fn against_k(model: &[u8], data: &[u8], seed: u32) -> JsResult<Measurement> {
    let (meter, rbm, mut random) = (meter_from(data, None)?, read_model(model)?, Random::new(seed, Stream::Measure, 0));
    Ok(Measurement::of(async move |progress| meter.against_k(&rbm, &mut random, progress).await))
}

/// Ends with an `Evaluation`.
#[wasm_bindgen]
pub fn evaluate(
    model: &[u8],
    data: &[u8],
    held_out: Option<Vec<u8>>,
    #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    #[wasm_bindgen(unchecked_param_type = "AnnealingInput")] annealing: &Object,
) -> JsResult<Measurement> {
    let (meter, rbm) = (meter_from(data, held_out)?, read_model(model)?);
    let request = request_from(&settings_from(settings)?, annealing)?;
    Ok(Measurement::of(async move |progress| meter.evaluate(&rbm, request, progress).await))
}
