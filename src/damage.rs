use serde::Serialize;
use tsify::Tsify;

/// What is wrong with a file of data, a model or a run.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Damage {
    #[error("it does not start with an IDX header")]
    NotIdx,
    #[error("it does not start as a packed set does")]
    NotPacked,
    #[error("its length differs from what its header promises")]
    WrongLength,
    #[error("it has {pictures} pictures and {labels} labels")]
    LabelCount { pictures: u64, labels: u64 },
    #[error("its length is wrong, so it was probably cut short; save or copy it again")]
    CutShort,
    /// `message` is the safetensors library's own, in English.
    #[error("{message}")]
    UnreadableHeader { message: String },
    /// `message` is the safetensors library's own, in English.
    #[error("{message}")]
    BadLayout { message: String },
    #[error("it has no tensor called {tensor}")]
    MissingTensor { tensor: String },
    #[error("{tensor} is {found}, not {expected}")]
    WrongType { tensor: String, found: String, expected: &'static str },
    #[error("{tensor} must have {rank} dimensions")]
    WrongRank { tensor: String, rank: usize },
    #[error("{tensor} holds {value}")]
    BadNumber { tensor: String, value: String },
    /// Both shapes are [hidden, visible].
    #[error("{tensor} is [{}, {}], but the biases need [hidden, visible] = [{}, {}]", found[0], found[1], needed[0], needed[1])]
    BiasMismatch { tensor: String, found: [usize; 2], needed: [usize; 2] },
    #[error("the size of {tensor} does not fit the weights")]
    WrongSize { tensor: String },
    #[error("{key} is not a count")]
    NotACount { key: String },
    #[error("a change of settings has no update number")]
    UnnumberedChange,
}
