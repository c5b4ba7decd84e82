//! The packed form.
#![no_main]

use rbm_lab::data::Dataset;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(dataset) = Dataset::unpack(&[b"RBMD\x01\0\0\0", bytes].concat()) {
        assert_eq!(Dataset::unpack(&dataset.pack()), Ok(dataset));
    }
});
