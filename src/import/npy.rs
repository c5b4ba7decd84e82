//! The header of a NumPy array.

use std::io::Read;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::error::{Cause, Result};
use super::failure::{ReadFailure, first_line};
use super::file::read_up_to;
use super::header::{ArrayHeader, Element, ElementKind};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// The magic, the version and the length of the rest.
const FIXED_PART: usize = 10;
const LONGEST_HEADER: u64 = 1024;
/// Room for the conversion in one of our own models.
const LONGEST_TEXT: u64 = 1 << 20;

pub fn read_header(reader: &mut dyn Read) -> Result<ArrayHeader> {
    let mut start = read_up_to(reader, LONGEST_HEADER)?;
    let length = plain_header_length(&start)?;
    // Python 2 wrote its sizes as 784L.
    for at in FIXED_PART..length - 1 {
        if start[at].is_ascii_digit() && start[at + 1] == b'L' {
            start[at + 1] = b' ';
        }
    }
    let malformed = |error| ReadFailure::BadArrayHeader { message: first_line(&error) };
    let header = NpyHeader::from_reader(&start[..length]).map_err(malformed)?;
    let DType::Plain(dtype) = header.dtype() else { return Err(ReadFailure::NotPlainArray.into()) };
    let (kind, size) = match (dtype.type_char(), dtype.size_field()) {
        (TypeChar::Bool | TypeChar::Uint, size @ (1 | 2 | 4 | 8)) => (ElementKind::Unsigned, size),
        (TypeChar::Int, size @ (1 | 2 | 4 | 8)) => (ElementKind::Signed, size),
        (TypeChar::Float, size @ (2 | 4 | 8)) => (ElementKind::Float, size),
        (TypeChar::ByteStr, size @ 1..=LONGEST_TEXT) => (ElementKind::Utf8, size),
        (TypeChar::UnicodeStr, size @ 1..=LONGEST_TEXT) => (ElementKind::Utf32, 4 * size),
        (TypeChar::Object, _) => return Err(Cause::ArrayType { dtype: "Python objects".into() }),
        _ => return Err(Cause::ArrayType { dtype: dtype.to_string() }),
    };
    Ok(ArrayHeader {
        element: Element { kind, size: size as usize, big_endian: dtype.endianness() == Endianness::Big },
        sizes: header.shape().to_vec(),
        fortran_order: header.order() == Order::Fortran,
        length: length as u64,
    })
}

/// npyz trusts a header: it allocates the stated length, recurses into brackets and multiplies the sizes.
fn plain_header_length(start: &[u8]) -> Result<usize> {
    /// Numbers with this many digits in all have a product that fits in 64 bits.
    const MAX_DIGITS: usize = 19;
    let (text_start, text_length) = match start.get(MAGIC.len()..) {
        Some(&[1, _, a, b, ..]) => (10, u32::from_le_bytes([a, b, 0, 0])),
        Some(&[_, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d])),
        _ => return Err(ReadFailure::HeaderCutShort.into()),
    };
    let count = |text: &[u8], is_wanted: fn(&u8) -> bool| text.iter().filter(|byte| is_wanted(byte)).count();
    let rest = &start[text_start..];
    let text = rest.get(..text_length as usize);
    for (mark, dtype) in [(b"[('", "records"), (b"M8[", "dates or times")] {
        if text.unwrap_or(rest).windows(3).any(|bytes| bytes.eq_ignore_ascii_case(mark)) {
            return Err(Cause::ArrayType { dtype: dtype.into() });
        }
    }
    let is_plain = |text: &&[u8]| {
        count(text, |byte| b"([{".contains(byte)) <= 2
            && count(text, u8::is_ascii_digit) <= MAX_DIGITS
            && !text.windows(2).any(|pair| pair[0] == b'0' && pair[1].eq_ignore_ascii_case(&b'x'))
    };
    let text = text.filter(is_plain).ok_or(ReadFailure::NotPlainArray)?;
    Ok(text_start + text.len())
}
