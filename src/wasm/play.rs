//! The boundary of `play`.
