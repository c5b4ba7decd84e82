use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::JsResult;
use crate::data::ising_sets;

/// The training set and the held-out set, packed.
#[wasm_bindgen(js_name = isingSets, unchecked_return_type = "[Uint8Array, Uint8Array]")]
pub fn packed_ising_sets(side: &str, temperature: &str) -> JsResult<Vec<Uint8Array>> {
    Ok(ising_sets(side, temperature)?.map(|set| set.pack()[..].into()).into())
}
