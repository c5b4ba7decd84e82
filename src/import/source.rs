//! Every format as the same thing: rows of numbers that can be gone through again.

use super::album::Album;
use super::array::Array;
use super::entry::{Entry, Progress};
use super::error::{Cause, Refusal, Result};
use super::report::Note;
use super::row::Visit;
use super::table::{self, Table};
use crate::data::Shape;

pub enum Source {
    Array(Entry, Array),
    Table(Entry, Table),
    Album(Album),
}

impl Source {
    pub fn scan(&self, progress: Progress, visit: Visit) -> Result<(), Refusal> {
        let scanned = match self {
            Self::Array(entry, array) => entry.read(progress, |reader| array.scan(reader, visit)),
            Self::Table(entry, table) => entry.read(progress, |reader| table.scan(reader, visit)),
            Self::Album(album) => album.scan(visit),
        };
        scanned.map_err(|cause| self.refuse(cause))
    }

    pub fn refuse(&self, cause: Cause) -> Refusal {
        match self {
            Self::Array(entry, _) => cause.in_file(&entry.name),
            Self::Table(entry, _) => table::refuse(entry, cause),
            Self::Album(_) => cause.into(),
        }
    }

    pub fn columns(&self) -> usize {
        match self {
            Self::Array(_, array) => array.columns,
            Self::Table(_, table) => table.columns,
            Self::Album(album) => album.shape.pixels(),
        }
    }

    /// The shape that the file itself states. Every column is then a pixel.
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::Array(_, array) => array.shape,
            Self::Table(..) => None,
            Self::Album(album) => Some(album.shape),
        }
    }

    pub fn names(&self) -> &[String] {
        if let Self::Table(_, table) = self { &table.names } else { &[] }
    }

    pub fn notes(&self) -> Vec<Note> {
        match self {
            Self::Array(_, array) => {
                let notes = [(array.channels > 1, Note::Colour), (array.rows_last, Note::RowsLast)];
                notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
            }
            Self::Table(_, table) => {
                vec![Note::Table {
                    separator: table.separator,
                    header: !table.names.is_empty(),
                    line: table.first_line,
                }]
            }
            Self::Album(album) => album.notes.clone(),
        }
    }
}
