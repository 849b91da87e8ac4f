//! Puts the result on disk whole or not at all, or runs it.

use std::ffi::OsString;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::source::SourceMap;

pub const EXECUTABLE: u32 = 0o777;
pub const TEXT: u32 = 0o666;

/// Writes beside `path` and renames, which also replaces an executable that is running.
pub fn write(path: &Path, bytes: &[u8], mode: u32, sources: &SourceMap) -> io::Result<()> {
    if let Ok(existing) = fs::metadata(path) {
        if sources.is_input(&existing) {
            return Err(io::Error::other("it is one of the source files"));
        }
        // A device such as /dev/null must not be replaced.
        if !existing.is_file() {
            return fs::write(path, bytes);
        }
    }
    let temporary = path.with_file_name(temporary_name());
    let outcome = write_new(&temporary, bytes, mode).and_then(|()| fs::rename(&temporary, path));
    if outcome.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    outcome
}

/// Replaces this process by the program, leaving no file behind. Returns only on failure.
pub fn run(bytes: &[u8], name: &Path, arguments: &[OsString]) -> io::Result<()> {
    let temporary = std::env::temp_dir().join(temporary_name());
    let opened = write_new(&temporary, bytes, 0o700).and_then(|()| fs::File::open(&temporary));
    let _ = fs::remove_file(&temporary);
    let program = opened?;
    Err(Command::new(format!("/proc/self/fd/{}", program.as_raw_fd())).arg0(name).args(arguments).exec())
}

fn temporary_name() -> PathBuf {
    PathBuf::from(format!(".pinion-{}.tmp", std::process::id()))
}

fn write_new(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    // A process that was killed may have had the same id.
    let _ = fs::remove_file(path);
    OpenOptions::new().write(true).create_new(true).mode(mode).open(path)?.write_all(bytes)
}
