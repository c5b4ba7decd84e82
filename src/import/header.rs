//! What the header of an IDX or NumPy array says: its sizes, and how its elements become numbers.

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
pub struct Header {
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

    /// Whatever in a row is not a finite number, as text.
    pub fn words(self, bytes: &[u8], values: &[f32]) -> Vec<(usize, String)> {
        let label = |text: &str| vec![(0, text.trim_end_matches('\0').into())];
        match self.kind {
            ElementKind::Unsigned | ElementKind::Signed => Vec::new(),
            ElementKind::Float => {
                let strange = values.iter().enumerate().filter(|(_, value)| !value.is_finite());
                strange.map(|(column, value)| (column, value.to_string())).collect()
            }
            ElementKind::Utf8 => label(&text::from_bytes(bytes)),
            ElementKind::Utf32 => {
                let code = if self.big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
                label(&bytes.as_chunks().0.iter().filter_map(|&bytes| char::from_u32(code(bytes))).collect::<String>())
            }
        }
    }
}

impl Header {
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
