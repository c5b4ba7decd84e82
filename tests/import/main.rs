//! The readers of users' files.
#![cfg(all(feature = "import", not(target_arch = "wasm32")))]

mod arrays;
mod doubts;
mod examples;
mod failures;
mod folders;
mod limits;
mod models;
mod pictures;
mod support;
mod tables;
