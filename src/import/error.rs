//! Why files cannot be read, or cannot be read without an answer from the user.

use std::io;

use serde::Serialize;
use tsify::Tsify;
use zip::result::ZipError;

use super::failure::ReadFailure;
use crate::limits::{MAX_HIDDEN, MAX_VISIBLE};

pub type Result<T, E = Cause> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize)]
#[error("{}{cause}", file.as_ref().map_or(String::new(), |file| format!("{file}: ")))]
pub struct Refusal {
    pub file: Option<String>,
    #[serde(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[tsify(rename = "ImportCause")]
pub enum Cause {
    #[error("the file is empty")]
    EmptyFile,
    #[error("this is a web page, not data; the download probably failed")]
    WebPage,
    #[error("files of this kind ({format}) cannot be read; save it as CSV, .npy, .npz, .mat (with -v7), PNG or JPEG")]
    ForeignFormat { format: String },
    #[error("this is not IDX, .npy, .npz, .mat, PNG, JPEG, BMP or a table in UTF-8 or UTF-16 text")]
    UnknownFormat,
    #[error("no table, array or picture was found among the files")]
    NoData,
    #[error("it has no rows of numbers")]
    NoNumbers,
    #[error(
        "it holds only labels, one value per row; give the file of pictures, or both together; or, if it is one long list, set cut to the length of a row"
    )]
    OnlyLabels,
    /// `reason` is `detail` in English.
    #[error("the file cannot be read to its end; it is damaged or truncated ({reason})")]
    Unreadable { reason: String, detail: ReadFailure },
    #[error("the file is truncated: its header promises {promised} rows, and it holds {found}")]
    Truncated { promised: usize, found: usize },
    #[error("the file goes on after the {promised} rows that its header promises")]
    TrailingBytes { promised: usize },
    #[error("the array holds {dtype}, not plain numbers; save it with astype(\"float32\")")]
    ArrayType { dtype: String },
    #[error("an array of shape {shape} is neither rows nor pictures")]
    ArrayShape { shape: String },
    #[error("it claims {found} rows, and the limit is {limit}")]
    TooManyRows { found: u64, limit: usize },
    #[error("line {line} is past the limit of {limit} rows")]
    TooManyLines { line: usize, limit: usize },
    #[error("its rows have {found} values, and the limit is {limit} visible units; {OTHER_LAYOUTS}")]
    TooManyUnits { found: u64, limit: usize },
    #[error("the data is larger than the limit of 1 GiB after unzipping")]
    TooManyBytes,
    #[error("the picture is {width} × {height} pixels, and the limit is {limit} megapixels")]
    HugePicture { width: usize, height: usize, limit: usize },
    #[error(
        "line {line} is too long for a row of at most {limit} visible units, or a quote in it is never closed; {OTHER_LAYOUTS}"
    )]
    LongLine { line: usize, limit: usize },
    #[error("line {line} is too {}: it has {found} values, and other rows have {expected}",
        if found < expected { "short" } else { "long" })]
    RaggedRow { line: usize, found: usize, expected: usize },
    #[error("line {line} is a summary (\"{text}\"), not a row of data; delete it")]
    SummaryRow { line: usize, text: String },
    #[error("{place}, column {column}: {}", if text.is_empty() { "the value is missing".into() }
        else { format!("{text:?} is not a number") })]
    NotANumber { place: Place, column: usize, text: String },
    #[error(
        "{place}, column {column}: {text:?} is two numbers in one cell; use one separator throughout, or set label to {column} if that is one label"
    )]
    JoinedCells { place: Place, column: usize, text: String },
    #[error("its {values} values cannot be cut into rows of {cut}")]
    CutMismatch { values: u64, cut: usize },
    #[error("it has {labels} labels for {rows} rows")]
    LabelCount { labels: usize, rows: usize },
    #[error("{name} must be {}, not {value:?}", accepted(name))]
    BadCorrection { name: String, value: String },
    #[error("there is no correction called {name:?}")]
    UnknownCorrection { name: String },
    #[error("there is no column {label:?} to take labels from")]
    NoSuchColumn { label: String },
    #[error("a shape of {width}x{height} does not fit rows of {units} values")]
    ShapeMismatch { width: usize, height: usize, units: usize },
    #[error("rows that are not pictures cannot be transposed; give their shape too")]
    NoShapeToTranspose,
    #[error("which part holds the data? Set part to one of: {}", parts.join(", "))]
    WhichPart { parts: Vec<String> },
    #[error("is the first or the last of its {columns} columns a label? Set label to first, last or none")]
    WhichLabel { columns: usize },
    #[error(
        "the picture is {width} × {height} pixels, and the limit is {limit} visible units; \
         to scale the pictures down, set a shape such as 28x28"
    )]
    WhichSmallerSize { width: usize, height: usize, limit: usize },
    #[error(
        "the picture is {width} × {height} pixels, unlike those before it; \
         to scale them all alike, set a shape such as 28x28"
    )]
    WhichCommonSize { width: usize, height: usize },
    #[error(
        "{place}, column {column}: {value} is far from the other values. Correct it, \
         or set label to {column} if the column holds labels, or set a threshold"
    )]
    StrayValue { place: Place, column: usize, value: f32 },
    #[error("it holds no model: that is a matrix of weights, and a list of biases for each of its two axes")]
    NoModel,
    #[error(
        "the model has {visible} visible and {hidden} hidden units, and the limits are {MAX_VISIBLE} and {MAX_HIDDEN}"
    )]
    HugeModel { visible: usize, hidden: usize },
    #[error("which arrays are the model? Set reading to {}", numbered(readings))]
    WhichReading { readings: Vec<ModelReading> },
}

