//! Sharing between threads. A panic ends the process, so no lock is ever poisoned.

mod arc;
pub mod atomic;
mod locks;
pub mod mpsc;
mod once;

pub use arc::{Arc, Weak};
pub use locks::*;
pub use once::{LazyLock, Once, OnceLock};
