//! Small sets that are made by a rule.

use super::{Dataset, Shape};
use crate::kernels::BitMatrix;

/// The built-in set of that name, if it is one made by a rule.
pub fn pattern_set(name: &str) -> Option<Dataset> {
    let (rule, size) = if name == "xor" { ("parity", "3") } else { name.rsplit_once('-')? };
    match (rule, size.parse().ok()?) {
        ("bars-and-stripes", side @ 2..=8) => Some(bars_and_stripes(side)),
        ("shifter", length @ 3..=8) => Some(shifter(length)),
        ("parity", length @ 2..=12) => Some(parity(length)),
        _ => None,
    }
}

/// Every string with an even number of ones. With three bits, the last is the XOR of the other two.
fn parity(length: usize) -> Dataset {
    let is_on = |row: usize, unit| if unit == length - 1 { row.count_ones() % 2 == 1 } else { row >> unit & 1 == 1 };
    Dataset::from_bits(BitMatrix::from_fn(1 << (length - 1), length, is_on), None)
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

/// Every string of `length` bits, then three units that say left, stay or right, then the string rotated that way.
/// The rule ties units together in threes, so edges between visible units cannot learn it: hidden units must.
fn shifter(length: usize) -> Dataset {
    const SHIFTS: usize = 3;
    let bits = BitMatrix::from_fn(SHIFTS << length, 2 * length + SHIFTS, |row, unit| {
        // Each string still comes once per shift, but in an order that gives evenly spaced rows every bit and shift.
        let (count, shift) = (row % (1 << length), row >> length);
        let string = count ^ count >> 2 ^ count >> 3;
        let is_on = |place: usize| string >> (place % length) & 1 == 1;
        match unit.checked_sub(length) {
            None => is_on(unit),
            Some(flag @ ..SHIFTS) => flag == shift,
            Some(place) => is_on(place - SHIFTS + length + 1 - shift),
        }
    });
    Dataset::from_bits(bits, None)
}
