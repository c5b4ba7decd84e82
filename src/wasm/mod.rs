//! The boundary with JavaScript. Arguments are checked and errors converted here, so that no panic crosses it.
//!
//! The crate builds three times, so that the module that trains (feature `engine`) stays a quick download. One other
//! has the readers for users' files (`import`), and the third all that the first screens do not need (`extras`).

pub mod convert;
#[cfg(feature = "import")]
pub mod import;

#[cfg(feature = "extras")]
pub mod annealer;
#[cfg(feature = "extras")]
pub mod evaluate;
#[cfg(feature = "extras")]
pub mod finding_z;
#[cfg(feature = "extras")]
pub mod inspector;
#[cfg(feature = "extras")]
pub mod magnets;
#[cfg(feature = "extras")]
pub mod outputs;
#[cfg(feature = "extras")]
pub mod player;
#[cfg(feature = "extras")]
pub mod small_models;

#[cfg(any(feature = "engine", feature = "extras"))]
pub mod measurement;
#[cfg(any(feature = "engine", feature = "extras"))]
pub mod settings;

#[cfg(feature = "engine")]
pub mod data;
#[cfg(feature = "engine")]
pub mod decoder;
#[cfg(feature = "engine")]
pub mod inspect;
#[cfg(feature = "engine")]
pub mod meter;
#[cfg(feature = "engine")]
pub mod parameters;
#[cfg(feature = "engine")]
pub mod run_file;
#[cfg(feature = "engine")]
pub mod snapshot;
#[cfg(feature = "engine")]
pub mod trainer;
#[cfg(feature = "engine")]
pub mod try_it;
#[cfg(feature = "engine")]
pub mod watch;
