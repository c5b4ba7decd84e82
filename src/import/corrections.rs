//! What the user can say about their files. Flags, fields and the JavaScript API are all read here.

use super::error::{Cause, Result};
use crate::data::Shape;
use crate::limits::MAX_VISIBLE;

#[derive(Debug, Clone, PartialEq)]
pub enum LabelChoice {
    None,
    First,
    Last,
    /// A name in the header, or a column's number from 1, or a one-hot range such as `785-794`.
    Column(String),
}

/// How the values make examples, where each row is not one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Layout {
    /// The values are one long list, to be cut into rows of this length.
    pub cut: Option<usize>,
    /// The last axis counts the examples.
    pub columns: bool,
}

/// Whatever is `None` is worked out from the files.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Corrections {
    pub part: Option<String>,
    pub layout: Layout,
    /// `Some(None)` says that the rows are not pictures.
    pub shape: Option<Option<Shape>>,
    pub label: Option<LabelChoice>,
    /// In the file's own units: a value from this up is on.
    pub threshold: Option<f32>,
    pub invert: bool,
    pub transpose: bool,
}

impl Corrections {
    pub fn from_texts<N: AsRef<str>, T: AsRef<str>>(texts: impl IntoIterator<Item = (N, T)>) -> Result<Self> {
        let mut corrections = Self::default();
        for (name, text) in texts {
            let (name, text) = (name.as_ref(), text.as_ref().trim());
            let bad = || Cause::BadCorrection { name: name.into(), value: text.into() };
            match name {
                "part" => corrections.part = Some(text.into()),
                "shape" if text == "none" => corrections.shape = Some(None),
                "shape" => corrections.shape = Some(Some(read_shape(text).ok_or_else(bad)?)),
                "label" => corrections.label = Some(read_label(text)),
                "threshold" => {
                    let number = text.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite());
                    corrections.threshold = Some(number.ok_or_else(bad)?);
                }
                "cut" => corrections.layout.cut = Some(text.parse().ok().filter(|&cut| cut > 0).ok_or_else(bad)?),
                "columns" => corrections.layout.columns = text.parse().map_err(|_| bad())?,
                "invert" => corrections.invert = text.parse().map_err(|_| bad())?,
                "transpose" => corrections.transpose = text.parse().map_err(|_| bad())?,
                _ => return Err(Cause::UnknownCorrection { name: name.into() }),
            }
        }
        Ok(corrections)
    }
}

fn read_shape(text: &str) -> Option<Shape> {
    let (width, height) = text.split_once(['x', 'X', '×', '*'])?;
    let shape = Shape { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? };
    (1..=MAX_VISIBLE).contains(&shape.pixels()).then_some(shape)
}

fn read_label(text: &str) -> LabelChoice {
    match text {
        "none" => LabelChoice::None,
        "first" => LabelChoice::First,
        "last" => LabelChoice::Last,
        _ => LabelChoice::Column(text.into()),
    }
}
