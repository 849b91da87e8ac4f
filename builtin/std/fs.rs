//! Operations on the file system, by path.

mod directory;
mod file;
mod metadata;

pub use directory::*;
pub use file::{File, OpenOptions};
pub use metadata::*;

use kernel::files::*;

use crate::ffi::OsStr;
use crate::io::{self, ErrorKind, Read, Result, Write};
use crate::path::{Component, Path, PathBuf};
use crate::sys::{self, check, check_done};

/// As many links as Linux follows in one path.
const LINK_LIMIT: usize = 40;

pub(crate) fn terminated(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    sys::terminated(path.as_ref().as_os_str())
}

pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let mut file = File::open(path)?;
    // The spare byte lets the read that finds the end happen without growth.
    let mut bytes = Vec::with_capacity(file.metadata()?.len() as usize + 1);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_to_string(path: impl AsRef<Path>) -> Result<String> {
    String::from_utf8(read(path)?)
        .map_err(|_| io::Error::new(ErrorKind::InvalidData, "stream did not contain valid UTF-8"))
}

pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    File::create(path)?.write_all(contents.as_ref())
}

pub fn copy(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<u64> {
    let mut source = File::open(from)?;
    let count = io::copy(&mut source, &mut File::create(&to)?)?;
    set_permissions(to, source.metadata()?.permissions())?;
    Ok(count)
}

pub fn exists(path: impl AsRef<Path>) -> Result<bool> {
    match metadata(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        result => Ok(result.is_ok()),
    }
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    check_done(unsafe { kernel_rename(terminated(from)?.as_ptr(), terminated(to)?.as_ptr()) })
}

pub fn remove_file(path: impl AsRef<Path>) -> Result<()> {
    check_done(unsafe { kernel_remove_file(terminated(path)?.as_ptr()) })
}

pub fn set_permissions(path: impl AsRef<Path>, permissions: Permissions) -> Result<()> {
    check_done(unsafe { kernel_change_mode(terminated(path)?.as_ptr(), permissions.mode) })
}

pub fn read_link(path: impl AsRef<Path>) -> Result<PathBuf> {
    let mut buffer = [0u8; sys::PATH_LIMIT];
    let len = check(unsafe { kernel_read_link(terminated(path)?.as_ptr(), buffer.as_mut_ptr(), buffer.len()) })?;
    Ok(PathBuf::from(OsStr::of(&buffer[..len])))
}

pub fn canonicalize(path: impl AsRef<Path>) -> Result<PathBuf> {
    // Linux judges the whole path first, and reports what is missing or circular.
    metadata(&path)?;
    let mut resolved = if path.as_ref().has_root() { PathBuf::new() } else { crate::env::current_dir()? };
    resolve(&mut resolved, path.as_ref(), LINK_LIMIT)?;
    Ok(resolved)
}

/// Walks `path` from the directory `resolved`, which holds no link, and keeps it so.
fn resolve(resolved: &mut PathBuf, path: &Path, depth_left: usize) -> Result<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                resolved.pop();
            }
            _ => {
                resolved.push(component);
                if depth_left != 0
                    && let Ok(target) = read_link(&*resolved)
                {
                    resolved.pop();
                    resolve(resolved, &target, depth_left - 1)?;
                }
            }
        }
    }
    Ok(())
}
