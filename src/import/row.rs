//! One row of numbers, as the reader of every format hands it on.

use super::error::{Place, Result};
use crate::limits::MAX_VISIBLE;

/// The visible units, and a few columns of labels, indices and remarks.
pub const MAX_COLUMNS: usize = MAX_VISIBLE + 16;

pub struct Row<'a> {
    pub place: Place,
    pub values: &'a [f32],
    /// The columns whose values are not finite numbers, in order, with their text.
    pub words: &'a [(usize, String)],
}

pub type Visit<'a> = &'a mut dyn FnMut(&Row) -> Result<()>;

impl Row<'_> {
    pub fn text(&self, column: usize) -> String {
        let word = self.words.iter().find(|(at, _)| *at == column);
        word.map_or_else(|| self.values[column].to_string(), |(_, word)| word.clone())
    }
}
