//! The body of an IDX or NumPy array, as rows.

use std::io::{self, Read};

use super::MAX_BYTES;
use super::entry::read_up_to;
use super::error::{Cause, Place, Result};
use super::picture::brightness;
use super::source::{MAX_COLUMNS, Row, Visit};
use crate::data::{MAX_ROWS, Shape};
use crate::model::MAX_VISIBLE;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
    Utf8,
    Utf32,
}

#[derive(Debug, Clone, Copy)]
pub struct Element {
    pub kind: Kind,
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

/// An array whose axes have been given their meanings, and which is within the limits.
pub struct Array {
    header: Header,
    rows: usize,
    pub columns: usize,
    pub shape: Option<Shape>,
    /// 1, or 3 or 4 for colour.
    pub channels: usize,
    /// Whether the last axis counts the pictures, as is usual in MATLAB.
    pub rows_last: bool,
    channels_first: bool,
}

impl Array {
    pub fn new(header: Header) -> Result<Self> {
        let most = MAX_VISIBLE as u64;
        let rows_last = matches!(header.sizes[..], [a, b, c] if a == b && a > 1 && a <= most.isqrt() && c > most / b);
        let (rows, height, width, channels, channels_first) = match header.sizes[..] {
            [rows] => (rows, 1, 1, 1, false),
            [rows, columns] => (rows, 1, columns, 1, false),
            [height, width, rows] if rows_last => (rows, height, width, 1, false),
            [rows, height, width] | [rows, 1, height, width] => (rows, height, width, 1, false),
            [rows, height, width, channels @ (1 | 3 | 4)] => (rows, height, width, channels, false),
            [rows, channels @ (3 | 4), height, width] => (rows, height, width, channels, true),
            _ => return Err(Cause::ArrayShape { shape: format!("{:?}", header.sizes) }),
        };
        let is_picture = height > 1 && width > 1;
        let columns = height.saturating_mul(width);
        if rows > MAX_ROWS as u64 {
            return Err(Cause::TooManyRows { found: rows, limit: MAX_ROWS });
        }
        if columns > if is_picture { most } else { MAX_COLUMNS as u64 } {
            return Err(Cause::TooManyUnits { found: columns, limit: MAX_VISIBLE });
        }
        if rows * columns == 0 {
            return Err(Cause::NoNumbers);
        }
        if rows * columns * channels * header.element.size as u64 > MAX_BYTES {
            return Err(Cause::TooManyBytes);
        }
        if header.element.is_text() && columns * channels > 1 {
            return Err(Cause::ArrayType { dtype: "text".into() });
        }
        let shape = is_picture.then_some(Shape { width: width as usize, height: height as usize });
        let [rows, columns, channels] = [rows, columns, channels].map(|size| size as usize);
        Ok(Self { header, rows, columns, shape, channels, rows_last, channels_first })
    }

    pub fn scan(&self, reader: &mut dyn Read, visit: Visit) -> Result<()> {
        io::copy(&mut reader.take(self.header.length), &mut io::sink())?;
        let (element, promised) = (self.header.element, self.rows);
        let row_length = self.columns * self.channels * element.size;
        let (mut numbers, mut values) = (vec![0.0; self.columns * self.channels], vec![0.0; self.columns]);
        let mut emit = |index: usize, bytes: &[u8]| {
            element.decode(bytes, &mut numbers);
            let values = self.without_colour(&numbers, &mut values);
            visit(&Row { place: Place::Row(index + 1), values, words: &element.words(bytes, values) })
        };
        let mut row = Vec::with_capacity(row_length);
        if self.header.fortran_order || self.rows_last {
            let body = read_up_to(reader, (promised * row_length) as u64)?;
            if body.len() < promised * row_length {
                return Err(Cause::Truncated { promised, found: body.len() / row_length });
            }
            let (row_stride, offsets) = self.scattered_row();
            for index in 0..promised {
                row.clear();
                offsets.iter().for_each(|offset| row.extend(&body[index * row_stride + offset..][..element.size]));
                emit(index, &row)?;
            }
        } else {
            for index in 0..promised {
                row.clear();
                if reader.take(row_length as u64).read_to_end(&mut row)? < row_length {
                    return Err(Cause::Truncated { promised, found: index });
                }
                emit(index, &row)?;
            }
        }
        // Reaching the end also makes gzip and zip compare their checksums.
        if read_up_to(reader, 1)?.is_empty() { Ok(()) } else { Err(Cause::TrailingBytes { promised }) }
    }

