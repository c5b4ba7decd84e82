//! The other end of `Measurement::lend`: a thread that makes annealings for an estimate in another.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, MAX_ROWS, from_js};
use super::measurement::Measurement;
use crate::Error;
use crate::data::Dataset;
use crate::measure::log_z::{self, Annealing, CoolingSchedule, Direction};
use crate::sample::Base;
use crate::store::read_model;

#[wasm_bindgen]
pub struct Annealer(Rc<log_z::Annealer>);

#[wasm_bindgen]
impl Annealer {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> JsResult<Annealer> {
        Ok(Self(Rc::new(log_z::Annealer::new(read_model(model)?))))
    }

    /// Ends with what `takeBack` takes.
    pub fn anneal(&self, #[wasm_bindgen(unchecked_param_type = "unknown")] lent: JsValue) -> JsResult<Measurement> {
        let (annealer, (place, annealing)): (_, (usize, Annealing)) = (self.0.clone(), from_js(lent)?);
        Ok(Measurement::of(async move |_, progress| Ok((place, annealer.anneal(&annealing, progress).await))))
    }

    /// Ends with log Z as a `Quantity`, by one annealing in even steps and nothing else, so that a step can be timed.
    #[wasm_bindgen(js_name = annealEvenly)]
    pub fn anneal_evenly(&self, data: &[u8], steps: u32, runs: usize) -> JsResult<Measurement> {
        let (annealer, pixel_means) = (self.0.clone(), Dataset::unpack(data)?.bits.column_means());
        Error::check_width(annealer.rbm().visible().units(), pixel_means.len())?;
        let (base, schedule) = (Base::of_data(&pixel_means, annealer.rbm()), CoolingSchedule::even(steps.max(1)));
        let direction = Direction::Cooling { runs: runs.clamp(2, MAX_ROWS) };
        let annealing = Annealing { base, schedule, direction, stream: (1, 0), pictured: 0 };
        Ok(Measurement::of(async move |_, progress| Ok(annealer.anneal(&annealing, progress).await.log_z())))
    }
}
