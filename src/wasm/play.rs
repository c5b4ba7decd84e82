//! The boundary of `play`. Pictures and codes cross it as one byte per unit, row after row.

use wasm_bindgen::prelude::*;

use super::convert::JsResult;
use super::data::Data;
use crate::Error;
use crate::error::check_size;
use crate::kernels::{BitMatrix, Random, Stream};
use crate::model::Rbm;
use crate::play::{Dreams, as_mnist_digit, nearest_row, reconstruction};
use crate::store::read_model;

const MOST_ROWS: usize = 4096;

fn rows_from(bytes: &[u8], columns: usize) -> JsResult<BitMatrix> {
    let rows = check_size("the number of rows", (bytes.len() / columns) as u64, MOST_ROWS)?;
    Error::check_width(columns, columns + bytes.len() % columns)?;
    Ok(BitMatrix::from_fn(rows, columns, |row, column| bytes[row * columns + column] != 0))
}

/// Centres and scales a square drawing of grey levels as MNIST's digits are, and thresholds it.
#[wasm_bindgen(js_name = asMnistDigit)]
pub fn centre_drawing(levels: &[u8]) -> JsResult<Vec<u8>> {
    let side = levels.len().isqrt();
    Error::check_width(side * side, levels.len())?;
    Ok(as_mnist_digit(levels, side))
}

#[wasm_bindgen]
impl Data {
    /// For each picture, the number of the nearest row and then the number of pixels that differ.
    pub fn nearest(&self, pictures: &[u8]) -> JsResult<Vec<u32>> {
        let pictures = rows_from(pictures, self.0.columns())?;
        let found = (0..pictures.rows()).filter_map(|row| nearest_row(&self.0.bits, pictures.row(row)));
        Ok(found.flat_map(|(row, distance)| [row as u32, distance]).collect())
    }
}

/// A model that no longer learns, and one set of chains.
#[wasm_bindgen]
pub struct Player {
    rbm: Rbm,
    random: Random,
    dreams: Option<Dreams>,
}

#[wasm_bindgen]
impl Player {
    /// From a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> JsResult<Player> {
        Ok(Self { rbm: read_model(model)?, random: stream(0, 0), dreams: None })
    }

    /// One filter after another.
    pub fn weights(&self) -> Vec<f32> {
        self.rbm.weights().to_row_major()
    }

    /// P(h|v)
    pub fn hidden(&self, pictures: &[u8]) -> JsResult<Vec<f32>> {
        Ok(self.rbm.hidden().probabilities(&self.pictures(pictures)?).to_row_major())
    }

    /// P(v|h)
    pub fn visible(&self, codes: &[u8]) -> JsResult<Vec<f32>> {
        Ok(self.rbm.visible().probabilities(&self.codes(codes)?).to_row_major())
    }

    /// Draws v from h, and then a new h from that v.
    #[wasm_bindgen(js_name = nextCode)]
    pub fn next_code(&mut self, codes: &[u8]) -> JsResult<Vec<u8>> {
        let visible = self.rbm.visible().sample(&self.codes(codes)?, &mut self.random);
        Ok(self.rbm.hidden().sample(&visible, &mut self.random).to_bytes())
    }

    /// The same picture always gets the same draws, so that only drawing changes what is shown.
    pub fn reconstruction(&self, picture: &[u8]) -> JsResult<Vec<f32>> {
        Ok(reconstruction(&self.rbm, &self.pictures(picture)?, 64, &mut stream(0, 0)))
    }

    #[wasm_bindgen(js_name = freeEnergies)]
    pub fn free_energies(&self, pictures: &[u8]) -> JsResult<Vec<f64>> {
        Ok(self.rbm.free_energies(&self.pictures(pictures)?))
    }

    /// Pictures of fair coin flips.
    pub fn noise(&self, count: usize, seed: u32) -> Vec<u8> {
        stream(seed, 1).noise(count.min(MOST_ROWS), self.rbm.visible().units()).to_bytes()
    }

    /// Starts a chain at each picture. The pixels that are on in `clamped`, which is one picture, never change.
    pub fn start(&mut self, pictures: &[u8], clamped: &[u8], seed: u32) -> JsResult<()> {
        let clamped = self.pictures(clamped)?.slice(0..1);
        self.dreams = Some(Dreams::new(self.pictures(pictures)?, clamped, stream(seed, 2)));
        Ok(())
    }

    /// Takes Gibbs steps, and gives the chains' pictures.
    pub fn advance(&mut self, steps: u32, temperature: f32) -> Vec<u8> {
        let Some(dreams) = &mut self.dreams else { return Vec::new() };
        (0..steps).for_each(|_| dreams.step(&self.rbm, temperature));
        dreams.visible().to_bytes()
    }

    /// P(v|h) from which those pictures were drawn.
    pub fn probabilities(&self) -> Vec<f32> {
        self.dreams.as_ref().map(Dreams::probabilities).unwrap_or_default()
    }
}

impl Player {
    fn pictures(&self, bytes: &[u8]) -> JsResult<BitMatrix> {
        rows_from(bytes, self.rbm.visible().units())
    }

    fn codes(&self, bytes: &[u8]) -> JsResult<BitMatrix> {
        rows_from(bytes, self.rbm.hidden().units())
    }
}

fn stream(seed: u32, index: u64) -> Random {
    Random::new(seed, Stream::Measure, index)
}
