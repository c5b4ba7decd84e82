//! The boundary of the module that reads users' files.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::{Function, Object, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, text_entries, to_js, to_js_error, uint8_array};
use crate::import::{self, Class, Corrections, File, Imported, Preview, Refusal, Understanding};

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

struct Stream {
    file: ReadableFile,
    size: u64,
    position: u64,
}

impl Read for Stream {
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

impl Seek for Stream {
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

    #[wasm_bindgen(unchecked_return_type = "DataPreview")]
    pub fn preview(&mut self, corrections: &Object) -> JsResult<JsValue> {
        let Preview { understanding, bits, labels } =
            self.importer.preview(&corrections_from(corrections)?, &reporter(&self.on_progress))?;
        to_js(&DataPreview { understanding, bits, labels })
    }

    /// The whole set in the packed form. Its grey levels are eight times its bits, so they come only if asked for.
    #[wasm_bindgen(unchecked_return_type = "ImportedData")]
    pub fn finish(&mut self, corrections: &Object, with_grey: bool) -> JsResult<JsValue> {
        let Imported { dataset, understanding, classes } =
            self.importer.import(&corrections_from(corrections)?, with_grey, &reporter(&self.on_progress))?;
        to_js(&ImportedData { understanding, classes, packed: dataset.pack() })
    }
}

/// Another program's model as a file of ours. `reading` answers the question `which-reading`.
#[wasm_bindgen(js_name = convertModel)]
pub fn convert_model(file: ReadableFile, reading: Option<usize>) -> JsResult<Vec<u8>> {
    Ok(import::convert_model(open(file), reading)?)
}

fn open(file: ReadableFile) -> File {
    File { name: file.name(), contents: Box::new(Stream { size: file.size() as u64, position: 0, file }) }
}

fn corrections_from(object: &Object) -> JsResult<Corrections> {
    Ok(Corrections::from_texts(text_entries(object)?).map_err(Refusal::from)?)
}

fn reporter(on_progress: &Function) -> impl Fn(f64) {
    // A listener that throws must not stop the reading.
    |share| drop(on_progress.call1(&JsValue::NULL, &share.into()))
}
