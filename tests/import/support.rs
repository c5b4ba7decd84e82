//! Writers of every format, and short ways to read what they write.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rbm_lab::data::Dataset;
use rbm_lab::import::{Cause, Conversion, Corrections, File, Imported, Importer, Refusal};

pub type Fixes<'a> = &'a [(&'a str, &'a str)];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Imports the files, and checks on the way that the preview shows the start of the same set.
pub fn import(files: Vec<File>, fixes: Fixes) -> Result<Imported, Refusal> {
    import_as(None, files, fixes)
}

/// The same, for a model that was trained with the `known` conversion.
pub fn import_as(known: Option<&Conversion>, files: Vec<File>, fixes: Fixes) -> Result<Imported, Refusal> {
    // A conversion reaches later files by way of JSON.
    let known = serde_json::from_str(&serde_json::to_string(&known).unwrap()).unwrap();
    let corrections = Corrections { known, ..Corrections::from_texts(fixes.iter().copied())? };
    let mut importer = Importer::open(files, &|_| ())?;
    let preview = importer.preview(&corrections, &|_| ())?;
    let imported = importer.import(&corrections, true, &|_| ())?;
    assert_eq!(imported.dataset.bits.slice(0..48).to_bytes(), preview.dataset.bits.to_bytes());
    assert_eq!(imported.dataset.rows(), preview.understanding.rows);
    Ok(imported)
}

pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    File::from_bytes(name, bytes.into())
}

pub fn read(bytes: impl Into<Vec<u8>>, fixes: Fixes) -> Imported {
    import(vec![file("data", bytes)], fixes).unwrap()
}

pub fn refusal(files: Vec<File>, fixes: Fixes) -> Refusal {
    import(files, fixes).err().expect("a refusal")
}

pub fn cause(bytes: impl Into<Vec<u8>>, fixes: Fixes) -> Cause {
    refusal(vec![file("data", bytes)], fixes).cause
}

pub fn rows(imported: &Imported) -> Vec<String> {
    rows_of(&imported.dataset)
}

pub fn rows_of(dataset: &Dataset) -> Vec<String> {
    let bits = dataset.bits.to_bytes();
    bits.chunks(dataset.columns()).map(|row| row.iter().map(u8::to_string).collect()).collect()
}

pub fn thresholded(levels: &[u8]) -> Vec<u8> {
    levels.iter().map(|level| level >> 7).collect()
}

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn children(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

pub fn files_at(path: &Path) -> Vec<File> {
    if path.is_dir() {
        return children(path).iter().flat_map(|child| files_at(child)).collect();
    }
    vec![file(path.file_name().unwrap().to_str().unwrap(), std::fs::read(path).unwrap())]
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn idx(code: u8, sizes: &[usize], body: &[u8]) -> Vec<u8> {
    let header = sizes.iter().flat_map(|&size| (size as u32).to_be_bytes());
    [0, 0, code, sizes.len() as u8].into_iter().chain(header).chain(body.iter().copied()).collect()
}

pub fn npy(dtype: &str, sizes: &[usize], fortran_order: bool, body: &[u8]) -> Vec<u8> {
    let shape: String = sizes.iter().map(|size| format!("{size}, ")).collect();
    let order = if fortran_order { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), body].concat()
}

pub fn png(width: usize, colour: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let height = samples.len() * 8 / (width * colour.samples() * depth as usize);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

pub fn grey_png(width: usize, levels: &[u8]) -> Vec<u8> {
    png(width, png::ColorType::Grayscale, png::BitDepth::Eight, levels)
}

/// Random pictures with a blank border, whose second line starts with full ink.
#[derive(Debug, Clone)]
pub struct Pictures {
    pub count: usize,
    pub width: usize,
    pub height: usize,
    pub levels: Vec<u8>,
}

pub fn pictures(sizes: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Pictures> {
    (1..7usize, sizes).prop_flat_map(|(count, (width, height))| {
        prop::collection::vec(any::<u8>(), count * width * height).prop_map(move |mut levels| {
            for (index, level) in levels.iter_mut().enumerate() {
                match (index % width, index / width % height) {
                    (x, y) if x == 0 || y == 0 || x == width - 1 || y == height - 1 => *level = 0,
                    (1 | 2, 1) => *level = 255,
                    _ => {}
                }
            }
            Pictures { count, width, height, levels }
        })
    })
}