const OTHER_LAYOUTS: &str =
    "if each column is an example, set columns, and if a line holds many, set cut to the length of one";

/// One way to take three arrays, given by name, as a model.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[error("{visible_bias} as the biases of {visible} visible units, {hidden_bias} of {hidden} hidden ones, and a row of {weights} for each {} unit", if *rows_are_hidden { "hidden" } else { "visible" })]
pub struct ModelReading {
    pub weights: String,
    pub visible_bias: String,
    pub hidden_bias: String,
    pub visible: usize,
    pub hidden: usize,
    pub rows_are_hidden: bool,
}

fn numbered(readings: &[ModelReading]) -> String {
    readings
        .iter()
        .zip(1..)
        .map(|(reading, number)| format!("{number} for {reading}"))
        .collect::<Vec<_>>()
        .join("; or ")
}

/// What the correction of that name takes, in words.
fn accepted(name: &str) -> &'static str {
    match name {
        "shape" => "WIDTHxHEIGHT with at most 4096 pixels, such as 28x28, or none",
        "threshold" => "a number",
        "cut" => "the number of values in a row, from 1 up",
        _ => "true or false",
    }
}

/// Where a row is: on a line of text, or in an array. Both count from 1.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "unit", content = "number", rename_all = "kebab-case")]
pub enum Place {
    #[error("line {0}")]
    Line(usize),
    #[error("row {0}")]
    Row(usize),
}

impl Cause {
    pub fn foreign(format: &str) -> Self {
        Self::ForeignFormat { format: format.into() }
    }

    pub fn in_file(self, name: &str) -> Refusal {
        Refusal { file: Some(name.into()), cause: self }
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self { file: None, cause }
    }
}

impl From<ReadFailure> for Cause {
    fn from(detail: ReadFailure) -> Self {
        Self::Unreadable { reason: detail.to_string(), detail }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| ReadFailure::of_stream(error).into())
    }
}

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::foreign("zip with a password"),
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                Self::foreign("zip with another compression than deflate")
            }
            _ => ReadFailure::of_archive(error).into(),
        }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Cause::from(error).into()
    }
}
