//! The boundary of the module that reads users' files.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::{Function, Object, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, text_entries, to_js, to_js_error, uint8_array};
use crate::import::{self, Cause, Class, Corrections, File, Imported, ModelHints, Refusal, Understanding};

#[wasm_bindgen(typescript_custom_section)]
const READABLE_FILE: &str = "
/** A file that is read piece by piece, so that it is never in memory whole. */
export interface ReadableFile { name: string; size: number; read(start: number, end: number): Uint8Array }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ReadableFile")]
    pub type ReadableFile;
    #[wasm_bindgen(method, getter)]
    fn name(file: &ReadableFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn size(file: &ReadableFile) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(file: &ReadableFile, start: f64, end: f64) -> Result<Uint8Array, js_sys::Error>;
}

struct FileReader {
    file: ReadableFile,
    size: u64,
    position: u64,
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.size.saturating_sub(self.position).min(buffer.len() as u64);
        if wanted == 0 {
            return Ok(0);
        }
        let piece = self.file.read(self.position as f64, (self.position + wanted) as f64);
        let piece = piece.map_err(|error| io::Error::other(String::from(error.message())))?.subarray(0, wanted as u32);
        let length = piece.length() as usize;
        piece.copy_to(&mut buffer[..length]);
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for FileReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        to_js_error(&refusal)
    }
}

#[derive(Serialize, Tsify)]
struct DataPreview {
    understanding: Understanding,
    /// The first rows, one byte of 0 or 1 per unit.
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    bits: Vec<u8>,
    labels: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct ImportedData {
    understanding: Understanding,
    #[tsify(type = "LabelClass[]")]
    classes: Vec<Class>,
    #[serde(serialize_with = "uint8_array")]
    #[tsify(type = "Uint8Array")]
    packed: Vec<u8>,
    /// Empty if no part is held out.
    #[serde(serialize_with = "uint8_array", rename = "heldOut")]
    #[tsify(type = "Uint8Array")]
    held_out: Vec<u8>,
}

#[wasm_bindgen]
pub struct Importer {
    importer: import::Importer,
    on_progress: Function,
}

#[wasm_bindgen]
impl Importer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: Vec<ReadableFile>,
        #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: Function,
    ) -> JsResult<Importer> {
        let importer = import::Importer::open(files.into_iter().map(open).collect(), &reporter(&on_progress))?;
        Ok(Self { importer, on_progress })
    }

    pub fn parts(&self) -> Vec<String> {
        self.importer.parts()
    }

    /// `known` is the conversion of the data that a model was trained on, if the files are meant for one.
    #[wasm_bindgen(unchecked_return_type = "DataPreview")]
    pub fn preview(&mut self, corrections: &Object, known: JsValue) -> JsResult<JsValue> {
        let Imported { dataset, understanding, .. } =
            self.importer.preview(&corrections_from(corrections, known)?, &reporter(&self.on_progress))?;
        let labels = (0..dataset.rows()).filter_map(|row| dataset.class_of(row)).collect();
        to_js(&DataPreview { understanding, bits: dataset.bits.to_bytes(), labels })
    }

    /// The whole set in the packed form. Its grey levels are eight times its bits, so they come only if asked for.
    #[wasm_bindgen(unchecked_return_type = "ImportedData")]
    pub fn finish(&mut self, corrections: &Object, known: JsValue, with_grey: bool) -> JsResult<JsValue> {
        let Imported { dataset, held_out, understanding, classes } =
            self.importer.import(&corrections_from(corrections, known)?, with_grey, &reporter(&self.on_progress))?;
        let [packed, held_out] = [Some(dataset), held_out].map(|set| set.map(|set| set.pack()).unwrap_or_default());
        to_js(&ImportedData { understanding, classes, packed, held_out })
    }
}

/// Another program's model as a file of ours. `reading` answers the question `which-reading`. The others describe the
/// data, and until `are_spins` is given, only our own .npz files open.
#[wasm_bindgen(js_name = convertModel)]
pub fn convert_model(
    file: ReadableFile,
    reading: Option<usize>,
    columns: Option<usize>,
    are_spins: Option<bool>,
) -> JsResult<Vec<u8>> {
    Ok(import::convert_model(open(file), are_spins.map(|are_spins| ModelHints { reading, columns, are_spins }))?)
}

fn open(file: ReadableFile) -> File {
    let size = file.size() as u64;
    File::new(file.name(), size, FileReader { size, position: 0, file })
}

fn corrections_from(object: &Object, known: JsValue) -> JsResult<Corrections> {
    let known = from_js(known).map_err(|_| Refusal::from(Cause::BadConversion))?;
    Ok(Corrections { known, ..Corrections::from_texts(text_entries(object)?).map_err(Refusal::from)? })
}

fn reporter(on_progress: &Function) -> impl Fn(f64) {
    // A listener that throws must not stop the reading.
    |share| drop(on_progress.call1(&JsValue::NULL, &share.into()))
}
