//! What Pascal and Rust programs both need from the machine, written once. There is no libc.
//!
//! Every Pascal build loads this crate, so it uses no `fmt`, iterator chains or macros. Pascal and the compiler reach
//! it through the `kernel_` functions. rustc checks it, with stubs for the intrinsics, and never links it.
#![no_std]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "nearly every line here handles raw memory")]

pub mod block;
pub mod elements;
pub mod files;
pub mod float_control;
pub mod heap;
pub mod lock;
pub mod maths;
pub mod number;
pub mod process;
#[cfg(not(pinion))]
pub mod stubs;
pub mod system;
pub mod thread;
pub mod unwind;
