//! The boundary with JavaScript. Arguments are checked and errors converted here, so that no panic crosses it.
//!
//! The crate builds twice. The readers for users' files are large and seldom needed, so they get a module of
//! their own (feature `import`), and the module that trains (feature `engine`) stays a quick download.

pub mod convert;
#[cfg(feature = "import")]
pub mod import;

#[cfg(feature = "engine")]
pub mod data;
#[cfg(feature = "engine")]
pub mod evaluate;
#[cfg(feature = "engine")]
pub mod inspect;
#[cfg(feature = "engine")]
pub mod landscape;
#[cfg(feature = "engine")]
pub mod meter;
#[cfg(feature = "engine")]
pub mod parameters;
#[cfg(feature = "engine")]
pub mod play;
#[cfg(feature = "engine")]
pub mod run_file;
#[cfg(feature = "engine")]
pub mod settings;
#[cfg(feature = "engine")]
pub mod snapshot;
#[cfg(feature = "engine")]
pub mod trainer;
