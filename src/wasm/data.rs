use std::rc::Rc;

use js_sys::Object;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use super::settings::settings_from;
use crate::data::{Dataset, Shape, idx, pattern_set};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DataSummary {
    rows: usize,
    columns: usize,
    /// Absent for rows that are not pictures.
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<Shape>,
    has_labels: bool,
}

#[wasm_bindgen]
pub struct Data(pub(crate) Rc<Dataset>);

impl From<Dataset> for Data {
    fn from(dataset: Dataset) -> Self {
        Self(Rc::new(dataset))
    }
}

#[wasm_bindgen]
impl Data {
    pub fn unpack(packed: &[u8]) -> JsResult<Data> {
        Ok(Dataset::unpack(packed)?.into())
    }

    #[wasm_bindgen(js_name = fromIdx)]
    pub fn from_idx(images: &[u8], labels: &[u8]) -> JsResult<Data> {
        Ok(idx::read_labelled(images, labels)?.into())
    }

    pub fn pattern(name: &str) -> Option<Data> {
        pattern_set(name).map(Self::from)
    }

    /// Uses this set up.
    #[wasm_bindgen(js_name = forTraining)]
    pub fn for_training(
        self,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    ) -> JsResult<Data> {
        Ok(Rc::unwrap_or_clone(self.0).for_training(&settings_from(settings)?)?.into())
    }

    /// Uses this set up. Held-out rows are only ever measured, so their grey levels are let go.
    #[wasm_bindgen(js_name = forHoldingOut)]
    pub fn for_holding_out(
        self,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    ) -> JsResult<Data> {
        let held_out = Rc::unwrap_or_clone(self.0).for_holding_out(&settings_from(settings)?)?;
        Ok(Dataset { grey: None, ..held_out }.into())
    }

    /// The bits and labels, without any grey levels.
    #[wasm_bindgen(js_name = packBits)]
    pub fn pack_bits(&self) -> Vec<u8> {
        let Dataset { bits, labels, label_names, shape, .. } = &*self.0;
        let unlabelled = Dataset::from_bits(bits.clone(), *shape);
        Dataset { labels: labels.clone(), label_names: label_names.clone(), ..unlabelled }.pack()
    }

    /// What each class is called, by its number. Empty where the labels are those numbers themselves.
    #[wasm_bindgen(js_name = labelNames)]
    pub fn label_names(&self) -> Vec<String> {
        self.0.label_names.clone()
    }

    #[wasm_bindgen(unchecked_return_type = "DataSummary")]
    pub fn summary(&self) -> JsResult<JsValue> {
        let data = &self.0;
        to_js(&DataSummary {
            rows: data.rows(),
            columns: data.columns(),
            shape: data.shape,
            has_labels: data.labels.is_some(),
        })
    }

    /// Up to `count` rows from `first` on, one byte of 0 or 1 per unit.
    pub fn rows(&self, first: usize, count: usize) -> Vec<u8> {
        self.0.bits.slice(first..first.saturating_add(count)).to_bytes()
    }
}
