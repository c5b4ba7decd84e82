//! NumPy arrays of every type and layout, with a header that is mostly well formed.
#![no_main]

const DTYPES: [&str; 12] = ["|u1", "|b1", "|i1", ">i2", "<u4", "<i8", "<f2", ">f4", "<f8", "<U1", "|S2", "|O"];

libfuzzer_sys::fuzz_target!(|input: (u8, bool, u8, [u8; 5], &str, &[u8])| {
    let (dtype, fortran_order, rank, sizes, junk, body) = input;
    let shape: String = sizes[..usize::from(rank % 6)].iter().map(|size| format!("{size},")).collect();
    let (dtype, order) = (DTYPES[usize::from(dtype) % DTYPES.len()], if fortran_order { "True" } else { "False" });
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}{junk})}}\n");
    let length = (header.len() as u16).to_le_bytes();
    rbm_lab_fuzz::check_file([b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), body].concat());
});
