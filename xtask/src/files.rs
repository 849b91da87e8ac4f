//! File operations that stay safe when a run is killed or when two runs meet.

use std::fs::{self, File, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};

pub const PLAIN: u32 = 0o644;
pub const EXECUTABLE: u32 = 0o755;

/// Replaces a file in one step, even one that is running: readers see the old bytes or the new.
pub fn replace(path: &Path, bytes: &[u8], mode: u32) -> Result<()> {
    let write = || {
        let directory = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(directory)?;
        let mut file = tempfile::NamedTempFile::new_in(directory)?;
        file.write_all(bytes)?;
        file.as_file().set_permissions(Permissions::from_mode(mode))?;
        // Closed first, since Linux will not run a file that is open for writing.
        file.into_temp_path().persist(path).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Waits for a directory's lock. The system releases it when the handle is closed, so a killed run leaves none behind.
pub fn lock(directory: &Path) -> Result<File> {
    let handle = File::open(directory).and_then(|handle| handle.lock().map(|()| handle));
    handle.with_context(|| format!("cannot lock {}", directory.display()))
}

/// Undoes what `core.autocrlf` or an editor did to line ends.
pub fn with_unix_line_ends(bytes: Vec<u8>) -> Vec<u8> {
    if !bytes.contains(&b'\r') {
        return bytes;
    }
    let mut result = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(text) => result.extend([text, b"\n"].concat()),
            None => result.extend_from_slice(line),
        }
    }
    result
}
