//! How the page draws an upper layer: through the layers below it.

use wasm_bindgen::prelude::*;

use super::convert::JsResult;
use crate::kernels::Matrix;
use crate::model::Encoder;
use crate::store::read_net;

#[wasm_bindgen]
pub struct Decoder(Encoder);

#[wasm_bindgen]
impl Decoder {
    /// From the model file of the layers below.
    #[wasm_bindgen(constructor)]
    pub fn new(below: &[u8]) -> JsResult<Decoder> {
        Ok(Self(Encoder { layers: read_net(below)?.frozen(), classes: Vec::new() }))
    }

    /// The number of units in each layer, from the pixels to the code.
    pub fn sizes(&self) -> Vec<usize> {
        let layers = self.0.layers.iter();
        layers
            .clone()
            .take(1)
            .map(|first| first.visible().units())
            .chain(layers.map(|layer| layer.hidden().units()))
            .collect()
    }

    /// Each row of `values` has `columns` of them: states or probabilities of the code, or else weights on it.
    #[wasm_bindgen(js_name = asPixels)]
    pub fn as_pixels(&self, values: &[f32], columns: usize, are_weights: bool) -> Vec<f32> {
        let columns = columns.max(1);
        let rows = Matrix::from_fn(values.len() / columns, columns, |row, column| values[row * columns + column]);
        if are_weights { self.0.project_down(rows) } else { self.0.means_down(rows) }.to_row_major()
    }
}
