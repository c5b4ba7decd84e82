//! IDX headers and bodies, as users bring them and as the built-in set is read.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = [&[0, 0], bytes].concat();
    let _ = rbm_lab::data::idx::read_labelled(&file, &[0, 0, 8, 1, 0, 0, 0, 1, 7]);
    rbm_lab_fuzz::check_file(file);
});
