//! The methods of integers and floats, and the types that wrap them.

pub(crate) mod constants;
mod conversion;
mod float;
mod fused;
mod integer;
mod parse;
mod saturating;
mod wrappers;

pub use conversion::TryFromIntError;
pub use float::FpCategory;
pub use parse::{IntErrorKind, ParseFloatError, ParseIntError};
pub use saturating::Saturating;
pub use wrappers::*;
