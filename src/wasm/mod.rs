//! The boundary with JavaScript. Arguments are checked and errors converted here, so that no panic crosses it.
//!
//! The crate builds three times. The readers for users' files (feature `import`) and the Small models screen
//! (feature `landscape`) each get a module of their own, so that the one that trains (`engine`) stays a quick download.

pub mod convert;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "landscape")]
pub mod landscape;
#[cfg(any(feature = "engine", feature = "landscape"))]
pub mod settings;

#[cfg(feature = "engine")]
pub mod data;
#[cfg(feature = "engine")]
pub mod evaluate;
#[cfg(feature = "engine")]
pub mod inspect;
#[cfg(feature = "engine")]
pub mod meter;
#[cfg(feature = "engine")]
pub mod parameters;
#[cfg(feature = "engine")]
pub mod play;
#[cfg(feature = "engine")]
pub mod run_file;
#[cfg(feature = "engine")]
pub mod snapshot;
#[cfg(feature = "engine")]
pub mod trainer;
#[cfg(feature = "engine")]
pub mod watch;
