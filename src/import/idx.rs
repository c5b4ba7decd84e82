//! The header of an IDX file: two zero bytes, a type, a rank, then each size as a big-endian u32.

use std::io::Read;

use super::error::{Cause, Result};
use super::header::{ArrayHeader, Element, ElementKind};

pub fn is_idx(start: &[u8]) -> bool {
    matches!(start, [0, 0, code, 1..=4, ..] if element(*code).is_some())
}

fn element(code: u8) -> Option<Element> {
    let (kind, size) = match code {
        0x08 => (ElementKind::Unsigned, 1),
        0x09 => (ElementKind::Signed, 1),
        0x0b => (ElementKind::Signed, 2),
        0x0c => (ElementKind::Signed, 4),
        0x0d => (ElementKind::Float, 4),
        0x0e => (ElementKind::Float, 8),
        _ => return None,
    };
    Some(Element { kind, size, big_endian: true })
}

pub fn read_header(reader: &mut dyn Read) -> Result<ArrayHeader> {
    let mut next_word = || {
        let mut word = [0; 4];
        reader.read_exact(&mut word).map(|()| word)
    };
    let [_, _, code, rank] = next_word()?;
    let sizes = (0..rank).map(|_| Ok(u32::from_be_bytes(next_word()?).into())).collect::<Result<_>>()?;
    let element = element(code).ok_or(Cause::UnknownFormat)?;
    Ok(ArrayHeader { element, sizes, fortran_order: false, length: 4 + 4 * u64::from(rank) })
}
