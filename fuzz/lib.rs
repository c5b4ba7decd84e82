//! What must hold for any bytes at all: no panic, and a set that agrees with its preview and survives packing.

use rbm_lab::data::Dataset;
use rbm_lab::import::{Corrections, File, Importer};

pub fn check(files: Vec<File>, corrections: &Corrections) {
    let Ok(mut importer) = Importer::open(files, &|_| ()) else { return };
    let Ok(preview) = importer.preview(corrections, &|_| ()) else { return };
    let dataset = importer.import(corrections, true, &|_| ()).expect("what can be previewed can be imported").dataset;
    assert!(dataset.bits.to_bytes().starts_with(&preview.bits));
    assert_eq!(Dataset::unpack(&dataset.pack()), Ok(dataset));
}

pub fn check_file(bytes: Vec<u8>) {
    check(vec![File::from_bytes("data", bytes)], &Corrections::default());
}
