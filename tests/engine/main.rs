//! The engine's tests. They are one program, because each program is compiled and run by itself, which is slow.
#![cfg(not(target_arch = "wasm32"))]

mod common;
#[path = "../fingerprint/mod.rs"]
mod fingerprint;

mod boltzmann_machine;
mod damage;
mod data_sets;
mod derivations;
mod determinism;
mod evaluation;
mod exact;
mod health;
mod identities;
mod inspect;
mod int16;
mod kernels;
mod kl_estimator;
mod labels;
mod learning;
mod log_z;
mod magnets;
mod method_table;
mod methods;
mod modules;
mod rewinding;
mod saved_runs;
mod small_models;
mod try_it;
mod verdicts;
mod watch;
mod without_z;
