//! The arrays in a MATLAB file of version 5 to 7.
//!
//! After a header of 128 bytes, the file is a list of *elements*: a type, a length and the contents. A variable is an
//! element that holds more elements: its class, its sizes, its name, and then its values with the first axis fastest.
//!
//! The crates for this format would not do: `matfile` passes over cell arrays, and `matrw` panics on a damaged file and
//! unzips without a limit.

use flate2::bufread::ZlibDecoder;

use super::error::{Cause, Result};
use super::failure::ReadFailure;
use super::file::{MAX_BYTES, read_up_to};
use super::header::{ArrayHeader, Element, ElementKind, Held};
use super::text;
use crate::limits::MAX_VISIBLE;

const HEADER_LENGTH: usize = 128;
/// Types of element.
const VARIABLE: u32 = 14;
const COMPRESSED: u32 = 15;
/// Classes of variable.
const CELLS: u32 = 1;
const STRUCTURE: u32 = 2;
const CHARACTERS: u32 = 4;
const SPARSE: u32 = 5;
const NUMBERS: std::ops::RangeInclusive<u32> = 6..=15;
const IS_COMPLEX: u32 = 0x800;
const DEEPEST_STRUCTURE: usize = 4;

/// A variable's name, and its values, or why they are no data.
pub type NamedArray = (String, Result<Held>);

pub fn arrays(file: &[u8]) -> Result<Vec<NamedArray>> {
    let (header, body) = file.split_at_checked(HEADER_LENGTH).ok_or(ReadFailure::HeaderCutShort)?;
    let mut elements = Elements { bytes: body, big_endian: header.ends_with(b"MI") };
    let mut found = Unpacker { arrays: Vec::new(), room: MAX_BYTES };
    while !elements.bytes.is_empty() {
        let (kind, mut contents) = elements.next()?;
        let unzipped;
        if kind == COMPRESSED {
            unzipped = read_up_to(&mut ZlibDecoder::new(contents.bytes), found.room + 1)?;
            found.take_room(unzipped.len() as u64)?;
            (_, contents) = Elements { bytes: &unzipped, ..contents }.next()?;
        } else if kind != VARIABLE {
            return Err(ReadFailure::BadVariable.into());
        }
        let variable = Variable::of(contents)?;
        // MATLAB keeps its objects' own records in a variable with no name.
        if !variable.name.is_empty() {
            found.add(variable.name.clone(), variable, 0)?;
        }
    }
    Ok(found.arrays)
}

#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    big_endian: bool,
}

impl<'a> Elements<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        Ok(self.bytes.split_off(..length).ok_or(ReadFailure::BadVariable)?)
    }

    fn word(&mut self) -> Result<u32> {
        let bytes = self.take(4)?.as_chunks().0[0];
        Ok(if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
    }

    /// The type and the contents. A short element keeps its length in the upper half of its type.
    fn next(&mut self) -> Result<(u32, Self)> {
        let first = self.word()?;
        let (kind, length, padded) = match first >> 16 {
            0 if first == COMPRESSED => self.word().map(|length| (first, length, length))?,
            0 => self.word().map(|length| (first, length, length.saturating_add(7) & !7))?,
            length => (first & 0xffff, length, length.max(4)),
        };
        let bytes = self.take(length as usize)?;
        self.bytes = self.bytes.get(padded.saturating_sub(length) as usize..).unwrap_or_default();
        Ok((kind, Self { bytes, ..*self }))
    }

    fn words(&mut self) -> Result<Vec<usize>> {
        let (_, mut contents) = self.next()?;
        (0..contents.bytes.len() / 4).map(|_| Ok(contents.word()? as usize)).collect()
    }

    /// MATLAB stores values in the smallest type that holds them, whatever the variable's class.
    fn values(&mut self) -> Result<(Element, &'a [u8])> {
        use ElementKind::*;
        let (code, Self { bytes, big_endian }) = self.next()?;
        let (kind, size) = match code {
            1 | 3 | 5 => (Signed, 1 << (code / 2)),
            2 | 4 | 6 => (Unsigned, 1 << (code / 2 - 1)),
            7 => (Float, 4),
            9 => (Float, 8),
            12 => (Signed, 8),
            13 => (Unsigned, 8),
            16 => (Utf8, 1),
            17 | 18 => (Unsigned, 1 << (code - 16)),
            _ => return Err(ReadFailure::BadVariable.into()),
        };
        Ok((Element { kind, size, big_endian }, bytes))
    }
}

