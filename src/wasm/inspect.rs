//! The boundary of `inspect`. What needs the trainer itself is asked of it; the rest runs in a worker of its own.

use std::cell::RefCell;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js, uint8_array};
use super::trainer::Trainer;
use crate::Error;
use crate::data::Dataset;
use crate::inspect::{Drawable, FOLLOWED, HealthReport, Map, Trace};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::model::Rbm;
use crate::sample::Gibbs;
use crate::settings::Method;
use crate::store::read_model;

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

    #[wasm_bindgen(js_name = runState, unchecked_return_type = "RunState")]
    pub fn run_state(&self, with_weights: bool) -> JsResult<JsValue> {
        let state = self.run.trainer().state();
        let pack = |rows: &BitMatrix| Dataset::from_bits(rows.slice(0..FOLLOWED), None).pack();
        let (model, step) =
            if with_weights { (self.model()?, state.step.weights.transposed().to_row_major()) } else { <_>::default() };
        let last = self.last.as_ref().map(|record| LastParticles {
            method: record.settings.method,
            data: pack(&record.data.visible),
            fantasy: pack(&record.fantasy.visible),
        });
        to_js(&RunState { update: state.updates as f64, last, model, step: Drawable(step) })
    }
}

/// Particles that go on under a model that no longer learns.
struct FrozenChains {
    rbm: Rbm,
    particles: BitMatrix,
    random: Random,
    steps: f64,
}

/// Every set that it is given is packed.
#[wasm_bindgen]
pub struct Inspector {
    data: Dataset,
    held_out: Option<BitMatrix>,
    map: Option<Map>,
    frozen: Option<FrozenChains>,
}

#[wasm_bindgen]
impl Inspector {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8], held_out: Option<Vec<u8>>) -> JsResult<Inspector> {
        let mut inspector = Self { data: Dataset::unpack(data)?, held_out: None, map: None, frozen: None };
        inspector.held_out = inspector.rows_if_any(held_out)?;
        Ok(inspector)
    }

    #[wasm_bindgen(unchecked_return_type = "HealthReport")]
    pub fn health(&self, model: &[u8], step: &[f32], updates: f64, fantasy: Option<Vec<u8>>) -> JsResult<JsValue> {
        let (rbm, fantasy, held_out) = (self.model(model)?, self.rows_if_any(fantasy)?, self.held_out.as_ref());
        to_js(&HealthReport::of(&rbm, step, updates as u64, fantasy.as_ref(), &self.data.bits, held_out))
    }

    #[wasm_bindgen(unchecked_return_type = "MapGround")]
    pub fn ground(&mut self) -> JsResult<JsValue> {
        to_js(&self.map().ground())
    }

    pub fn forget(&mut self) {
        self.map().forget();
    }

    #[wasm_bindgen(unchecked_return_type = "MapTrails")]
    pub fn look(&mut self, update: f64, fantasy: &[u8], starts: Option<Vec<u8>>) -> JsResult<JsValue> {
        let (fantasy, starts) = (self.rows(fantasy)?, self.rows_if_any(starts)?);
        to_js(&self.map().look(update, &fantasy, starts.as_ref()))
    }

    /// Lets particles go under a frozen model, for `wander` to move.
    pub fn release(&mut self, model: &[u8], particles: &[u8], seed: u32) -> JsResult<()> {
        let (rbm, particles) = (self.model(model)?, self.rows(particles)?);
        self.forget();
        self.map().look(0.0, &particles, None);
        self.frozen = Some(FrozenChains { rbm, particles, random: Random::new(seed, Stream::Measure, 0), steps: 0.0 });
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "MapTrails | undefined")]
    pub fn wander(&mut self, steps: u32) -> JsResult<JsValue> {
        let (Some(frozen), Some(map)) = (&mut self.frozen, &mut self.map) else {
            return Ok(JsValue::UNDEFINED);
        };
        frozen.particles = Gibbs::new(&frozen.rbm, &mut frozen.random).run(&frozen.particles, steps).visible;
        frozen.steps += f64::from(steps.max(1));
        to_js(&map.look(frozen.steps, &frozen.particles, None))
    }
}

impl Inspector {
    fn map(&mut self) -> &mut Map {
        self.map.get_or_insert_with(|| Map::of(&self.data))
    }

    fn model(&self, file: &[u8]) -> crate::Result<Rbm> {
        let rbm = read_model(file)?;
        Error::check_width(rbm.visible().units(), self.data.columns()).map(|()| rbm)
    }

    fn rows(&self, packed: &[u8]) -> crate::Result<BitMatrix> {
        let rows = Dataset::unpack(packed)?.bits;
        Error::check_width(self.data.columns(), rows.columns()).map(|()| rows)
    }

    fn rows_if_any(&self, packed: Option<Vec<u8>>) -> crate::Result<Option<BitMatrix>> {
        packed.map(|packed| self.rows(&packed)).transpose()
    }
}
