//! A model to play with. Pictures and codes cross the boundary as one byte per unit, row after row.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, MAX_ROWS, rows_from, to_js};
use crate::kernels::{BitMatrix, Matrix, Random, Stream};
use crate::model::{Net, Rbm};
use crate::store::{read_net, write_layers};
use crate::try_it::{Dreams, Look};

/// A model that no longer learns, and one set of chains. A *picture* is pixels. The *visible* units are the top RBM's.
#[wasm_bindgen]
pub struct Player {
    net: Net,
    random: Random,
    dreams: Option<Dreams>,
}

#[wasm_bindgen]
impl Player {
    /// From a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> JsResult<Player> {
        Ok(Self::of(read_net(model)?))
    }

    /// Its first layer as a plain RBM, in which pixels can be clamped.
    #[wasm_bindgen(js_name = firstLayer)]
    pub fn first_layer(&self) -> Player {
        Self::of(Rbm::clone(&self.net.frozen()[0]).into())
    }

    /// Its frozen layers, as a model file.
    #[wasm_bindgen(js_name = layersBelow)]
    pub fn layers_below(&self) -> JsResult<Option<Vec<u8>>> {
        Ok(write_layers(&self.net.encoder)?)
    }

    /// One filter after another.
    pub fn weights(&self) -> Vec<f32> {
        self.net.top.weights().to_row_major()
    }

    /// The same picture always gets the same draws, so that only drawing changes what is shown.
    #[wasm_bindgen(unchecked_return_type = "Look")]
    pub fn look(&self, picture: &[u8]) -> JsResult<JsValue> {
        to_js(&Look::at(&self.net, &self.pictures(picture)?.slice(0..1), &mut stream(0, 0)))
    }

    /// P(v|h)
    pub fn visible(&self, codes: &[u8]) -> JsResult<Vec<f32>> {
        Ok(self.net.top.visible().probabilities(&self.codes(codes)?).to_row_major())
    }

    /// Draws v from h, and then a new h from that v.
    #[wasm_bindgen(js_name = nextCode)]
    pub fn next_code(&mut self, codes: &[u8]) -> JsResult<Vec<u8>> {
        let visible = self.net.top.visible().sample(&self.codes(codes)?, &mut self.random);
        Ok(self.net.top.hidden().sample(&visible, &mut self.random).to_bytes())
    }

    #[wasm_bindgen(js_name = freeEnergies)]
    pub fn free_energies(&self, pictures: &[u8]) -> JsResult<Vec<f64>> {
        Ok(self.net.ascend(&self.pictures(pictures)?).free_energies())
    }

    /// Pictures of fair coin flips.
    pub fn noise(&self, count: usize, seed: u32) -> Vec<u8> {
        stream(seed, 1).noise(count.min(MAX_ROWS), self.net.pixels()).to_bytes()
    }

    /// Starts a chain from each picture, with the label of `class` held on if that is given.
    pub fn start(&mut self, pictures: &[u8], class: Option<String>, seed: u32) -> JsResult<()> {
        let class = class.map(|name| self.net.class_called(&name)).transpose()?;
        self.dreams = Some(Dreams::of_net(&self.net, &self.pictures(pictures)?, class, stream(seed, 2)));
        Ok(())
    }

    /// Starts a chain at each row of `visible`. The units that are on in `clamped`, which is one row, never change.
    #[wasm_bindgen(js_name = startClamped)]
    pub fn start_clamped(&mut self, visible: &[u8], clamped: &[u8], seed: u32) -> JsResult<()> {
        let units = self.net.top.visible().units();
        self.dreams =
            Some(Dreams::new(rows_from(visible, units)?, rows_from(clamped, units)?.slice(0..1), stream(seed, 2)));
        Ok(())
    }

    /// Takes Gibbs steps, and gives the chains' visible units.
    pub fn advance(&mut self, steps: u32, temperature: f32) -> Vec<u8> {
        let Some(dreams) = &mut self.dreams else { return Vec::new() };
        (0..steps).for_each(|_| dreams.step(&self.net.top, temperature));
        dreams.visible().to_bytes()
    }

    /// P(v|h) from which those were drawn.
    pub fn probabilities(&self) -> Vec<f32> {
        self.dreams.as_ref().map(Dreams::probabilities).unwrap_or_default()
    }

    /// The likeliest picture for each chain.
    #[wasm_bindgen(js_name = chainPictures)]
    pub fn chain_pictures(&self) -> Vec<u8> {
        let Some(visible) = self.dreams.as_ref().map(Dreams::visible) else { return Vec::new() };
        let states = Matrix::from_fn(visible.rows(), self.net.code_units(), |row, unit| visible.get(row, unit).into());
        self.net.encoder.means_down(states).to_row_major().into_iter().map(|p| u8::from(p > 0.5)).collect()
    }

    /// The first chain's activity in every layer, from the pixels to the top hidden units.
    #[wasm_bindgen(unchecked_return_type = "Float32Array[]")]
    pub fn descent(&self) -> JsResult<JsValue> {
        to_js(&self.dreams.as_ref().map(|dreams| dreams.descent(&self.net)).unwrap_or_default())
    }
}

impl Player {
    fn of(net: Net) -> Self {
        Self { net, random: stream(0, 0), dreams: None }
    }

    fn pictures(&self, bytes: &[u8]) -> JsResult<BitMatrix> {
        rows_from(bytes, self.net.pixels())
    }

    fn codes(&self, bytes: &[u8]) -> JsResult<BitMatrix> {
        rows_from(bytes, self.net.top.hidden().units())
    }
}

fn stream(seed: u32, index: u64) -> Random {
    Random::new(seed, Stream::Measure, index)
}
