//! The other end of `Measurement::lend`: a thread that makes annealings for an estimate in another.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js};
use super::measurement::Measurement;
use crate::measure::log_z::{self, Annealing};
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
}
