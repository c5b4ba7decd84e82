use std::rc::Rc;

use js_sys::Object;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use super::settings::settings_from;
use crate::Error;
use crate::data::{Dataset, Shape, idx, pattern_set};
use crate::store::{read_net, write_layers};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DataSummary {
    rows: usize,
    /// The number of visible units: the pixels or their code, and then any label units.
    columns: usize,
    /// Absent for rows that are not pictures.
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<Shape>,
    has_labels: bool,
    /// The label units' names, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Vec<String>>,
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

    /// Consumes this set.
    #[wasm_bindgen(js_name = forTraining)]
    pub fn for_training(
        self,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    ) -> JsResult<Data> {
        Ok(Rc::unwrap_or_clone(self.0).for_training(&settings_from(settings)?)?.into())
    }

    /// Consumes this set. Held-out rows are only ever measured, so their grey levels are let go.
    #[wasm_bindgen(js_name = forHoldingOut)]
    pub fn for_holding_out(
        self,
        #[wasm_bindgen(unchecked_param_type = "SettingsInput")] settings: &Object,
    ) -> JsResult<Data> {
        let held_out = Rc::unwrap_or_clone(self.0).for_holding_out(&settings_from(settings)?)?;
        Ok(Dataset { grey: None, ..held_out }.into())
    }

    /// Consumes this set, and gives it as a new RBM would see it, on top of the model file `below` if that is given.
    #[wasm_bindgen(js_name = forNewLayer)]
    pub fn for_new_layer(self, below: Option<Vec<u8>>, has_label_units: bool) -> JsResult<Data> {
        let encoder = self.0.new_encoder(below.as_deref().map(read_net).transpose()?.as_ref(), has_label_units)?;
        Ok(Rc::unwrap_or_clone(self.0).encoded(encoder)?.into())
    }

    /// Consumes this set, and gives it as the top RBM of that model file sees it.
    #[wasm_bindgen(js_name = forModel)]
    pub fn for_model(self, model: &[u8]) -> JsResult<Data> {
        let net = read_net(model)?;
        Error::check_width(net.pixels(), self.0.columns())?;
        Ok(Rc::unwrap_or_clone(self.0).encoded(net.encoder)?.into())
    }

    /// Consumes these held-out rows, and encodes them as `training` is. Nothing, if no row is of a known class.
    #[wasm_bindgen(js_name = encodedLike)]
    pub fn encoded_like(self, training: &Data) -> Option<Data> {
        let encoder = training.0.encoder();
        let known = Rc::unwrap_or_clone(self.0).with_known_classes(&encoder.classes);
        known.and_then(|known| known.encoded(encoder)).ok().map(Self::from)
    }

    /// The rows before they were encoded, packed. Nothing, if they never were.
    #[wasm_bindgen(js_name = packPictures)]
    pub fn pack_pictures(&self) -> Option<Vec<u8>> {
        self.0.source.is_some().then(|| without_grey(self.0.pictures()).pack())
    }

    /// The frozen layers that encoded it, as a model file.
    #[wasm_bindgen(js_name = layersBelow)]
    pub fn layers_below(&self) -> JsResult<Option<Vec<u8>>> {
        Ok(write_layers(&self.0.encoder())?)
    }

    /// The bits and labels, without any grey levels.
    #[wasm_bindgen(js_name = packBits)]
    pub fn pack_bits(&self) -> Vec<u8> {
        without_grey(&self.0).pack()
    }

    /// The label of each of up to `count` rows from `first` on. Empty without labels.
    pub fn labels(&self, first: usize, count: usize) -> Vec<String> {
        (first..self.0.rows()).take(count).filter_map(|row| self.0.class_of(row)).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "DataSummary")]
    pub fn summary(&self) -> JsResult<JsValue> {
        let data = &self.0;
        to_js(&DataSummary {
            rows: data.rows(),
            columns: data.columns(),
            shape: data.pictures().shape,
            has_labels: data.labels.is_some(),
            classes: Some(data.encoder().classes).filter(|classes| !classes.is_empty()),
        })
    }

    /// Up to `count` rows from `first` on, one byte of 0 or 1 per unit.
    pub fn rows(&self, first: usize, count: usize) -> Vec<u8> {
        self.0.bits.slice(first..first.saturating_add(count)).to_bytes()
    }
}

fn without_grey(Dataset { bits, labels, label_names, shape, .. }: &Dataset) -> Dataset {
    Dataset { labels: labels.clone(), label_names: label_names.clone(), ..Dataset::from_bits(bits.clone(), *shape) }
}
