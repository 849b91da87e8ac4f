//! What the file system knows about a file.

use kernel::files::{Status, Timestamp, kernel_path_status};

use super::terminated;
use crate::io::Result;
use crate::path::Path;
use crate::time::SystemTime;
use crate::{fmt, sys};

const TYPE_BITS: u32 = 0o170000;
const DIRECTORY: u32 = 0o040000;
const REGULAR: u32 = 0o100000;
const LINK: u32 = 0o120000;
const WRITE_BITS: u32 = 0o222;

pub fn metadata(path: impl AsRef<Path>) -> Result<Metadata> {
    path_status(&terminated(path)?, true)
}
pub fn symlink_metadata(path: impl AsRef<Path>) -> Result<Metadata> {
    path_status(&terminated(path)?, false)
}

fn path_status(path: &[u8], follow_link: bool) -> Result<Metadata> {
    Metadata::fetch(|status| unsafe { kernel_path_status(path.as_ptr(), follow_link, status) })
}

pub struct Metadata(pub(crate) Status);

impl Metadata {
    pub(super) fn fetch(call: impl FnOnce(*mut Status) -> isize) -> Result<Metadata> {
        let mut status: Status = unsafe { crate::mem::zeroed() };
        sys::check(call(&raw mut status))?;
        Ok(Metadata(status))
    }

    pub fn len(&self) -> u64 {
        self.0.size
    }
    pub fn file_type(&self) -> FileType {
        FileType(self.0.mode as u32 & TYPE_BITS)
    }
    pub fn is_file(&self) -> bool {
        self.file_type().is_file()
    }
    pub fn is_dir(&self) -> bool {
        self.file_type().is_dir()
    }
    pub fn is_symlink(&self) -> bool {
        self.file_type().is_symlink()
    }
    pub fn permissions(&self) -> Permissions {
        Permissions { mode: self.0.mode as u32 }
    }
    pub fn modified(&self) -> Result<SystemTime> {
        Ok(moment(&self.0.modified))
    }
    pub fn accessed(&self) -> Result<SystemTime> {
        Ok(moment(&self.0.accessed))
    }
}

fn moment(time: &Timestamp) -> SystemTime {
    SystemTime(time.seconds * 1_000_000_000 + time.nanoseconds as i64)
}

impl Clone for Metadata {
    fn clone(&self) -> Metadata {
        unsafe { crate::ptr::read::<Metadata>(self) }
    }
}

impl fmt::Debug for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metadata")
            .field("permissions", &self.permissions())
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

/// The bits of a mode that give the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileType(pub(crate) u32);

impl FileType {
    pub fn is_file(&self) -> bool {
        self.0 == REGULAR
    }
    pub fn is_dir(&self) -> bool {
        self.0 == DIRECTORY
    }
    pub fn is_symlink(&self) -> bool {
        self.0 == LINK
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permissions {
    pub(crate) mode: u32,
}

impl Permissions {
    pub fn readonly(&self) -> bool {
        self.mode & WRITE_BITS == 0
    }
    pub fn set_readonly(&mut self, readonly: bool) {
        self.mode = if readonly { self.mode & !WRITE_BITS } else { self.mode | WRITE_BITS };
    }
}
