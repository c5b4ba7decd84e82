//! The boundary of `inspect`.