    /// The bytes from one row to the next, and where a row's elements lie, in C order.
    fn scattered_row(&self) -> (usize, Vec<usize>) {
        let Header { element, sizes, fortran_order, .. } = &self.header;
        let stride = |axis: usize| {
            let faster_axes = if *fortran_order { &sizes[..axis] } else { &sizes[axis + 1..] };
            faster_axes.iter().product::<u64>() as usize * element.size
        };
        let row_axis = if self.rows_last { sizes.len() - 1 } else { 0 };
        let mut offsets = vec![0];
        for axis in (0..sizes.len()).filter(|&axis| axis != row_axis) {
            let steps = (0..sizes[axis] as usize).map(|step| step * stride(axis));
            offsets = offsets.iter().flat_map(|start| steps.clone().map(move |step| start + step)).collect();
        }
        (stride(row_axis), offsets)
    }

    fn without_colour<'a>(&self, numbers: &'a [f32], grey: &'a mut [f32]) -> &'a [f32] {
        if self.channels == 1 {
            return numbers;
        }
        let (pixel_step, channel_step) = if self.channels_first { (1, self.columns) } else { (self.channels, 1) };
        for (pixel, level) in grey.iter_mut().enumerate() {
            *level = brightness([0, 1, 2].map(|channel| numbers[pixel * pixel_step + channel * channel_step]));
        }
        grey
    }
}

impl Element {
    fn is_text(self) -> bool {
        matches!(self.kind, Kind::Utf8 | Kind::Utf32)
    }

    fn decode(self, bytes: &[u8], numbers: &mut [f32]) {
        match (self.kind, self.size) {
            (Kind::Utf8 | Kind::Utf32, _) => numbers.fill(f32::NAN),
            (Kind::Unsigned, 1) => self.each(bytes, numbers, |[byte]| byte.into()),
            (Kind::Unsigned, 2) => self.each(bytes, numbers, |bytes| u16::from_le_bytes(bytes).into()),
            (Kind::Unsigned, 4) => self.each(bytes, numbers, |bytes| u32::from_le_bytes(bytes) as f32),
            (Kind::Unsigned, _) => self.each(bytes, numbers, |bytes| u64::from_le_bytes(bytes) as f32),
            (Kind::Signed, 1) => self.each(bytes, numbers, |bytes| i8::from_le_bytes(bytes).into()),
            (Kind::Signed, 2) => self.each(bytes, numbers, |bytes| i16::from_le_bytes(bytes).into()),
            (Kind::Signed, 4) => self.each(bytes, numbers, |bytes| i32::from_le_bytes(bytes) as f32),
            (Kind::Signed, _) => self.each(bytes, numbers, |bytes| i64::from_le_bytes(bytes) as f32),
            (Kind::Float, 2) => self.each(bytes, numbers, |bytes| from_half(u16::from_le_bytes(bytes))),
            (Kind::Float, 4) => self.each(bytes, numbers, f32::from_le_bytes),
            (Kind::Float, _) => self.each(bytes, numbers, |bytes| f64::from_le_bytes(bytes) as f32),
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
    fn words(self, bytes: &[u8], values: &[f32]) -> Vec<(usize, String)> {
        let label = |text: &str| vec![(0, text.trim_end_matches('\0').into())];
        match self.kind {
            Kind::Unsigned | Kind::Signed => Vec::new(),
            Kind::Float => {
                let strange = values.iter().enumerate().filter(|(_, value)| !value.is_finite());
                strange.map(|(column, value)| (column, value.to_string())).collect()
            }
            Kind::Utf8 => label(&String::from_utf8_lossy(bytes)),
            Kind::Utf32 => {
                let code = if self.big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
                label(&bytes.as_chunks().0.iter().filter_map(|&bytes| char::from_u32(code(bytes))).collect::<String>())
            }
        }
    }
}

/// Moves a float16's fields into a float32's, then makes up the difference of the exponents' biases.
fn from_half(bits: u16) -> f32 {
    const EXPONENT: u16 = 0x7c00;
    if bits & EXPONENT == EXPONENT {
        return f32::NAN;
    }
    f32::from_bits(u32::from(bits & 0x8000) << 16 | u32::from(bits & 0x7fff) << 13) * (1u128 << (127 - 15)) as f32
}
