//! Small sets that are made by a rule.

use super::{Dataset, Shape};
use crate::kernels::BitMatrix;

/// The built-in set of that name, if it is one made by a rule.
pub fn pattern_set(name: &str) -> Option<Dataset> {
    let side = name.strip_prefix("bars-and-stripes-")?.parse().ok()?;
    (2..=8).contains(&side).then(|| bars_and_stripes(side))
}

/// Every square picture made only of whole rows or only of whole columns, once each.
pub fn bars_and_stripes(side: usize) -> Dataset {
    let choices = 1 << side;
    // The blank and the full picture are both bars and stripes, and count once.
    let bits = BitMatrix::from_fn(2 * choices - 2, side * side, |picture, pixel| {
        let (lines_on, line) =
            if picture < choices { (picture, pixel / side) } else { (picture - choices + 1, pixel % side) };
        lines_on >> line & 1 == 1
    });
    Dataset::from_bits(bits, Some(Shape { width: side, height: side }))
}
