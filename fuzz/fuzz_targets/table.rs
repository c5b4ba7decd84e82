//! Lines, cells, headers and the roles of columns. Most bytes are mapped to what tables are made of.
#![no_main]

const PIECES: [&str; 24] = [
    "0", "1", "2", "7", "255", "-1", "0.5", "1e38", ",", ",", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "#",
    "label", "p", "true", "nan", "５",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let piece = |byte: &u8| PIECES.get(usize::from(*byte) % 32).map_or(vec![*byte], |piece| piece.as_bytes().to_vec());
    rbm_lab_fuzz::check_file(bytes.iter().flat_map(piece).collect());
});
