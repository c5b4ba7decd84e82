//! What was understood, for the user to check before training.

use serde::Serialize;
use tsify::Tsify;

use super::table::Separator;
use crate::data::Shape;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Understanding {
    #[tsify(type = "\"idx\" | \"npy\" | \"mat\" | \"table\" | \"pictures\"")]
    pub format: &'static str,
    /// The file or folder that was read, of all that could have been.
    pub part: String,
    pub parts: Vec<String>,
    /// The part that is named as a test set, if another was read.
    pub test_part: Option<String>,
    pub rows: usize,
    pub units: usize,
    /// After any transposing.
    pub shape: Option<Shape>,
    pub labels: Option<LabelOrigin>,
    /// Columns that are neither units nor the label.
    #[tsify(type = "TableColumn[]")]
    pub ignored: Vec<Column>,
    /// The columns to offer as the label: none for pictures, and otherwise all.
    #[tsify(type = "TableColumn[]")]
    pub label_choices: Vec<Column>,
    /// The values that mean fully off and fully on.
    pub low: f32,
    pub high: f32,
    pub threshold: f32,
    #[tsify(type = "ImportNote[]")]
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(rename = "TableColumn")]
pub struct Column {
    /// From 1.
    pub number: usize,
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "from", rename_all = "kebab-case")]
pub enum LabelOrigin {
    Column {
        #[tsify(type = "TableColumn")]
        column: Column,
    },
    /// Both count from 1.
    OneHot {
        first: usize,
        last: usize,
    },
    File {
        name: String,
    },
    Folders,
}

/// A decision or a doubt that the user should know of.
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
    GuessedLabel { column: usize },
    ThreeValues,
    OneRow,
    MaybeColumns,
    LabelsNotUtf8,
    MostlyOn,
    AllOff,
    LooksLikeEmnist,
    GreyDropped,
    TooManyClasses,
}

/// The first rows as they would be trained on.
#[derive(Debug, Clone, PartialEq)]
pub struct Preview {
    pub understanding: Understanding,
    /// One byte of 0 or 1 per unit.
    pub bits: Vec<u8>,
    /// Empty without labels.
    pub labels: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(rename = "LabelClass")]
pub struct Class {
    pub number: u8,
    pub name: String,
    pub rows: usize,
}
