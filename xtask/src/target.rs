//! Target names, and how this machine runs a program that was built for one.

use std::env::consts::ARCH;
use std::ffi::OsString;
use std::path::Path;

/// The target of the executable that is committed under `pins/`.
pub const PINNED: &str = "x86_64-linux";

/// `PINION_HOST` has this machine play another, under emulation.
pub fn host() -> String {
    std::env::var("PINION_HOST").unwrap_or(format!("{ARCH}-linux"))
}

pub fn architecture(target: &str) -> &str {
    target.trim_end_matches("-linux")
}

pub fn emulator(target: &str) -> Option<String> {
    (architecture(target) != ARCH).then(|| format!("qemu-{}", architecture(target)))
}

/// The start of a command line that runs `program`.
pub fn launch(target: &str, program: &Path) -> Vec<OsString> {
    emulator(target).map(OsString::from).into_iter().chain([program.into()]).collect()
}

/// Accepts a bare architecture too.
pub fn parse(name: &str) -> Result<String, std::convert::Infallible> {
    Ok(format!("{}-linux", architecture(name)))
}
