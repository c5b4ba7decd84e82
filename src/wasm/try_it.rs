//! What Try it needs of the engine. Pictures cross as one byte per unit, row after row. The rest is in `player.rs`.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, rows_from};
use super::data::Data;
use crate::Error;
use crate::try_it::{as_mnist_digit, nearest_row, path_as_mnist_digit};

/// Centres and scales a square drawing of grey levels as MNIST's digits are, and thresholds it.
#[wasm_bindgen(js_name = asMnistDigit)]
pub fn centre_drawing(levels: &[u8]) -> JsResult<Vec<u8>> {
    Ok(as_mnist_digit(levels, side_of(levels)?))
}

/// The same for the line that the middle of a pen has followed, whose thickness then does not depend on its size.
#[wasm_bindgen(js_name = pathAsMnistDigit)]
pub fn centre_path(path: &[u8]) -> JsResult<Vec<u8>> {
    Ok(path_as_mnist_digit(path, side_of(path)?))
}

fn side_of(square: &[u8]) -> JsResult<usize> {
    let side = square.len().isqrt();
    Error::check_width(side * side, square.len())?;
    Ok(side)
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
