//! The text of corrections, and the names of files.
#![no_main]

use rbm_lab::import::{Corrections, File};

const NAMES: [&str; 12] =
    ["part", "shape", "label", "ignore", "scale", "threshold", "invert", "transpose", "cut", "columns", "header", "blanks"];

libfuzzer_sys::fuzz_target!(|input: (Vec<(u8, &str)>, &str, &str)| {
    let (texts, table_name, labels_name) = input;
    let texts = texts.into_iter().map(|(name, text)| (NAMES[usize::from(name) % NAMES.len()], text));
    let Ok(corrections) = Corrections::from_texts(texts) else { return };
    let table = File::from_bytes(table_name, b"id,y,a,b,c,d\n0,7,0,255,9,0\n1,2,200,0,0,130\n".into());
    rbm_lab_fuzz::check(vec![table, File::from_bytes(labels_name, b"3\n4\n".into())], &corrections);
});
