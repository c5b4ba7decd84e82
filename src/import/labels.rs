//! Labels of any kind as class numbers.

use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A class number is one byte.
pub const MAX_CLASSES: usize = 256;

#[derive(Clone)]
pub struct Labels {
    pub classes: Vec<u8>,
    pub names: BTreeMap<u8, String>,
}

impl Labels {
    /// The names in the order of their classes, or none if each is only its class's number.
    pub fn names_unless_numbers(&self) -> Vec<String> {
        let are_numbers = self.names.iter().all(|(class, name)| class.to_string() == *name);
        if are_numbers { Vec::new() } else { self.names.values().cloned().collect() }
    }
}

/// Collects labels row by row.
#[derive(Default)]
pub struct Labelling {
    arrivals: BTreeMap<String, u8>,
    rows: Vec<u8>,
    has_too_many: bool,
}

impl Labelling {
    pub fn push(&mut self, label: String) {
        let next = self.arrivals.len();
        self.has_too_many |= next == MAX_CLASSES && !self.arrivals.contains_key(&label);
        self.rows.push(if self.has_too_many { 0 } else { *self.arrivals.entry(label).or_insert(next as u8) });
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Labels from 0 to 255 are their own class numbers, and any others are numbered in natural order.
    pub fn finish(self) -> Option<Labels> {
        if self.has_too_many {
            return None;
        }
        let mut arrivals: Vec<(String, u8)> = self.arrivals.into_iter().collect();
        arrivals.sort_by(|(a, _), (b, _)| natural_order(a, b));
        let as_number = |name: &str| name.parse::<u8>().ok().filter(|number| number.to_string() == name);
        let are_numbers = arrivals.iter().all(|(name, _)| as_number(name).is_some());
        let (mut class_of, mut names) = ([0; MAX_CLASSES], BTreeMap::new());
        for (rank, (name, arrival)) in arrivals.into_iter().enumerate() {
            let class = as_number(&name).filter(|_| are_numbers).unwrap_or(rank as u8);
            class_of[usize::from(arrival)] = class;
            names.insert(class, name);
        }
        Some(Labels { classes: self.rows.into_iter().map(|arrival| class_of[usize::from(arrival)]).collect(), names })
    }
}

/// As a file manager sorts: 2 before 10, and capitals among the small letters.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a.to_ascii_lowercase(), b.to_ascii_lowercase()).then_with(|| a.cmp(b))
}
