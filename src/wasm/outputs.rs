//! What can be got out of a model. Pictures come in as one byte per pixel, a block of rows at a time.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, MAX_ROWS, rows_from, to_js};
use crate::Error;
use crate::kernels::{Random, Stream};
use crate::model::Net;
use crate::store::read_net;
use crate::try_it::imagine;

/// An entry for each row. The last two are empty without label units.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    /// F of the top RBM, in nats, with any labels summed out.
    free_energy: Vec<f64>,
    /// Σ (pixel − reconstruction)²
    reconstruction_error: Vec<f64>,
    /// The likeliest label, and its P(y|v).
    predicted: Vec<String>,
    confidence: Vec<f64>,
}

#[wasm_bindgen]
pub struct Outputs(Net);

#[wasm_bindgen]
impl Outputs {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> JsResult<Outputs> {
        Ok(Self(read_net(model)?))
    }

    #[wasm_bindgen(js_name = checkWidth)]
    pub fn check_width(&self, columns: usize) -> JsResult<()> {
        Ok(Error::check_width(self.0.pixels(), columns)?)
    }

    pub fn features(&self, pictures: &[u8]) -> JsResult<Vec<f32>> {
        Ok(self.0.ascend(&rows_from(pictures, self.0.pixels())?).features().to_row_major())
    }

    pub fn reconstruct(&self, pictures: &[u8]) -> JsResult<Vec<f32>> {
        Ok(self.0.ascend(&rows_from(pictures, self.0.pixels())?).reconstructions().to_row_major())
    }

    #[wasm_bindgen(unchecked_return_type = "Scores")]
    pub fn score(&self, pictures: &[u8]) -> JsResult<JsValue> {
        let (pixels, rows) = (self.0.pixels(), rows_from(pictures, self.0.pixels())?);
        let ascent = self.0.ascend(&rows);
        let rebuilt = ascent.reconstructions().to_row_major();
        let miss = |at: usize| (f64::from(pictures[at]) - f64::from(rebuilt[at])).powi(2);
        let answer = |row| {
            let labelling = ascent.labelling.as_ref()?;
            let class = labelling.likeliest(row);
            Some((self.0.encoder.classes[class].clone(), labelling.probability(row, class)))
        };
        let (predicted, confidence) = (0..rows.rows()).filter_map(answer).unzip();
        let reconstruction_error =
            (0..rows.rows()).map(|row| (row * pixels..(row + 1) * pixels).map(miss).sum()).collect();
        to_js(&Scores { free_energy: ascent.free_energies(), reconstruction_error, predicted, confidence })
    }

    /// Pixels of 0 or 1, or else the probabilities that they were drawn from. Each `block` has a random stream of its own.
    pub fn sample(
        &self,
        count: usize,
        steps: u32,
        class: Option<String>,
        seed: u32,
        block: u32,
        as_probabilities: bool,
    ) -> JsResult<Vec<f32>> {
        let class = class.map(|name| self.0.class_called(&name)).transpose()?;
        let random = &mut Random::new(seed, Stream::Measure, block.into());
        let probabilities = imagine(&self.0, count.clamp(1, MAX_ROWS), steps, class, random.split());
        if as_probabilities {
            return Ok(probabilities.to_row_major());
        }
        Ok(random.sample(&probabilities).to_bytes().into_iter().map(f32::from).collect())
    }
}
