//! The pipeline, driven through its command line on scratch git repositories.
//!
//! Most run on the stand-in compiler of `../stand-in`. Those of `real_compiler` are slow: `cargo xtask test --slow`.

mod bootstrap;
mod conformance;
mod dist;
mod faults;
mod gate;
mod ledger;
mod pins;
mod real_compiler;
mod repository;
mod rules;
