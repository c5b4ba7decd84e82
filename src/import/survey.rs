//! The first pass over the rows. It keeps only what is needed to understand them, so corrections cost nothing.

use std::collections::BTreeSet;

use super::entry::Progress;
use super::error::{Cause, Place, Refusal, Result};
use super::labels::MAX_CLASSES;
use super::one_hot::OneHot;
use super::row::Row;
use super::source::Source;

pub const SAMPLE_ROWS: usize = 48;
/// Row numbers are looked for only this far from the left.
const INDEX_COLUMNS: usize = 4;

/// The cells of a column that are not numbers.
#[derive(Clone)]
pub struct Words {
    pub count: usize,
    pub first: (Place, String),
    /// Up to one more than there can be classes.
    pub distinct: BTreeSet<String>,
}

/// The vectors have one entry per column, and lie apart so that a row updates them with SIMD.
pub struct Survey {
    pub rows: usize,
    pub low: Vec<f32>,
    pub high: Vec<f32>,
    pub positives: Vec<u32>,
    pub zeros: Vec<u32>,
    pub fractions: Vec<u32>,
    pub one_hot: OneHot,
    pub words: Vec<Option<Words>>,
    /// Where each column is farthest from zero.
    peaks: Vec<Place>,
    in_step: [bool; INDEX_COLUMNS],
    sample: Vec<KeptRow>,
}

struct KeptRow {
    place: Place,
    values: Vec<f32>,
    words: Vec<(usize, String)>,
}

impl Survey {
    pub fn of(source: &Source, progress: Progress) -> Result<Self, Refusal> {
        let columns = source.columns();
        let mut survey = Self {
            rows: 0,
            low: vec![f32::INFINITY; columns],
            high: vec![f32::NEG_INFINITY; columns],
            positives: vec![0; columns],
            zeros: vec![0; columns],
            one_hot: OneHot::new(),
            fractions: vec![0; columns],
            words: vec![None; columns],
            peaks: vec![Place::Row(1); columns],
            in_step: [true; INDEX_COLUMNS],
            sample: Vec::new(),
        };
        source.scan(progress, &mut |row| {
            survey.add(row);
            Ok(())
        })?;
        if survey.rows == 0 { Err(source.refuse(Cause::NoNumbers)) } else { Ok(survey) }
    }

    fn add(&mut self, row: &Row) {
        let values = row.values;
        let ranges = self.low.iter().zip(&self.high);
        // After the first few rows a range seldom grows, and this test has no branches.
        if values.iter().zip(ranges).fold(false, |grows, (value, (low, high))| grows | (value < low) | (value > high)) {
            self.widen(row);
        }
        for ((value, positives), fractions) in values.iter().zip(&mut self.positives).zip(&mut self.fractions) {
            *positives += u32::from(*value > 0.0);
            *fractions += u32::from(value.trunc() != *value);
        }
        self.zeros.iter_mut().zip(values).for_each(|(zeros, value)| *zeros += u32::from(*value == 0.0));
        self.one_hot.add(values);
        for (column, word) in row.words {
            let first = || Words { count: 0, first: (row.place, word.clone()), distinct: BTreeSet::new() };
            let words = self.words[*column].get_or_insert_with(first);
            words.count += 1;
            if words.distinct.len() <= MAX_CLASSES && !words.distinct.contains(word) {
                words.distinct.insert(word.clone());
            }
        }
        if self.rows < SAMPLE_ROWS {
            self.sample.push(KeptRow { place: row.place, values: values.to_vec(), words: row.words.to_vec() });
        }
        for ((in_step, value), first) in self.in_step.iter_mut().zip(values).zip(&self.sample[0].values) {
            *in_step &= *value == first + self.rows as f32;
        }
        self.rows += 1;
    }

    fn widen(&mut self, row: &Row) {
        for (column, &value) in row.values.iter().enumerate().filter(|(_, value)| value.is_finite()) {
            if value.abs() > self.high[column].max(-self.low[column]) {
                self.peaks[column] = row.place;
            }
            self.low[column] = self.low[column].min(value);
            self.high[column] = self.high[column].max(value);
        }
    }

    /// The first rows.
    pub fn sample(&self) -> impl Iterator<Item = Row<'_>> {
        self.sample.iter().map(|KeptRow { place, values, words }| Row { place: *place, values, words })
    }

    /// Whether the column rises by one in every row, for long enough that chance is no explanation.
    pub fn counts_rows(&self, column: usize) -> bool {
        let rows_needed = if self.low[column] == 0.0 || self.low[column] == 1.0 { 3 } else { 5 };
        self.rows >= rows_needed && self.in_step.get(column) == Some(&true)
    }

    /// The least and the greatest value in any of `columns`.
    pub fn range(&self, columns: impl IntoIterator<Item = usize>) -> (f32, f32) {
        let widen = |(low, high): (f32, f32), column: usize| (low.min(self.low[column]), high.max(self.high[column]));
        columns.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen)
    }

    pub fn peak(&self, column: usize) -> f32 {
        if self.high[column] >= -self.low[column] { self.high[column] } else { self.low[column] }
    }

    pub fn stray_value(&self, column: usize) -> Cause {
        Cause::StrayValue { place: self.peaks[column], column: column + 1, value: self.peak(column) }
    }
}
