//! The boundary of `watch`.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use super::trainer::Trainer;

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
}
