//! What the Inspect screen asks of the trainer itself. The rest is in `inspector.rs`.

use std::cell::RefCell;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js, uint8_array};
use super::trainer::Trainer;
use crate::data::Dataset;
use crate::inspect::{Drawable, FOLLOWED, Trace, UpdateWindow};
use crate::kernels::BitMatrix;
use crate::settings::Method;

thread_local! {
    /// Kept so that pointing at a number does not make the update again. A worker has only one trainer.
    static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) };
}

/// A run between two updates, as much of it as the map and the health report need.
#[derive(Serialize, Tsify)]
pub struct RunState {
    update: f64,
    /// Absent before the first update.
    last: Option<LastParticles>,
    /// Whether `last` shows the next update's particles instead. A run file does not keep the last ones, so a run that
    /// has just been opened has none.
    #[serde(rename = "isPreview")]
    is_preview: bool,
    /// A model file and the last ΔW, if they were asked for; otherwise empty.
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    model: Vec<u8>,
    step: Drawable,
}

/// The followed particles of each phase, packed.
#[derive(Serialize, Tsify)]
pub struct LastParticles {
    method: Method,
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    data: Vec<u8>,
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    fantasy: Vec<u8>,
}

#[wasm_bindgen]
impl Trainer {
    /// Makes the next update on a copy, for `traceFrame` and `tracePath` to look at.
    pub fn trace(&self) -> JsResult<()> {
        TRACE.set(None);
        TRACE.set(Some(Trace::of_next_update(self.run.trainer())?));
        Ok(())
    }

    #[wasm_bindgen(js_name = traceFrame, unchecked_return_type = "TraceFrame | undefined")]
    pub fn trace_frame(
        &self,
        #[wasm_bindgen(unchecked_param_type = "TraceFocus")] focus: JsValue,
    ) -> JsResult<JsValue> {
        let focus = from_js(focus)?;
        to_js(&TRACE.with_borrow(|trace| trace.as_ref().map(|trace| trace.frame(focus))))
    }

    #[wasm_bindgen(js_name = tracePath, unchecked_return_type = "FlipPath | undefined")]
    pub fn trace_path(&self, particle: usize) -> JsResult<JsValue> {
        to_js(&TRACE.with_borrow(|trace| trace.as_ref().map(|trace| trace.flip_path(particle))))
    }

    #[wasm_bindgen(js_name = updateWindow, unchecked_return_type = "UpdateWindow")]
    pub fn update_window(&self) -> JsResult<JsValue> {
        to_js(&UpdateWindow::after(&self.run))
    }

    #[wasm_bindgen(js_name = runState, unchecked_return_type = "RunState")]
    pub fn run_state(&self, with_weights: bool, may_preview: bool) -> JsResult<JsValue> {
        let state = self.run.trainer().state();
        let pack = |rows: &BitMatrix| Dataset::from_bits(rows.slice(0..FOLLOWED), None).pack();
        let (model, step) =
            if with_weights { (self.model()?, state.step.weights.transposed().to_row_major()) } else { <_>::default() };
        let is_resumed = self.last.is_none() && state.updates > 0;
        // A run whose weights have exploded has no next update.
        let preview = (is_resumed && may_preview).then(|| self.preview(0).ok()).flatten().map(|(_, record)| record);
        let last = self.last.as_ref().or(preview.as_ref()).map(|record| LastParticles {
            method: record.settings.method,
            data: pack(&record.data.visible),
            fantasy: pack(&record.fantasy.visible),
        });
        to_js(&RunState {
            update: state.updates as f64,
            last,
            is_preview: preview.is_some(),
            model,
            step: Drawable(step),
        })
    }
}
