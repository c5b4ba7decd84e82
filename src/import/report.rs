//! What was understood, for the user to check before training.

use serde::Serialize;
use tsify::Tsify;

use super::conversion::Conversion;
use super::error::Cause;
use crate::data::Shape;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Understanding {
    pub conversion: Conversion,
    /// The file or folder that was read, of all that could have been.
    pub part: String,
    /// The part that is named as a test set, if another was read.
    pub test_part: Option<String>,
    pub rows: usize,
    pub units: usize,
    /// After any transposing.
    pub shape: Option<Shape>,
    /// The header. It is empty without one, and `None` if the file states that every column is a pixel.
    pub names: Option<Vec<String>>,
    /// Where the labels are, unless in a column: their file, or the part whose folders name them.
    pub labels_beside: Option<String>,
    #[tsify(type = "ImportNote[]")]
    pub notes: Vec<Note>,
}

/// A decision or a doubt that the user should know of. A `reason` is its `cause` in English.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[tsify(rename = "ImportNote")]
pub enum Note {
    Table { separator: Separator, header: bool, line: usize },
    Colour,
    RowsLast,
    Scaled { count: usize },
    White { level: u16 },
    DarkOnLight { count: usize },
    Transparent { count: usize },
    Skipped { count: usize, first: String },
    UnusualScale,
    OneRow,
    LabelsNotUtf8,
    MostlyOn,
    MostlyOff,
    LooksLikeEmnist,
    GreyDropped,
    TooManyClasses,
    NotHeldOut { reason: String, cause: ImportCause },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Bar,
    Spaces,
    /// Every character is a cell, as `rbm-lab data --rows` prints them.
    Nothing,
}

/// TypeScript knows the type by this name.
type ImportCause = Cause;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(rename = "LabelClass")]
pub struct Class {
    pub number: u8,
    pub name: String,
    pub rows: usize,
}
