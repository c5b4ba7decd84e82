//! Why files cannot be read, or cannot be read without an answer from the user.

use std::io;

use serde::Serialize;
use tsify::Tsify;
use zip::result::ZipError;

use super::failure::{ReadFailure, first_line};
use super::scale::Scale;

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
    #[error("files of this kind ({format}) cannot be read; {advice}")]
    ForeignFormat { format: String, advice: Advice },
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
    #[error("the variable is not plain real numbers; make it a matrix with double() or cell2mat()")]
    MatlabType,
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
    #[error("{place}, column {column}: {}", if text.is_empty() { "the value is missing; if an empty cell means 0, set blanks".into() }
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
    #[error("there is no column {label:?}")]
    NoSuchColumn { label: String },
    #[error("it lacks the training data's column {name:?}; name the columns alike, or remove the header")]
    MissingColumn { name: String },
    #[error("its rows have {found} values, and the training data gave {expected} visible units")]
    OtherWidth { found: usize, expected: usize },
    #[error("the model's record of how its data was read is damaged")]
    BadConversion,
    #[error("it has no labels, unlike the training part")]
    LacksLabels,
    #[error("a shape of {width}x{height} does not fit rows of {units} values")]
    ShapeMismatch { width: usize, height: usize, units: usize },
    #[error("rows that are not pictures cannot be transposed; give their shape too")]
    NoShapeToTranspose,
    #[error("which part holds the data? Set part to one of: {}", parts.join(", "))]
    WhichPart { parts: Vec<String> },
    #[error("is the first or the last of its {columns} columns a label? Set label to first, last or none")]
    WhichLabel { columns: usize },
    #[error("does line {line} name the columns? Set header to true, or to false if it is a row of data")]
    WhichHeader { line: usize },
    #[error("are the examples in columns? Set columns to false for {first} examples, or to true for {last}")]
    WhichWayRound { first: u64, last: u64 },
    #[error("is each block of {height} lines one example? If so, set cut to {} and shape to {width}x{height}; if each line is one, set cut to {width}", width * height)]
    WhichBlocks { width: usize, height: usize },
    #[error("its values are -1, 0 and 1. Is 0 off or on? Set threshold to 0.5 for off, or to 0 for on")]
    WhichZero,
    #[error("its values seem to run from {0} to {1}, and the training data's run from {2} to {3}. Set {4} to {0}..{1} if this scale is its own, or else to {2}..{3}",
        found.low, found.high, known.low, known.high, if *is_held_out { "test-scale" } else { "scale" })]
    #[serde(rename_all = "camelCase")]
    WhichScale { found: Scale, known: Scale, is_held_out: bool },
    #[error("most pictures would be nearly blank, as their ink is fainter than {threshold}; set a lower threshold")]
    Faint { threshold: f32 },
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
    #[error("the model has {visible} visible and {hidden} hidden units, and the limits are 4096 and 2048")]
    HugeModel { visible: usize, hidden: usize },
    #[error("which arrays are the model? Set reading to {}", readings.iter().map(ModelReading::to_string).collect::<Vec<_>>().join("; or "))]
    WhichReading { readings: Vec<ModelReading> },
}

const OTHER_LAYOUTS: &str =
    "if each column is an example, set columns, and if a line holds many, set cut to the length of one";

/// One way to take three arrays, given by name, as a model.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[error("{number} for {visible_bias} as the biases of {visible} visible units, {hidden_bias} of {hidden} hidden ones, and a row of {weights} for each {} unit{}",
    if *rows_are_hidden { "hidden" } else { "visible" }, if *are_spins { ", with units of -1 and 1" } else { "" })]
pub struct ModelReading {
    /// From 1. It depends on the file alone, so it means the same with any data.
    pub number: usize,
    pub weights: String,
    pub visible_bias: String,
    pub hidden_bias: String,
    pub visible: usize,
    pub hidden: usize,
    pub rows_are_hidden: bool,
    pub are_spins: bool,
}

/// What to do with a file of a format that is not read.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Advice {
    #[error("unpack it first")]
    Unpack,
    #[error("save it as CSV")]
    Table,
    #[error("save it as PNG or JPEG")]
    Picture,
    #[error("load it in Python, and save its arrays with numpy.savez")]
    Python,
    #[error("load it, and save it again with save -v7")]
    Matlab,
    #[error("open it as a model")]
    Model,
    #[error("write 1 for ink and 0 for the ground")]
    Digits,
}

/// What the correction of that name takes, in words.
fn accepted(name: &str) -> &'static str {
    match name {
        "shape" => "WIDTHxHEIGHT with at most 4096 pixels, such as 28x28, or none",
        "threshold" => "a number",
        "cut" => "the number of values in a row, from 1 up, or none",
        "scale" | "testScale" => "LOW..HIGH, such as 0..255",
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
    pub fn foreign(format: &str, advice: Advice) -> Self {
        Self::ForeignFormat { format: format.into(), advice }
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
        error.downcast().unwrap_or_else(|error| ReadFailure::from(error).into())
    }
}

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::foreign("locked zip", Advice::Unpack),
            ZipError::UnsupportedArchive(_) => Self::foreign("a rare variety of zip", Advice::Unpack),
            ZipError::Io(error) => error.into(),
            _ => ReadFailure::BadArchive { message: first_line(&error) }.into(),
        }
    }
}
