//! The map, the health report and the dreams' statistics, which run in a worker of their own.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use super::settings::settings_from;
use crate::Error;
use crate::data::Dataset;
use crate::inspect::{DreamStatistics, HealthReport, Map};
use crate::kernels::{BitMatrix, Random, Stream};
use crate::model::Rbm;
use crate::sample::Gibbs;
use crate::store::{read_model, read_net};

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
    pub fn health(
        &self,
        model: &[u8],
        step: &[f32],
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
        #[wasm_bindgen(unchecked_param_type = "UpdateWindow")] window: JsValue,
        fantasy: Option<Vec<u8>>,
    ) -> JsResult<JsValue> {
        let (rbm, fantasy, held_out) = (self.model(model)?, self.rows_if_any(fantasy)?, self.held_out.as_ref());
        to_js(&HealthReport::of(
            &rbm,
            step,
            &settings_from(settings)?,
            from_js(window)?,
            fantasy.as_ref(),
            &self.data.bits,
            held_out,
        ))
    }

    /// `pictures` is the data as pixels, if it was encoded.
    #[wasm_bindgen(js_name = dreamStatistics, unchecked_return_type = "DreamStatistics")]
    pub fn dream_statistics(
        &self,
        model: &[u8],
        pictures: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_param_type = "DreamChains")] chains: JsValue,
        is_magnet: bool,
        seed: u32,
    ) -> JsResult<JsValue> {
        let (net, pictures) = (read_net(model)?, pictures.as_deref().map(Dataset::unpack).transpose()?);
        let (pictures, random) = (pictures.as_ref().unwrap_or(&self.data), &mut Random::new(seed, Stream::Measure, 0));
        Error::check_width(net.top.visible().units(), self.data.columns())?;
        Error::check_width(net.pixels(), pictures.columns())?;
        to_js(&DreamStatistics::of(&net, &self.data.bits, pictures, from_js(chains)?, is_magnet, random))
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
