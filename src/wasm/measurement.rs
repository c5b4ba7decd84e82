//! Slow measurements, which a worker advances a piece at a time so that it can report progress and be stopped.

use js_sys::Object;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, text_entries, to_js};
use crate::data::Dataset;
use crate::measure::{Job, JobProgress, Meter, Request};
use crate::settings::Settings;

#[wasm_bindgen(typescript_custom_section)]
const ANNEALING_INPUT: &str = "
/** How annealed importance sampling (AIS) is run, as values or as text. */
export interface AnnealingInput {
  /** The length of the schedule (10,000). */
  steps?: number | string | undefined;
  /** The number of independent runs (64). */
  runs?: number | string | undefined;
  /** Whether to cross-check with reverse AIS (no). */
  reverse?: boolean | undefined;
}";

/// Freeing it cancels it.
#[wasm_bindgen]
pub struct Measurement(Option<Job<'static, JsResult<JsValue>>>);

impl Measurement {
    pub fn of<T: Serialize>(work: impl AsyncFnOnce(&JobProgress) -> crate::Result<T> + 'static) -> Self {
        Self(Some(Job::new(async move |progress| to_js(&work(progress).await?))))
    }
}

#[wasm_bindgen]
impl Measurement {
    /// Does a small piece of the work. Returns the result after the last piece, and `undefined` at all other times.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn advance(&mut self) -> JsResult<JsValue> {
        let Some(result) = self.0.as_mut().and_then(Job::advance) else {
            return Ok(JsValue::UNDEFINED);
        };
        self.0 = None;
        result
    }

    /// From 0 to 1.
    #[wasm_bindgen(js_name = shareDone)]
    pub fn share_done(&self) -> f64 {
        self.0.as_ref().map_or(1.0, Job::share_done)
    }
}

/// Both sets are packed.
pub(super) fn meter_from(data: &[u8], held_out: Option<Vec<u8>>) -> JsResult<Meter> {
    let held_out = held_out.as_deref().map(Dataset::unpack).transpose()?;
    Ok(Meter::new(&Dataset::unpack(data)?.bits, held_out.as_ref().map(|set| &set.bits)))
}

pub(super) fn request_from(settings: &Settings, annealing: &Object) -> JsResult<Request> {
    let mut request = Request::new(settings);
    text_entries(annealing)?.iter().try_for_each(|(name, text)| request.set(name, text))?;
    Ok(request)
}
