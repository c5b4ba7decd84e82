//! Whether a line names the columns.

use std::collections::BTreeSet;

use super::cells::{Cells, Splitter};
use crate::import::conversion::Conversion;

/// The texts of a line as a name for each column, if it can be a header over rows of `width` values.
pub fn of_line(splitter: &mut Splitter, line: &[u8], width: usize, cell_count: usize) -> Option<Vec<String>> {
    // NumPy writes its header as a comment.
    let mut names = splitter.cells(line.strip_prefix(b"# ").unwrap_or(line), 0..usize::MAX).texts;
    let is_short = names.len() < cell_count;
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    // R gives no name to its column of row names. That column is then judged by its values.
    if is_short && names.len() + 1 == width {
        names.insert(0, "?".into());
    }
    (width..=cell_count.max(width)).contains(&names.len()).then_some(names)
}

pub fn distinct(names: &[String]) -> usize {
    names.iter().filter(|name| !name.is_empty()).collect::<BTreeSet<_>>().len()
}

/// Whether a first line of numbers is a header, such as pandas' 0, 1, 2 or the items' numbers in a pivot table.
/// `None` if it could be either.
pub fn are_numbers_names(line: &Cells, names: &[String], below: &[&Cells], known: Option<&Conversion>) -> Option<bool> {
    let known_names = known.map_or(&[][..], |known| &known.unit_names);
    let numbers: Vec<f32> = line.values.iter().copied().filter(|value| !value.is_nan()).collect();
    let count = numbers.len();
    let has_repeats = BTreeSet::from_iter(numbers.iter().map(|number| number.to_bits())).len() < count;
    if !known_names.is_empty() && known_names.iter().all(|name| names.contains(name)) {
        return Some(true);
    } else if has_repeats || count < 2 || below.is_empty() || known.is_some_and(|it| it.layout.header == Some(false)) {
        return Some(false);
    }
    // The first column is passed over, since it may hold labels or the rows' own numbers.
    let beneath = below.iter().flat_map(|row| row.values.iter().zip(&line.values).skip(1));
    let least_peak = known.map_or(1.0, |known| known.scale.high.max(1.0));
    let peak = beneath.filter(|(_, name)| !name.is_nan()).fold(least_peak, |peak, (value, _)| peak.max(value.abs()));
    let beyond = |limit: f32| numbers.iter().filter(|number| number.abs() > limit).count();
    let (step, are_whole) = (numbers[1] - numbers[0], numbers.iter().all(|number| number.fract() == 0.0));
    let is_even = are_whole && numbers[0] >= 0.0 && step > 0.0 && numbers.windows(2).all(|two| two[1] - two[0] == step);
    let counts_up = is_even && step == 1.0;
    let corner = line.first_word().filter(|_| below[0].first_word().is_none());

    // A long even count, such as 0, 1, 2…, is a header. But a row of data that ranks eight things can count up too.
    // Such a row ends at the largest value of the rows below.
    let is_long_count = is_even && (count > 64 || count >= 8 && numbers[count - 1] != peak);
    let has_fractions = |row: &&Cells| row.values.iter().any(|value| value.fract().abs() > 0.0);
    let is_only_fraction = !are_whole && known.is_none() && below.len() > 7 && !below.iter().any(has_fractions);
    let is_off_scale = below.len() > 1 && 2 * beyond(2.0 * peak) > count || is_only_fraction && numbers.is_sorted();
    let is_unlike_rows = beyond(peak) > 0 && are_whole && (corner.is_some() || counts_up && peak == 1.0);
    if is_long_count || counts_up && corner == Some("") || count >= 3 && (is_off_scale || is_unlike_rows) {
        return Some(true);
    }
    let is_ordered = counts_up || count >= 6 && numbers.is_sorted();
    let is_suspect = is_ordered || corner.is_some() || below.len() > 1 && 2 * beyond(peak) > count;
    let is_doubtful = count >= 3 && are_whole && is_suspect && (known.is_none() || !known_names.is_empty());
    (!is_doubtful).then_some(false)
}
