//! The first pass over the rows. It keeps only what is needed to understand them, so corrections cost little.

use std::collections::BTreeSet;

use super::error::{Cause, Place, Refusal, Result};
use super::file::OnProgress;
use super::labels::MAX_CLASSES;
use super::scale::Scale;
use super::source::{Row, RowSource};

pub const SAMPLE_ROWS: usize = 48;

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
    pub words: Vec<Option<Words>>,
    /// The first rows.
    pub sample: Vec<Vec<f32>>,
    /// Where each column is farthest from zero.
    peaks: Vec<Place>,
}

impl Survey {
    pub fn of(source: &RowSource, progress: OnProgress) -> Result<Self, Refusal> {
        let columns = source.facts.columns;
        let mut survey = Self {
            rows: 0,
            low: vec![f32::INFINITY; columns],
            high: vec![f32::NEG_INFINITY; columns],
            positives: vec![0; columns],
            zeros: vec![0; columns],
            fractions: vec![0; columns],
            words: vec![None; columns],
            peaks: vec![Place::Row(1); columns],
            sample: Vec::new(),
        };
        source.scan(usize::MAX, None, progress, &mut |row| {
            survey.add(row);
            Ok(())
        })?;
        if survey.rows == 0 { Err(Cause::NoNumbers.in_file(&source.file.name)) } else { Ok(survey) }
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
        for (column, word) in row.words {
            let first = || Words { count: 0, first: (row.place, word.clone()), distinct: BTreeSet::new() };
            let words = self.words[*column].get_or_insert_with(first);
            words.count += 1;
            if words.distinct.len() <= MAX_CLASSES && !words.distinct.contains(word) {
                words.distinct.insert(word.clone());
            }
        }
        if self.rows < SAMPLE_ROWS {
            self.sample.push(values.to_vec());
        }
        self.rows += 1;
    }

    fn widen(&mut self, row: &Row) {
        for (column, &value) in row.values.iter().enumerate().filter(|(_, value)| value.is_finite()) {
            if value.abs() > self.peak(column) {
                self.peaks[column] = row.place;
            }
            self.low[column] = self.low[column].min(value);
            self.high[column] = self.high[column].max(value);
        }
    }

    /// Whether the column rises by one in every row, for long enough that chance is no explanation.
    pub fn counts_rows(&self, column: usize) -> bool {
        let rows_needed = if self.low[column] == 0.0 || self.low[column] == 1.0 { 3 } else { 5 };
        let rises = self.sample.windows(2).all(|pair| pair[0][column] + 1.0 == pair[1][column]);
        self.rows >= rows_needed && rises && self.high[column] - self.low[column] + 1.0 == self.rows as f32
    }

    /// Whether these columns have a 1 for each row, and are otherwise 0.
    pub fn is_one_hot(&self, columns: &[usize]) -> bool {
        let ones: usize = columns.iter().map(|&column| self.positives[column] as usize).sum();
        let has_one = |row: &Vec<f32>| columns.iter().map(|&column| row[column]).sum::<f32>() == 1.0;
        ones == self.rows && self.range(columns) == Scale::BITS && self.sample.iter().all(has_one)
    }

    /// The least and the greatest value in any of `columns`.
    pub fn range(&self, columns: &[usize]) -> Scale {
        let low = columns.iter().fold(f32::INFINITY, |low, &column| low.min(self.low[column]));
        Scale { low, high: columns.iter().fold(f32::NEG_INFINITY, |high, &column| high.max(self.high[column])) }
    }

    pub fn check_numbers(&self, columns: &[usize]) -> Result<()> {
        let first = columns.iter().find_map(|&column| Some((column + 1, self.words[column].as_ref()?.first.clone())));
        first.map_or(Ok(()), |(column, (place, text))| Err(Cause::NotANumber { place, column, text }))
    }

    pub fn has_fractions(&self, columns: &[usize]) -> bool {
        columns.iter().any(|&column| self.fractions[column] > 0)
    }

    /// How far from zero the column goes.
    pub fn peak(&self, column: usize) -> f32 {
        self.high[column].max(-self.low[column])
    }

    /// Whether `column` alone leaves the usual scale that holds all the other `columns`.
    pub fn stands_out(&self, column: usize, columns: &[usize]) -> bool {
        let others = self.range(&columns.iter().copied().filter(|&other| other != column).collect::<Vec<_>>());
        // Columns that never change show no scale, and -1 among 0s and 1s is as much a pixel as they are.
        let leaves = |usual: Scale| self.low[column] < -1.0 || self.high[column] > usual.high;
        others.low < others.high && others.usual_around().is_some_and(leaves)
    }

    pub fn stray_value(&self, column: usize) -> Cause {
        let value = if self.high[column] == self.peak(column) { self.high[column] } else { self.low[column] };
        Cause::StrayValue { place: self.peaks[column], column: column + 1, value }
    }
}
