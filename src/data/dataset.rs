use std::sync::Arc;

use rand::Rng;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wide::u8x32;

use crate::kernels::{BitMatrix, Random, Stream, Vector};
use crate::model::Encoder;
use crate::settings::{Binarize, Limit, Settings};
use crate::{Error, Result};

/// How a row is drawn as a picture, line by line from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn pixels(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// What every measurement uses. With sampled pixels this is one fixed draw, the same for every seed.
    pub bits: BitMatrix,
    /// Levels from 0 to 255, row after row. While they are here, training draws its pixels from them.
    pub grey: Option<Vec<u8>>,
    /// A class number for each row.
    pub labels: Option<Vec<u8>>,
    /// What each class is called, by its number. Empty where the labels are those numbers themselves.
    pub label_names: Vec<String>,
    /// `None` for rows that are not pictures.
    pub shape: Option<Shape>,
    /// Where the rows come from, if they are another set's rows encoded.
    pub source: Option<Arc<EncodingSource>>,
}

#[derive(Debug, PartialEq)]
pub struct EncodingSource {
    pub(super) rows: Dataset,
    pub(super) encoder: Encoder,
    /// The label unit that each row turns on. Empty without label units.
    pub(super) label_units: Vec<u8>,
}

impl EncodingSource {
    /// `numbers` says which of the rows the `pixels` are.
    pub(super) fn encode(
        &self,
        pixels: &BitMatrix,
        numbers: impl Iterator<Item = usize>,
        random: &mut Random,
    ) -> BitMatrix {
        let mut visible = self.encoder.sample_up(pixels, random);
        let first_label = visible.columns() - self.encoder.classes.len();
        for (row, &unit) in (0..pixels.rows()).zip(numbers.map_while(|number| self.label_units.get(number))) {
            visible.set(row, first_label + usize::from(unit), true);
        }
        visible
    }
}

impl Dataset {
    pub fn from_bits(bits: BitMatrix, shape: Option<Shape>) -> Self {
        Self { bits, grey: None, labels: None, label_names: Vec::new(), shape, source: None }
    }

    /// Thresholds the levels at half of full scale, and keeps them in case sampled pixels are chosen.
    pub fn from_grey(grey: Vec<u8>, columns: usize, shape: Option<Shape>) -> Self {
        let bits = BitMatrix::from_fn(grey.len() / columns, columns, |row, column| grey[row * columns + column] >= 128);
        Self { grey: Some(grey), ..Self::from_bits(bits, shape) }
    }

    pub fn rows(&self) -> usize {
        self.bits.rows()
    }

    pub fn columns(&self) -> usize {
        self.bits.columns()
    }

    /// The set that `settings` asks for: its binarization, then its digits, then its size.
    pub fn for_training(self, settings: &Settings) -> Result<Self> {
        self.binarized(settings.binarize).choose(&settings.digits, settings.rows)
    }

    /// As [`Self::for_training`], but a small training set does not shrink the held-out set.
    pub fn for_holding_out(self, settings: &Settings) -> Result<Self> {
        self.binarized(settings.binarize).choose(&settings.digits, Limit::All)
    }

    /// The rows as training sees them: sampled pixels, and codes, are drawn anew each time.
    pub fn draw(&self, rows: &[u32], random: &mut Random) -> BitMatrix {
        let numbers = rows.iter().map(|&row| row as usize);
        match (&self.source, &self.grey) {
            (Some(source), _) => source.encode(&source.rows.draw(rows, random), numbers, random),
            (None, Some(grey)) => sample_pixels(grey, self.columns(), numbers, random),
            (None, None) => self.bits.gather(numbers),
        }
    }

    pub fn pixel_means(&self) -> Vector {
        self.bits.column_means()
    }

    fn binarized(mut self, binarize: Binarize) -> Self {
        match (&self.grey, binarize) {
            (Some(grey), Binarize::Sample) => {
                let random = &mut Random::new(0, Stream::FixedPixels, 0);
                self.bits = sample_pixels(grey, self.columns(), 0..self.rows(), random);
            }
            // Sampling levels that are all 0 or 1 gives the same bits back.
            _ => self.grey = None,
        }
        self
    }

    fn choose(self, digits: &str, limit: Limit) -> Result<Self> {
        let mut kept: Vec<usize> = (0..self.rows()).collect();
        if digits != "all" {
            let labels = self.labels.as_ref().ok_or(Error::NoLabels)?;
            kept.retain(|&row| digits.bytes().any(|digit| digit - b'0' == labels[row]));
        }
        kept.truncate(limit.of(kept.len()));
        self.keep(kept)
    }

    /// Only the rows of these numbers, which must rise.
    pub fn keep(self, kept: Vec<usize>) -> Result<Self> {
        if kept.is_empty() {
            return Err(Error::NoRows);
        }
        if kept.len() == self.rows() {
            return Ok(self);
        }
        let keep = |bytes: &Vec<u8>, width: usize| {
            kept.iter().flat_map(|row| &bytes[row * width..][..width]).copied().collect()
        };
        Ok(Self {
            bits: self.bits.gather(kept.iter().copied()),
            grey: self.grey.as_ref().map(|grey| keep(grey, self.columns())),
            labels: self.labels.as_ref().map(|labels| keep(labels, 1)),
            ..self
        })
    }
}

/// Turns each pixel on with probability level / 255.
fn sample_pixels(
    grey: &[u8],
    columns: usize,
    rows: impl ExactSizeIterator<Item = usize>,
    random: &mut Random,
) -> BitMatrix {
    let mut bits = BitMatrix::zeros(rows.len(), columns);
    for (target, row) in rows.enumerate() {
        for (word, levels) in bits.row_mut(target).iter_mut().zip(grey[row * columns..][..columns].chunks(32)) {
            // Most of a digit is blank, and a blank needs no random number.
            let mut inked = inked_pixels(levels);
            while inked != 0 {
                let bit = inked.trailing_zeros();
                let from_0_to_254 = (u64::from(random.scalar.next_u32()) * 255) >> 32;
                *word |= u32::from(from_0_to_254 < u64::from(levels[bit as usize])) << bit;
                inked &= inked - 1;
            }
        }
    }
    bits
}

/// A bit for each of up to 32 levels that is not zero.
fn inked_pixels(levels: &[u8]) -> u32 {
    match levels.try_into() {
        Ok(all) => !u8x32::new(all).simd_eq(u8x32::ZERO).to_bitmask(),
        Err(_) => levels.iter().rev().fold(0, |inked, &level| inked << 1 | u32::from(level > 0)),
    }
}
