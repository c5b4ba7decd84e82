//! The boundary of `run_file`.
