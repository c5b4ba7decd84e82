use serde::Serialize;
use tsify::Tsify;

use super::convert::float32_array;
use crate::model::Rbm;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelParameters {
    /// [hidden, visible], row after row.
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    weights: Vec<f32>,
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    visible_bias: Vec<f32>,
    #[serde(serialize_with = "float32_array")]
    #[tsify(type = "Float32Array")]
    hidden_bias: Vec<f32>,
}

impl ModelParameters {
    pub fn of(rbm: &Rbm) -> Self {
        Self {
            weights: rbm.weights().to_row_major(),
            visible_bias: rbm.visible().bias.to_vec(),
            hidden_bias: rbm.hidden().bias.to_vec(),
        }
    }
}
