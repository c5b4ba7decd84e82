//! Settles the conversion for one part, and follows it from a row of the file to a row of bits.
//!
//! Each field is what the user has said, or else what the known conversion has, or else is proposed from the values.
//! Where two sensible proposals would give different bits, the result is a question.

use super::catalog::Part;
use super::conversion::{Conversion, RowLayout, TableColumn};
use super::corrections::Corrections;
use super::error::{Cause, Result};
use super::roles;
use super::scale::Scale;
use super::source::Facts;
use super::survey::Survey;
use crate::data::Shape;
use crate::kernels::BitMatrix;
use crate::limits::MAX_VISIBLE;

/// Less than one unit in this many is as good as blank.
pub const NEARLY_BLANK: usize = 200;

pub struct Converter {
    pub conversion: Conversion,
    /// The column of each visible unit, after any transposing.
    pub units: Vec<usize>,
    pub label: Vec<usize>,
}

impl Converter {
    pub fn new(part: &Part, layout: RowLayout, facts: &Facts, survey: &Survey, given: &Corrections) -> Result<Self> {
        let (known, names) = (given.known.as_ref(), &facts.names);
        let (mut units, label) = roles::of(survey, facts, given)?;
        let count = units.len();
        match (count, known.map(Conversion::units)) {
            (0, _) => return Err(Cause::OnlyLabels),
            (_, Some(expected)) if count != expected => return Err(Cause::OtherWidth { found: count, expected }),
            (1..=MAX_VISIBLE, _) => {}
            _ => return Err(Cause::TooManyUnits { found: count as u64, limit: MAX_VISIBLE }),
        }
        let (scale, threshold) = scale_and_threshold(facts, survey, &units, given)?;

        let side = count.isqrt();
        let square = (side > 2 && side * side == count).then_some(Shape { width: side, height: side });
        let shape = given.shape().unwrap_or(facts.shape.or(square));
        let lies_on_side = |shape: Shape| given.shape.is_none() && facts.shape == Some(shape.transposed());
        let is_misfit = |shape: &Shape| shape.pixels() != count || shape.width != shape.height && lies_on_side(*shape);
        if let Some(Shape { width, height }) = shape.filter(is_misfit) {
            return Err(Cause::ShapeMismatch { width, height, units: count });
        }

        let mut is_ignored = vec![true; facts.columns];
        units.iter().chain(&label).for_each(|&column| is_ignored[column] = false);
        let name = |at: usize| names.get(at).filter(|name| !name.is_empty()).cloned();
        let column = |at: usize| TableColumn { number: at + 1, name: name(at) };
        let conversion = Conversion {
            format: part.format,
            part: part.own_name.clone(),
            layout: RowLayout { header: layout.header.or(known.and_then(|known| known.layout.header)), ..layout },
            width: facts.columns,
            label: label.iter().copied().map(column).collect(),
            ignored: (0..facts.columns).filter(|&at| is_ignored[at]).map(column).collect(),
            unit_names: units.iter().filter_map(|&at| names.get(at).cloned()).collect(),
            classes: known.map(|known| known.classes.clone()).unwrap_or_default(),
            ground: facts.ground,
            scale,
            test_scale: given.test_scale.or(known.and_then(|known| known.test_scale)),
            threshold,
            invert: given.invert.unwrap_or(known.is_some_and(|known| known.invert)),
            shape,
            transpose: given.transpose.unwrap_or(known.is_some_and(|known| known.transpose)),
        };
        if conversion.transpose {
            let Shape { width, height } = shape.ok_or(Cause::NoShapeToTranspose)?;
            units = (0..count).map(|unit| units[unit % height * width + unit / height]).collect();
        }
        Ok(Self { conversion, units, label })
    }

    pub fn write_bits(&self, values: &[f32], words: &mut [u32]) {
        let Conversion { threshold, invert, .. } = self.conversion;
        let bit = |column: usize| u32::from((values[column] >= threshold) != invert);
        for (word, columns) in words.iter_mut().zip(self.units.chunks(BitMatrix::UNITS_PER_WORD)) {
            *word = columns.iter().rfold(0, |word, &column| word << 1 | bit(column));
        }
    }

    pub fn levels(&self, values: &[f32]) -> impl Iterator<Item = u8> {
        let (scale, flip) = (self.conversion.scale, if self.conversion.invert { u8::MAX } else { 0 });
        self.units.iter().map(move |&column| scale.level(values[column]) ^ flip)
    }
}

fn scale_and_threshold(facts: &Facts, survey: &Survey, units: &[usize], given: &Corrections) -> Result<(Scale, f32)> {
    let range = survey.range(units);
    let stated = given.scale.or(facts.ground.map(|_| Scale::BYTES));
    let fits = |known: &&Conversion| known.scale.fits(known.threshold, range, survey.has_fractions(units));
    let settled = stated.or(given.known.as_ref().filter(fits).map(|known| known.scale));
    let scale = settled.unwrap_or(Scale::of(range));
    let threshold = match (given.threshold, &given.known) {
        (Some(threshold), _) => threshold,
        (None, Some(known)) if settled.is_some() => known.scale.carry(known.threshold, scale),
        (None, Some(known)) => return Err(Cause::WhichScale { found: scale, known: known.scale, is_held_out: false }),
        (None, None) if given.scale.is_some() => scale.half(),
        (None, None) => check_half(facts, survey, units, scale).map(|()| scale.half())?,
    };
    Ok((scale, threshold))
}

/// Asks where the middle of the scale is a doubtful place to split the values.
fn check_half(facts: &Facts, survey: &Survey, units: &[usize], scale: Scale) -> Result<()> {
    if units.len() == 1 && !scale.is_usual() {
        return Err(Cause::OnlyLabels);
    }
    if scale == Scale::SPINS && !survey.has_fractions(units) && units.iter().any(|&unit| survey.zeros[unit] > 0) {
        return Err(Cause::WhichZero);
    }
    let count = |row: &[f32], test: &dyn Fn(f32) -> bool| units.iter().filter(|&&unit| test(row[unit])).count();
    let on = survey.sample.iter().map(|row| count(row, &|value| value >= scale.half()));
    let inked = survey.sample.iter().map(|row| count(row, &|value| value > scale.low));
    if facts.shape.is_some() {
        let faint = on.zip(inked).filter(|(on, inked)| on < inked && NEARLY_BLANK * on < units.len()).count();
        return if 2 * faint > survey.sample.len() { Err(Cause::Faint { threshold: scale.half() }) } else { Ok(()) };
    }
    // A few large values stretch the scale, and so turn nearly everything else off.
    let is_flattened = scale.high > 1.0 && inked.sum::<usize>() > 100 * on.sum::<usize>().max(1);
    match units.iter().max_by_key(|&&unit| survey.peak(unit).abs().to_bits()) {
        Some(&widest) if is_flattened || survey.stands_out(widest, units) => Err(survey.stray_value(widest)),
        _ => Ok(()),
    }
}
