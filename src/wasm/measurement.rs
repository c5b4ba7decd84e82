//! Slow measurements, which a worker advances a piece at a time so that it can report progress and be stopped.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use crate::data::Dataset;
use crate::measure::log_z::Tasks;
use crate::measure::{Job, JobProgress, Meter};

#[wasm_bindgen(typescript_custom_section)]
const ANNEALING_INPUT: &str = "
/** How annealed importance sampling (AIS) is run, as values or as text. */
export interface AnnealingInput {
  /** The length of the schedule. Unless given, it grows until the estimate has settled. */
  steps?: number | string | undefined;
  /** The number of independent runs in each round (64). */
  runs?: number | string | undefined;
  /** Whether to give the log-likelihood by reverse AIS too (no). */
  reverse?: boolean | undefined;
}";

/// What a measurement that anneals has of the world outside it.
#[derive(Clone, Default)]
pub struct Outlet {
    pub tasks: Tasks,
    so_far: Rc<RefCell<Option<JsResult<JsValue>>>>,
}

impl Outlet {
    /// Offers a result that is not yet the last.
    pub fn show(&self, found: &impl Serialize) {
        self.so_far.replace(Some(to_js(found)));
    }
}

/// Freeing it cancels it.
#[wasm_bindgen]
pub struct Measurement {
    job: Option<Job<'static, JsResult<JsValue>>>,
    outlet: Outlet,
}

impl Measurement {
    pub fn of<T: Serialize>(work: impl AsyncFnOnce(&Outlet, &JobProgress) -> crate::Result<T> + 'static) -> Self {
        let outlet = Outlet::default();
        let inside = outlet.clone();
        Self { job: Some(Job::new(async move |progress| to_js(&work(&inside, progress).await?))), outlet }
    }
}

#[wasm_bindgen]
impl Measurement {
    /// Does a small piece of the work. Returns any new result, which is the last if the measurement `isDone`.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn advance(&mut self) -> JsResult<JsValue> {
        let Some(result) = self.job.as_mut().and_then(Job::advance) else {
            return self.outlet.so_far.take().unwrap_or(Ok(JsValue::UNDEFINED));
        };
        self.job = None;
        result
    }

    #[wasm_bindgen(js_name = isDone)]
    pub fn is_done(&self) -> bool {
        self.job.is_none()
    }

    /// From 0 to 1.
    #[wasm_bindgen(js_name = shareDone)]
    pub fn share_done(&self) -> f64 {
        self.job.as_ref().map_or(1.0, Job::share_done)
    }

    /// The annealing that could be lent now, in steps of one run.
    #[wasm_bindgen(js_name = stepsToLend)]
    pub fn steps_to_lend(&self) -> f64 {
        self.outlet.tasks.untaken_steps()
    }

    /// An annealing for another thread's `Annealer`, whose result must be given to `takeBack`.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn lend(&self) -> JsResult<JsValue> {
        to_js(&self.outlet.tasks.take())
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&self, #[wasm_bindgen(unchecked_param_type = "unknown")] done: JsValue) -> JsResult<()> {
        from_js(done).map(|(place, runs)| self.outlet.tasks.give(place, runs))
    }

    /// Whether it can do nothing until something that was lent has come back.
    #[wasm_bindgen(js_name = isWaiting)]
    pub fn is_waiting(&self) -> bool {
        self.outlet.tasks.is_waiting()
    }
}

/// Both sets are packed.
pub(super) fn meter_from(data: &[u8], held_out: Option<Vec<u8>>) -> JsResult<Meter> {
    let held_out = held_out.as_deref().map(Dataset::unpack).transpose()?;
    Ok(Meter::new(&Dataset::unpack(data)?.bits, held_out.as_ref().map(|set| &set.bits)))
}
