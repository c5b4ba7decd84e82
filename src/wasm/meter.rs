use std::rc::Rc;

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use super::measurement::{Measurement, meter_from};
use super::settings::settings_from;
use crate::Error;
use crate::data::Dataset;
use crate::kernels::{Random, Stream};
use crate::measure::log_z::AnnealingBudget;
use crate::measure::{self, Accuracy, Quantity, Reading, divergences_from_model, empirical_entropy};
use crate::model::Net;
use crate::store::{read_model, read_net};

#[wasm_bindgen]
pub struct Meter {
    meter: Rc<measure::Meter>,
    /// The pictures on which a net with label units is tried.
    to_recognise: Option<Dataset>,
}

#[wasm_bindgen]
impl Meter {
    /// Every set is packed.
    #[wasm_bindgen(constructor)]
    pub fn new(data: &[u8], held_out: Option<Vec<u8>>, to_recognise: Option<Vec<u8>>) -> JsResult<Meter> {
        let to_recognise = to_recognise.as_deref().map(Dataset::unpack).transpose()?;
        Ok(Self { meter: Rc::new(meter_from(data, held_out)?), to_recognise })
    }

    /// Measures a model file as it stood after `update`, with the k and the seed of `settings`.
    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn read(
        &self,
        model: &[u8],
        fantasy: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
        update: f64,
    ) -> JsResult<JsValue> {
        let settings = settings_from(settings)?;
        let fantasy = fantasy.as_deref().map(Dataset::unpack).transpose()?;
        let random = &mut Random::new(settings.seed, Stream::Measure, update as u64);
        let net = read_net(model)?;
        let reading = self.meter.read(&net.top, settings.k, fantasy.as_ref().map(|set| &set.bits), random)?;
        // Probabilities cost far more to pass up than bits do.
        let rows = if net.encoder.layers.is_empty() { 10_000 } else { 2000 };
        to_js(&Reading { accuracy: self.accuracy_of(&net, rows)?.map(|accuracy| accuracy.correct), ..reading })
    }

    #[wasm_bindgen(unchecked_return_type = "Accuracy | undefined")]
    pub fn accuracy(&self, model: &[u8]) -> JsResult<JsValue> {
        to_js(&self.accuracy_of(&read_net(model)?, 10_000)?)
    }

    fn accuracy_of(&self, net: &Net, most_rows: usize) -> crate::Result<Option<Accuracy>> {
        let Some(set) = &self.to_recognise else { return Ok(None) };
        Error::check_width(net.pixels(), set.columns()).map(|()| Accuracy::of(net, set, most_rows))
    }

    /// KL(P₀‖P∞), given the mean log-likelihood of the training rows.
    #[wasm_bindgen(js_name = klDataModel)]
    pub fn kl_data_model(&self, log_likelihood: f64) -> f64 {
        (-empirical_entropy(self.meter.data()) - log_likelihood).max(0.0)
    }

    /// Gives `Likelihoods` after each round of annealing, and at its end. Every update uses the
    /// same random numbers, so that the curve's noise is smooth.
    pub fn likelihoods(&self, model: &[u8], seed: u32) -> JsResult<Measurement> {
        let (meter, rbm) = (self.meter.clone(), read_model(model)?);
        Ok(Measurement::of(async move |outlet, progress| {
            meter
                .likelihoods(
                    &rbm,
                    AnnealingBudget::FULL,
                    seed,
                    &outlet.tasks,
                    &mut |found| outlet.show(&found),
                    progress,
                )
                .await
        }))
    }
}

/// KL(P₀‖P∞) and KL(Pₖ‖P∞), from two fields of `WithoutZ` and an estimate of log Z.
#[wasm_bindgen(js_name = divergencesFromModel, unchecked_return_type = "[Figure, Figure]")]
pub fn divergences(
    kl_less_log_z: f64,
    #[wasm_bindgen(unchecked_param_type = "Figure")] contrastive_divergence: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Figure")] log_z: JsValue,
) -> JsResult<JsValue> {
    to_js(&divergences_from_model(kl_less_log_z, from_js(contrastive_divergence)?, from_js(log_z)?))
}

/// The mean of independent samples, with its standard error.
#[wasm_bindgen(js_name = meanOf, unchecked_return_type = "Quantity")]
pub fn mean_of(samples: &[f64]) -> JsResult<JsValue> {
    to_js(&Quantity::mean_of(samples))
}
