//! Whole files of any format, so also gzip, zip and pictures. Seed it with the fixtures.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rbm_lab_fuzz::check_file(bytes.to_vec()));