struct Variable<'a> {
    /// With the flag `IS_COMPLEX`, so that a complex variable is of no class that is read.
    class: u32,
    sizes: Vec<usize>,
    name: String,
    rest: Elements<'a>,
}

impl<'a> Variable<'a> {
    fn of(mut rest: Elements<'a>) -> Result<Self> {
        const LAST_PLAIN_CLASS: u32 = 16;
        // An empty cell has no elements at all, and an object has no sizes.
        let flags = if rest.bytes.is_empty() { 0 } else { rest.next()?.1.word()? };
        let sizes = if (1..=LAST_PLAIN_CLASS).contains(&(flags & 0xff)) { rest.words()? } else { vec![0] };
        let name = if flags == 0 { String::new() } else { text::from_bytes(rest.next()?.1.bytes) };
        Ok(Self { class: flags & (0xff | IS_COMPLEX), sizes, name, rest })
    }

    fn count(&self) -> u64 {
        self.sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size as u64))
    }

    /// The values of a matrix, row by row.
    fn by_rows(mut self) -> Result<Vec<f32>> {
        let ((element, bytes), rows) = (self.rest.values()?, self.sizes[0]);
        let by_columns = Some(element.numbers(bytes)).filter(|values| values.len() as u64 == self.count());
        let by_columns = by_columns.ok_or(ReadFailure::BadVariable)?;
        Ok((0..rows).flat_map(|row| by_columns[row..].iter().step_by(rows).copied()).collect())
    }

    fn text(mut self) -> Result<String> {
        let (element, bytes) = self.rest.values()?;
        if element.is_text() {
            return Ok(text::from_bytes(bytes));
        }
        Ok(String::from_utf16_lossy(&element.numbers(bytes).into_iter().map(|unit| unit as u16).collect::<Vec<_>>()))
    }
}

struct Unpacker {
    arrays: Vec<NamedArray>,
    /// How many more bytes may be unzipped or filled in.
    room: u64,
}

impl Unpacker {
    fn take_room(&mut self, bytes: u64) -> Result<()> {
        self.room = self.room.checked_sub(bytes).ok_or(Cause::TooManyBytes)?;
        Ok(())
    }

    fn add(&mut self, name: String, mut variable: Variable, depth: usize) -> Result<()> {
        let count = variable.count();
        let array = match variable.class {
            STRUCTURE if count == 1 && depth < DEEPEST_STRUCTURE => {
                let length = variable.rest.next()?.1.word()?.max(1) as usize;
                for field in variable.rest.next()?.1.bytes.chunks(length) {
                    let field = text::from_bytes(field.split(|&byte| byte == 0).next().unwrap_or_default());
                    self.add(format!("{name}.{field}"), Variable::of(variable.rest.next()?.1)?, depth + 1)?;
                }
                return Ok(());
            }
            _ if count == 0 => return Ok(()),
            CELLS => self.cells(variable)?,
            SPARSE => Ok(self.sparse(variable)?),
            class if NUMBERS.contains(&class) => {
                let (element, bytes) = variable.rest.values()?;
                // MATLAB has no arrays of one axis, so a list is a matrix of one row.
                let sizes =
                    if variable.sizes[..] == [1, count as usize] { &variable.sizes[1..] } else { &variable.sizes };
                Ok((ArrayHeader::new(element, sizes, true), bytes.to_vec()))
            }
            _ => Err(Cause::MatlabType),
        };
        self.arrays.push((name, array));
        Ok(())
    }

