//! What must hold for any bytes at all: no panic, and a set that agrees with its preview and survives packing.

use rbm_lab::data::Dataset;
use rbm_lab::import::{Cause, Corrections, File, Importer, Refusal};

pub fn check(files: Vec<File>, corrections: &Corrections) {
    let Ok(mut importer) = Importer::open(files, &|_| ()) else { return };
    let Ok(preview) = importer.preview(corrections, &|_| ()) else { return };
    let imported = match importer.import(corrections, true, &|_| ()) {
        Err(Refusal { cause: Cause::WhichScale { is_held_out: true, .. }, .. }) => return,
        imported => imported.expect("what can be previewed can be imported"),
    };
    let dataset = imported.dataset;
    assert!(dataset.bits.to_bytes().starts_with(&preview.dataset.bits.to_bytes()));
    assert_eq!(Dataset::unpack(&dataset.pack()), Ok(dataset));
}

pub fn check_file(bytes: Vec<u8>) {
    check(vec![File::from_bytes("data", bytes)], &Corrections::default());
}
