//! What only Unix offers.

pub mod unix;

pub mod raw {
    pub use crate::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
}

pub mod fd {
    pub use super::unix::io::*;
}
