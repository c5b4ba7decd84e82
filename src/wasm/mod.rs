//! The boundary with JavaScript. Arguments are checked and errors converted here, so that no panic crosses it.

pub mod convert;
pub mod data;
pub mod meter;
pub mod settings;
pub mod snapshot;
pub mod trainer;
