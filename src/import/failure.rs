use std::io;

use serde::Serialize;
use tsify::Tsify;

/// Why a file cannot be read to its end. Each `message` is a library's or the browser's own, in English.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum ReadFailure {
    #[error("the header is cut short")]
    HeaderCutShort,
    #[error("the header is not that of a plain array")]
    NotPlainArray,
    #[error("a variable in it is cut short or malformed")]
    BadVariable,
    #[error("it changed while it was being read")]
    ChangedWhileRead,
    #[error("{message}")]
    EndsEarly { message: String },
    #[error("{message}")]
    BadCompression { message: String },
    #[error("{message}")]
    BadArchive { message: String },
    #[error("{message}")]
    BadPicture { message: String },
    #[error("{message}")]
    BadArrayHeader { message: String },
    #[error("{message}")]
    ReadFailed { message: String },
}

impl From<io::Error> for ReadFailure {
    fn from(error: io::Error) -> Self {
        let message = first_line(&error);
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::EndsEarly { message },
            // Gzip and zip report a corrupt stream or a wrong checksum with these kinds.
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => Self::BadCompression { message },
            _ => Self::ReadFailed { message },
        }
    }
}

/// Libraries' messages may run over several lines.
pub fn first_line(error: &impl ToString) -> String {
    error.to_string().lines().next().unwrap_or_default().into()
}
