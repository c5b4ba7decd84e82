//! Files that users keep. Every version ever written must go on opening.

mod model_file;
mod run_file;
mod schedule;
mod tensors;

pub use model_file::{VERSION_KEY, read_model, read_net, write_layers, write_model, write_net};
pub use run_file::{CarriedData, RunFile, carried_data, read_run, with_data, write_run};
pub use tensors::{Metadata, Tensor, write as write_tensors};
