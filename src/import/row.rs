//! One row of numbers, as the reader of every format hands it on.

use std::ops::Range;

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
    /// One column gives its own text. Several are one-hot, and give the number of the greatest, from 0.
    pub fn label(&self, columns: Range<usize>) -> String {
        let (first, values) = (columns.start, &self.values[columns]);
        if values.len() > 1 {
            return (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0).to_string();
        }
        let word = self.words.iter().find(|(at, _)| *at == first);
        word.map_or_else(|| values[0].to_string(), |(_, word)| word.clone())
    }
}
