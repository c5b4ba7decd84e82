//! What the user can say about their files. Flags, fields and the JavaScript API are all read here.

use super::conversion::{Conversion, RowLayout};
use super::error::{Cause, Result};
use super::scale::Scale;
use crate::data::Shape;
use crate::limits::MAX_VISIBLE;

/// Each overrides its own field of the conversion. Whatever is `None` is taken from `known`, or else proposed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Corrections {
    /// The conversion of the data that the model was trained on.
    pub known: Option<Conversion>,
    pub part: Option<String>,
    pub layout: RowLayout,
    /// `Some(None)` says that the rows are not pictures.
    pub shape: Option<Option<Shape>>,
    /// `none`, `first`, `last`, a name in the header, a column's number from 1, or a one-hot range such as `785-794`.
    pub label: Option<String>,
    /// The same, with commas between them.
    pub ignore: Option<String>,
    pub scale: Option<Scale>,
    pub test_scale: Option<Scale>,
    /// In the file's own units: a value from this up is on.
    pub threshold: Option<f32>,
    pub invert: Option<bool>,
    pub transpose: Option<bool>,
}

impl Corrections {
    pub fn from_texts<N: AsRef<str>, T: AsRef<str>>(texts: impl IntoIterator<Item = (N, T)>) -> Result<Self> {
        let mut given = Self::default();
        for (name, text) in texts {
            let (name, text) = (name.as_ref(), text.as_ref().trim());
            let bad = || Cause::BadCorrection { name: name.into(), value: text.into() };
            let switch = || text.parse().map(Some).map_err(|_| bad());
            match name {
                "part" => given.part = Some(text.into()),
                "shape" if text == "none" => given.shape = Some(None),
                "shape" => given.shape = Some(Some(read_shape(text).ok_or_else(bad)?)),
                "label" => given.label = Some(text.into()),
                "ignore" => given.ignore = Some(text.into()),
                "scale" => given.scale = Some(read_scale(text).ok_or_else(bad)?),
                "testScale" => given.test_scale = Some(read_scale(text).ok_or_else(bad)?),
                "threshold" => given.threshold = Some(read_number(text).ok_or_else(bad)?),
                "cut" if text == "none" => given.layout.cut = Some(0),
                "cut" => given.layout.cut = Some(text.parse().ok().filter(|&cut| cut > 0).ok_or_else(bad)?),
                "columns" => given.layout.columns = switch()?,
                "header" => given.layout.header = switch()?,
                "blanks" => given.layout.blanks = switch()?,
                "invert" => given.invert = switch()?,
                "transpose" => given.transpose = switch()?,
                _ => return Err(Cause::UnknownCorrection { name: name.into() }),
            }
        }
        Ok(given)
    }

    pub fn shape(&self) -> Option<Option<Shape>> {
        self.shape.or(self.known.as_ref().map(|known| known.shape))
    }
}

fn read_number(text: &str) -> Option<f32> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
}

fn read_scale(text: &str) -> Option<Scale> {
    let (low, high) = text.split_once("..")?;
    Some(Scale { low: read_number(low)?, high: read_number(high)? }).filter(|scale| scale.low < scale.high)
}

fn read_shape(text: &str) -> Option<Shape> {
    let (width, height) = text.split_once(['x', 'X', '×', '*'])?;
    let shape = Shape { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? };
    (1..=MAX_VISIBLE).contains(&shape.pixels()).then_some(shape)
}
