//! The boundary of `small_models`.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js, to_js_error};
use super::settings::settings_from;
use crate::data::pattern_set;
use crate::error::check_size;
use crate::kernels::{Random, Stream};
use crate::settings::Range;
use crate::small_models::network::{self, even_rows, gauge_rows};
use crate::small_models::{self, SmallModelError, bias, chains, cost, line, patterns, phases, steps};

impl From<SmallModelError> for JsValue {
    fn from(error: SmallModelError) -> Self {
        to_js_error(&error)
    }
}

#[wasm_bindgen]
pub struct LineRun(small_models::LineRun);

#[wasm_bindgen]
impl LineRun {
    /// `shape` is a name or a drawing.
    #[wasm_bindgen(constructor)]
    pub fn new(
        shape: &str,
        bits: u32,
        samples: u32,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    ) -> JsResult<LineRun> {
        const MAX_SAMPLES: usize = 5000;
        let bins = 1 << check_size("bits", bits.into(), line::MAX_BINS.ilog2() as usize)?;
        let truth = line::named_shape(shape, bins).map_or_else(|| line::drawn_shape(shape, bins), Ok)?;
        let samples = check_size("samples", samples.into(), MAX_SAMPLES)?;
        Ok(Self(small_models::LineRun::new(truth, samples, settings_from(settings)?)?))
    }

    pub fn copy(&self) -> LineRun {
        Self(self.0.clone())
    }

    /// A whole update, or one with only the phase `alone`.
    pub fn update(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Push | undefined")] alone: JsValue,
    ) -> JsResult<()> {
        Ok(self.0.update(from_js(alone)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "PhasesPicture")]
    pub fn phases(&self) -> JsResult<JsValue> {
        to_js(&phases::picture(&self.0)?)
    }

    #[wasm_bindgen(unchecked_return_type = "StepsPicture")]
    pub fn steps(&self) -> JsResult<JsValue> {
        to_js(&steps::picture(&self.0)?)
    }

    #[wasm_bindgen(unchecked_return_type = "BiasPicture")]
    pub fn bias(&self, k: u32) -> JsResult<JsValue> {
        to_js(&bias::picture(&self.0, k)?)
    }

    #[wasm_bindgen(unchecked_return_type = "ChainsPicture")]
    pub fn chains(&self, particles: u32, steps: u32, draw: u32) -> JsResult<JsValue> {
        to_js(&chains::picture(&self.0, particles, steps, draw)?)
    }
}

#[wasm_bindgen]
pub struct PatternRun(patterns::PatternRun);

#[wasm_bindgen]
impl PatternRun {
    /// The settings name the set.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object) -> JsResult<PatternRun> {
        let settings = settings_from(settings)?;
        let data = pattern_set(&settings.data).ok_or_else(|| Range::Name.refuse("data", &settings.data))?;
        Ok(Self(patterns::PatternRun::new(data, settings)?))
    }

    pub fn update(&mut self) -> JsResult<()> {
        Ok(self.0.update(None)?)
    }

    #[wasm_bindgen(unchecked_return_type = "PatternsPicture")]
    pub fn picture(&self) -> JsResult<JsValue> {
        to_js(&self.0.picture()?)
    }
}

#[wasm_bindgen]
pub struct Network(network::Network);

#[wasm_bindgen]
impl Network {
    #[wasm_bindgen(constructor)]
    pub fn new(visible: u32, hidden: usize, inner_edges: bool, even: bool, weights: &str, seed: u32) -> JsResult<Self> {
        const MAX_VISIBLE: usize = 9;
        let visible = check_size("visible", visible.into(), MAX_VISIBLE)?;
        let data = if even { even_rows(visible) } else { gauge_rows(visible) };
        let mut network = network::Network::new(visible, hidden, inner_edges, data, seed)?;
        network.set_weights(weights)?;
        Ok(Self(network))
    }

    pub fn update(&mut self, by_sampling: bool) {
        self.0.update(by_sampling);
    }

    #[wasm_bindgen(unchecked_return_type = "NetworkPicture")]
    pub fn picture(&self, state: u32) -> JsResult<JsValue> {
        to_js(&self.0.picture(state))
    }

    #[wasm_bindgen(unchecked_return_type = "Derivations | undefined")]
    pub fn derivations(&self, state: u32, factor: &str) -> JsResult<JsValue> {
        to_js(&self.0.derivations(state, factor))
    }

    /// The state after one Gibbs step: of one unit, or without one of both layers in turn.
    pub fn sample(&self, state: u32, unit: Option<usize>, draw: u32) -> JsResult<u32> {
        let (machine, random) = (self.0.machine(), &mut Random::new(draw, Stream::Measure, 0));
        match unit {
            Some(unit) => Ok(machine.resample(unit % machine.units(), state, random)),
            None => Ok(machine.block_step(state, random)?),
        }
    }
}

#[wasm_bindgen]
pub struct PartitionSum(cost::PartitionSum);

#[wasm_bindgen]
impl PartitionSum {
    #[wasm_bindgen(constructor)]
    pub fn new(hidden: usize) -> JsResult<PartitionSum> {
        Ok(Self(cost::PartitionSum::new(hidden)?))
    }

    pub fn advance(&mut self) -> Option<f64> {
        self.0.advance()
    }

    pub fn terms(hidden: usize) -> f64 {
        cost::terms(hidden)
    }

    #[wasm_bindgen(js_name = projectedSeconds)]
    pub fn projected_seconds(hidden: usize, measured_hidden: usize, measured_seconds: f64) -> f64 {
        cost::projected_seconds(hidden, measured_hidden, measured_seconds)
    }
}
