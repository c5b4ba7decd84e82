//! How a row of the file becomes a row of bits.

use std::ops::Range;

use super::corrections::{Corrections, LabelChoice};
use super::error::{Cause, Result};
use super::roles::Roles;
use super::scale::{Scale, check_for_strays};
use super::source::Source;
use super::survey::Survey;
use crate::data::Shape;
use crate::kernels::BitMatrix;
use crate::limits::MAX_VISIBLE;

pub struct Plan {
    /// The column of each visible unit.
    pub units: Vec<usize>,
    pub label: Option<Range<usize>>,
    pub is_label_guessed: bool,
    pub shape: Option<Shape>,
    pub scale: Scale,
    pub threshold: f32,
    invert: bool,
}

impl Plan {
    pub fn new(source: &Source, survey: &Survey, corrections: &Corrections) -> Result<Self> {
        let Roles { mut units, label, is_label_guessed } = match source.shape() {
            Some(_) => all_pixels(survey, corrections)?,
            None => Roles::of(survey, source.names(), corrections)?,
        };
        let count = units.len();
        match count {
            0 => return Err(Cause::OnlyLabels),
            1..=MAX_VISIBLE => {}
            _ => return Err(Cause::TooManyUnits { found: count as u64, limit: MAX_VISIBLE }),
        }
        let range = survey.range(units.iter().copied());
        let scale = if let Source::Album(_) = source { Scale::BYTES } else { Scale::of(range) };
        if count == 1 && !scale.is_usual() && corrections.threshold.is_none() {
            return Err(Cause::OnlyLabels);
        }
        if source.shape().is_none() && corrections.threshold.is_none() {
            check_for_strays(survey, &units, scale)?;
        }

        let side = count.isqrt();
        let square = (side > 2 && side * side == count).then_some(Shape { width: side, height: side });
        let mut shape = corrections.shape.unwrap_or(source.shape().or(square));
        if let Some(Shape { width, height }) = shape.filter(|shape| shape.pixels() != count) {
            return Err(Cause::ShapeMismatch { width, height, units: count });
        }
        if corrections.transpose {
            let stored @ Shape { width, height } = shape.ok_or(Cause::NoShapeToTranspose)?;
            units = (0..count).map(|unit| units[unit % height * width + unit / height]).collect();
            shape = Some(stored.transposed());
        }
        let threshold = corrections.threshold.unwrap_or(scale.half());
        Ok(Self { units, label, is_label_guessed, shape, scale, threshold, invert: corrections.invert })
    }

    #[inline(always)]
    pub fn is_on(&self, value: f32) -> bool {
        (value >= self.threshold) != self.invert
    }

    pub fn write_bits(&self, values: &[f32], words: &mut [u32]) {
        for (word, columns) in words.iter_mut().zip(self.units.chunks(BitMatrix::UNITS_PER_WORD)) {
            *word = columns.iter().rfold(0, |word, &column| word << 1 | u32::from(self.is_on(values[column])));
        }
    }

    pub fn levels(&self, values: &[f32]) -> impl Iterator<Item = u8> {
        let flip = if self.invert { u8::MAX } else { 0 };
        self.units.iter().map(move |&column| self.scale.level(values[column]) ^ flip)
    }
}

fn all_pixels(survey: &Survey, corrections: &Corrections) -> Result<Roles> {
    if let Some((column, words)) = survey.words.iter().enumerate().find_map(|(at, words)| Some((at, words.as_ref()?))) {
        let (place, text) = words.first.clone();
        return Err(Cause::NotANumber { place, column: column + 1, text });
    }
    let label = match &corrections.label {
        None | Some(LabelChoice::None) => {
            return Ok(Roles { units: (0..survey.low.len()).collect(), label: None, is_label_guessed: false });
        }
        Some(LabelChoice::First) => "first",
        Some(LabelChoice::Last) => "last",
        Some(LabelChoice::Column(label)) => label,
    };
    Err(Cause::NoSuchColumn { label: label.into() })
}
