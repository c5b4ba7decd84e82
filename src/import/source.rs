//! Every format as the same thing: rows of numbers that can be gone through again.

use std::io::Read;

use super::conversion::Ground;
use super::error::{Cause, Place, Refusal, Result};
use super::file::{File, MAX_BYTES, OnProgress};
use super::report::Note;
use crate::data::Shape;
use crate::limits::MAX_VISIBLE;

/// The visible units, and a few columns of labels, indices and remarks.
pub const MAX_COLUMNS: usize = MAX_VISIBLE + 16;

pub struct Row<'a> {
    pub place: Place,
    pub values: &'a [f32],
    /// The columns whose values are not finite numbers, in order, with their text.
    pub words: &'a [(usize, String)],
    /// The wanted column as the file spells it. As numbers, the labels 1.1 and 1.10 would be the same.
    pub text: &'a str,
}

pub type Visit<'a> = &'a mut dyn FnMut(&Row) -> Result<()>;

pub trait Rows {
    /// Visits up to `most` rows, with the text of the `wanted` column.
    fn scan(&self, reader: &mut dyn Read, most: usize, wanted: Option<usize>, visit: Visit) -> Result<()>;
}

pub struct RowSource {
    pub file: File,
    pub rows: Box<dyn Rows>,
    pub facts: Facts,
}

/// What is known of the rows before they are read.
#[derive(Default)]
pub struct Facts {
    pub columns: usize,
    /// Empty without a header.
    pub names: Vec<String>,
    /// The shape that the file itself states. Every column is then a pixel.
    pub shape: Option<Shape>,
    /// Only for picture files.
    pub ground: Option<Ground>,
    pub notes: Vec<Note>,
    /// For a stack of pictures that either its first or its last axis could count: the sizes of those two.
    pub doubtful_ends: Option<[u64; 2]>,
    /// For a table whose last column is empty: the error to give if that proves to be a missing value, and not just a
    /// trailing separator.
    pub empty_column: Option<Cause>,
}

impl RowSource {
    pub fn scan(&self, most: usize, wanted: Option<usize>, progress: OnProgress, visit: Visit) -> Result<(), Refusal> {
        let scanned = self.file.read(progress, |reader| self.rows.scan(reader, most, wanted, visit));
        scanned.map_err(|cause| cause.in_file(&self.file.name))
    }

    /// All the values, row after row.
    pub fn read_whole(&self, progress: OnProgress) -> Result<Vec<f32>, Refusal> {
        let mut values = Vec::new();
        self.scan(usize::MAX, None, progress, &mut |row| {
            if let Some((column, text)) = row.words.first() {
                return Err(Cause::NotANumber { place: row.place, column: column + 1, text: text.clone() });
            }
            values.extend_from_slice(row.values);
            if size_of_val(&values[..]) as u64 > MAX_BYTES { Err(Cause::TooManyBytes) } else { Ok(()) }
        })?;
        Ok(values)
    }
}

impl Row<'_> {
    /// One column gives its text. Several are one-hot, and give the number of the greatest, from 0.
    pub fn label(&self, columns: &[usize]) -> String {
        let value = |place: &usize| self.values[columns[*place]];
        let hot = (0..columns.len()).max_by(|a, b| value(a).total_cmp(&value(b))).filter(|_| columns.len() > 1);
        hot.map_or_else(|| self.text.into(), |hot| hot.to_string())
    }
}
