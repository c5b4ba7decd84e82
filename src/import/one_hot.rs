//! Looks for a label that is spread over several columns at one end of the rows: a 1 for the class, and 0 for the rest.

use std::ops::RangeInclusive;

use super::labels::MAX_CLASSES;

/// The widths that such a block of columns can have, given the rows so far.
pub struct OneHot {
    pub at_start: RangeInclusive<usize>,
    pub at_end: RangeInclusive<usize>,
}

impl OneHot {
    pub fn new() -> Self {
        Self { at_start: 2..=MAX_CLASSES, at_end: 2..=MAX_CLASSES }
    }

    pub fn add(&mut self, values: &[f32]) {
        narrow(&mut self.at_start, values.iter());
        narrow(&mut self.at_end, values.iter().rev());
    }
}

/// The block must reach the row's first value that is not 0, which must be a 1, and stop short of its second.
fn narrow<'a>(widths: &mut RangeInclusive<usize>, from_the_end: impl Iterator<Item = &'a f32>) {
    if widths.start() > widths.end() {
        return;
    }
    let (least, most) = (*widths.start(), *widths.end());
    let mut others = from_the_end.take(most).enumerate().filter(|(_, value)| **value != 0.0);
    *widths = match others.next() {
        Some((hot, 1.0)) => least.max(hot + 1)..=others.next().map_or(most, |(second, _)| second),
        _ => least..=0,
    };
}
