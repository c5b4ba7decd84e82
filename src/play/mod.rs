//! Things to do with a trained model.

mod drawing;
mod dreams;
mod rows;

pub use drawing::{DIGIT_SIDE, as_mnist_digit};
pub use dreams::Dreams;
pub use rows::{nearest_row, reconstruction};
