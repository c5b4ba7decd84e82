//! Things to do with a trained model.

mod drawing;
mod dreams;
mod imagining;
mod rows;

pub use drawing::{DIGIT_SIDE, as_mnist_digit, path_as_mnist_digit};
pub use dreams::Dreams;
pub use imagining::imagine;
pub use rows::{Look, nearest_row, reconstruction};
