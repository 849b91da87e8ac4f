//! The Free Pascal front end.

pub mod model;
