use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, rows_from, to_js, uint8_array};
use super::measurement::Measurement;
use crate::Error;
use crate::data::{Dataset, Shape};
use crate::finding_z::picture_rounds;
use crate::kernels::{BitMatrix, Random, Stream};
use crate::measure::log_z::{AnnealingBudget, Inquiry, Steps};
use crate::model::Ising;
use crate::store::{read_model, write_model};

/// Gives a `RoundPicture` after each round of up to `most_steps` steps, and ends with `true`. `data` is packed, and
/// `examples` has a byte for each unit.
#[wasm_bindgen(js_name = pictureRounds)]
pub fn rounds(
    model: &[u8],
    data: &[u8],
    examples: &[u8],
    known_log_z: Option<f64>,
    most_steps: u32,
    seed: u32,
) -> JsResult<Measurement> {
    let (rbm, data) = (read_model(model)?, Dataset::unpack(data)?.bits);
    Error::check_width(rbm.visible().units(), data.columns())?;
    let examples = rows_from(examples, data.columns())?;
    Ok(Measurement::of(async move |outlet, progress| {
        let budget = AnnealingBudget { steps: Steps::UpTo(most_steps), ..AnnealingBudget::FULL };
        let inquiry = Inquiry { rbm: &rbm, data: &data, budget, seed };
        picture_rounds(inquiry, &examples, known_log_z, &outlet.tasks, |round| outlet.show(&round), progress).await;
        Ok(true)
    }))
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct IsingExample {
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    model: Vec<u8>,
    /// Samples of it, packed.
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    data: Vec<u8>,
    log_z: f64,
}

/// A magnet of 16 × 16 spins at its critical temperature, as an RBM.
#[wasm_bindgen(js_name = isingExample, unchecked_return_type = "IsingExample")]
pub fn ising_example() -> JsResult<JsValue> {
    let ising = Ising { side: 16, temperature: 2.269 };
    let mut rows = ising.sample(64, &mut Random::new(0, Stream::Spins, 0));
    // With each sample's opposite, every base rate is exactly the true one half.
    rows.append(&BitMatrix::from_fn(rows.rows(), rows.columns(), |row, spin| !rows.get(row, spin)));
    let data = Dataset::from_bits(rows, Some(Shape { width: ising.side, height: ising.side })).pack();
    to_js(&IsingExample { model: write_model(&ising.as_rbm())?, data, log_z: ising.log_z_of_rbm() })
}
