//! Labels of any kind as class numbers.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

/// A class number is one byte.
pub const MAX_CLASSES: usize = 256;

/// Collects labels row by row.
#[derive(Default)]
pub struct LabelCollector {
    arrivals: BTreeMap<String, u8>,
    rows: Vec<u8>,
    has_too_many: bool,
}

impl LabelCollector {
    pub fn push(&mut self, label: String) {
        let next = self.arrivals.len();
        self.has_too_many |= next == MAX_CLASSES && !self.arrivals.contains_key(&label);
        self.rows.push(if self.has_too_many { 0 } else { *self.arrivals.entry(label).or_insert(next as u8) });
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Labels from 0 to 255 are their own class numbers, and any others are numbered in natural order, after the
    /// `known` classes. Gives each row's class, and the classes' names unless they are numbers. `None` for too many.
    pub fn finish(&self, known: &[String]) -> Option<(Vec<u8>, Vec<String>)> {
        let texts = || self.arrivals.keys().cloned().collect();
        let wholes: Option<Vec<_>> = self.arrivals.keys().map(|label| whole_number(label)).collect();
        let found = wholes.filter(|all| BTreeSet::from_iter(all).len() == all.len()).unwrap_or_else(texts);
        let own_number = |name: &String| name.parse::<u8>().ok().filter(|number| number.to_string() == *name);
        let mut names = Vec::new();
        if !known.is_empty() || !found.iter().all(|name| own_number(name).is_some()) {
            names.extend(found.iter().filter(|name| !known.contains(name)).cloned());
            names.sort_by(|a, b| natural_order(a, b));
            names.splice(..0, known.iter().cloned());
        }
        let mut class_of = [0; MAX_CLASSES];
        for (name, &arrival) in found.iter().zip(self.arrivals.values()) {
            let place = names.iter().position(|other| other == name);
            class_of[usize::from(arrival)] = place.map_or(own_number(name), |place| place.try_into().ok())?;
        }
        let classes = self.rows.iter().map(|&arrival| class_of[usize::from(arrival)]).collect();
        (!self.has_too_many).then_some((classes, names))
    }
}

/// Where every column is a float, NumPy and pandas write the class 7 as 7.0 or 7.000e+00.
fn whole_number(label: &str) -> Option<String> {
    let number = label.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    (label.contains(['.', ',']) || number.to_string() == label).then(|| number.to_string())
}

/// As a file manager sorts: 2 before 10, and capitals among the small letters.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a.to_ascii_lowercase(), b.to_ascii_lowercase()).then_with(|| a.cmp(b))
}
