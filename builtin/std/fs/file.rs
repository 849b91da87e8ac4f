//! Open files.

use kernel::files::*;

use super::{Metadata, Permissions, terminated};
use crate::io::{Error, Read, Result, Seek, SeekFrom, Write};
use crate::path::Path;
use crate::sys::{self, Descriptor, check, check_done};

const WRITE_ONLY: i32 = 0o1;
const READ_WRITE: i32 = 0o2;
const CREATE: i32 = 0o100;
const EXCLUSIVE: i32 = 0o200;
const TRUNCATE: i32 = 0o1000;
const APPEND: i32 = 0o2000;
const INVALID_ARGUMENT: i32 = 22;

#[derive(Clone, Debug)]
pub struct OpenOptions {
    read: bool,
    write: bool,
    append: bool,
    truncate: bool,
    create: bool,
    create_new: bool,
    pub(crate) mode: u32,
    pub(crate) custom_flags: i32,
}

macro_rules! switches {
    ($($switch:ident)*) => {
        impl OpenOptions {
            pub fn new() -> OpenOptions { OpenOptions { $($switch: false,)* mode: 0o666, custom_flags: 0 } }
            $(pub fn $switch(&mut self, on: bool) -> &mut OpenOptions { self.$switch = on; self })*
        }
    };
}
switches!(read write append truncate create create_new);

impl OpenOptions {
    pub fn open(&self, path: impl AsRef<Path>) -> Result<File> {
        let descriptor = check(unsafe { kernel_open(terminated(path)?.as_ptr(), self.flags()?, self.mode) })?;
        Ok(File(Descriptor(descriptor as i32)))
    }

    fn flags(&self) -> Result<i32> {
        let writes = self.write || self.append;
        if !writes && (!self.read || self.truncate || self.create || self.create_new)
            || self.append && self.truncate && !self.create_new
        {
            return Err(Error::from_raw_os_error(INVALID_ARGUMENT));
        }
        let flag = |on: bool, bits: i32| if on { bits } else { 0 };
        let access = flag(writes, if self.read { READ_WRITE } else { WRITE_ONLY }) | flag(self.append, APPEND);
        let creation =
            flag(self.create, CREATE) | flag(self.create_new, CREATE | EXCLUSIVE) | flag(self.truncate, TRUNCATE);
        Ok(access | creation | self.custom_flags | sys::CLOSE_ON_EXEC)
    }
}

#[derive(Debug)]
pub struct File(pub(crate) Descriptor);

impl File {
    pub fn options() -> OpenOptions {
        OpenOptions::new()
    }
    pub fn open(path: impl AsRef<Path>) -> Result<File> {
        OpenOptions::new().read(true).open(path.as_ref())
    }
    pub fn create(path: impl AsRef<Path>) -> Result<File> {
        OpenOptions::new().write(true).create(true).truncate(true).open(path.as_ref())
    }
    pub fn create_new(path: impl AsRef<Path>) -> Result<File> {
        OpenOptions::new().read(true).write(true).create_new(true).open(path.as_ref())
    }
    pub(crate) fn descriptor(&self) -> i32 {
        (self.0).0
    }
    pub fn metadata(&self) -> Result<Metadata> {
        Metadata::fetch(|status| unsafe { kernel_file_status(self.descriptor(), status) })
    }
    pub fn set_len(&self, len: u64) -> Result<()> {
        check_done(unsafe { kernel_truncate(self.descriptor(), len as i64) })
    }
    pub fn sync_all(&self) -> Result<()> {
        check_done(unsafe { kernel_sync(self.descriptor()) })
    }
    pub fn sync_data(&self) -> Result<()> {
        self.sync_all()
    }

    pub fn set_permissions(&self, permissions: Permissions) -> Result<()> {
        check_done(unsafe { kernel_change_file_mode(self.descriptor(), permissions.mode) })
    }

    pub fn try_clone(&self) -> Result<File> {
        const DUPLICATE_CLOSE_ON_EXEC: i32 = 1030;
        Ok(File(Descriptor(
            check(unsafe { kernel_control_file(self.descriptor(), DUPLICATE_CLOSE_ON_EXEC, 3) })? as i32
        )))
    }
}

macro_rules! file_streams {
    ($($file:ty),*) => {$(
        impl Read for $file {
            fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { sys::read(self.descriptor(), buffer) }
        }
        impl Write for $file {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> { sys::write(self.descriptor(), bytes) }
            fn flush(&mut self) -> Result<()> { Ok(()) }
        }
        impl Seek for $file {
            fn seek(&mut self, target: SeekFrom) -> Result<u64> {
                let (offset, origin): (i64, i32) = match target {
                    SeekFrom::Start(position) => (position as i64, 0),
                    SeekFrom::Current(offset) => (offset, 1),
                    SeekFrom::End(offset) => (offset, 2),
                };
                Ok(check(unsafe { kernel_seek(self.descriptor(), offset, origin) })? as u64)
            }
        }
    )*};
}
file_streams!(File, &File);
