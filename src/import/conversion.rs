//! How files become bits, as one plain value. It is proposed for the training part and then kept with the model, so
//! that a held-out part, or a file that is given later, is read in the same way.
//!
//! Model files hold it as JSON, so a field that is added must have a default.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::format::Format;
use super::scale::Scale;
use crate::data::Shape;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Conversion {
    pub format: Format,
    /// The part's name within the file or folder that was given.
    pub part: String,
    pub layout: RowLayout,
    /// The number of values in a row of the file.
    pub width: usize,
    /// One column, or several that are one-hot, or none.
    pub label: Vec<TableColumn>,
    /// The columns that are neither the label nor units.
    pub ignored: Vec<TableColumn>,
    /// The header's name for each unit, before any transposing. Empty without a header.
    pub unit_names: Vec<String>,
    /// The classes in the order of their numbers. Empty where the labels are those numbers themselves.
    pub classes: Vec<String>,
    /// Only for picture files.
    pub ground: Option<Ground>,
    pub scale: Scale,
    /// The scale of the held-out part, where the user has said that it differs.
    pub test_scale: Option<Scale>,
    pub threshold: f32,
    pub invert: bool,
    /// As the file stores it, before any transposing.
    pub shape: Option<Shape>,
    pub transpose: bool,
}

/// How a file's values make rows. `None` leaves it to the file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct RowLayout {
    /// The values are one long list, to be cut into rows of this length. 0 says that they are not.
    pub cut: Option<usize>,
    /// Whether the last axis counts the examples.
    pub columns: Option<bool>,
    /// Whether a table's first line names its columns.
    pub header: Option<bool>,
    /// Whether an empty cell is a 0.
    pub blanks: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TableColumn {
    /// From 1.
    pub number: usize,
    pub name: Option<String>,
}

/// How the brightness of picture files becomes ink.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ground {
    /// The value that means full brightness in a picture of 16 bits.
    pub white: u16,
    /// Whether all the pictures are dark on light. `None` if each is judged by its own border.
    pub is_light: Option<bool>,
}

impl RowLayout {
    /// Whether each line of a table is one example.
    pub fn has_rows(self) -> bool {
        self.cut.unwrap_or(0) == 0 && self.columns != Some(true)
    }
}

impl Conversion {
    pub fn units(&self) -> usize {
        self.width.saturating_sub(self.label.len() + self.ignored.len())
    }

    /// `given`, with what it leaves open taken from this conversion. Which way round the examples lie carries over only
    /// to a file of the same format: a .mat file often has them in columns where a CSV of the same data has rows.
    pub fn layout_for(&self, format: Format, given: RowLayout) -> RowLayout {
        let RowLayout { cut, columns, .. } = if format == self.format { self.layout } else { RowLayout::default() };
        let blanks = given.blanks.or(self.layout.blanks);
        RowLayout { cut: given.cut.or(cut), columns: given.columns.or(columns), blanks, ..given }
    }
}
