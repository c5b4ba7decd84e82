//! The body of an IDX or NumPy array, as rows.

use std::io::{self, Read};

use super::entry::{MAX_BYTES, read_up_to};
use super::error::{Cause, Place, Result};
use super::header::Header;
use super::picture::brightness;
use super::row::{MAX_COLUMNS, Row, Visit};
use crate::data::Shape;
use crate::limits::{MAX_ROWS, MAX_VISIBLE};

/// An array whose axes have been given their meanings, and which is within the limits.
pub struct Array {
    header: Header,
    rows: usize,
    pub columns: usize,
    pub shape: Option<Shape>,
    /// 1, or 3 or 4 for colour.
    pub channels: usize,
    /// Whether the last axis counts the examples, as is usual in MATLAB.
    pub rows_last: bool,
    channels_first: bool,
}

impl Array {
    pub fn new(header: Header, rows_last: bool) -> Result<Self> {
        let most = MAX_VISIBLE as u64;
        let rows_last =
            rows_last || matches!(header.sizes[..], [a, b, c] if a == b && a > 1 && a <= most.isqrt() && c > most / b);
        let (rows, height, width, channels, channels_first) = match header.sizes[..] {
            [columns, rows] if rows_last => (rows, 1, columns, 1, false),
            [height, width, rows] if rows_last => (rows, height, width, 1, false),
            _ if rows_last => return Err(Cause::ArrayShape { shape: format!("{:?}", header.sizes) }),
            [rows] => (rows, 1, 1, 1, false),
            [rows, columns] => (rows, 1, columns, 1, false),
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
