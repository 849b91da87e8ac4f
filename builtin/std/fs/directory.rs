//! Making, listing and removing directories.

use kernel::files::{kernel_make_directory, kernel_read_directory, kernel_remove_directory};

use super::{File, FileType, Metadata, remove_file, symlink_metadata, terminated};
use crate::ffi::OsString;
use crate::io::{ErrorKind, Result};
use crate::path::{Path, PathBuf};
use crate::sys::{self, check, check_done};

// The fields of one of Linux's directory records.
const RECORD_LEN: usize = 16;
const RECORD_NAME: usize = 19;

pub type ReadDir = crate::vec::IntoIter<Result<DirEntry>>;

#[derive(Debug)]
pub struct DirEntry {
    path: PathBuf,
}

impl DirEntry {
    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }
    pub fn file_name(&self) -> OsString {
        self.path.file_name().unwrap_or_default().to_os_string()
    }
    pub fn metadata(&self) -> Result<Metadata> {
        symlink_metadata(&self.path)
    }
    pub fn file_type(&self) -> Result<FileType> {
        Ok(self.metadata()?.file_type())
    }
}

pub fn read_dir(path: impl AsRef<Path>) -> Result<ReadDir> {
    list(path.as_ref())
}

fn list(path: &Path) -> Result<ReadDir> {
    let directory = File::open(path)?;
    let mut entries: Vec<Result<DirEntry>> = Vec::new();
    let mut buffer = vec![0u8; 32 << 10];
    loop {
        let len = check(unsafe { kernel_read_directory(directory.descriptor(), buffer.as_mut_ptr(), buffer.len()) })?;
        if len == 0 {
            return Ok(entries.into_iter());
        }
        let mut records = &buffer[..len];
        while !records.is_empty() {
            let name = unsafe { sys::until_zero(&records[RECORD_NAME]) };
            if *name != *"." && *name != *".." {
                entries.push(Ok(DirEntry { path: path.join(name) }));
            }
            records = &records[u16::from_ne_bytes([records[RECORD_LEN], records[RECORD_LEN + 1]]) as usize..];
        }
    }
}

pub fn create_dir(path: impl AsRef<Path>) -> Result<()> {
    check_done(unsafe { kernel_make_directory(terminated(path)?.as_ptr(), 0o777) })
}
pub fn remove_dir(path: impl AsRef<Path>) -> Result<()> {
    check_done(unsafe { kernel_remove_directory(terminated(path)?.as_ptr()) })
}
pub fn create_dir_all(path: impl AsRef<Path>) -> Result<()> {
    create_with_parents(path.as_ref())
}
pub fn remove_dir_all(path: impl AsRef<Path>) -> Result<()> {
    remove_tree(path.as_ref())
}

fn create_with_parents(path: &Path) -> Result<()> {
    if path.as_os_str().is_empty() || path.is_dir() {
        return Ok(());
    }
    if let Some(parent) = path.parent() {
        create_with_parents(parent)?;
    }
    match create_dir(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_dir() => Ok(()),
        result => result,
    }
}

fn remove_tree(path: &Path) -> Result<()> {
    if path.is_symlink() {
        return remove_file(path);
    }
    for entry in list(path)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_tree(&entry.path)?;
        } else {
            remove_file(&entry.path)?;
        }
    }
    remove_dir(path)
}
