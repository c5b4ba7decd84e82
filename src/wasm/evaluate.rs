//! The boundary of `evaluate`.
