//! Files that users keep. Every version ever written must go on opening.

mod model_file;

pub use model_file::{read_model, write_model};
