//! All the mathematics of rbm-lab. Start at [`model::plain`], the whole idea on one screen.
//!
//! The crate is the product's engine, not a published interface: programs use the JavaScript API.

mod damage;
pub mod data;
pub mod error;
pub mod finding_z;
#[cfg(feature = "import")]
pub mod import;
pub mod inspect;
pub mod kernels;
pub mod learn;
pub mod limits;
pub mod measure;
pub mod model;
mod range;
pub mod run;
pub mod sample;
pub mod settings;
pub mod small_models;
pub mod store;
pub mod training_time;
pub mod try_it;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
pub mod watch;

pub use damage::Damage;
pub use error::{Error, Result};

/// Rises whenever a seed stops giving the same weights, bit for bit. Links and files carry it.
pub const ENGINE_VERSION: u32 = 2;