    /// Cells of text are labels. Matrices of one size are pictures, and others are batches of rows. In a table of
    /// cells, each row is usually a class, so the cells are taken row by row.
    fn cells(&mut self, mut table: Variable) -> Result<Result<Held>> {
        let (rows, count) = (table.sizes.first().copied().unwrap_or(1), table.count());
        let next_cell = |index| Ok((index as usize % rows, Variable::of(table.rest.next()?.1)?));
        let mut cells = (0..count).map(next_cell).collect::<Result<Vec<_>>>()?;
        cells.sort_by_key(|(row, _)| *row);
        let cells: Vec<_> = cells.into_iter().map(|(_, cell)| cell).filter(|cell| cell.count() > 0).collect();
        if !cells.is_empty() && cells.iter().all(|cell| cell.class == CHARACTERS) {
            let texts = cells.into_iter().map(Variable::text).collect::<Result<Vec<_>>>()?;
            let texts: Vec<String> = texts.iter().map(|label| text::shortened(label)).collect();
            let size = texts.iter().map(String::len).fold(1, usize::max);
            let body = texts.iter().flat_map(|text| text.bytes().chain(std::iter::repeat(0)).take(size)).collect();
            let element = Element { kind: ElementKind::Utf8, size, big_endian: false };
            return Ok(Ok((ArrayHeader::new(element, &[texts.len()], false), body)));
        }
        let Some(&[height, width]) = cells.first().map(|cell| &cell.sizes[..]) else {
            return Ok(Err(Cause::MatlabType));
        };
        if !cells
            .iter()
            .all(|cell| NUMBERS.contains(&cell.class) && matches!(cell.sizes[..], [_, other] if other == width))
        {
            return Ok(Err(Cause::MatlabType));
        }
        self.take_room(cells.iter().fold(0, |bytes: u64, cell| bytes.saturating_add(cell.count().saturating_mul(4))))?;
        let are_pictures = cells.iter().all(|cell| cell.sizes[0] == height) && height * width <= MAX_VISIBLE;
        let sizes = match are_pictures {
            true if height * width == 1 => vec![cells.len()],
            true => vec![cells.len(), height, width],
            false => vec![cells.iter().map(|cell| cell.sizes[0]).sum(), width],
        };
        let values = cells.into_iter().map(Variable::by_rows).collect::<Result<Vec<_>>>()?;
        Ok(Ok(ArrayHeader::of_floats(&sizes, &values.concat())))
    }

    /// It lists the row of each value that is not zero, where in that list each column starts, and the values.
    fn sparse(&mut self, mut matrix: Variable) -> Result<Held> {
        self.take_room(matrix.count().saturating_mul(4))?;
        let [_, columns] = matrix.sizes[..] else { return Err(ReadFailure::BadVariable.into()) };
        let (rows, starts, (element, bytes)) = (matrix.rest.words()?, matrix.rest.words()?, matrix.rest.values()?);
        // For true and false, MATLAB writes single bytes and calls them doubles.
        let is_logical = element.size > 1 && starts.last() == Some(&bytes.len());
        let values = if is_logical { bytes.iter().copied().map(f32::from).collect() } else { element.numbers(bytes) };
        let mut dense = vec![0.0; matrix.count() as usize];
        let mut column = 0;
        for (index, (row, value)) in rows.into_iter().zip(values).take(starts.last().copied().unwrap_or(0)).enumerate()
        {
            column += starts[column + 1..].iter().take_while(|&&start| start <= index).count();
            let place = row.checked_mul(columns).and_then(|start| dense.get_mut(start..)?.get_mut(column));
            *place.ok_or(ReadFailure::BadVariable)? = value;
        }
        Ok(ArrayHeader::of_floats(&matrix.sizes, &dense))
    }
}
