//! The body of an IDX, NumPy or MATLAB array, as rows.

use std::io::{self, Read};

use super::error::{Cause, Place, Result};
use super::file::{File, MAX_BYTES, read_up_to};
use super::header::ArrayHeader;
use super::picture::brightness;
use super::report::Note;
use super::source::{Facts, MAX_COLUMNS, Row, RowSource, Rows, Visit};
use crate::data::Shape;
use crate::limits::{MAX_ROWS, MAX_VISIBLE};

/// An array whose axes have been given their meanings, and which is within the limits.
struct Array {
    header: ArrayHeader,
    /// The axis that counts the examples.
    row_axis: usize,
    columns: usize,
    /// 1, or 3 or 4 for colour.
    channels: usize,
    channels_first: bool,
}

/// Whether the sizes alone say that the last axis counts the pictures. MATLAB's stacks usually lie that way.
pub fn usually_has_rows_last(sizes: &[u64], is_matlab: bool) -> bool {
    match *sizes {
        [a, b, c] if is_matlab => b != c || a == b,
        [a, b, c] => a == b && (2..=MAX_VISIBLE.isqrt() as u64).contains(&a) && c > MAX_VISIBLE as u64 / b,
        [_, b, 1 | 3, d] => is_matlab || ![b, d].iter().any(|size| [1, 3, 4].contains(size)),
        _ => false,
    }
}

pub fn open(file: File, header: ArrayHeader, rows_last: bool) -> Result<RowSource> {
    let (rows, height, width, channels, channels_first) = match (&header.sizes[..], rows_last) {
        (&[rows], _) => (rows, 1, 1, 1, false),
        (&[columns, rows], true) | (&[rows, columns], false) => (rows, 1, columns, 1, false),
        (&[height, width, rows], true) => (rows, height, width, 1, false),
        (&[height, width, channels @ (1 | 3), rows], true) => (rows, height, width, channels, false),
        (&[rows, height, width] | &[rows, 1, height, width], false) => (rows, height, width, 1, false),
        (&[rows, height, width, channels @ (1 | 3 | 4)], false) => (rows, height, width, channels, false),
        (&[rows, channels @ (3 | 4), height, width], false) => (rows, height, width, channels, true),
        _ => return Err(Cause::ArrayShape { shape: format!("{:?}", header.sizes) }),
    };
    let is_picture = height > 1 && width > 1;
    let columns = height.saturating_mul(width);
    if rows > MAX_ROWS as u64 {
        return Err(Cause::TooManyRows { found: rows, limit: MAX_ROWS });
    } else if columns > if is_picture { MAX_VISIBLE } else { MAX_COLUMNS } as u64 {
        return Err(Cause::TooManyUnits { found: columns, limit: MAX_VISIBLE });
    } else if rows * columns == 0 {
        return Err(Cause::NoNumbers);
    } else if rows * columns * channels * header.element.size as u64 > MAX_BYTES {
        return Err(Cause::TooManyBytes);
    } else if header.element.is_text() && columns * channels > 1 {
        return Err(Cause::ArrayType { dtype: "text".into() });
    }
    let doubtful_ends = match header.sizes[..] {
        [a, b, c] if rows_last => (a != b || b == c).then_some([a, c]),
        [a, b, c] => (a > 1 && c > 2 * a.max(b) || a >= 8 && a == b && b != c).then_some([a, c]),
        _ => None,
    };
    let [columns, channels, width, height] = [columns, channels, width, height].map(|size| size as usize);
    let notes = [(channels > 1).then_some(Note::Colour), rows_last.then_some(Note::RowsLast)];
    let (shape, notes) = (is_picture.then_some(Shape { width, height }), notes.into_iter().flatten().collect());
    let row_axis = if rows_last { header.sizes.len() - 1 } else { 0 };
    let rows = Box::new(Array { header, row_axis, columns, channels, channels_first });
    Ok(RowSource { file, rows, facts: Facts { columns, shape, notes, doubtful_ends, ..Facts::default() } })
}

impl Rows for Array {
    fn scan(&self, reader: &mut dyn Read, most: usize, wanted: Option<usize>, visit: Visit) -> Result<()> {
        io::copy(&mut reader.take(self.header.length), &mut io::sink())?;
        let (element, promised) = (self.header.element, self.header.sizes[self.row_axis] as usize);
        let row_length = self.columns * self.channels * element.size;
        // Unless each row lies in one piece, the array is held whole.
        let is_scattered = self.header.fortran_order || self.row_axis > 0;
        let body = read_up_to(reader, if is_scattered { (promised * row_length) as u64 } else { 0 })?;
        if is_scattered && body.len() < promised * row_length {
            return Err(Cause::Truncated { promised, found: body.len() / row_length });
        }
        let (row_stride, offsets) = self.scattered_row();
        let (mut numbers, mut grey) = (vec![0.0; self.columns * self.channels], vec![0.0; self.columns]);
        let mut row = Vec::new();
        for index in 0..promised.min(most) {
            row.clear();
            if is_scattered {
                offsets.iter().for_each(|offset| row.extend(&body[index * row_stride + offset..][..element.size]));
            } else if reader.take(row_length as u64).read_to_end(&mut row)? < row_length {
                return Err(Cause::Truncated { promised, found: index });
            }
            element.decode(&row, &mut numbers);
            let values = self.without_colour(&numbers, &mut grey);
            let text = wanted.map(|column| element.text(&row[column * element.size..])).unwrap_or_default();
            visit(&Row { place: Place::Row(index + 1), values, words: &element.words(&row, values), text: &text })?;
        }
        // Reaching the end also makes gzip and zip compare their checksums.
        let goes_on = most > promised && !read_up_to(reader, 1)?.is_empty();
        if goes_on { Err(Cause::TrailingBytes { promised }) } else { Ok(()) }
    }
}

impl Array {
    /// The bytes from one row to the next, and where a row's elements lie, in C order.
    fn scattered_row(&self) -> (usize, Vec<usize>) {
        let ArrayHeader { element, sizes, fortran_order, .. } = &self.header;
        let stride = |axis: usize| {
            let faster_axes = if *fortran_order { &sizes[..axis] } else { &sizes[axis + 1..] };
            faster_axes.iter().product::<u64>() as usize * element.size
        };
        let mut offsets = vec![0];
        for axis in (0..sizes.len()).filter(|&axis| axis != self.row_axis) {
            let steps = (0..sizes[axis] as usize).map(|step| step * stride(axis));
            offsets = offsets.iter().flat_map(|start| steps.clone().map(move |step| start + step)).collect();
        }
        (stride(self.row_axis), offsets)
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
