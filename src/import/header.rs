//! What the header of an array says: its sizes, and how its elements become numbers.

use super::error::{Cause, Result};
use super::text;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ElementKind {
    Unsigned,
    Signed,
    Float,
    Utf8,
    Utf32,
}

#[derive(Debug, Clone, Copy)]
pub struct Element {
    pub kind: ElementKind,
    /// In bytes.
    pub size: usize,
    pub big_endian: bool,
}

#[derive(Debug, Clone)]
pub struct ArrayHeader {
    pub element: Element,
    pub sizes: Vec<u64>,
    pub fortran_order: bool,
    /// Where the body starts.
    pub length: u64,
}

impl Element {
    pub fn is_text(self) -> bool {
        matches!(self.kind, ElementKind::Utf8 | ElementKind::Utf32)
    }

    pub fn numbers(self, bytes: &[u8]) -> Vec<f32> {
        let mut numbers = vec![0.0; bytes.len() / self.size];
        self.decode(bytes, &mut numbers);
        numbers
    }

    pub fn decode(self, bytes: &[u8], numbers: &mut [f32]) {
        match (self.kind, self.size) {
            (ElementKind::Utf8 | ElementKind::Utf32, _) => numbers.fill(f32::NAN),
            (ElementKind::Unsigned, 1) => self.each(bytes, numbers, |[byte]| byte.into()),
            (ElementKind::Unsigned, 2) => self.each(bytes, numbers, |bytes| u16::from_le_bytes(bytes).into()),
            (ElementKind::Unsigned, 4) => self.each(bytes, numbers, |bytes| u32::from_le_bytes(bytes) as f32),
            (ElementKind::Unsigned, _) => self.each(bytes, numbers, |bytes| u64::from_le_bytes(bytes) as f32),
            (ElementKind::Signed, 1) => self.each(bytes, numbers, |bytes| i8::from_le_bytes(bytes).into()),
            (ElementKind::Signed, 2) => self.each(bytes, numbers, |bytes| i16::from_le_bytes(bytes).into()),
            (ElementKind::Signed, 4) => self.each(bytes, numbers, |bytes| i32::from_le_bytes(bytes) as f32),
            (ElementKind::Signed, _) => self.each(bytes, numbers, |bytes| i64::from_le_bytes(bytes) as f32),
            (ElementKind::Float, 2) => self.each(bytes, numbers, |bytes| half::f16::from_le_bytes(bytes).into()),
            (ElementKind::Float, 4) => self.each(bytes, numbers, f32::from_le_bytes),
            (ElementKind::Float, _) => self.each(bytes, numbers, |bytes| f64::from_le_bytes(bytes) as f32),
        }
    }

    fn each<const SIZE: usize>(self, bytes: &[u8], numbers: &mut [f32], from_le_bytes: impl Fn([u8; SIZE]) -> f32) {
        for (number, mut bytes) in numbers.iter_mut().zip(bytes.as_chunks().0.iter().copied()) {
            if self.big_endian {
                bytes.reverse();
            }
            *number = from_le_bytes(bytes);
        }
    }

    /// The first element in `bytes`, exactly.
    pub fn text(self, bytes: &[u8]) -> String {
        let bytes = &bytes[..self.size];
        let push = |whole: u64, &byte: &u8| whole << 8 | u64::from(byte);
        let whole = |it: &[u8]| if self.big_endian { it.iter().fold(0, push) } else { it.iter().rfold(0, push) };
        let text = match (self.kind, self.size) {
            (ElementKind::Utf8, _) => text::from_bytes(bytes),
            (ElementKind::Utf32, _) => bytes.chunks(4).filter_map(|code| char::from_u32(whole(code) as u32)).collect(),
            (ElementKind::Unsigned, _) => whole(bytes).to_string(),
            (ElementKind::Signed, size) => ((whole(bytes) << (64 - 8 * size)) as i64 >> (64 - 8 * size)).to_string(),
            (ElementKind::Float, 8) => f64::from_bits(whole(bytes)).to_string(),
            (ElementKind::Float, _) => self.numbers(bytes)[0].to_string(),
        };
        text.trim_end_matches('\0').into()
    }

    /// Whatever in a row is not a finite number, as text.
    pub fn words(self, bytes: &[u8], values: &[f32]) -> Vec<(usize, String)> {
        let strange = values.iter().enumerate().filter(|(_, value)| !value.is_finite());
        match self.kind {
            ElementKind::Unsigned | ElementKind::Signed => Vec::new(),
            ElementKind::Float => strange.map(|(column, value)| (column, value.to_string())).collect(),
            ElementKind::Utf8 | ElementKind::Utf32 => vec![(0, self.text(bytes))],
        }
    }
}

/// An array that has to be held whole, with its body.
pub type Held = (ArrayHeader, Vec<u8>);

impl ArrayHeader {
    /// For a body that is held alone.
    pub fn new(element: Element, sizes: &[usize], fortran_order: bool) -> Self {
        Self { element, sizes: sizes.iter().map(|&size| size as u64).collect(), fortran_order, length: 0 }
    }

    pub fn of_floats(sizes: &[usize], values: &[f32]) -> Held {
        let element = Element { kind: ElementKind::Float, size: 4, big_endian: cfg!(target_endian = "big") };
        (Self::new(element, sizes, false), bytemuck::cast_slice(values).to_vec())
    }

    /// The same values as rows of `cut`.
    pub fn cut(self, cut: usize) -> Result<Self> {
        let values = self.sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size));
        let is_in_reading_order = !self.fortran_order || self.sizes.contains(&values);
        if !is_in_reading_order || !values.is_multiple_of(cut as u64) {
            return Err(Cause::CutMismatch { values, cut });
        }
        Ok(Self { sizes: vec![values / cut as u64, cut as u64], fortran_order: false, ..self })
    }
}
