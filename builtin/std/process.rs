//! Ending this process, and running others.

mod command;

pub use command::*;

use kernel::process::{kernel_exit, kernel_kill, kernel_process_id};

use crate::convert::Infallible;
use crate::fmt::Debug;

pub fn id() -> u32 {
    unsafe { kernel_process_id() as u32 }
}

pub fn exit(code: i32) -> ! {
    crate::io::flush_at_exit();
    unsafe { kernel_exit(code) }
}

pub fn abort() -> ! {
    const ABORT_SIGNAL: i32 = 6;
    unsafe {
        kernel_kill(id() as i32, ABORT_SIGNAL);
        kernel_exit(128 + ABORT_SIGNAL)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    pub const SUCCESS: ExitCode = ExitCode(0);
    pub const FAILURE: ExitCode = ExitCode(1);
}

conversions! { [] u8 => ExitCode, |code| ExitCode(code); }

pub trait Termination {
    fn report(self) -> ExitCode;
}

impl Termination for () {
    fn report(self) -> ExitCode {
        ExitCode::SUCCESS
    }
}

impl Termination for ! {
    fn report(self) -> ExitCode {
        self
    }
}

impl Termination for Infallible {
    fn report(self) -> ExitCode {
        match self {}
    }
}

impl Termination for ExitCode {
    fn report(self) -> ExitCode {
        self
    }
}

impl<T: Termination, E: Debug> Termination for Result<T, E> {
    fn report(self) -> ExitCode {
        match self {
            Ok(value) => value.report(),
            Err(error) => {
                eprintln!("Error: {:?}", error);
                ExitCode::FAILURE
            }
        }
    }
}
