//! The measurements that are made only when asked for. Every set is packed.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, text_entries};
use super::measurement::{Measurement, meter_from};
use super::settings::settings_from;
use crate::kernels::{Random, Stream};
use crate::measure::Request;
use crate::store::read_model;

/// Ends with `AfterSteps[]`.
#[wasm_bindgen(js_name = againstK)]
pub fn against_k(model: &[u8], data: &[u8], seed: u32) -> JsResult<Measurement> {
    let (meter, rbm, mut random) = (meter_from(data, None)?, read_model(model)?, Random::new(seed, Stream::Measure, 0));
    Ok(Measurement::of(async move |_, progress| meter.against_k(&rbm, &mut random, progress).await))
}

/// Ends with `WithoutZ`.
#[wasm_bindgen(js_name = withoutZ)]
pub fn without_z(model: &[u8], data: &[u8], k: u32, seed: u32) -> JsResult<Measurement> {
    let (meter, rbm) = (meter_from(data, None)?, read_model(model)?);
    Ok(Measurement::of(async move |_, progress| meter.without_z(&rbm, k.max(1), seed, progress).await))
}

/// Gives an `Evaluation` after each round of annealing, and at its end.
#[wasm_bindgen]
pub fn evaluate(
    model: &[u8],
    data: &[u8],
    held_out: Option<Vec<u8>>,
    #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    #[wasm_bindgen(unchecked_param_type = "AnnealingInput")] annealing: &Object,
) -> JsResult<Measurement> {
    let (meter, rbm) = (meter_from(data, held_out)?, read_model(model)?);
    let mut request = Request::new(&settings_from(settings)?);
    text_entries(annealing)?.iter().try_for_each(|(name, text)| request.set(name, text))?;
    Ok(Measurement::of(async move |outlet, progress| {
        meter.evaluate(&rbm, request, &outlet.tasks, |found| outlet.show(&found), progress).await
    }))
}
