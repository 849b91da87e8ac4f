//! The optimiser.

use crate::ir::{Module, verify};
use crate::session::Session;

pub fn optimise(session: &Session, module: &mut Module) {
    if session.options.verify
        && let Err(fault) = verify::verify_module(module)
    {
        panic!("{}", fault.message);
    }
}
