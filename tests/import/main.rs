//! The readers of users' files.
#![cfg(all(feature = "import", not(target_arch = "wasm32")))]

mod arrays;
mod conversions;
mod doubts;
mod examples;
mod failures;
mod folders;
mod limits;
mod meaning;
mod models;
mod pictures;
mod support;
mod tables;
