//! The readers of users' files.
#![cfg(all(feature = "import", not(target_arch = "wasm32")))]

mod arrays;
mod examples;
mod failures;
mod folders;
mod limits;
mod pictures;
mod support;
mod tables;
