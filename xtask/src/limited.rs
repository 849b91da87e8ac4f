//! Runs a program that may hang, or eat the machine.

use std::ffi::OsString;
use std::process::Command;

/// The exit code of a command that ran out of time.
pub const TIMED_OUT: i32 = 124;
/// 4 GiB of address space, 256 MiB a file, no core dumps.
const LIMITS: &str = r#"ulimit -v 4194304; ulimit -f 524288; ulimit -c 0; exec timeout --kill-after=2 "$@""#;

pub fn command(seconds: u32, program: &[OsString]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", LIMITS, "sh", &seconds.to_string()]).args(program);
    command
}
