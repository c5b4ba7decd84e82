//! Values and errors on their way across the boundary.

use std::fmt::Display;

use js_sys::{Object, Reflect};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::prelude::*;

use crate::Error;
use crate::error::check_size;
use crate::inspect::Drawable;
use crate::kernels::BitMatrix;

pub type JsResult<T> = Result<T, JsValue>;

/// How many pictures may cross in one call.
pub const MAX_ROWS: usize = 4096;

/// A JavaScript `Error` with the English message, and the error's parts as its `problem`.
pub fn to_js_error(error: &(impl Serialize + Display)) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    if let Ok(problem) = to_js(error) {
        // Setting a property of a new object cannot fail.
        let _ = Reflect::set(&thrown, &"problem".into(), &problem);
    }
    thrown.into()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js_error(&error)
    }
}

/// Plain objects, never `Map`s, as the generated TypeScript types promise.
pub fn to_js(value: &impl Serialize) -> JsResult<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> JsResult<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

// An exception that was not caught here would pass through Rust, and leave the object in hand borrowed for ever.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = String)]
    fn to_text(value: &JsValue) -> JsResult<String>;
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn entries(object: &Object) -> JsResult<Vec<js_sys::Array>>;
}

/// An object's defined properties as (name, text), which is how every setting is read.
pub fn text_entries(object: &Object) -> JsResult<Vec<(String, String)>> {
    let defined = entries(object)?.into_iter().filter(|pair| !pair.get(1).is_undefined());
    defined.map(|pair| Ok((to_text(&pair.get(0))?, to_text(&pair.get(1))?))).collect()
}

/// From one byte per unit, row after row.
pub fn rows_from(bytes: &[u8], columns: usize) -> JsResult<BitMatrix> {
    let rows = check_size("the number of rows", (bytes.len() / columns) as u64, MAX_ROWS)?;
    Error::check_width(columns, columns + bytes.len() % columns)?;
    Ok(BitMatrix::from_fn(rows, columns, |row, column| bytes[row * columns + column] != 0))
}

/// For `#[serde(serialize_with)]`: a `Float32Array` that a worker can transfer, not an array of numbers.
pub fn float32_array<S: Serializer>(values: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    preserve::serialize(&js_sys::Float32Array::from(values), serializer)
}

pub fn uint8_array<S: Serializer>(values: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    preserve::serialize(&js_sys::Uint8Array::from(values), serializer)
}

impl Serialize for Drawable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        float32_array(&self.0, serializer)
    }
}
