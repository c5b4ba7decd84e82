//! The boundary of `landscape`.
